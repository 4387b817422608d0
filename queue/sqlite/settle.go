package sqlite

import (
	"context"
	"math"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// jobChange runs a statement on one job, and returns how many rows it changed.
type jobChange func(context.Context, *conn.Tx, store.Target) (int64, error)

// onEach runs a change on each target, and returns the ids of those that it changed.
func (change jobChange) onEach(ctx context.Context, tx *conn.Tx, targets []store.Target) ([]string, error) {
	ids := make([]string, 0, len(targets))
	for _, target := range targets {
		changed, err := change(ctx, tx, target)
		if err != nil {
			return nil, err
		}
		if changed > 0 {
			ids = append(ids, target.ID)
		}
	}
	return ids, nil
}

// changeEach is onEach, through the seam.
func (t tables) changeEach(ctx context.Context, tx *conn.Tx, name string, cause store.Cause, targets []store.Target, change jobChange) ([]string, error) {
	step, err := t.openFor(ctx, tx, name, cause)
	if err != nil {
		return nil, err
	}
	return step.Settle(ctx, cause, targets, func() ([]string, error) { return change.onEach(ctx, tx, targets) })
}

func (t tables) settle(ctx context.Context, name string, cause store.Cause, targets []store.Target, change jobChange) ([]string, error) {
	return writeJobs(ctx, t, name, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return t.changeEach(ctx, tx, name, cause, targets, change)
	})
}

// claimedOn returns the latest start that a target's attempt may have.
func claimedOn(target store.Target) int64 {
	if target.ClaimedOn.IsZero() {
		return math.MaxInt64
	}
	return target.ClaimedOn.UnixMicro()
}

// release is settle for a change that takes jobs out of the queue's retained count.
func (t tables) release(ctx context.Context, name string, cause store.Cause, targets []store.Target, change jobChange) (store.Released, error) {
	return writeJobs(ctx, t, name, func(ctx context.Context, tx *conn.Tx) (released store.Released, err error) {
		released.IDs, err = t.changeEach(ctx, tx, name, cause, targets, func(ctx context.Context, tx *conn.Tx, target store.Target) (int64, error) {
			retained, err := tx.IsRetainedJob(ctx, name, target.ID)
			if err != nil {
				return 0, err
			}
			changed, err := change(ctx, tx, target)
			if retained {
				released.Retained += int(changed)
			}
			return changed, err
		})
		return released, err
	})
}

func (t tables) CancelJobs(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	return t.settle(ctx, name, store.Cancellation, targets, func(ctx context.Context, tx *conn.Tx, job store.Target) (int64, error) {
		return tx.CancelJob(ctx, sqlitegen.CancelJobParams{Name: name, ID: job.ID, Attempt: job.Attempt, ClaimedOn: claimedOn(job), Now: tx.Now})
	})
}

// TouchJobs wakes no worker, since it frees nothing.
func (t tables) TouchJobs(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	touch := jobChange(func(ctx context.Context, tx *conn.Tx, job store.Target) (int64, error) {
		return tx.TouchJob(ctx, sqlitegen.TouchJobParams{Name: name, ID: job.ID, Attempt: job.Attempt, ClaimedOn: claimedOn(job), Now: tx.Now})
	})
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) { return touch.onEach(ctx, tx, targets) })
}

func (t tables) RetryJobs(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	return t.settle(ctx, name, store.Retrial, targets, func(ctx context.Context, tx *conn.Tx, job store.Target) (int64, error) {
		return tx.RetryJob(ctx, tx.Now, name, job.ID)
	})
}

func (t tables) ResumeJobs(ctx context.Context, name string, targets []store.Target) (store.Released, error) {
	return t.release(ctx, name, store.Resumption, targets, func(ctx context.Context, tx *conn.Tx, job store.Target) (int64, error) {
		return tx.ResumeJob(ctx, tx.Now, name, job.ID)
	})
}

func (t tables) DeleteJobs(ctx context.Context, name string, targets []store.Target) (store.Released, error) {
	return t.release(ctx, name, store.Deletion, targets, func(ctx context.Context, tx *conn.Tx, job store.Target) (int64, error) {
		return tx.DeleteJob(ctx, sqlitegen.DeleteJobParams{Name: name, ID: job.ID, Attempt: job.Attempt, ClaimedOn: claimedOn(job)})
	})
}
