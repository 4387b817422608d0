package sqlitestore

// addition (file): ClockSteps

import (
	"cmp"
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) PassStamp(ctx context.Context) (store.Stamp, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Stamp, error) {
		latest, err := tx.PassStamp(ctx)
		return stampOf(tx, latest), err
	})
}

// stampOf returns a stored time beside the present. A latest of 0 means none, and reads as the present.
func stampOf(tx *conn.Tx, latest int64) store.Stamp {
	return store.Stamp{Latest: instant(cmp.Or(latest, tx.Now)), Now: instant(tx.Now)}
}

func (t tables) RewindPasses(ctx context.Context, resend bool) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if resend {
			if err := tx.DeleteFutureBridges(ctx, sqlitegen.DeleteFutureBridgesParams{Name: store.SendIt, Now: tx.Now}); err != nil {
				return err
			}
		}
		return store.InOrder(ctx, tx.Now, tx.RewindClaims, tx.RewindCursors, tx.RewindHeartbeats)
	})
}

func (t tables) QueueStamps(ctx context.Context, names []string) (map[string]store.Stamp, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]store.Stamp, error) {
		rows, err := tx.QueueStamps(ctx, sqlitegen.QueueStampsParams{Now: tx.Now, Names: jsonList(names)})
		stamps := make(map[string]store.Stamp, len(rows))
		for _, row := range rows {
			stamps[row.Name] = stampOf(tx, row.Latest)
		}
		return stamps, err
	})
}

func (t tables) RewindQueue(ctx context.Context, name string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		tx.Wake(name)
		if err := tx.RewindQueue(ctx, sqlitegen.RewindQueueParams{Now: tx.Now, Name: name}); err != nil {
			return err
		}
		if err := tx.RewindLedger(ctx, sqlitegen.RewindLedgerParams{Through: windowEnd(tx.Now), Now: tx.Now, Name: name}); err != nil {
			return err
		}
		if err := tx.RewindWindows(ctx, sqlitegen.RewindWindowsParams{Now: tx.Now, Name: name}); err != nil {
			return err
		}
		if err := tx.BringBackJobs(ctx, name); err != nil {
			return err
		}
		return tx.DeleteFutureSnapshots(ctx, sqlitegen.DeleteFutureSnapshotsParams{Name: name, Now: tx.Now})
	})
}

func (t tables) RewindStarted(ctx context.Context, name string, latest time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.RewindActiveJobs(ctx, sqlitegen.RewindActiveJobsParams{Now: tx.Now, Name: name}); err != nil {
			return err
		}
		if err := tx.RewindRetries(ctx, sqlitegen.RewindRetriesParams{Now: tx.Now, Name: name, Latest: latest.UnixMicro()}); err != nil {
			return err
		}
		return tx.RewindChildren(ctx, sqlitegen.RewindChildrenParams{Now: tx.Now, Name: name, Latest: latest.UnixMicro()})
	})
}

func (t tables) JobsSentAfter(ctx context.Context, name string, after time.Time, limit int) ([]store.SentJob, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.JobsSentAfterRow, error) {
		return tx.JobsSentAfter(ctx, sqlitegen.JobsSentAfterParams{Name: name, After: after.UnixMicro(), MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *sqlitegen.JobsSentAfterRow) store.SentJob {
		return store.SentJob{ID: row.ID, CreatedOn: instant(row.CreatedOn), StartAfter: instant(row.StartAfter)}
	}), err
}

func (t tables) RedateJobs(ctx context.Context, name string, jobs []store.Redated) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		for _, job := range jobs {
			if err := tx.RedateJob(ctx, sqlitegen.RedateJobParams{
				Name: name, ID: job.ID, StartAfter: job.StartAfter.UnixMicro(),
				NewCreatedOn: job.NewCreatedOn.UnixMicro(), NewStartAfter: job.NewStartAfter.UnixMicro(),
			}); err != nil {
				return err
			}
			if err := tx.RedateLabels(ctx, sqlitegen.RedateLabelsParams{
				NewCreatedOn: job.NewCreatedOn.UnixMicro(), Name: name, ID: job.ID,
			}); err != nil {
				return err
			}
		}
		return nil
	})
}
