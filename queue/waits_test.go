package queue_test

import (
	"context"
	"database/sql"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// eachContext runs a test with handlers that call the Boss with their own context, and with one from outside.
func eachContext(t *testing.T, test func(t *testing.T, r *rig, pick func(own context.Context) context.Context)) {
	t.Run("own context", func(t *testing.T) {
		each(t, func(t *testing.T, r *rig) { test(t, r, func(own context.Context) context.Context { return own }) })
	})
	t.Run("outer context", func(t *testing.T) {
		each(t, func(t *testing.T, r *rig) { test(t, r, func(context.Context) context.Context { return r.ctx }) })
	})
}

func TestAHandlerCannotDrainItsOwnQueueButCanAnother(t *testing.T) {
	t.Parallel()
	eachContext(t, func(t *testing.T, r *rig, pick func(context.Context) context.Context) {
		check(t, r.CreateQueue(r.ctx, "other", nil))
		must(r.Work(r.ctx, "other", queue.Handle(func(context.Context, *rawJob) error { return nil }), nil))(t)
		outcomes := make(chan error, 3)
		r.send(nil, nil)
		r.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
			for _, name := range []string{"q", "", "other"} {
				_, err := r.Drain(pick(ctx), name, nil)
				outcomes <- err
			}
			return nil
		}), nil)
		for range 2 {
			err := receive(t, outcomes)
			wantError(t, err, queue.ErrInvalid)
			wantMatch(t, err.Error(), `drain\(\) .* handler of queue q`)
		}
		check(t, receive(t, outcomes))
	})
}

func TestHandlersThatDrainEachOtherDoNotHang(t *testing.T) {
	t.Parallel()
	eachContext(t, func(t *testing.T, r *rig, pick func(context.Context) context.Context) {
		check(t, r.CreateQueue(r.ctx, "other", nil))
		var both sync.WaitGroup
		both.Add(2)
		outcomes := make(chan error, 2)
		for name, drained := range map[string]string{"q": "other", "other": "q"} {
			must(r.Send(r.ctx, name, nil, nil))(t)
			must(r.Work(r.ctx, name, queue.Handle(func(ctx context.Context, _ *rawJob) error {
				both.Done()
				both.Wait()
				_, err := r.Drain(pick(ctx), drained, nil)
				outcomes <- err
				return nil
			}), nil))(t)
		}
		wantError(t, receive(t, outcomes), queue.ErrInvalid)
		check(t, receive(t, outcomes))
	})
}

func TestOffWorkFromSeveralHandlersAtOnceFinishes(t *testing.T) {
	t.Parallel()
	eachContext(t, func(t *testing.T, r *rig, pick func(context.Context) context.Context) {
		const workers = 4
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, workers), nil))(t)
		var all sync.WaitGroup
		all.Add(workers)
		outcomes := make(chan error, workers)
		r.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
			all.Done()
			all.Wait()
			outcomes <- r.OffWork(pick(ctx), "q", nil)
			return nil
		}), &queue.WorkOptions{LocalConcurrency: workers})
		for range workers {
			check(t, receive(t, outcomes))
		}
		check(t, r.OffWork(r.ctx, "q", nil))
		for _, job := range r.jobs("q") {
			equal(t, "state", job.State, queue.StateCompleted)
		}
	})
}

func TestATransactionalHandlerWaitsForNoWorkerThatNeedsItsLock(t *testing.T) {
	t.Parallel()
	eachContext(t, func(t *testing.T, r *rig, pick func(context.Context) context.Context) {
		check(t, r.CreateQueue(r.ctx, "other", nil))
		must(r.Send(r.ctx, "other", nil, nil))(t)
		started, locked, outcomes := make(chan struct{}), make(chan struct{}), make(chan error, 2)
		must(r.Work(r.ctx, "other", queue.Handle(func(context.Context, *rawJob) error {
			close(started)
			<-locked
			return nil
		}), nil))(t)
		receive(t, started)
		r.send(nil, nil)
		r.work(queue.HandleTx(func(ctx context.Context, _ *sql.Tx, _ []*rawJob) (any, error) {
			close(locked)
			_, err := r.Drain(pick(ctx), "other", nil)
			outcomes <- err
			outcomes <- r.OffWork(pick(ctx), "other", nil)
			return nil, nil
		}), nil)
		if err := receive(t, outcomes); r.db.OneWriter {
			wantError(t, err, queue.ErrInvalid)
		} else {
			check(t, err)
		}
		check(t, receive(t, outcomes))
		check(t, r.Stop(r.ctx, &queue.StopOptions{Timeout: time.Minute}))
	})
}
