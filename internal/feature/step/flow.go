package step

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/liteboss/liteboss/internal/store"
)

// RunAfterFailure lets the children of some dependencies run however their parents end. tx must have just stored them.
func RunAfterFailure(ctx context.Context, tx store.Store, dependencies []store.Dependency) error {
	marks, parents := map[string]store.Marks{}, map[store.JobRef][]store.JobRef{}
	for _, d := range dependencies {
		marks[d.Child.Name] = store.Marks{Stepped: true, Watched: marks[d.Child.Name].Watched}
		marks[d.Parent.Name] = store.Marks{Stepped: marks[d.Parent.Name].Stepped, Watched: true}
		parents[d.Child] = append(parents[d.Child], d.Parent)
	}
	for _, name := range slices.Sorted(maps.Keys(marks)) {
		if err := mark(ctx, tx, name, marks[name]); err != nil {
			return err
		}
	}
	for child, jobs := range parents {
		if err := store.EachQueue(jobs, func(name string, ids []string) error {
			return tablesOf(tx).AddWatches(ctx, name, ids, child, "")
		}); err != nil {
			return err
		}
	}
	return nil
}

// countParents counts a queue's ended jobs off their children, each once. pg-boss's own pass counts every completion, so one that
// follows a counted failure is first added back. That pass then runs at once, before the parent can be deleted uncounted.
func countParents(ctx context.Context, tx store.Store, name string, parents []Watched) error {
	var children []store.JobRef
	counts, completed := map[store.JobRef]int{}, false
	for _, w := range parents {
		count := 0
		switch {
		case w.State == store.Completed:
			if completed = true; w.Counted && w.Blocking {
				count = -1
			}
		case w.Counted:
		case w.State == "":
			count = 1
		default:
			if err := tablesOf(tx).SetWatchCounted(ctx, w.Watch); err != nil {
				return err
			}
			count = 1
		}
		if _, seen := counts[w.waiter()]; !seen {
			children = append(children, w.waiter())
		}
		counts[w.waiter()] += count
	}
	for _, child := range children {
		if counts[child] != 0 {
			if err := tablesOf(tx).CountOffParents(ctx, child, counts[child]); err != nil {
				return err
			}
		}
	}
	if !completed {
		return nil
	}
	return store.UnblockChildren(ctx, tx, name)
}

// Unstrand unblocks a job that waits for a parent which will not complete. It reports whether the job was such a one.
func Unstrand(ctx context.Context, db store.Store, child store.JobRef) (bool, error) {
	return store.Returning(ctx, db.Atomic, func(ctx context.Context, tx store.Store) (bool, error) {
		if lost, err := tx.GetLostParent(ctx, child); lost == nil {
			return false, err
		}
		return true, tablesOf(tx).CountOffParents(ctx, child, math.MaxInt32)
	})
}

// parentsPage is how many dependencies are read at a time.
const parentsPage = 1000

// Parents returns those of the jobs that the run's job depends on that still exist.
func (r *Run) Parents(ctx context.Context) (parents []*store.Job, _ error) {
	for after, more := (store.JobRef{}), true; more; {
		refs, err := r.core.DB.GetDependencies(ctx, r.ref(), after, parentsPage)
		if err != nil {
			return nil, err
		}
		for _, after = range refs {
			switch parent, err := r.core.DB.GetJob(ctx, after.Name, after.ID); {
			case err != nil:
				return nil, err
			case parent == nil:
			case parent.Unreadable != nil:
				return nil, parent.Unreadable
			default:
				parents = append(parents, parent)
			}
		}
		more = len(refs) == parentsPage
	}
	return parents, nil
}
