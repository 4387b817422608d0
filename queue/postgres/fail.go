package postgres

// pg-boss (file): plans.js failJobs, expireJobs

import (
	"context"
	"slices"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) FailJobs(ctx context.Context, name string, targets []store.Target, terminal bool) ([]string, error) {
	return t.mergeOutcomes(ctx, outcomeKey{name, store.Failure, terminal}, targets, func(ctx context.Context, t tables, all []store.Target) ([]string, error) {
		return t.fail(ctx, name, all, terminal)
	})
}

func (t tables) fail(ctx context.Context, name string, targets []store.Target, terminal bool) ([]string, error) {
	fail := func(ctx context.Context, tx *conn.Tx, step *store.Step) ([]string, error) {
		return failJobs(ctx, tx, step, name, store.Failure, targets, terminal)
	}
	if slices.ContainsFunc(targets, func(target store.Target) bool { return target.Delay != nil || mayLeaveLetter(target.Fetched, terminal) }) {
		return inStep(ctx, t, name, fail)
	}
	return followed(ctx, t, name, t.env.Seams.FollowEnd(store.Failure, targets), fail)
}

// mayLeaveLetter reports whether failing a job, which is nil if it is unknown, may make a dead letter. That needs a
// transaction, for the features of the queue that it goes to.
//
// addition: Seams
func mayLeaveLetter(job *store.Job, terminal bool) bool {
	return job == nil || job.DeadLetter != "" && (terminal || job.RetryCount >= job.RetryLimit || job.Policy != store.Standard)
}

func failJobs(
	ctx context.Context, tx *conn.Tx, step *store.Step, name string, cause store.Cause, targets []store.Target, terminal bool,
) ([]string, error) {
	letterOf := newIDs(store.IDsOf(targets))
	params := pggen.FailJobsParams{
		Name: name, Ids: listOf(targets), Attempts: attemptsOf(targets), Claims: claimsOf(targets), LetterIds: value.JSON(jsonOf(letterOf)),
		Terminal: terminal, Now: tx.Now, Fenced: !slices.ContainsFunc(targets, func(target store.Target) bool { return target.Attempt == nil }),
	}
	params.Output, params.Outputs = outputsOf(targets)
	tx.Wake(name)
	var letters []store.Copy
	ids, err := step.Settle(ctx, cause, targets, func() ([]string, error) {
		rows, err := tx.FailJobs(ctx, params)
		if err == nil {
			err = delayRetries(ctx, tx, name, targets, rows)
		}
		return column.Mapped(rows, func(row *pggen.FailJobsRow) string {
			if row.DeadLetter != nil && row.State == pggen.PgbossJobStateFailed {
				tx.Wake(*row.DeadLetter)
				letters = append(letters, store.Copy{JobRef: store.JobRef{Name: *row.DeadLetter, ID: letterOf[row.ID]}, SourceID: row.ID})
			}
			return row.ID
		}), err
	})
	if err != nil || step == nil {
		return ids, err
	}
	return ids, step.Copied(ctx, store.DeadLettering, letters)
}

func (t tables) ExpireJobs(ctx context.Context, names []string, reason store.Expiry, output []byte, limit int) ([]store.Ended, error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) (all []store.Ended, _ error) {
		expired, err := lockExpiredJobs(ctx, tx, names, reason, int64(limit))
		if err != nil {
			return nil, err
		}
		err = store.EachQueue(expired, func(name string, ids []string) error {
			return t.in(tx).InStep(ctx, name, func(ctx context.Context, step *store.Step) error {
				if _, err := failJobs(ctx, tx, step, name, store.Expiration, store.TargetsOf(ids, output), false); err != nil {
					return err
				}
				ended, err := store.EndedOf(ctx, step.Tx, name, ids)
				all = append(all, ended...)
				return err
			})
		})
		return all, err
	})
}

func lockExpiredJobs(ctx context.Context, tx *conn.Tx, names []string, reason store.Expiry, limit int64) ([]store.JobRef, error) {
	if reason == store.TimedOut {
		if err := lockTables(ctx, tx, "failJobsByTimeout", names...); err != nil {
			return nil, err
		}
		return store.Refs(tx.TimedOutJobs(ctx, pggen.TimedOutJobsParams{Names: value.List(names), Now: tx.Now, MaxRows: limit}))
	}
	if err := lockTables(ctx, tx, "failJobsByHeartbeat", names...); err != nil {
		return nil, err
	}
	return store.Refs(tx.SilentJobs(ctx, pggen.SilentJobsParams{Names: value.List(names), Now: tx.Now, MaxRows: limit}))
}
