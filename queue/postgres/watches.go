package postgres

// addition (file): Steps

import (
	"context"
	"slices"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) AddWatches(ctx context.Context, name string, ids []string, waiter store.JobRef, gather string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.AddWatches(ctx, pggen.AddWatchesParams{Name: name, Ids: value.List(ids), WaiterName: waiter.Name, WaiterID: waiter.ID, Step: gather})
	})
}

func (t tables) WatchesOnJobs(ctx context.Context, name string, ids []string) ([]step.Watched, error) {
	inLockOrder := slices.Compact(slices.Sorted(slices.Values(ids)))
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.WatchesOnJobsRow, error) {
		return tx.WatchesOnJobs(ctx, pggen.WatchesOnJobsParams{Name: name, Ids: value.List(inLockOrder)})
	})
	return column.Mapped(rows, func(r *pggen.WatchesOnJobsRow) step.Watched {
		return step.Watched{
			Watch: step.Watch{Name: r.Name, JobID: r.JobID, WaiterName: r.WaiterName, WaiterID: r.WaiterID, Step: r.Step},
			State: store.State(r.State), Counted: r.Counted, Blocking: r.Blocking, HasWaiter: r.HasWaiter,
		}
	}), err
}

func (t tables) WatchesOfWaiters(ctx context.Context, name string, ids []string) ([]step.Watch, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.WatchesOfWaitersRow, error) {
		return tx.WatchesOfWaiters(ctx, pggen.WatchesOfWaitersParams{Name: name, Ids: value.List(ids)})
	})
	return column.Mapped(rows, func(r *pggen.WatchesOfWaitersRow) step.Watch { return step.Watch(*r) }), err
}

func (t tables) WatchedJobs(ctx context.Context, name string) ([]string, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) { return tx.WatchedJobs(ctx, name) })
}

func (t tables) StaleWatches(ctx context.Context, name string, limit int) ([]step.Stale, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.StaleWatchesRow, error) {
		return tx.StaleWatches(ctx, pggen.StaleWatchesParams{Name: name, MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(r *pggen.StaleWatchesRow) step.Stale {
		return step.Stale{
			Watch: step.Watch{Name: r.Name, JobID: r.JobID, WaiterName: r.WaiterName, WaiterID: r.WaiterID, Step: r.Step},
			State: store.State(r.State), Blocked: r.Blocked,
		}
	}), err
}

func (t tables) DeleteWatches(ctx context.Context, watches []step.Watch) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.DeleteWatches(ctx, jsonOf(watches)) })
}

func (t tables) SetWatchCounted(ctx context.Context, watch step.Watch) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetWatchCounted(ctx, pggen.SetWatchCountedParams(watch))
	})
}

func (t tables) CountChildren(ctx context.Context, waiter store.JobRef, gather string, more step.Counts) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		ends, err := tx.CountChildren(ctx, pggen.CountChildrenParams{
			Name: waiter.Name, JobID: waiter.ID, Step: gather, Now: tx.Now, Ended: int64(more.Ended()),
			Completed: int64(more.Completed), Failed: int64(more.Failed), Cancelled: int64(more.Cancelled), Dropped: int64(more.Dropped),
		})
		return len(ends) > 0 && ends[0].Valid, err
	})
}

func (t tables) CountOffParents(ctx context.Context, child store.JobRef, parents int) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		tx.Wake(child.Name)
		return tx.CountOffParents(ctx, pggen.CountOffParentsParams{Name: child.Name, ID: child.ID, Parents: int64(parents), Now: tx.Now})
	})
}
