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

// sampleAttempts is how often Sample counts again because the ledger moved meanwhile.
const sampleAttempts = 5

func (t tables) Sample(ctx context.Context, name string) (*store.Sample, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (*store.Sample, error) {
		ledger, err := readLedger(ctx, tx, name)
		for attempt := 1; err == nil; attempt++ {
			var sample *store.Sample
			counted := ledger
			if sample, err = sampleAfter(ctx, tx, name, counted); sample == nil || attempt == sampleAttempts {
				return sample, err
			}
			if ledger, err = readLedger(ctx, tx, name); err == nil && ledger == counted {
				return sample, nil
			}
		}
		return nil, err
	})
}

func readLedger(ctx context.Context, tx *conn.Tx, name string) (none pggen.PgbossLitebossLedger, _ error) {
	if added, err := tx.Added(ctx); !added {
		return none, err
	}
	ledger, err := tx.GetLedger(ctx, name)
	if ok, err := column.Found(err); !ok {
		return none, err
	}
	return *ledger, nil
}

func sampleAfter(ctx context.Context, tx *conn.Tx, name string, ledger pggen.PgbossLitebossLedger) (*store.Sample, error) {
	row, err := tx.SampleQueue(ctx, pggen.SampleQueueParams{Now: tx.Now, Name: name, Through: ledger.Through})
	if ok, err := column.Found(err); !ok {
		return nil, err
	}
	sample := &store.Sample{
		At: row.At.Time, Paused: row.Paused,
		Ready: int(row.Ready), Deferred: int(row.Deferred), Blocked: int(row.Blocked), Active: int(row.Active),
		Outcomes: store.Outcomes{
			Completed: ledger.Completed + row.Completed, Failed: ledger.Failed + row.Failed, Dropped: ledger.Dropped + row.Dropped,
		},
	}
	if row.Ready == 0 {
		return sample, nil
	}
	// The head may have been claimed since it was counted.
	head, err := tx.GetHead(ctx, pggen.GetHeadParams{Name: name, At: row.At, FirstStart: row.FirstStart})
	if _, err := column.Found(err); err != nil {
		return nil, err
	}
	sample.Head = &store.Head{ID: head.ID, DueOn: row.FirstStart.Time, Outranked: head.Outranked}
	return sample, nil
}

// openLedger reports whether the schema has ledgers that the role may write, and makes sure of the queue's if so.
func openLedger(ctx context.Context, tx *conn.Tx, name string) (bool, error) {
	rights, err := tx.Rights(ctx)
	if !rights.Readable || !rights.Writable {
		return false, err
	}
	err = tx.OpenLedger(ctx, name)
	return err == nil, err
}

func (t tables) AdvanceLedger(ctx context.Context, name string) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if open, err := openLedger(ctx, tx, name); !open {
			return err
		}
		through, err := tx.LockLedgerIfFree(ctx, name)
		if ok, err := column.Found(err); !ok {
			return err
		}
		now, err := tx.Time(ctx)
		if until := now.Add(-store.CountLag); err == nil && until.After(through.Time) {
			err = tx.AdvanceLedger(ctx, pggen.AdvanceLedgerParams{Until: value.At(until), Name: name, Through: through})
		}
		return err
	})
}

func (t tables) CountSince(ctx context.Context, name string, since time.Time) (store.Traffic, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Traffic, error) {
		row, err := tx.CountSince(ctx, pggen.CountSinceParams{Name: name, Since: value.At(since)})
		return store.Traffic(*row), err
	})
}

// deleteAndBook deletes a batch of jobs, enters them in the ledger and removes the labels that Node or the first release left behind.
func deleteAndBook(ctx context.Context, tx *conn.Tx, batch pggen.DeleteJobBatchParams) (*pggen.DeleteJobBatchRow, error) {
	booking, err := openLedger(ctx, tx, batch.Name)
	if booking {
		batch.Through, err = tx.LockLedger(ctx, batch.Name)
		booking, err = column.Found(err)
	}
	if err != nil {
		return nil, err
	}
	gone, err := tx.DeleteJobBatch(ctx, batch)
	if err != nil || !booking {
		return gone, err
	}
	if err := tx.AddToLedger(ctx, pggen.AddToLedgerParams{
		Name: batch.Name, Completed: gone.Completed, Failed: gone.Failed, Dropped: gone.Unbooked - gone.Completed - gone.Failed,
	}); err != nil {
		return nil, err
	}
	return gone, tx.DeleteLabelsOfMissingJobs(ctx, pggen.DeleteLabelsOfMissingJobsParams{Name: batch.Name, After: batch.After, Edge: batch.Edge})
}
