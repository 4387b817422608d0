package sqlitestore

// addition (file): Steps

import (
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) AddWatches(ctx context.Context, name string, ids []string, waiter store.JobRef, gather string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.AddWatches(ctx, sqlitegen.AddWatchesParams{Name: name, Ids: jsonList(ids), WaiterName: waiter.Name, WaiterID: waiter.ID, Step: gather})
	})
}

// stateOrGone returns "" for a job that an outer join did not find.
func stateOrGone(state *int64) store.State {
	if state == nil {
		return ""
	}
	return states[*state]
}

func (t tables) WatchesOnJobs(ctx context.Context, name string, ids []string) ([]step.Watched, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.WatchesOnJobsRow, error) {
		return tx.WatchesOnJobs(ctx, sqlitegen.WatchesOnJobsParams{Name: name, Ids: jsonList(ids)})
	})
	return column.Mapped(rows, func(r *sqlitegen.WatchesOnJobsRow) step.Watched {
		return step.Watched{
			Watch: step.Watch{Name: r.Name, JobID: r.JobID, WaiterName: r.WaiterName, WaiterID: r.WaiterID, Step: r.Step},
			State: stateOrGone(r.State), Counted: r.Counted, Blocking: r.Blocking, HasWaiter: r.HasWaiter,
		}
	}), err
}

func (t tables) WatchesOfWaiters(ctx context.Context, name string, ids []string) ([]step.Watch, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.WatchesOfWaitersRow, error) {
		return tx.WatchesOfWaiters(ctx, sqlitegen.WatchesOfWaitersParams{Name: name, Ids: jsonList(ids)})
	})
	return column.Mapped(rows, func(r *sqlitegen.WatchesOfWaitersRow) step.Watch { return step.Watch(*r) }), err
}

func (t tables) WatchedJobs(ctx context.Context, name string) ([]string, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) { return tx.WatchedJobs(ctx, name) })
}

func (t tables) StaleWatches(ctx context.Context, name string, limit int) ([]step.Stale, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.StaleWatchesRow, error) {
		return tx.StaleWatches(ctx, sqlitegen.StaleWatchesParams{Name: name, MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(r *sqlitegen.StaleWatchesRow) step.Stale {
		return step.Stale{
			Watch: step.Watch{Name: r.Name, JobID: r.JobID, WaiterName: r.WaiterName, WaiterID: r.WaiterID, Step: r.Step},
			State: stateOrGone(r.State), Blocked: r.Blocked,
		}
	}), err
}

func (t tables) DeleteWatches(ctx context.Context, watches []step.Watch) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) (err error) {
		for i := 0; i < len(watches) && err == nil; i++ {
			err = tx.DeleteWatch(ctx, sqlitegen.DeleteWatchParams(watches[i]))
		}
		return err
	})
}

func (t tables) SetWatchCounted(ctx context.Context, watch step.Watch) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetWatchCounted(ctx, sqlitegen.SetWatchCountedParams(watch))
	})
}

func (t tables) CountChildren(ctx context.Context, waiter store.JobRef, gather string, more step.Counts) (bool, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		ends, err := tx.CountChildren(ctx, sqlitegen.CountChildrenParams{
			Name: waiter.Name, JobID: waiter.ID, Step: gather, Now: tx.Now, Ended: int64(more.Ended()),
			Completed: int64(more.Completed), Failed: int64(more.Failed), Cancelled: int64(more.Cancelled), Dropped: int64(more.Dropped),
		})
		return len(ends) > 0 && ends[0] != nil, err
	})
}

func (t tables) CountOffParents(ctx context.Context, child store.JobRef, parents int) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		tx.Wake(child.Name)
		return tx.UnblockChild(ctx, sqlitegen.UnblockChildParams{Name: child.Name, ID: child.ID, Parents: int64(parents), Now: tx.Now})
	})
}
