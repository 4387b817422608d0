package sqlite

import (
	"bytes"
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
)

// completion is one call of CompleteJobs.
type completion struct {
	targets []store.Target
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
	if includeQueued {
		return t.settle(ctx, name, targets, func(ctx context.Context, tx *litedb.Tx, job store.Target) (int64, error) {
			return tx.CompleteQueuedJob(ctx, sqlitegen.CompleteQueuedJobParams{
				Name: name, ID: job.ID, Attempt: job.Attempt, Output: column.TextOf(job.Output), Now: tx.Now,
			})
		})
	}
	call, key := &completion{targets: targets}, completeKey(name)
	share := litedb.NewShare(key, call, key.complete)
	if len(targets) > 1 {
		share = share.Unshared()
	}
	if err := t.run.WriteMerged(ctx, share); err != nil {
		return nil, err
	}
	return call.ids, nil
}

func (key completeKey) complete(ctx context.Context, tx *litedb.Tx, calls []*completion) error {
	tx.Wake(string(key))
	jobs := make([]finishing, 0, len(calls)*len(calls[0].targets))
	for _, call := range calls {
		call.ids = make([]string, 0, len(call.targets))
		for _, target := range call.targets {
			jobs = append(jobs, finishing{target, call})
		}
	}
	for run := range runs(jobs, finishAlike) {
		ids, err := completeRun(ctx, tx, string(key), run)
		if err != nil {
			return err
		}
		credit(run, ids)
	}
	return nil
}

func finishAlike(a, b finishing) bool {
	return (a.Attempt == nil) == (b.Attempt == nil) && column.OrZero(a.Attempt) == column.OrZero(b.Attempt) && bytes.Equal(a.Output, b.Output)
}

// completeRun returns the ids of the jobs that it completed. For one job, a statement with no list is quicker.
func completeRun(ctx context.Context, tx *litedb.Tx, name string, run []finishing) ([]string, error) {
	first := run[0]
	if len(run) > 1 {
		ids := jsonList(column.Mapped(run, func(job finishing) string { return job.ID }))
		return tx.CompleteJobs(ctx, sqlitegen.CompleteJobsParams{
			Name: name, Ids: ids, Attempt: first.Attempt, Output: column.TextOf(first.Output), Now: tx.Now,
		})
	}
	completed, err := tx.CompleteJob(ctx, sqlitegen.CompleteJobParams{
		Name: name, ID: first.ID, Attempt: first.Attempt, Output: column.TextOf(first.Output), Now: tx.Now,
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
