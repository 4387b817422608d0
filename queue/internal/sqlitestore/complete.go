package sqlitestore

// engine (file): concurrent completions share a statement, for speed.

import (
	"bytes"
	"context"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// completion is one call of CompleteJobs.
type completion struct {
	targets []store.Target
	next    *nextClaim
	ids     []string
}

// completeKey is the queue of completions that can be merged.
type completeKey string

// finishing is a job to complete, and the call that it belongs to.
type finishing struct {
	store.Target
	call *completion
}

func (t tables) CompleteJobs(ctx context.Context, name string, targets []store.Target, includeQueued bool) ([]string, error) {
	if includeQueued || len(targets) == 0 {
		return t.completeQueued(ctx, name, targets)
	}
	return t.complete(ctx, name, targets, nil)
}

func (t tables) completeQueued(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	return writeJobs(ctx, t, name, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		ids, err := t.changeEach(ctx, tx, name, store.Completion, targets, func(ctx context.Context, tx *conn.Tx, jobs batch) ([]string, error) {
			return tx.CompleteQueuedJobs(ctx, sqlitegen.CompleteQueuedJobsParams{
				Name: name, Ids: jobs.ids, Attempt: jobs.Attempt, ClaimedOn: claimedOn(jobs.Target), Output: column.TextOf(jobs.Output), Now: tx.Now,
			})
		})
		if err == nil && store.Unblocks(targets) {
			err = store.UnblockChildren(ctx, t.on(tx), name)
		}
		return ids, err
	})
}

func (t tables) complete(ctx context.Context, name string, targets []store.Target, next *nextClaim) ([]string, error) {
	call := &completion{targets: targets, next: next}
	if err := t.merge(ctx, conn.NewShare(completeKey(name), call, func(ctx context.Context, tx *conn.Tx, calls []*completion) error {
		if err := t.completeTogether(ctx, tx, name, calls); err != nil {
			return err
		}
		return t.claimNext(ctx, tx, column.Mapped(calls, func(call *completion) *nextClaim { return call.next }))
	}), len(targets) > 1); err != nil {
		return nil, err
	}
	return call.ids, nil
}

func (t tables) completeTogether(ctx context.Context, tx *conn.Tx, name string, calls []*completion) error {
	tx.Wake(name)
	if len(calls) > 1 {
		// Jobs that were claimed together can share a statement.
		slices.SortStableFunc(calls, func(a, b *completion) int { return a.targets[0].ClaimedOn.Compare(b.targets[0].ClaimedOn) })
	}
	jobs := make([]finishing, 0, len(calls)*len(calls[0].targets))
	for _, call := range calls {
		call.ids = make([]string, 0, len(call.targets))
		for _, target := range call.targets {
			jobs = append(jobs, finishing{target, call})
		}
	}
	targets := column.Mapped(jobs, func(job finishing) store.Target { return job.Target })
	step, err := t.openForEnd(ctx, tx, name, store.Completion, targets)
	if err != nil {
		return err
	}
	_, err = step.Settle(ctx, store.Completion, targets, func() (all []string, _ error) {
		for run := range runs(jobs, finishAlike) {
			ids, err := t.completeRun(ctx, tx, name, run)
			if err != nil {
				return nil, err
			}
			credit(run, ids)
			all = append(all, ids...)
		}
		return all, nil
	})
	if err == nil && store.Unblocks(targets) {
		return store.UnblockChildren(ctx, t.on(tx), name)
	}
	return err
}

func finishAlike(a, b finishing) bool {
	return (a.Attempt == nil) == (b.Attempt == nil) && column.OrZero(a.Attempt) == column.OrZero(b.Attempt) &&
		a.ClaimedOn.Equal(b.ClaimedOn) && bytes.Equal(a.Output, b.Output)
}

// completeRun returns the ids of the jobs that it completed. For one job, a statement with no list is quicker.
func (t tables) completeRun(ctx context.Context, tx *conn.Tx, name string, run []finishing) ([]string, error) {
	first := run[0]
	if len(run) > 1 || t.env.Strategy == store.Merged {
		ids := jsonList(column.Mapped(run, func(job finishing) string { return job.ID }))
		return tx.CompleteJobs(ctx, sqlitegen.CompleteJobsParams{
			Name: name, Ids: ids, Attempt: first.Attempt, ClaimedOn: claimedOn(first.Target), Output: column.TextOf(first.Output), Now: tx.Now,
		})
	}
	completed, err := tx.CompleteJob(ctx, sqlitegen.CompleteJobParams{
		Name: name, ID: first.ID, Attempt: first.Attempt, ClaimedOn: claimedOn(first.Target), Output: column.TextOf(first.Output), Now: tx.Now,
	})
	if completed == 0 {
		return nil, err
	}
	return []string{first.ID}, nil
}

// credit gives each completed job to the first call that asked for it.
func credit(run []finishing, completed []string) {
	var uncredited map[string]bool // nil if all were completed
	if len(completed) < len(run) {
		uncredited = make(map[string]bool, len(completed))
		for _, id := range completed {
			uncredited[id] = true
		}
	}
	for _, job := range run {
		if uncredited == nil || uncredited[job.ID] {
			delete(uncredited, job.ID)
			job.call.ids = append(job.call.ids, job.ID)
		}
	}
}
