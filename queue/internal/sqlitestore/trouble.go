package sqlitestore

// addition (file): Sample

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// retryDepth is how many queued jobs LatestRetries looks at in each of its places.
const retryDepth = 1000

func (t tables) LatestFinished(ctx context.Context, name string, limit int) ([]store.Ending, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (endings []store.Ending, _ error) {
		for _, state := range []int64{stateCompleted, stateFailed} {
			rows, err := tx.LatestFinished(ctx, sqlitegen.LatestFinishedParams{Name: name, State: state, MaxRows: int64(limit)})
			if err != nil {
				return nil, err
			}
			for _, row := range rows {
				endings = append(endings, store.Ending{ID: row.ID, At: instantAt(row.CompletedOn), Failed: state == stateFailed})
			}
		}
		return endings, nil
	})
}

func (t tables) LatestRetries(ctx context.Context, name string, limit int) ([]store.Ending, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.LatestRetriesRow, error) {
		return tx.LatestRetries(ctx, sqlitegen.LatestRetriesParams{Name: name, Depth: retryDepth, MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *sqlitegen.LatestRetriesRow) store.Ending {
		return store.Ending{ID: row.ID, At: instantAt(row.StartedOn), Failed: true}
	}), err
}

func (t tables) HeldKeys(ctx context.Context, name string) ([]store.HeldKey, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.HeldKeysRow, error) {
		return tx.HeldKeys(ctx, sqlitegen.HeldKeysParams{Name: name, Now: tx.Now})
	})
	return column.Mapped(rows, func(row *sqlitegen.HeldKeysRow) store.HeldKey {
		return store.HeldKey{Key: column.OrZero(row.SingletonKey), HolderID: row.ID, HolderState: states[row.State], Waiting: int(row.Waiting)}
	}), err
}

func (t tables) KeysAreBusy(ctx context.Context, name string) (bool, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		return tx.KeysAreBusy(ctx, sqlitegen.KeysAreBusyParams{Name: name, Now: tx.Now})
	})
}

func (t tables) StrandedJobs(ctx context.Context, name string, depth int) ([]string, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return tx.StrandedJobs(ctx, sqlitegen.StrandedJobsParams{Name: name, Depth: int64(depth)})
	})
}

func (t tables) GetLostParent(ctx context.Context, child store.JobRef) (*store.LostParent, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (*store.LostParent, error) {
		if stranded, err := tx.IsStranded(ctx, sqlitegen.IsStrandedParams{Name: child.Name, ID: child.ID}); !stranded {
			_, err = column.Found(err)
			return nil, err
		}
		row, err := tx.GetLostParent(ctx, sqlitegen.GetLostParentParams{Name: child.Name, ID: child.ID})
		_, err = column.Found(err)
		if row.ParentID == "" {
			return &store.LostParent{}, err
		}
		return &store.LostParent{JobRef: store.JobRef{Name: row.ParentName, ID: row.ParentID}, State: states[row.State]}, err
	})
}

func (t tables) ActiveStarts(ctx context.Context, name string) ([]store.ActiveStart, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.ActiveStartsRow, error) {
		return tx.ActiveStarts(ctx, name)
	})
	return column.Mapped(rows, func(row *sqlitegen.ActiveStartsRow) store.ActiveStart {
		return store.ActiveStart{At: instantAt(row.StartedOn), Jobs: int(row.Jobs)}
	}), err
}

func (t tables) UnstoppedInstances(ctx context.Context, since time.Time) ([]store.UnstoppedInstance, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.UnstoppedInstancesRow, error) {
		return tx.UnstoppedInstances(ctx, since.UnixMicro())
	})
	return column.Mapped(rows, func(row *sqlitegen.UnstoppedInstancesRow) store.UnstoppedInstance {
		return store.UnstoppedInstance{
			ID: row.ID, StartedOn: instant(row.StartedOn), HeartbeatOn: instant(row.HeartbeatOn),
			Heartbeat: column.Seconds(row.HeartbeatSeconds), Workers: []byte(row.Workers), Eager: row.Eager,
		}
	}), err
}
