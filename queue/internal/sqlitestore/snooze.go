package sqlitestore

// addition (file): Snooze

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/snooze"
	"github.com/liteboss/liteboss/internal/store"
)

var _ snooze.Tables = tables{}

func (t tables) PostponeJobs(ctx context.Context, name string, targets []store.Target, cause store.Cause) ([]string, error) {
	return writeJobs(ctx, t, name, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		parked := false
		postpone := jobChange(func(ctx context.Context, tx *conn.Tx, jobs batch) ([]string, error) {
			rows, err := tx.PostponeJobs(ctx, sqlitegen.PostponeJobsParams{
				Name: name, Ids: jobs.ids, Attempt: jobs.Attempt, ClaimedOn: claimedOn(jobs.Target),
				Now: tx.Now, NextStartAfter: tx.Now + column.OrZero(jobs.Delay).Microseconds(),
			})
			return column.Mapped(rows, func(row *sqlitegen.PostponeJobsRow) string {
				parked = parked || row.State == stateActive
				return row.ID
			}), err
		})
		step, err := t.openForEnd(ctx, tx, name, cause, targets)
		if err != nil {
			return nil, err
		}
		ids, err := step.Settle(ctx, cause, targets, func() ([]string, error) { return postpone.onEach(ctx, tx, targets) })
		if err == nil && parked {
			err = t.on(tx).InStep(ctx, name, func(ctx context.Context, step *store.Step) error { return step.Mark(ctx, snooze.Mark) })
		}
		return ids, err
	})
}

func (t tables) ParkedJobs(ctx context.Context, name string) ([]snooze.Parked, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.ParkedJobsRow, error) {
		return tx.ParkedJobs(ctx, name)
	})
	return column.Mapped(rows, func(row *sqlitegen.ParkedJobsRow) snooze.Parked {
		return snooze.Parked{ID: row.ID, StartAfter: instant(row.StartAfter)}
	}), err
}

func (t tables) ClaimParkedJob(ctx context.Context, job store.JobRef, now time.Time) (bool, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		claimed, err := tx.ClaimParkedJob(ctx, sqlitegen.ClaimParkedJobParams{Name: job.Name, ID: job.ID, Now: now.UnixMicro()})
		return claimed > 0, err
	})
}

func (t tables) ParkedQueues(ctx context.Context) ([]string, error) {
	names, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) { return tx.ParkedQueues(ctx) })
	return names, ifLaterTables(err)
}
