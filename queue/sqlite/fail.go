package sqlite

import (
	"context"
	"maps"
	"slices"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
)

// outputs holds, by seq, the jobs to fail and what to store on each.
type outputs map[int64]*string

func (t tables) FailJobs(ctx context.Context, name string, targets []store.Target, terminal bool) ([]string, error) {
	return write(ctx, t, func(ctx context.Context, tx *litedb.Tx) ([]string, error) {
		jobs := make(outputs, len(targets))
		for _, target := range targets {
			seq, err := tx.JobToFail(ctx, name, target.ID, target.Attempt)
			if ok, err := column.Found(err); ok {
				jobs[seq] = column.TextOf(target.Output)
			} else if err != nil {
				return nil, err
			}
		}
		return failJobs(ctx, tx, jobs, terminal)
	})
}

func failJobs(ctx context.Context, tx *litedb.Tx, jobs outputs, terminal bool) ([]string, error) {
	plans, err := tx.PlanRetries(ctx, tx.Now, jsonList(slices.Collect(maps.Keys(jobs))))
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(plans))
	for i, plan := range plans {
		ids[i] = plan.ID
		tx.Wake(plan.Name)
		if err := failJob(ctx, tx, plan, jobs[plan.Seq], terminal); err != nil {
			return nil, violation(ctx, tx, plan.Name, err)
		}
	}
	return ids, nil
}

func failJob(ctx context.Context, tx *litedb.Tx, plan *sqlitegen.PlanRetriesRow, output *string, terminal bool) error {
	retry := plan.HasRetries && !terminal
	moved, err := tx.RetryOrFailJob(ctx, sqlitegen.RetryOrFailJobParams{
		Seq: plan.Seq, Retry: retry, NextStartAfter: plan.NextStartAfter, Output: output, Now: tx.Now,
	})
	if err == nil && moved == 0 {
		retry, err = false, tx.FailJob(ctx, tx.Now, output, plan.Seq)
	}
	if err != nil || retry || plan.DeadLetter == nil {
		return err
	}
	tx.Wake(*plan.DeadLetter)
	letter := store.Heir{JobRef: store.JobRef{Name: *plan.DeadLetter, ID: store.NewID()}, SourceID: plan.ID}
	seq, err := insertedSeq(tx.InsertDeadLetter(ctx, letter.ID, tx.Now, plan.Seq))
	if seq == 0 {
		return err
	}
	if err := tx.CopyPayload(ctx, seq, plan.Seq); err != nil {
		return err
	}
	return inherit(ctx, tx, plan.Name, letter)
}

func (t tables) ExpireJobs(ctx context.Context, names []string, reason store.Expiry, output []byte, limit int) (int, error) {
	var asOf int64
	expired := func(ctx context.Context, tx *litedb.Tx) ([]int64, error) {
		if reason == store.TimedOut {
			return tx.TimedOutJobs(ctx, asOf, jsonList(names), int64(limit))
		}
		return tx.SilentJobs(ctx, asOf, jsonList(names), int64(limit))
	}
	suspects, err := read(ctx, t, func(ctx context.Context, tx *litedb.Tx) ([]int64, error) {
		asOf = tx.Now
		return expired(ctx, tx)
	})
	if err == nil && len(suspects) > 0 {
		err = t.awaitLockedOutWorkers(ctx)
	}
	if err != nil || len(suspects) == 0 {
		return 0, err
	}
	return write(ctx, t, func(ctx context.Context, tx *litedb.Tx) (int, error) {
		seqs, err := expired(ctx, tx)
		if err != nil {
			return 0, err
		}
		jobs := make(outputs, len(seqs))
		for _, seq := range seqs {
			jobs[seq] = column.TextOf(output)
		}
		_, err = failJobs(ctx, tx, jobs, false)
		return len(seqs), err
	})
}

// awaitLockedOutWorkers lets healthy workers get in with the heartbeats and results that the lock has held up. It returns
// once the lock has been seen free several times, far enough apart for any waiter to have had its turn.
func (t tables) awaitLockedOutWorkers(ctx context.Context) error {
	const looks, spacing = 8, 15 * time.Millisecond
	for range looks {
		if err := t.run.Write(ctx, func(context.Context, *litedb.Tx) error { return nil }); err != nil {
			return err
		}
		time.Sleep(spacing)
	}
	return nil
}
