package step

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/liteboss/liteboss/internal/store"
)

// Watch records that one job waits for another to finish: in the gather that Step names or, if Step is "", as its child
// in a flow.
type Watch struct {
	Name       string `json:"name"`
	JobID      string `json:"job_id"`
	WaiterName string `json:"waiter_name"`
	WaiterID   string `json:"waiter_id"`
	Step       string `json:"step"`
}

func (w Watch) job() store.JobRef { return store.JobRef{Name: w.Name, ID: w.JobID} }

func (w Watch) waiter() store.JobRef { return store.JobRef{Name: w.WaiterName, ID: w.WaiterID} }

// Watched is a watch with the state of the watched job. State is "" if that job is gone.
type Watched struct {
	Watch
	State                        store.State
	Counted, Blocking, HasWaiter bool
}

// Stale is a watch that missed a completion, a failure, a cancel or a deletion, with the state of its waiter. State is
// "" if the waiter is gone.
type Stale struct {
	Watch
	State   store.State
	Blocked bool
}

// WatchTables are the queries on watches.
type WatchTables interface {
	AddWatches(ctx context.Context, name string, ids []string, waiter store.JobRef, step string) error
	// WatchesOnJobs locks and returns the watches on some jobs.
	WatchesOnJobs(ctx context.Context, name string, ids []string) ([]Watched, error)
	WatchesOfWaiters(ctx context.Context, name string, ids []string) ([]Watch, error)
	WatchedJobs(ctx context.Context, name string) ([]string, error)
	// StaleWatches lists the stale watches whose waiters are in a queue.
	StaleWatches(ctx context.Context, name string, limit int) ([]Stale, error)
	DeleteWatches(ctx context.Context, watches []Watch) error
	SetWatchCounted(ctx context.Context, watch Watch) error
	// CountChildren adds to a gather's outcomes, and reports whether that ended it.
	CountChildren(ctx context.Context, waiter store.JobRef, step string, more Counts) (bool, error)
	// CountOffParents subtracts from a blocked job's pending dependencies, and unblocks it when none is left.
	CountOffParents(ctx context.Context, child store.JobRef, parents int) error
}

// WatchFeature returns the feature of a queue whose jobs others wait for.
func WatchFeature() store.Feature {
	return store.Feature{
		Applies: func(c store.Controls) bool { return c.Watched },
		Causes:  store.Completion | store.Failure | store.Expiration | store.Cancellation | store.Redrive | store.Deletion,
		Follow: func(ctx context.Context, step *store.Step, transitions []store.Transition) (err error) {
			ids := idsWhere(transitions, hasEnded)
			if transitions[0].ID == "" {
				ids, err = tablesOf(step.Tx).WatchedJobs(ctx, step.Name)
			}
			if len(ids) == 0 {
				return err
			}
			return countEnded(ctx, step.Tx, step.Name, ids)
		},
	}
}

func hasEnded(state store.State) bool { return state == "" || state.Final() }

func mark(ctx context.Context, tx store.Store, name string, marks store.Marks) error {
	return tx.InStep(ctx, name, func(ctx context.Context, step *store.Step) error { return step.Mark(ctx, marks) })
}

// countEnded reports the end of some of a queue's jobs to the jobs that wait for them.
func countEnded(ctx context.Context, tx store.Store, name string, ids []string) error {
	watches, err := tablesOf(tx).WatchesOnJobs(ctx, name, ids)
	if err != nil {
		return err
	}
	var over []Watch
	var parents []Watched
	gathers := map[gatherRef]Counts{}
	for _, w := range watches {
		switch {
		case !hasEnded(w.State):
			continue
		case !w.HasWaiter:
		case w.Step != "":
			gather := gatherRef{w.waiter(), w.Step}
			gathers[gather] = gathers[gather].plus(w.State)
		default:
			if parents = append(parents, w); w.State == store.Failed || w.State == store.Cancelled {
				continue // it may yet complete
			}
		}
		over = append(over, w.Watch)
	}
	if over != nil {
		err = tablesOf(tx).DeleteWatches(ctx, over)
	}
	// In order, so that two transactions cannot wait for each other.
	for _, gather := range slices.SortedFunc(maps.Keys(gathers), func(a, b gatherRef) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID), cmp.Compare(a.step, b.step))
	}) {
		if err == nil {
			err = countChildren(ctx, tx, gather, gathers[gather])
		}
	}
	if err != nil {
		return err
	}
	return countParents(ctx, tx, name, parents)
}

// lockWatched locks what some jobs wait for, from the bottom up. That is the order in which the end of one of those locks them.
func lockWatched(ctx context.Context, tx store.Transaction, name string, ids []string, seen map[store.JobRef]bool) error {
	watches, err := tablesOf(tx).WatchesOfWaiters(ctx, name, ids)
	if err != nil {
		return err
	}
	var jobs []store.JobRef
	for _, w := range watches {
		if !seen[w.job()] {
			jobs, seen[w.job()] = append(jobs, w.job()), true
		}
	}
	return store.EachQueue(jobs, func(name string, ids []string) error {
		if err := lockWatched(ctx, tx, name, ids, seen); err != nil {
			return err
		}
		_, err := tx.GetStandings(ctx, name, ids)
		return err
	})
}

// Reconciling searches outside its transactions, which are kept short since on SQLite they hold up every other write.
const (
	staleSearch = 100_000
	staleBatch  = 1000
)

// reconcile updates the watches of a queue's jobs for what Node's pg-boss or an older release did, since those bypass the
// seams.
func reconcile(ctx context.Context, db store.Store, name string) error {
	stale, err := tablesOf(db).StaleWatches(ctx, name, staleSearch)
	for some := range slices.Chunk(stale, staleBatch) {
		if err == nil {
			err = db.Atomic(ctx, func(ctx context.Context, tx store.Store) error { return mend(ctx, tx, some) })
		}
	}
	return err
}

func mend(ctx context.Context, tx store.Store, stale []Stale) error {
	var needless, cancelled []Watch
	var jobs []store.JobRef
	for _, w := range stale {
		if w.State == "" || w.Step == "" && !w.Blocked {
			needless = append(needless, w.Watch)
			continue
		}
		if jobs = append(jobs, w.job()); w.State == store.Cancelled {
			cancelled = append(cancelled, w.Watch)
		}
	}
	if needless != nil {
		if err := tablesOf(tx).DeleteWatches(ctx, needless); err != nil {
			return err
		}
	}
	if err := cancelChildren(ctx, tx, cancelled); err != nil {
		return err
	}
	return store.EachQueue(jobs, func(name string, ids []string) error { return countEnded(ctx, tx, name, ids) })
}
