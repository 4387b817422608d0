package sqlitestore

// pg-boss (file): plans.js deleteJobsBatch

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// sweepBatch is a tenth of pg-boss's, since a batch here holds up every other writer.
//
// pg-boss: plans.js DELETION_BATCH_SIZE, DEPENDENCY_CLEANUP_BATCH_SIZE
const sweepBatch = 1000

// deletedRow is the result of every bulk delete.
type deletedRow = struct {
	ID          string
	State       int64
	RetryCount  int64
	CompletedOn *int64
}

func deleted[Row ~deletedRow](rows []*Row, err error) ([]deletedRow, error) {
	return column.Mapped(rows, func(row *Row) deletedRow { return deletedRow(*row) }), err
}

func deleteBatch(ctx context.Context, tx *conn.Tx, name string, sweep store.Sweep, after, edge string) ([]deletedRow, error) {
	switch sweep {
	case store.SweepLapsed:
		return deleted(tx.DeleteLapsedJobs(ctx, sqlitegen.DeleteLapsedJobsParams{Name: name, After: after, Edge: edge, Now: tx.Now}))
	case store.SweepQueued:
		return deleted(tx.DeleteQueuedJobs(ctx, sqlitegen.DeleteQueuedJobsParams{Name: name, After: after, Edge: edge}))
	case store.SweepStored:
		return deleted(tx.DeleteStoredJobs(ctx, sqlitegen.DeleteStoredJobsParams{Name: name, After: after, Edge: edge}))
	}
	return deleted(tx.DeleteAllJobs(ctx, sqlitegen.DeleteAllJobsParams{Name: name, After: after, Edge: edge}))
}

// addition: Seams
func (t tables) deleteAndReport(ctx context.Context, tx *conn.Tx, name string, sweep store.Sweep, after, edge string) ([]deletedRow, error) {
	rows, err := deleteBatch(ctx, tx, name, sweep, after, edge)
	if len(rows) == 0 {
		return nil, err
	}
	step, err := t.openFor(ctx, tx, name, store.Deletion)
	if !step.Follows(store.Deletion) {
		return rows, err
	}
	return rows, step.ReportDeleted(ctx, column.Mapped(rows, func(row deletedRow) store.Standing {
		return store.Standing{ID: row.ID, State: states[row.State], Attempt: int(row.RetryCount)}
	}))
}

func (t tables) SweepJobs(ctx context.Context, name string, sweep store.Sweep, after string, retainedBefore time.Time) (swept store.Swept, err error) {
	db, ownsCommit := t.run.(*conn.DB)
	if !ownsCommit {
		return t.sweepJobs(ctx, name, sweep, after, retainedBefore, sweepBatch)
	}
	err = db.Freeing(ctx, sweepBatch, func(limit int) (err error) {
		swept, err = t.sweepJobs(ctx, name, sweep, after, retainedBefore, limit)
		return err
	})
	return swept, err
}

func (t tables) sweepJobs(
	ctx context.Context, name string, sweep store.Sweep, after string, retainedBefore time.Time, limit int,
) (store.Swept, error) {
	return writeJobs(ctx, t, name, func(ctx context.Context, tx *conn.Tx) (swept store.Swept, err error) {
		var edge string
		if swept.Cursor, edge, err = store.BatchEdge(tx.JobBatchEdge(ctx, sqlitegen.JobBatchEdgeParams{
			Name: name, After: after, Skipped: int64(limit - 1),
		})); err != nil {
			return swept, err
		}
		retainedOn, err := tx.GetRetainedOn(ctx, name)
		if _, err = column.Found(err); err != nil {
			return swept, err
		}
		rows, err := t.deleteAndReport(ctx, tx, name, sweep, after, edge)
		swept.Deleted = len(rows)
		for _, row := range rows {
			retained := row.State == stateCompleted || row.State == stateCancelled
			if retained && retainedOn != nil && column.OrZero(row.CompletedOn) <= *retainedOn {
				swept.DeletedRetained++
			}
			switch row.State {
			case stateCreated:
				swept.Unrun++
			case stateRetry:
				swept.Unretried++
			}
		}
		if err != nil || sweep != store.SweepLapsed {
			return swept, err
		}
		retained, err := tx.CountRetainedJobs(ctx, sqlitegen.CountRetainedJobsParams{
			Name: name, After: after, Edge: edge, RetainedBefore: retainedBefore.UnixMicro(),
		})
		swept.Retained = int(retained)
		return swept, err
	})
}

// TruncateJobs deletes in batches, since SQLite has no partition to drop.
func (t tables) TruncateJobs(ctx context.Context, name string) error {
	var names []string
	if name != "" {
		names = append(names, name)
	}
	queues, err := t.GetQueues(ctx, names, "", store.NoLimit)
	if err != nil {
		return err
	}
	for _, queue := range queues {
		for swept, more := (store.Swept{}), true; more; more = swept.Cursor != "" {
			if swept, err = t.SweepJobs(ctx, queue.Name, store.SweepAll, swept.Cursor, time.Time{}); err != nil {
				return err
			}
		}
		if err := t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
			return tx.ZeroCounts(ctx, sqlitegen.ZeroCountsParams{WindowEnd: windowEnd(tx.Now), Now: tx.Now, Name: queue.Name})
		}); err != nil {
			return err
		}
	}
	return nil
}
