package worker

// pg-boss (file): manager.js #processJobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
)

var (
	errShutDownEarly = errors.New("pg-boss shut down before the handler started")
	errShutDown      = errors.New("pg-boss shut down while active")
	errExited        = errors.New("the handler ended its goroutine without returning")
)

// batch is the life of the jobs of one fetch, from the handler's start until they are settled.
type batch struct {
	*worker
	Kind
	queue    string
	jobs     []*store.Job
	expireIn time.Duration

	ctx    context.Context
	cancel context.CancelCauseFunc
	hold   *clock.HandlerHold
	call   Call
	steps  step.Batch
	// failure is the error that failed the batch as a whole, if one did.
	failure error
	// began is the real time at which the batch did, and took how long its handler ran by the queue's clock.
	began time.Time
	took  time.Duration

	hasHeartbeat bool
	losses       losses
	// abandonedFor is why the worker gave up on the handler, if it did. replaced is set if it went on beside it.
	abandonedFor error
	replaced     bool

	// returned is closed when the handler has returned handlerErr. It is nil until the handler starts.
	returned   chan struct{}
	handlerErr error
	// inTime is set if it returned before the worker had given up on it.
	inTime     bool
	handlerCtx context.Context
	handlerOn  goroutine
	// users counts the worker and the handler. The last one out frees the jobs' places in their local groups.
	users       atomic.Int32
	leaveGroups func()
	// leaveTx, for a transactional handler, lets its context be used outside the transaction.
	leaveTx func()
}

func newBatch(w *worker, jobs []*store.Job, leaveGroups func()) *batch {
	b := &batch{worker: w, queue: jobs[0].Name, jobs: jobs, leaveGroups: leaveGroups, expireIn: time.Second, began: time.Now()}
	for _, job := range jobs {
		b.expireIn = max(b.expireIn, job.ExpireIn)
	}
	b.call = Call{Jobs: jobs, Contexts: make([]context.Context, len(jobs)), Results: make([]Result, len(jobs)), Steps: &b.steps}
	b.Kind = w.pool.kindOf(b.queue)
	b.steps = step.Batch{Steps: w.pool.Steps, Jobs: jobs, OneJob: w.pool.Options.BatchSize.Or(1).Int() == 1, InTx: b.Transactional}
	b.users.Store(1)
	return b
}

// pg-boss: manager.js #processJobs
func (b *batch) run() error {
	defer b.leave()
	b.hold = b.core.Clock.HoldForHandler()
	b.hold.Yield()
	traced, operation := b.core.Telemetry.Process(b.values, b.queue, b.jobs)
	b.ctx, b.cancel = context.WithCancelCause(clock.WithHandlerHold(b.steps.Context(traced), b.hold))
	defer b.cancel(nil)

	stopHeartbeat := b.startHeartbeat()
	var failed int
	var err error
	if b.Transactional {
		failed, err = b.runInTx()
	} else {
		failed, err = b.settle(b.runHandler(b.ctx))
	}
	stopHeartbeat()
	operation.Processed(cmp.Or(err, b.failure))

	b.pool.manager.countDrained(b, failed)
	b.awaitOverrun()
	return err
}

func (b *batch) leave() {
	if b.users.Add(-1) == 0 {
		b.leaveGroups()
		b.forget()
	}
}

// runHandler returns the handler's results, or none if it has to be abandoned, and the error that fails the other jobs.
//
// pg-boss: tools.js resolveWithinSeconds
func (b *batch) runHandler(ctx context.Context) ([]Result, error) {
	if b.aborting.Err() != nil {
		return nil, errShutDownEarly
	}
	startedOn := b.core.Clock.Now()
	defer func() { b.took = b.core.Clock.Now().Sub(startedOn) }()
	b.bindContexts(ctx)
	b.returned = make(chan struct{})
	b.users.Add(1)
	b.hold.Renew()
	b.takeKeys()
	b.detach(func(on goroutine) { b.callHandler(ctx, on) })

	var expired atomic.Bool
	timer := b.core.Clock.AfterFunc(b.expireIn, func() {
		expired.Store(true)
		b.bell.Ring()
	})
	defer timer.Stop()
	lost := func() bool { return b.core.Config.Eager.Value && b.losses.all.Load() }
	b.bell.Until(func() bool { return b.hasReturned() || expired.Load() || lost() || b.aborting.Err() != nil })

	switch {
	case b.hasReturned():
		b.inTime = true
		return b.call.Results, b.handlerErr
	case expired.Load():
		b.abandon(ErrExpired)
		b.interrupt(b.cancel, ErrExpired)
		return nil, fmt.Errorf("handler execution exceeded %.0fs", b.expireIn.Seconds())
	case lost():
		b.abandon(ErrClaimLost)
		return nil, ErrClaimLost
	}
	if b.leaveTx != nil {
		b.leaveTx()
	}
	b.interrupt(b.cancel, errs.ErrStopped)
	if b.awaitCleanup() {
		return b.directives()
	}
	return nil, errShutDown
}

// interrupt ends a context of the handler's, which then has something to do.
func (b *batch) interrupt(cancel context.CancelCauseFunc, cause error) {
	b.hold.Renew()
	cancel(cause)
}

// callHandler reads the handler's error here, where one whose methods block or exit counts as the handler doing so.
func (b *batch) callHandler(ctx context.Context, on goroutine) {
	defer func() {
		b.handling.CompareAndSwap(b, nil)
		b.freeKeys()
		b.leave()
		close(b.returned)
		b.bell.Ring()
		b.hold.End()
	}()
	b.handlerCtx, b.handlerOn = ctx, on
	b.handling.Store(b)
	b.pool.manager.lookout.wake()
	b.handlerErr = errExited
	b.handlerErr = usercode.Call(func() error { return b.pool.Handler(ctx, &b.call) })
}

func (b *batch) hasReturned() bool {
	select {
	case <-b.returned:
		return true
	default:
		return false
	}
}
