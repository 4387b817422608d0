package addition

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// batchSize bounds the jobs that one transaction releases or fails, since on SQLite it holds up every other write.
const batchSize = 1000

// lockedWindowRetry is when to look again at a closed window that another transaction has locked.
const lockedWindowRetry = 250 * time.Millisecond

// windowed reports whether a new job is held for its key's window. One that waits for its parents is not.
func (s step) windowed(job *store.NewJob) bool { return s.Window > 0 && job.PendingDependencies == 0 }

// hold blocks new jobs, and starts their keys' windows afresh. The jobs that those hold already are not touched, so
// the cost does not grow with them.
func (s step) hold(ctx context.Context, jobs []store.NewJob, now time.Time) error {
	byKey := map[string][]string{}
	for i := range jobs {
		if job := &jobs[i]; s.windowed(job) {
			byKey[job.SingletonKey] = append(byKey[job.SingletonKey], job.ID)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		window := store.KeyWindow{ID: store.NewID(), Key: key, ClosesOn: now.Add(s.Window)}
		if err := s.tx.HoldJobs(ctx, s.name, window, byKey[key], now); err != nil {
			return err
		}
	}
	return nil
}

// release frees a batch of the jobs whose windows have closed. Unless there are more, it returns when to look again,
// or zero if there is no window.
func (s step) release(ctx context.Context, now time.Time) (next time.Time, more bool, err error) {
	if next, err = s.tx.FirstClosing(ctx, s.name); err != nil || next.IsZero() || next.After(now) {
		return next, false, err
	}
	if more, err = s.tx.ReleaseJobs(ctx, s.name, now, batchSize); err != nil || more {
		return time.Time{}, more, err
	}
	if next, err = s.tx.FirstClosing(ctx, s.name); !next.IsZero() && !next.After(now) {
		next = now.Add(lockedWindowRetry)
	}
	return next, false, err
}
