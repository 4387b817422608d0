package postgres

import (
	"context"
	"encoding/json"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// sweepBatch is how many jobs or dependencies one transaction looks at.
//
// pg-boss: plans.js DELETION_BATCH_SIZE, DEPENDENCY_CLEANUP_BATCH_SIZE
const sweepBatch = 10_000

func (t tables) SweepJobs(ctx context.Context, name string, sweep store.Sweep, after string, retainedBefore time.Time) (store.Swept, error) {
	batch := pggen.DeleteJobBatchParams{
		Name: name, After: column.OrNull(after),
		Lapsed: sweep == store.SweepLapsed, Queued: sweep == store.SweepQueued, Stored: sweep == store.SweepStored,
	}
	return inStep(ctx, t, name, func(ctx context.Context, tx *conn.Tx, step *store.Step) (swept store.Swept, err error) {
		if batch.Now = tx.Now; batch.Lapsed {
			if err := lockTables(ctx, tx, "deletion", name); err != nil {
				return swept, err
			}
		}
		if swept.Cursor, batch.Edge, err = store.BatchEdge(tx.JobBatchEdge(ctx, pggen.JobBatchEdgeParams{
			Name: name, After: batch.After, Skipped: sweepBatch - 1,
		})); err != nil {
			return swept, err
		}
		tx.Free(name)
		batch.Listed = step.Follows(store.Deletion)
		gone, err := deleteAndBook(ctx, tx, batch)
		var standings []store.Standing
		if err == nil {
			err = json.Unmarshal([]byte(gone.Standings), &standings)
		}
		if err == nil {
			err = step.ReportDeleted(ctx, standings)
		}
		if err != nil {
			return swept, err
		}
		swept.Unrun, swept.Unretried = int(gone.Unrun), int(gone.Unretried)
		if swept.Deleted, swept.DeletedRetained = int(gone.Deleted), int(gone.DeletedRetained); !batch.Lapsed {
			return swept, nil
		}
		retained, err := tx.CountRetainedJobs(ctx, pggen.CountRetainedJobsParams{
			Name: name, After: batch.After, Edge: batch.Edge, RetainedBefore: value.At(retainedBefore),
		})
		swept.Retained = int(retained)
		return swept, err
	})
}

func (t tables) TruncateJobs(ctx context.Context, name string) error {
	table := "job"
	if name != "" {
		table = store.TableOf(name, true)
	}
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := checkReferences(ctx, tx); err != nil {
			return err
		}
		if err := tx.Exec(ctx, "TRUNCATE pgboss."+table); err != nil {
			return err
		}
		if err := t.in(tx).reportEmptied(ctx, name); err != nil {
			return err
		}
		return tx.ZeroCounts(ctx, pggen.ZeroCountsParams{Now: tx.Now, Name: name})
	})
}

// reportEmptied follows the truncation of one queue or, with "", of all.
//
// addition: Seams
func (t tables) reportEmptied(ctx context.Context, name string) error {
	names := []string{name}
	if name == "" {
		queues, err := t.GetQueues(ctx, nil, "", store.NoLimit)
		if err != nil {
			return err
		}
		names = column.Mapped(queues, func(queue *store.Queue) string { return queue.Name })
	}
	controls, err := t.GetControls(ctx, names)
	for _, name := range names {
		if err == nil && controls[name].Featured {
			err = t.InStep(ctx, name, func(ctx context.Context, step *store.Step) error { return step.ReportEmptied(ctx) })
		}
	}
	return err
}
