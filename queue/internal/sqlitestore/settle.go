package sqlitestore

// engine (file): SQLite has no arrays, so jobs are settled in runs that share a fence.

import (
	"bytes"
	"context"
	"math"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// batch is jobs that one statement can change, since they have one fence, output and delay. Target is the first of them.
type batch struct {
	store.Target
	// ids is a JSON list.
	ids string
}

func sameFence(a, b store.Target) bool {
	return (a.Attempt == nil) == (b.Attempt == nil) && column.OrZero(a.Attempt) == column.OrZero(b.Attempt) && a.ClaimedOn.Equal(b.ClaimedOn)
}

func shareABatch(a, b store.Target) bool {
	return sameFence(a, b) && bytes.Equal(a.Output, b.Output) && column.OrZero(a.Delay) == column.OrZero(b.Delay)
}

// jobChange runs a statement on a batch, and returns the ids of the jobs that it changed.
type jobChange func(context.Context, *conn.Tx, batch) ([]string, error)

// onEach runs a change on the targets, and returns in their order the ids of those that it changed.
func (change jobChange) onEach(ctx context.Context, tx *conn.Tx, targets []store.Target) ([]string, error) {
	all := make([]string, 0, len(targets))
	for run := range runs(targets, shareABatch) {
		ids := store.IDsOf(run)
		changed, err := change(ctx, tx, batch{run[0], jsonList(ids)})
		if err != nil {
			return nil, err
		}
		if len(changed) < len(ids) {
			ids = among(ids, changed)
		}
		all = append(all, ids...)
	}
	return all, nil
}

// among returns, in order and once each, those of ids that are also in others.
func among(ids, others []string) (common []string) {
	unseen := make(map[string]bool, len(others))
	for _, id := range others {
		unseen[id] = true
	}
	for _, id := range ids {
		if unseen[id] {
			unseen[id], common = false, append(common, id)
		}
	}
	return common
}

// changeEach is onEach, through the seam.
//
// addition: Seams
func (t tables) changeEach(ctx context.Context, tx *conn.Tx, name string, cause store.Cause, targets []store.Target, change jobChange) ([]string, error) {
	step, err := t.openFor(ctx, tx, name, cause)
	if err != nil {
		return nil, err
	}
	return step.Settle(ctx, cause, targets, func() ([]string, error) { return change.onEach(ctx, tx, targets) })
}

// addition: Seams
func (t tables) settle(ctx context.Context, name string, cause store.Cause, targets []store.Target, change jobChange) ([]string, error) {
	return writeJobs(ctx, t, name, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return t.changeEach(ctx, tx, name, cause, targets, change)
	})
}

// claimedOn returns the latest start that a target's attempt may have.
//
// addition: Claims
func claimedOn(target store.Target) int64 {
	if target.ClaimedOn.IsZero() {
		return math.MaxInt64
	}
	return target.ClaimedOn.UnixMicro()
}

// release is settle for a change that takes jobs out of the queue's retained count.
func (t tables) release(ctx context.Context, name string, cause store.Cause, targets []store.Target, change jobChange) (store.Released, error) {
	return writeJobs(ctx, t, name, func(ctx context.Context, tx *conn.Tx) (released store.Released, err error) {
		released.IDs, err = t.changeEach(ctx, tx, name, cause, targets, func(ctx context.Context, tx *conn.Tx, jobs batch) ([]string, error) {
			retained, err := tx.RetainedJobs(ctx, sqlitegen.RetainedJobsParams{Name: name, Ids: jobs.ids})
			if err != nil {
				return nil, err
			}
			changed, err := change(ctx, tx, jobs)
			released.Retained += len(among(changed, retained))
			return changed, err
		})
		return released, err
	})
}

func (t tables) CancelJobs(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	return t.settle(ctx, name, store.Cancellation, targets, func(ctx context.Context, tx *conn.Tx, jobs batch) ([]string, error) {
		return tx.CancelJobs(ctx, sqlitegen.CancelJobsParams{
			Name: name, Ids: jobs.ids, Attempt: jobs.Attempt, ClaimedOn: claimedOn(jobs.Target), Now: tx.Now,
		})
	})
}

// TouchJobs wakes no worker, since it frees nothing.
func (t tables) TouchJobs(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	touch := jobChange(func(ctx context.Context, tx *conn.Tx, jobs batch) ([]string, error) {
		return tx.TouchJobs(ctx, sqlitegen.TouchJobsParams{
			Name: name, Ids: jobs.ids, Attempt: jobs.Attempt, ClaimedOn: claimedOn(jobs.Target), Now: tx.Now,
		})
	})
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) { return touch.onEach(ctx, tx, targets) })
}

func (t tables) RetryJobs(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	return t.settle(ctx, name, store.Retrial, targets, func(ctx context.Context, tx *conn.Tx, jobs batch) ([]string, error) {
		return tx.RetryJobs(ctx, sqlitegen.RetryJobsParams{Now: tx.Now, Name: name, Ids: jobs.ids})
	})
}

func (t tables) ResumeJobs(ctx context.Context, name string, targets []store.Target) (store.Released, error) {
	return t.release(ctx, name, store.Resumption, targets, func(ctx context.Context, tx *conn.Tx, jobs batch) ([]string, error) {
		return tx.ResumeJobs(ctx, sqlitegen.ResumeJobsParams{Now: tx.Now, Name: name, Ids: jobs.ids})
	})
}

func (t tables) DeleteJobs(ctx context.Context, name string, targets []store.Target) (store.Released, error) {
	return t.release(ctx, name, store.Deletion, targets, func(ctx context.Context, tx *conn.Tx, jobs batch) ([]string, error) {
		return tx.DeleteJobs(ctx, sqlitegen.DeleteJobsParams{Name: name, Ids: jobs.ids, Attempt: jobs.Attempt, ClaimedOn: claimedOn(jobs.Target)})
	})
}
