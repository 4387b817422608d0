package sqlite

import (
	"context"
	"maps"
	"slices"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) FailJobs(ctx context.Context, name string, targets []store.Target, terminal bool) ([]string, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return t.fail(ctx, tx, name, store.Failure, targets, terminal)
	})
}

func (t tables) fail(ctx context.Context, tx *conn.Tx, name string, cause store.Cause, targets []store.Target, terminal bool) ([]string, error) {
	step, err := t.openFor(ctx, tx, name, cause)
	if err != nil {
		return nil, err
	}
	var letters []store.Copy
	ids, err := step.Settle(ctx, cause, targets, func() (ids []string, err error) {
		ids, letters, err = failJobs(ctx, tx, name, targets, terminal)
		return ids, violation(ctx, tx, name, err)
	})
	if err == nil && letters != nil && step == nil {
		step, err = t.open(ctx, tx, name)
	}
	if err != nil || letters == nil {
		return ids, err
	}
	return ids, step.Copied(ctx, store.DeadLettering, letters)
}

func failJobs(ctx context.Context, tx *conn.Tx, name string, targets []store.Target, terminal bool) (ids []string, letters []store.Copy, _ error) {
	outputs := make(map[int64]*string, len(targets)) // by seq
	for _, target := range targets {
		seq, err := tx.JobToFail(ctx, sqlitegen.JobToFailParams{Name: name, ID: target.ID, Attempt: target.Attempt, ClaimedOn: claimedOn(target)})
		if ok, err := column.Found(err); ok {
			outputs[seq] = column.TextOf(target.Output)
		} else if err != nil {
			return nil, nil, err
		}
	}
	plans, err := tx.PlanRetries(ctx, tx.Now, jsonList(slices.Collect(maps.Keys(outputs))))
	ids = make([]string, len(plans))
	for i := 0; i < len(plans) && err == nil; i++ {
		var letter *store.Copy
		if letter, err = failJob(ctx, tx, plans[i], outputs[plans[i].Seq], terminal); letter != nil {
			letters = append(letters, *letter)
		}
		ids[i] = plans[i].ID
	}
	return ids, letters, err
}

// failJob returns the job's dead letter, if it makes one.
func failJob(ctx context.Context, tx *conn.Tx, plan *sqlitegen.PlanRetriesRow, output *string, terminal bool) (*store.Copy, error) {
	tx.Wake(plan.Name)
	retry := plan.HasRetries && !terminal
	moved, err := tx.RetryOrFailJob(ctx, sqlitegen.RetryOrFailJobParams{
		Seq: plan.Seq, Retry: retry, NextStartAfter: plan.NextStartAfter, Output: output, Now: tx.Now,
	})
	if err == nil && moved == 0 {
		retry, err = false, tx.FailJob(ctx, tx.Now, output, plan.Seq)
	}
	if err != nil || retry || plan.DeadLetter == nil {
		return nil, err
	}
	tx.Wake(*plan.DeadLetter)
	letter := &store.Copy{JobRef: store.JobRef{Name: *plan.DeadLetter, ID: store.NewID()}, SourceID: plan.ID}
	seq, err := insertedSeq(tx.InsertDeadLetter(ctx, letter.ID, tx.Now, plan.Seq))
	if seq == 0 {
		return nil, err
	}
	return letter, tx.CopyPayload(ctx, seq, plan.Seq)
}

func (t tables) ExpireJobs(ctx context.Context, names []string, reason store.Expiry, output []byte, limit int) (int, error) {
	var asOf int64
	expired := func(ctx context.Context, tx *conn.Tx) ([]store.JobRef, error) {
		if reason == store.TimedOut {
			return store.Refs(tx.TimedOutJobs(ctx, asOf, jsonList(names), int64(limit)))
		}
		return store.Refs(tx.SilentJobs(ctx, asOf, jsonList(names), int64(limit)))
	}
	suspects, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.JobRef, error) {
		asOf = tx.Now
		return expired(ctx, tx)
	})
	if err == nil && len(suspects) > 0 {
		err = t.awaitLockedOutWorkers(ctx)
	}
	if err != nil || len(suspects) == 0 {
		return 0, err
	}
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (int, error) {
		jobs, err := expired(ctx, tx)
		if err != nil {
			return 0, err
		}
		return len(jobs), store.EachQueue(jobs, func(name string, ids []string) error {
			_, err := t.fail(ctx, tx, name, store.Expiration, store.TargetsOf(ids, output), false)
			return err
		})
	})
}

// awaitLockedOutWorkers lets healthy workers get in with the heartbeats and results that the lock has held up. It returns
// once the lock has been seen free several times, far enough apart for any waiter to have had its turn.
func (t tables) awaitLockedOutWorkers(ctx context.Context) error {
	const looks, spacing = 8, 15 * time.Millisecond
	for range looks {
		if err := t.run.Write(ctx, func(context.Context, *conn.Tx) error { return nil }); err != nil {
			return err
		}
		time.Sleep(spacing)
	}
	return nil
}
