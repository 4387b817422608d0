package postgres

// addition (file): ClockSteps

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) PassStamp(ctx context.Context) (store.Stamp, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Stamp, error) {
		row, err := tx.PassStamp(ctx, tx.Now)
		return store.Stamp{Latest: row.Latest.Time, Now: row.At.Time}, err
	})
}

// rewinding runs op in a transaction, with one time for all its statements.
func (t tables) rewinding(ctx context.Context, op func(ctx context.Context, tx *conn.Tx, now value.Time) error) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		now, err := tx.Time(ctx)
		if err != nil {
			return err
		}
		return op(ctx, tx, now)
	})
}

func (t tables) RewindPasses(ctx context.Context, resend bool) error {
	return t.rewinding(ctx, func(ctx context.Context, tx *conn.Tx, now value.Time) error {
		if resend {
			if err := tx.DeleteFutureBridges(ctx, pggen.DeleteFutureBridgesParams{Name: store.SendIt, Now: now}); err != nil {
				return err
			}
		}
		return store.InOrder(ctx, now, tx.RewindClaims, tx.RewindCursors, tx.RewindHeartbeats)
	})
}

func (t tables) QueueStamps(ctx context.Context, names []string) (map[string]store.Stamp, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]store.Stamp, error) {
		now, err := tx.Time(ctx)
		if err != nil {
			return nil, err
		}
		rows, err := tx.QueueStamps(ctx, pggen.QueueStampsParams{Now: now, Names: value.List(names)})
		stamps := make(map[string]store.Stamp, len(rows))
		for _, row := range rows {
			stamps[row.Name] = store.Stamp{Latest: row.Latest.Time, Now: now.Time}
		}
		return stamps, err
	})
}

func (t tables) RewindQueue(ctx context.Context, name string) error {
	return t.rewinding(ctx, func(ctx context.Context, tx *conn.Tx, now value.Time) error {
		tx.Wake(name)
		if err := tx.RewindQueue(ctx, pggen.RewindQueueParams{Now: now, Name: name}); err != nil {
			return err
		}
		if err := tx.DeleteFutureSnapshots(ctx, pggen.DeleteFutureSnapshotsParams{Name: name, Now: now}); err != nil {
			return err
		}
		if added, err := tx.Added(ctx); !added {
			return err
		}
		if err := tx.RewindLedger(ctx, pggen.RewindLedgerParams{Through: value.At(now.Add(-store.CountLag)), Now: now, Name: name}); err != nil {
			return err
		}
		return tx.RewindWindows(ctx, pggen.RewindWindowsParams{Now: now, Name: name})
	})
}

func (t tables) RewindStarted(ctx context.Context, name string, latest time.Time) error {
	return t.rewinding(ctx, func(ctx context.Context, tx *conn.Tx, now value.Time) error {
		if err := tx.RewindActiveJobs(ctx, pggen.RewindActiveJobsParams{Now: now, Name: name}); err != nil {
			return err
		}
		if err := tx.RewindRetries(ctx, pggen.RewindRetriesParams{Now: now, Name: name, Latest: value.At(latest)}); err != nil {
			return err
		}
		return tx.RewindChildren(ctx, pggen.RewindChildrenParams{Now: now, Name: name, Latest: value.At(latest)})
	})
}

func (t tables) JobsSentAfter(ctx context.Context, name string, after time.Time, limit int) ([]store.SentJob, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.JobsSentAfterRow, error) {
		return tx.JobsSentAfter(ctx, pggen.JobsSentAfterParams{Name: name, After: value.At(after), MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *pggen.JobsSentAfterRow) store.SentJob {
		return store.SentJob{ID: row.ID, CreatedOn: row.CreatedOn.Time, StartAfter: row.StartAfter.Time}
	}), err
}

func (t tables) RedateJobs(ctx context.Context, name string, jobs []store.Redated) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		for _, job := range jobs {
			if err := tx.RedateJob(ctx, pggen.RedateJobParams{
				Name: name, ID: job.ID, StartAfter: value.At(job.StartAfter),
				NewCreatedOn: value.At(job.NewCreatedOn), NewStartAfter: value.At(job.NewStartAfter),
			}); err != nil {
				return err
			}
		}
		return nil
	})
}
