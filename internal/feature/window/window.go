// Package window is QueueOptions.Window: a key's jobs are blocked until that key has had no new job for some time.
package window

// addition (package): Window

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
	// ExtendWindows gives the keys' windows that are open at now a new closing time, and returns their ids by key.
	ExtendWindows(ctx context.Context, name string, keys []string, closesOn, now time.Time) (map[string]string, error)
	// OpenWindows opens windows, given as the key of each id. With both, workers in other processes hear of a closing
	// that is sooner than they know.
	OpenWindows(ctx context.Context, name string, keyOf map[string]string, closesOn time.Time) error
	// HoldJobs blocks jobs, given as the window of each id, until that closes.
	HoldJobs(ctx context.Context, name string, windowOf map[string]string) error
	// FirstClosing returns when the first of a queue's windows closes, or zero if it has none.
	FirstClosing(ctx context.Context, name string) (time.Time, error)
	// ReleaseJobs unblocks up to limit jobs of the windows that have closed after since, and reports whether there may be more.
	ReleaseJobs(ctx context.Context, name string, since, now time.Time, limit int) (more bool, err error)

	// FirstBlocked lists, in the order of a fetch, blocked jobs that wait for no parent and start by a time.
	FirstBlocked(ctx context.Context, name string, startBy time.Time, limit int) ([]Place, error)
	// ReleaseListed unblocks those of some jobs whose windows have closed, and returns their ids.
	ReleaseListed(ctx context.Context, name string, ids []string, now time.Time) ([]string, error)
	// IsHeld reports whether a job is in a window.
	IsHeld(ctx context.Context, name, id string) (bool, error)
	// FirstReady lists jobs that are ready, in the order of a fetch, with what may keep a request from taking them.
	FirstReady(ctx context.Context, request *store.FetchRequest, now time.Time, limit int) ([]Ready, error)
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
		AdmitClaim:  new(leads).admitClaim,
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
	if err != nil || len(byKey) == 0 {
		return err
	}
	tables, closesOn := store.TablesOf[Tables](step.Tx), now.Add(step.Window)
	open, err := tables.ExtendWindows(ctx, step.Name, slices.Collect(maps.Keys(byKey)), closesOn, now)
	keyOf, windowOf := map[string]string{}, make(map[string]string, len(sent))
	for key, ids := range byKey {
		window, isOpen := open[key]
		if !isOpen {
			window = store.NewID()
			keyOf[window] = key
		}
		for _, id := range ids {
			windowOf[id] = window
		}
	}
	if err == nil && len(keyOf) > 0 {
		err = tables.OpenWindows(ctx, step.Name, keyOf, closesOn)
	}
	if err == nil {
		err = tables.HoldJobs(ctx, step.Name, windowOf)
	}
	if err != nil {
		return err
	}
	return step.Mark(ctx, store.Marks{Held: true})
}

func closedBy(now, closing time.Time) bool { return !closing.IsZero() && !closing.After(now) }

// admitClaim frees the jobs whose windows have closed, or as many as the claim needs, and says when to look again.
func (l *leads) admitClaim(ctx context.Context, step *store.Step, claim *store.Claim) error {
	if !step.Held {
		return nil
	}
	tables := store.TablesOf[Tables](step.Tx)
	now, err := step.Now(ctx)
	if err != nil {
		return err
	}
	next, err := tables.FirstClosing(ctx, step.Name)
	if err == nil && closedBy(now, next) {
		if claim.Again, err = l.release(ctx, tables, &claim.FetchRequest, now); err != nil || claim.Again {
			return err
		}
		if next, err = tables.FirstClosing(ctx, step.Name); closedBy(now, next) {
			next = now.Add(lockedRetry)
		}
	}
	claim.WakeAt(next)
	return err
}

// releaseAll has closed windows released though nobody fetches. If they hold many jobs it goes in the order of a fetch,
// since on Postgres a fetch does not wait for it.
func releaseAll(ctx context.Context, db store.Store, name string, c store.Controls) error {
	if !c.Held {
		return nil
	}
	tables := store.TablesOf[Tables](db)
	now, err := db.Now(ctx)
	if err != nil {
		return err
	}
	if next, err := tables.FirstClosing(ctx, name); err != nil || !closedBy(now, next) {
		return err
	}
	more, err := tables.ReleaseJobs(ctx, name, time.Time{}, now, batchSize)
	if err == nil && more {
		err = releaseInOrder(ctx, tables, name, now)
	}
	for err == nil && more {
		more, err = tables.ReleaseJobs(ctx, name, time.Time{}, now, batchSize)
	}
	return err
}

// releaseInOrder stops where most of the first blocked jobs are in windows that are still open.
func releaseInOrder(ctx context.Context, tables Tables, name string, now time.Time) error {
	const listed = 50 * batchSize
	for {
		first, err := tables.FirstBlocked(ctx, name, now, listed)
		if err != nil {
			return err
		}
		released := 0
		for some := range slices.Chunk(first, batchSize) {
			ids, err := tables.ReleaseListed(ctx, name, idsOf(some), now)
			if err != nil {
				return err
			}
			released += len(ids)
		}
		if released < listed/2 {
			return nil
		}
	}
}
