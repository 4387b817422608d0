package step

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

var (
	stepped = store.Marks{Stepped: true}
	watched = store.Marks{Watched: true}
)

// Feature returns the feature of a queue whose jobs have records, or wait for others.
func Feature(cipher Cipher) store.Feature {
	return store.Feature{
		Applies:      func(c store.Controls) bool { return c.Stepped },
		ReadsClaimed: true,
		Causes:       store.Claimed | store.Cancellation | store.Resumption | store.Retrial | store.Redrive | store.Deletion,
		Precede: func(ctx context.Context, step *store.Step, cause store.Cause, targets []store.Target) error {
			if cause != store.Cancellation && cause != store.Deletion {
				return nil
			}
			return lockWatched(ctx, step.Tx, step.Name, store.IDsOf(targets), map[store.JobRef]bool{})
		},
		Follow: func(ctx context.Context, step *store.Step, transitions []store.Transition) error {
			return follow(ctx, cipher, step, transitions)
		},
		Upkeep:   keepUp,
		Maintain: func(ctx context.Context, db store.Store) error { return sweep(ctx, db, "") },
		Wrap:     func(s store.Store) store.Store { return wrapped{s, cipher} },
	}
}

func follow(ctx context.Context, cipher Cipher, step *store.Step, transitions []store.Transition) error {
	switch first := transitions[0]; {
	case first.Cause == store.Claimed:
		return followClaimed(ctx, cipher, step, column.Mapped(transitions, func(t store.Transition) *store.Job { return t.Claimed }))
	case first.Cause == store.Cancellation:
		watches, err := tablesOf(step.Tx).WatchesOfWaiters(ctx, step.Name, idsWhere(transitions, nil))
		if err != nil {
			return err
		}
		return cancelChildren(ctx, step.Tx, watches)
	case first.Cause == store.Resumption, first.Cause == store.Retrial:
		// What it was waiting for may have come while it could not be woken.
		return tablesOf(step.Tx).WakeJobs(ctx, step.Name, idsWhere(transitions, nil))
	case first.ID == "":
		if err := sweep(ctx, step.Tx, step.Name); err != nil {
			return err
		}
		return reconcile(ctx, step.Tx, step.Name)
	}
	return forget(ctx, step, idsWhere(transitions, func(to store.State) bool { return to == "" }))
}

// idsWhere returns the ids of the jobs whose new state passes a test, or with nil of all.
func idsWhere(transitions []store.Transition, test func(store.State) bool) (ids []string) {
	for _, t := range transitions {
		if test == nil || test(t.To) {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

// followClaimed gives claimed jobs their progress and ends their suspensions. It notes those that have no records, so that
// their steps read none.
func followClaimed(ctx context.Context, cipher Cipher, step *store.Step, jobs []*store.Job) error {
	tables := tablesOf(step.Tx)
	keys, err := tables.FirstScopes(ctx, step.Name, column.Mapped(jobs, func(job *store.Job) string { return job.ID }))
	if err != nil {
		return err
	}
	lowest := map[string]Scope{}
	var resumed []string
	for _, key := range keys {
		if lowest[key.ID] != OfProgress {
			lowest[key.ID] = key.Scope
		}
		if key.Scope == OfSuspension {
			resumed = append(resumed, key.ID)
		}
	}
	for _, job := range jobs {
		job.Stepless = lowest[job.ID] == 0
	}
	if resumed != nil {
		if err := tables.DeleteRecords(ctx, step.Name, resumed, OfSuspension, OfSuspension); err != nil {
			return err
		}
	}
	return attachProgress(ctx, cipher, step.Tx, slices.DeleteFunc(jobs, func(job *store.Job) bool { return lowest[job.ID] != OfProgress }))
}

// forget follows the deletion of jobs. What they were gathering goes on.
func forget(ctx context.Context, step *store.Step, ids []string) error {
	if ids == nil {
		return nil
	}
	tables := tablesOf(step.Tx)
	watches, err := tables.WatchesOfWaiters(ctx, step.Name, ids)
	if err == nil && len(watches) > 0 {
		err = tables.DeleteWatches(ctx, watches)
	}
	if err != nil {
		return err
	}
	return tables.DeleteRecords(ctx, step.Name, ids, OfProgress, OfChildren)
}

// sweepBatch is how many records one search looks at.
const sweepBatch = 5000

// sweep deletes the records that have lost their jobs: one queue's or, with "", all.
func sweep(ctx context.Context, db store.Store, name string) error {
	tables := tablesOf(db)
	for after := (store.JobRef{Name: name, ID: uuid.Nil.String()}); name == "" || after.Name == name; {
		page, err := tables.RecordedJobs(ctx, after, sweepBatch)
		if len(page) == 0 {
			return err
		}
		var gone []store.JobRef
		for _, job := range page {
			if after = job.JobRef; job.Gone {
				gone = append(gone, job.JobRef)
			}
		}
		if err := store.EachQueue(slices.Compact(gone), func(name string, ids []string) error {
			return tables.DeleteStaleRecords(ctx, name, ids)
		}); err != nil {
			return err
		}
	}
	return nil
}

// keepUp accounts for changes that bypassed the seams, and clears the marks that no job needs.
func keepUp(ctx context.Context, db store.Store, name string, c store.Controls) error {
	if !c.Stepped && !c.Watched {
		return nil
	}
	if err := reconcile(ctx, db, name); err != nil {
		return err
	}
	needed := func(ctx context.Context, s store.Store) (store.Marks, error) {
		uses, err := tablesOf(s).UsesOfSteps(ctx, name)
		return store.Marks{Stepped: uses.Records || uses.Waiters, Watched: uses.Watches}, err
	}
	marks, err := needed(ctx, db)
	idle := store.Marks{Stepped: c.Stepped && !marks.Stepped, Watched: c.Watched && !marks.Watched}
	if err != nil || idle == (store.Marks{}) {
		return err
	}
	return db.InStep(ctx, name, func(ctx context.Context, step *store.Step) error {
		return step.Shed(ctx, idle, func(ctx context.Context) (bool, error) {
			marks, err := needed(ctx, step.Tx)
			return idle.Stepped && marks.Stepped || idle.Watched && marks.Watched, err
		})
	})
}
