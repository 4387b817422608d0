package queue

// addition (file): Middleware

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/run/worker"
)

// Middleware wraps a handler, to log, to record metrics or to add values to its context. It is an addition to pg-boss.
//
// next runs the inner middleware and the handler. It returns the handler's error or panic or, if there is neither, the
// errors of any payloads that did not decode. The middleware's result replaces that error, for the jobs that the error
// applied to: nil completes them. If next returned nil or was not called, an error from the middleware applies to all
// the jobs.
//
// A job that [HandleEach] fails by its [JobResult] does not make next return an error. With [HandleTx], middleware runs
// inside the transaction.
type Middleware func(ctx context.Context, jobs []*Job[json.RawMessage], next func(context.Context) error) error

func checkMiddleware(owner string, chain []Middleware) error {
	if place := slices.IndexFunc(chain, func(m Middleware) bool { return m == nil }); place >= 0 {
		return errs.New(ErrInvalid, "", "%s.Middleware[%d] is nil", owner, place)
	}
	return nil
}

func withMiddleware(chain []Middleware, handler worker.Handler) worker.Handler {
	if len(chain) == 0 {
		return handler
	}
	return func(ctx context.Context, call *worker.Call) error {
		jobs := column.Mapped(call.Jobs, toRawJob)
		for i, job := range jobs {
			job.ctx = call.JobContext(i)
		}
		inner := &innerRun{handler: handler, call: call, outer: ctx}
		next := inner.run
		for _, middleware := range slices.Backward(chain) {
			rest := next
			next = func(ctx context.Context) error {
				return usercode.Recover(func() error { return middleware(ctx, jobs, rest) })
			}
		}
		return inner.conclude(next(ctx))
	}
}

// innerRun is the handler as middleware calls it: never, several times, or on a goroutine that it leaves behind.
type innerRun struct {
	handler worker.Handler
	call    *worker.Call
	outer   context.Context
	ran     atomic.Bool

	mu sync.Mutex
	// These are of the last run that has ended. results is nil before the first.
	results []worker.Result
	failed  bool
}

func (r *innerRun) run(ctx context.Context) error {
	if ctx == nil {
		return errs.New(ErrInvalid, "", "middleware called next with a nil context")
	}
	if r.ran.Swap(true) {
		r.call.Steps.Restart()
	}
	call := *r.call
	call.Results, call.Contexts = make([]worker.Result, len(call.Jobs)), make([]context.Context, len(call.Jobs))
	for i, own := range r.call.Contexts {
		if call.Contexts[i] = ctx; own != r.outer {
			var cancel context.CancelCauseFunc
			call.Contexts[i], cancel = context.WithCancelCause(ctx)
			context.AfterFunc(own, func() { cancel(context.Cause(own)) }) // own ends with the batch at the latest
		}
	}
	err := usercode.Recover(func() error { return r.handler(ctx, &call) })
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.results, r.failed = call.Results, err != nil; r.failed {
		return err
	}
	var undecoded []error
	for _, result := range call.Results {
		if result.Undecoded {
			undecoded = append(undecoded, result.Err)
		}
	}
	return errors.Join(undecoded...)
}

// conclude gives the jobs their results, now that the outermost middleware has returned err.
func (r *innerRun) conclude(err error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	results, undecoded := r.call.Results, func(result worker.Result) bool { return result.Undecoded }
	var concerned func(worker.Result) bool
	switch {
	case r.results == nil, r.failed:
		concerned = func(result worker.Result) bool { return result.Verdict == worker.Undecided }
	case slices.ContainsFunc(r.results, undecoded):
		concerned = undecoded
	case err != nil:
		return err
	default:
		concerned = func(worker.Result) bool { return false }
	}
	copy(results, r.results)
	verdict := worker.Result{Verdict: worker.Complete}
	if err != nil && (r.results == nil || r.failed) {
		return err
	} else if err != nil {
		verdict = worker.ResultOf(err)
	}
	for i := range results {
		if concerned(results[i]) {
			results[i] = verdict
		}
	}
	return nil
}
