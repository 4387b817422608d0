package sqlitestore

// pg-boss (file): plans.js failJobs, failJobsBody

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// failure is one call of FailJobs.
type failure struct {
	targets []store.Target
	next    *nextClaim
	ids     []string
}

// failKey is what failures must have in common to be merged.
type failKey struct {
	name     string
	cause    store.Cause
	terminal bool
}

// failing is a job to fail, what is to become of it, and the call that it belongs to.
type failing struct {
	*sqlitegen.PlanRetriesRow
	output []byte
	call   *failure
}

func (t tables) FailJobs(ctx context.Context, name string, targets []store.Target, terminal bool) ([]string, error) {
	return t.submitFailure(ctx, name, targets, terminal, nil)
}

func (t tables) submitFailure(ctx context.Context, name string, targets []store.Target, terminal bool, next *nextClaim) ([]string, error) {
	call, key := &failure{targets: targets, next: next}, failKey{name, store.Failure, terminal}
	share := conn.NewShare(key, call, func(ctx context.Context, tx *conn.Tx, calls []*failure) error {
		if err := t.failTogether(ctx, tx, key, calls); err != nil {
			return err
		}
		return t.claimNext(ctx, tx, column.Mapped(calls, func(call *failure) *nextClaim { return call.next }))
	})
	// With no fence, each of two calls would fail the same job.
	if len(targets) == 0 || targets[0].Attempt == nil {
		share = share.Apart()
	}
	if err := t.merge(ctx, share, len(targets) > 1); err != nil {
		return nil, err
	}
	return call.ids, nil
}

// engine: concurrent failures share their statements, for speed.
func (t tables) failTogether(ctx context.Context, tx *conn.Tx, key failKey, calls []*failure) error {
	var targets []store.Target
	for _, call := range calls {
		targets = append(targets, call.targets...)
	}
	step, err := t.openForEnd(ctx, tx, key.name, key.cause, targets)
	if err != nil {
		return err
	}
	var letters []store.Copy
	_, err = step.Settle(ctx, key.cause, targets, func() ([]string, error) {
		jobs, err := planFailures(ctx, tx, key.name, calls)
		if err == nil && len(jobs) > 0 {
			tx.Wake(key.name)
			letters, err = key.fail(ctx, tx, jobs)
		}
		for _, job := range jobs {
			job.call.ids = append(job.call.ids, job.ID)
		}
		return column.Mapped(jobs, func(job failing) string { return job.ID }), violation(ctx, tx, key.name, err)
	})
	if err == nil && letters != nil && step == nil {
		step, err = t.open(ctx, tx, key.name)
	}
	if err != nil || letters == nil {
		return err
	}
	return step.Copied(ctx, store.DeadLettering, letters)
}

// planFailures returns the jobs that the calls can fail, each for the first call that asks. Those that are out of retries
// come first, so that they free their keys for the others.
func planFailures(ctx context.Context, tx *conn.Tx, name string, calls []*failure) (jobs []failing, _ error) {
	type request struct {
		*store.Target
		call *failure
	}
	var requests []request
	for _, call := range calls {
		call.ids = make([]string, 0, len(call.targets))
		for i := range call.targets {
			requests = append(requests, request{&call.targets[i], call})
		}
	}
	// Jobs that were claimed together can share a statement.
	slices.SortStableFunc(requests, func(a, b request) int {
		return cmp.Or(a.ClaimedOn.Compare(b.ClaimedOn), cmp.Compare(column.OrZero(a.Attempt), column.OrZero(b.Attempt)))
	})
	for run := range runs(requests, func(a, b request) bool { return sameFence(*a.Target, *b.Target) }) {
		byID := make(map[string]request, len(run))
		for _, r := range slices.Backward(run) {
			byID[r.ID] = r
		}
		plans, err := tx.PlanRetries(ctx, sqlitegen.PlanRetriesParams{
			Name: name, Ids: jsonList(column.Mapped(run, func(r request) string { return r.ID })),
			Attempt: run[0].Attempt, ClaimedOn: claimedOn(*run[0].Target), Now: tx.Now,
		})
		if err != nil {
			return nil, err
		}
		for _, plan := range plans {
			r := byID[plan.ID]
			if r.Delay != nil && plan.HasRetries {
				plan.NextStartAfter = tx.Now + r.Delay.Microseconds()
			}
			jobs = append(jobs, failing{plan, r.Output, r.call})
		}
	}
	slices.SortStableFunc(jobs, func(a, b failing) int {
		switch {
		case a.HasRetries == b.HasRetries:
			return cmp.Compare(a.Seq, b.Seq)
		case a.HasRetries:
			return 1
		}
		return -1
	})
	return slices.CompactFunc(jobs, func(a, b failing) bool { return a.Seq == b.Seq }), nil
}

