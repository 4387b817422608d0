package postgres

// addition (file): Snooze

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/feature/snooze"
	"github.com/liteboss/liteboss/internal/store"
)

var _ snooze.Tables = tables{}

func (t tables) PostponeJobs(ctx context.Context, name string, targets []store.Target, cause store.Cause) ([]string, error) {
	return t.mergeOutcomes(ctx, outcomeKey{name: name, cause: cause}, targets, func(ctx context.Context, t tables, all []store.Target) ([]string, error) {
		ids, err := t.postpone(ctx, name, all, cause)
		if _, nested := t.on.(*conn.Tx); errors.Is(err, errs.ErrConflict) && !nested {
			// Another transaction was taking a stately key's room for a retry. It has ended by now, and so will be seen.
			return t.postpone(ctx, name, all, cause)
		}
		return ids, err
	})
}

func (t tables) postpone(ctx context.Context, name string, targets []store.Target, cause store.Cause) ([]string, error) {
	postpone := func(ctx context.Context, tx *conn.Tx, step *store.Step) ([]string, error) {
		tx.Wake(name)
		parked := false
		ids, err := step.Settle(ctx, cause, targets, func() ([]string, error) {
			rows, err := tx.PostponeJobs(ctx, pggen.PostponeJobsParams{
				Name: name, Ids: listOf(targets), Attempts: attemptsOf(targets), Claims: claimsOf(targets), Delays: delaysOf(targets), Now: tx.Now,
			})
			return column.Mapped(rows, func(row *pggen.PostponeJobsRow) string {
				parked = parked || store.State(row.State) == store.Active
				return row.ID
			}), err
		})
		if err == nil && parked {
			err = step.Mark(ctx, snooze.Mark)
		}
		return ids, err
	}
	if slices.ContainsFunc(targets, func(target store.Target) bool { return target.Fetched == nil || target.Fetched.Policy == store.Stately }) {
		return inStep(ctx, t, name, postpone)
	}
	return followed(ctx, t, name, t.env.Seams.FollowEnd(cause, targets), postpone)
}

func delaysOf(targets []store.Target) value.JSON {
	return byID(targets, func(target store.Target) []byte {
		return strconv.AppendInt(nil, column.OrZero(target.Delay).Microseconds(), 10)
	})
}

// delayRetries moves the retries among failed jobs to the times that their targets name, if any do.
func delayRetries(ctx context.Context, tx *conn.Tx, name string, targets []store.Target, failed []*pggen.FailJobsRow) error {
	retried := make(map[string]bool, len(failed))
	for _, row := range failed {
		retried[row.ID] = row.State == pggen.PgbossJobStateRetry
	}
	delayed := slices.DeleteFunc(slices.Clone(targets), func(target store.Target) bool { return target.Delay == nil || !retried[target.ID] })
	if len(delayed) == 0 {
		return nil
	}
	return tx.DelayRetries(ctx, pggen.DelayRetriesParams{Name: name, Ids: listOf(delayed), Delays: delaysOf(delayed), Now: tx.Now})
}

func (t tables) ParkedJobs(ctx context.Context, name string) ([]snooze.Parked, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.ParkedJobsRow, error) {
		return tx.ParkedJobs(ctx, name)
	})
	return column.Mapped(rows, func(row *pggen.ParkedJobsRow) snooze.Parked {
		return snooze.Parked{ID: row.ID, StartAfter: row.StartAfter.Time}
	}), err
}

func (t tables) ClaimParkedJob(ctx context.Context, job store.JobRef, now time.Time) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		claimed, err := tx.ClaimParkedJob(ctx, pggen.ClaimParkedJobParams{Name: job.Name, ID: job.ID, Now: value.At(now)})
		return claimed > 0, err
	})
}

func (t tables) ParkedQueues(ctx context.Context) ([]string, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		if later, err := readsLaterTables(ctx, tx); !later {
			return nil, err
		}
		return tx.ParkedQueues(ctx)
	})
}
