package supervisor

import (
	"context"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// maintain applies retention to the queues that are due for it, and reports whether there were any. It hands back the claims that it cannot finish.
//
// pg-boss: boss.js #maintain
func (s *Supervisor) maintain(ctx context.Context, f *failures, names []string) (anyDue bool) {
	db, life := s.core.DB, s.core.Life()
	type claim struct {
		names []string
		on    time.Time
	}
	var claims []claim
	f.together(names, func(names []string) error {
		defer s.timed(ctx, "trySetQueueDeletionTime")()
		won, on, err := db.ClaimMaintenance(ctx, names, s.core.Config.MaintenanceInterval.Duration())
		claims = append(claims, claim{won, on})
		return err
	})
	for _, claim := range claims {
		anyDue = anyDue || len(claim.names) > 0
		unfinished := slices.DeleteFunc(claim.names, func(name string) bool {
			return f.one(name, func() error { return s.maintainQueue(ctx, name) })
		})
		if len(unfinished) > 0 {
			done := s.timed(life, "releaseQueueDeletionTime")
			s.core.Report(life, db.ReleaseMaintenance(life, unfinished, claim.on))
			done()
		}
	}
	return anyDue
}

// pg-boss: boss.js #maintainQueue
func (s *Supervisor) maintainQueue(ctx context.Context, name string) error {
	db := s.core.DB
	done := s.timed(ctx, "getTime")
	now, err := db.Now(ctx)
	if done(); err != nil {
		return err
	}
	retainedBefore := now.Round(time.Millisecond).Add(-store.CountLag)
	total, err := Sweep(func(after string) (store.Swept, error) {
		defer s.timed(ctx, "deletion")()
		return db.SweepJobs(ctx, name, store.SweepLapsed, after, retainedBefore)
	})
	if s.core.NoteLapsed(ctx, name, total); err != nil {
		if life := s.core.Life(); total.Deleted > 0 {
			defer s.timed(life, "reduceRetainedCount")()
			s.core.Report(life, db.ReduceRetainedCount(life, name, total.DeletedRetained, total.Deleted))
		}
		return err
	}
	done = s.timed(ctx, "setRetainedCount")
	err = db.SetRetainedCount(ctx, name, total.Retained, retainedBefore)
	if done(); err != nil {
		return err
	}
	for _, side := range []store.Side{store.ChildSide, store.ParentSide} {
		if _, err := Sweep(func(after string) (swept store.Swept, err error) {
			defer s.timed(ctx, "cleanupDependencies")()
			swept.Cursor, err = db.SweepDependencies(ctx, name, side, after)
			return swept, err
		}); err != nil {
			return err
		}
	}
	return nil
}

// Sweep runs a bulk delete batch by batch. It returns the totals, also of one that an error cut short.
//
// pg-boss: boss.js #walk
func Sweep(batch func(after string) (store.Swept, error)) (total store.Swept, err error) {
	for {
		swept, err := batch(total.Cursor)
		total.Deleted += swept.Deleted
		total.DeletedRetained += swept.DeletedRetained
		total.Retained += swept.Retained
		total.Unrun += swept.Unrun
		total.Unretried += swept.Unretried
		if total.Cursor = swept.Cursor; err != nil || total.Cursor == "" {
			return total, err
		}
	}
}
