package queue

// addition (file): Typed

import (
	"context"
	"database/sql"
	"strings"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/run/worker"
)

// Handler is the code that [Boss.Work] runs on jobs. The Handle functions make one.
//
// Its context ends when the jobs expire, their claim is lost or Stop runs out of time; context.Cause tells which. If
// the handler keeps running after that, its result is discarded. Stop does not wait for it, but its worker does, except
// under [Config].Eager.
//
// An error or a panic fails the jobs and is stored as their output, unless the error is from [Snooze]. A job whose
// payload does not decode into the handler's type fails alone, and never reaches the handler.
type Handler struct {
	run                           func(context.Context, *worker.Call, core.Payloads) error
	oneJob, perJob, transactional bool
	// byName is set by HandleByName, where transactional says that one of these is.
	byName map[string]Handler
}

// JobStatus is what [HandleEach] decides for a job.
type JobStatus string

const (
	// StatusCompleted completes the job.
	StatusCompleted JobStatus = "completed"
	// StatusFailed fails the attempt, so that the job is retried if it can be.
	StatusFailed JobStatus = "failed"
	// StatusDeadLetter fails the job with no retry, into its dead letter queue if it has one.
	StatusDeadLetter JobStatus = "deadletter"
)

var verdicts = map[JobStatus]worker.Verdict{
	StatusCompleted: worker.Complete, StatusFailed: worker.Fail, StatusDeadLetter: worker.DeadLetter,
}

// JobResult is the outcome of one job of a batch. Output is stored as [Boss.Complete] stores it. An Output that is an
// error from [Snooze], [RetryAfter] or [Permanent] overrides Status.
type JobResult struct {
	ID     ID
	Status JobStatus
	Output any
}

// Handle returns a handler that takes one job at a time.
func Handle[T any](fn func(context.Context, *Job[T]) error) Handler {
	if fn == nil {
		return Handler{}
	}
	return HandleOutput(func(ctx context.Context, job *Job[T]) (any, error) { return nil, fn(ctx, job) })
}

// HandleOutput is [Handle] for a function whose result is stored as the job's output.
func HandleOutput[T, R any](fn func(context.Context, *Job[T]) (R, error)) Handler {
	if fn == nil {
		return Handler{}
	}
	handler := handleAll(func(ctx context.Context, _ *sql.Tx, jobs []*Job[T]) (any, error) { return fn(ctx, jobs[0]) })
	handler.oneJob = true
	return handler
}

// HandleBatch returns a handler whose jobs complete or fail together. As in pg-boss, its result is stored only for a
// batch of one.
func HandleBatch[T any](fn func(context.Context, []*Job[T]) (any, error)) Handler {
	// pg-boss: manager.js #processJobs
	if fn == nil {
		return Handler{}
	}
	return handleAll(func(ctx context.Context, _ *sql.Tx, jobs []*Job[T]) (any, error) { return fn(ctx, jobs) })
}

// HandleTx is HandleBatch in a transaction, which commits the handler's writes together with the jobs' completion,
// or rolls them back. Call the queue through [Boss.WithTx], and leave Commit and Rollback to the worker.
// On SQLite the transaction holds the one write lock, so every other write waits for the handler.
func HandleTx[T any](fn func(context.Context, *sql.Tx, []*Job[T]) (any, error)) Handler {
	// pg-boss: manager.js #processJobs
	if fn == nil {
		return Handler{}
	}
	handler := handleAll(fn)
	handler.transactional = true
	return handler
}

// pg-boss: manager.js #processJobs
func handleAll[T any](fn func(context.Context, *sql.Tx, []*Job[T]) (any, error)) Handler {
	return Handler{run: func(ctx context.Context, call *worker.Call, payloads core.Payloads) error {
		jobs := decodeCall[T](call)
		if len(jobs) == 0 {
			return nil
		}
		result, err := fn(ctx, call.Tx, jobs)
		var output []byte
		if err == nil && len(call.Jobs) == 1 {
			output, err = payloads.Output(result)
		}
		if err != nil {
			return err
		}
		for i := range call.Results {
			if call.Results[i].Verdict == worker.Undecided {
				call.Results[i] = worker.Result{Verdict: worker.Complete, Output: output}
			}
		}
		return nil
	}}
}

// HandleEach returns a batch handler that decides each job's outcome. A job with no result fails; an error fails all.
//
// pg-boss: manager.js #settlePerJob
func HandleEach[T any](fn func(context.Context, []*Job[T]) ([]JobResult, error)) Handler {
	if fn == nil {
		return Handler{}
	}
	return Handler{perJob: true, run: func(ctx context.Context, call *worker.Call, payloads core.Payloads) error {
		jobs := decodeCall[T](call)
		if len(jobs) == 0 {
			return nil
		}
		results, err := fn(ctx, jobs)
		if err != nil {
			return err
		}
		byID := make(map[ID]worker.Result, len(results))
		for _, result := range results {
			if encoded := result.encode(payloads); encoded.Verdict != worker.Undecided {
				byID[result.ID] = encoded
			}
		}
		for i, job := range call.Jobs {
			if call.Results[i].Verdict == worker.Undecided {
				call.Results[i] = byID[ID(job.ID)]
			}
		}
		return nil
	}}
}

// pg-boss: manager.js #settlePerJob
func (r JobResult) encode(payloads core.Payloads) worker.Result {
	directive, value := core.DirectiveOf(r.Output)
	result := worker.Result{Verdict: verdicts[r.Status]}
	failure, _ := value.(error)
	switch {
	case directive.Kind != errs.NoDirective:
		return worker.ResultOf(failure)
	case result.Verdict == worker.Undecided:
		return result
	case result.Verdict != worker.Complete:
		result.Err = failure
	}
	var err error
	if result.Output, err = payloads.Output(value); err != nil {
		return worker.Result{Verdict: max(result.Verdict, worker.Fail), Output: core.Failure(err), Err: err}
	}
	if result.Verdict != worker.Complete && result.Err == nil {
		result.Err = failedWith(result.Output)
	}
	return result
}

// failedWith is the error of a failed result that has an output, and no error of its own.
type failedWith []byte

// addition: Settled
func (output failedWith) Error() string {
	return strings.TrimSuffix("the handler failed the job: "+string(output), ": ")
}

// decodeCall returns the jobs that decode, and fails the others.
func decodeCall[T any](call *worker.Call) []*Job[T] {
	jobs := make([]*Job[T], 0, len(call.Jobs))
	for i, stored := range call.Jobs {
		job, err := decodeJob[T](stored)
		if err != nil {
			call.Results[i] = worker.Result{Verdict: worker.Fail, Output: core.Failure(err), Err: err, Undecoded: true}
			continue
		}
		job.ctx = call.JobContext(i)
		jobs = append(jobs, job)
	}
	return jobs
}
