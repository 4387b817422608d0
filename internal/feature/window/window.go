// Package window is QueueOptions.Window: a key's jobs are blocked until that key has had no new job for some time.
package window

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/starttime"
	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries.
type Tables interface {
	// HoldJobs blocks jobs until their key's window closes. If one is open at now it takes the new closing time, and
	// otherwise window is opened. Workers in other processes hear of a closing that is sooner than they know.
	HoldJobs(ctx context.Context, name string, window Window, ids []string, now time.Time) error
	// FirstClosing returns when the first of a queue's windows closes, or zero if it has none.
	FirstClosing(ctx context.Context, name string) (time.Time, error)
	// ReleaseJobs unblocks up to limit jobs of the windows that have closed, and reports whether there may be more.
	ReleaseJobs(ctx context.Context, name string, now time.Time, limit int) (more bool, err error)
}

// Window is the time for which a key's new jobs are held.
type Window struct {
	ID, Key  string
	ClosesOn time.Time
}

const (
	// batchSize bounds the jobs that one transaction releases, since on SQLite it holds up every other write.
	batchSize = 1000
	// lockedRetry is when to look again at a closed window that another transaction has locked.
	lockedRetry = 250 * time.Millisecond
)

// Feature returns the feature. It outlasts the setting for as long as a window holds jobs.
func Feature() store.Feature {
	return store.Feature{
		Applies:     func(c store.Controls) bool { return c.Window > 0 || c.Held },
		SendsInTurn: true,
		AdmitSends:  admitSends,
		AdmitClaim:  release,
		Causes:      store.Sent,
		Follow:      hold,
		Upkeep:      releaseAll,
	}
}

// holds reports whether a new job is held. One that waits for its parents is not.
func holds(step *store.Step, job *store.NewJob) bool {
	return step.Window > 0 && job.PendingDependencies == 0
}

func admitSends(ctx context.Context, step *store.Step, sends []*store.Send) error {
	now, err := step.Now(ctx)
	for job := range store.JobsOf(sends) {
		if err == nil && holds(step, job) {
			var start time.Time
			if start, err = job.Start.Resolve(now); start.Before(now.Add(step.Window)) {
				job.Start = starttime.At(now.Add(step.Window))
			}
		}
	}
	return err
}

// hold blocks new jobs, and starts their keys' windows afresh. The jobs that those hold already are not touched, so
// the cost does not grow with them.
func hold(ctx context.Context, step *store.Step, sent []store.Transition) error {
	byKey := map[string][]string{}
	for _, t := range sent {
		if holds(step, t.Sent) {
			byKey[t.Sent.SingletonKey] = append(byKey[t.Sent.SingletonKey], t.ID)
		}
	}
	now, err := step.Now(ctx)
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		if err == nil {
			window := Window{ID: store.NewID(), Key: key, ClosesOn: now.Add(step.Window)}
			err = store.TablesOf[Tables](step.Tx).HoldJobs(ctx, step.Name, window, byKey[key], now)
		}
	}
	if err != nil || len(byKey) == 0 {
		return err
	}
	return step.Mark(ctx, store.Marks{Held: true})
}

// release frees a batch of the jobs whose windows have closed. Unless there are more, it says when to look again.
func release(ctx context.Context, step *store.Step, claim *store.Claim) error {
	if !step.Held {
		return nil
	}
	tables := store.TablesOf[Tables](step.Tx)
	now, err := step.Now(ctx)
	if err != nil {
		return err
	}
	next, err := tables.FirstClosing(ctx, step.Name)
	if err == nil && !next.IsZero() && !next.After(now) {
		if claim.Again, err = tables.ReleaseJobs(ctx, step.Name, now, batchSize); err != nil || claim.Again {
			return err
		}
		if next, err = tables.FirstClosing(ctx, step.Name); !next.IsZero() && !next.After(now) {
			next = now.Add(lockedRetry)
		}
	}
	claim.WakeAt(next)
	return err
}

// releaseAll has closed windows released though nobody fetches.
func releaseAll(ctx context.Context, db store.Store, name string, c store.Controls) (err error) {
	for claim := (store.Claim{Again: c.Held}); claim.Again && err == nil; {
		err = db.InStep(ctx, name, func(ctx context.Context, step *store.Step) error {
			claim.Again = false
			return release(ctx, step, &claim)
		})
	}
	return err
}
