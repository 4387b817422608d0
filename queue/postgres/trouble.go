package postgres

// addition (file): Sample

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) LatestFinished(ctx context.Context, name string, limit int) ([]store.Ending, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.LatestFinishedRow, error) {
		return tx.LatestFinished(ctx, pggen.LatestFinishedParams{Name: name, MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *pggen.LatestFinishedRow) store.Ending {
		return store.Ending{ID: row.ID, At: row.CompletedOn.Time, Failed: store.State(row.State) == store.Failed}
	}), err
}

func (t tables) LatestRetries(ctx context.Context, name string, limit int) ([]store.Ending, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.LatestRetriesRow, error) {
		return tx.LatestRetries(ctx, pggen.LatestRetriesParams{Name: name, MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *pggen.LatestRetriesRow) store.Ending {
		return store.Ending{ID: row.ID, At: row.StartedOn.Time, Failed: true}
	}), err
}

func (t tables) HeldKeys(ctx context.Context, name string) ([]store.HeldKey, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.HeldKeysRow, error) {
		return tx.HeldKeys(ctx, pggen.HeldKeysParams{Name: name, Now: tx.Now})
	})
	return column.Mapped(rows, func(row *pggen.HeldKeysRow) store.HeldKey {
		return store.HeldKey{Key: column.OrZero(row.SingletonKey), HolderID: row.ID, HolderState: store.State(row.State), Waiting: int(row.Waiting)}
	}), err
}

func (t tables) KeysAreBusy(ctx context.Context, name string) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		return tx.KeysAreBusy(ctx, pggen.KeysAreBusyParams{Name: name, Now: tx.Now})
	})
}

func (t tables) StrandedJobs(ctx context.Context, name string, depth int) ([]string, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return tx.StrandedJobs(ctx, pggen.StrandedJobsParams{Name: name, Depth: int64(depth)})
	})
}

func (t tables) GetLostParent(ctx context.Context, child store.JobRef) (*store.LostParent, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (*store.LostParent, error) {
		if stranded, err := tx.IsStranded(ctx, pggen.IsStrandedParams{Name: child.Name, ID: child.ID}); !stranded {
			_, err = column.Found(err)
			return nil, err
		}
		row, err := tx.GetLostParent(ctx, pggen.GetLostParentParams{Name: child.Name, ID: child.ID})
		_, err = column.Found(err)
		return &store.LostParent{JobRef: store.JobRef{Name: row.ParentName, ID: row.ParentID}, State: store.State(row.State)}, err
	})
}

func (t tables) ActiveStarts(ctx context.Context, name string) ([]store.ActiveStart, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.ActiveStartsRow, error) {
		return tx.ActiveStarts(ctx, name)
	})
	return column.Mapped(rows, func(row *pggen.ActiveStartsRow) store.ActiveStart {
		return store.ActiveStart{At: row.StartedOn.Time, Jobs: int(row.Jobs)}
	}), err
}

func (t tables) UnstoppedInstances(ctx context.Context, since time.Time) ([]store.UnstoppedInstance, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.UnstoppedInstancesRow, error) {
		return tx.UnstoppedInstances(ctx, value.At(since))
	})
	return column.Mapped(rows, func(row *pggen.UnstoppedInstancesRow) store.UnstoppedInstance {
		return store.UnstoppedInstance{
			ID: row.ID, StartedOn: row.StartedOn.Time, HeartbeatOn: row.HeartbeatOn.Time,
			Heartbeat: column.Seconds(row.HeartbeatSeconds), Workers: row.Workers, Eager: row.Eager,
		}
	}), err
}