// engine: concurrent failures share their statements, for speed.
func failAlike(a, b failing) bool {
	return a.HasRetries == b.HasRetries && a.KeepsStart == b.KeepsStart && (a.KeepsStart || a.NextStartAfter == b.NextStartAfter) &&
		bytes.Equal(a.output, b.output)
}

// fail ends the jobs' attempts, and returns the dead letters that it made.
func (key failKey) fail(ctx context.Context, tx *conn.Tx, jobs []failing) ([]store.Copy, error) {
	var dead []original
	for run := range runs(jobs, failAlike) {
		failed, err := key.failRun(ctx, tx, run)
		if err != nil {
			return nil, err
		}
		for _, job := range failed {
			if job.DeadLetter != nil {
				dead = append(dead, original{job.Seq, job.ID, *job.DeadLetter})
			}
		}
	}
	return copyJobs(ctx, tx, dead, func(_, copies string) (sql.Result, error) {
		return tx.InsertDeadLetters(ctx, sqlitegen.InsertDeadLettersParams{Now: tx.Now, Copies: copies})
	})
}

// failRun ends the attempts of jobs that are alike, and returns those that get no retry.
func (key failKey) failRun(ctx context.Context, tx *conn.Tx, run []failing) (failed []failing, err error) {
	retry, unmoved := run[0].HasRetries && !key.terminal, run
	if !run[0].KeepsStart {
		unmoved, err = reschedule(ctx, tx, run, retry)
	}
	if err == nil && len(unmoved) > 0 {
		err = tx.FailJobs(ctx, sqlitegen.FailJobsParams{Now: tx.Now, Output: column.TextOf(run[0].output), Seqs: seqsOfFailing(unmoved)})
	}
	if retry {
		return unmoved, err
	}
	return run, err
}

// reschedule gives jobs their next start, and returns those that the queue's policy had no room for. For one job, a
// statement with no list is quicker.
func reschedule(ctx context.Context, tx *conn.Tx, run []failing, retry bool) (refused []failing, _ error) {
	first, output := run[0], column.TextOf(run[0].output)
	if len(run) == 1 {
		moved, err := tx.RetryOrFailJob(ctx, sqlitegen.RetryOrFailJobParams{
			Seq: first.Seq, Retry: retry, NextStartAfter: first.NextStartAfter, Output: output, Now: tx.Now,
		})
		return run[moved:], err
	}
	moved, err := tx.RetryOrFailJobs(ctx, sqlitegen.RetryOrFailJobsParams{
		Seqs: seqsOfFailing(run), Retry: retry, NextStartAfter: first.NextStartAfter, Output: output, Now: tx.Now,
	})
	slices.Sort(moved)
	for _, job := range run {
		if _, found := slices.BinarySearch(moved, job.Seq); !found {
			refused = append(refused, job)
		}
	}
	return refused, err
}

func seqsOfFailing(jobs []failing) string {
	return jsonList(column.Mapped(jobs, func(job failing) int64 { return job.Seq }))
}

func (t tables) ExpireJobs(ctx context.Context, names []string, reason store.Expiry, output []byte, limit int) ([]store.Ended, error) {
	var asOf int64
	expired := func(ctx context.Context, tx *conn.Tx) ([]store.JobRef, error) {
		if reason == store.TimedOut {
			return store.Refs(tx.TimedOutJobs(ctx, sqlitegen.TimedOutJobsParams{Now: asOf, Names: jsonList(names), MaxRows: int64(limit)}))
		}
		return store.Refs(tx.SilentJobs(ctx, sqlitegen.SilentJobsParams{Now: asOf, Names: jsonList(names), MaxRows: int64(limit)}))
	}
	suspects, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.JobRef, error) {
		asOf = tx.Now
		return expired(ctx, tx)
	})
	if err == nil && len(suspects) > 0 {
		err = t.awaitLockedOutWorkers(ctx)
	}
	if err != nil || len(suspects) == 0 {
		return nil, err
	}
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (all []store.Ended, _ error) {
		jobs, err := expired(ctx, tx)
		if err != nil {
			return nil, err
		}
		err = store.EachQueue(jobs, func(name string, ids []string) error {
			call := &failure{targets: store.TargetsOf(ids, output)}
			if err := t.failTogether(ctx, tx, failKey{name: name, cause: store.Expiration}, []*failure{call}); err != nil {
				return err
			}
			ended, err := store.EndedOf(ctx, t.on(tx), name, ids)
			all = append(all, ended...)
			return err
		})
		return all, err
	})
}

// awaitLockedOutWorkers lets healthy workers get in with the heartbeats and results that the lock has held up. It returns
// once the lock has been seen free several times, far enough apart for any waiter to have had its turn.
//
// engine: one long transaction keeps every worker's heartbeat out of SQLite.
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
