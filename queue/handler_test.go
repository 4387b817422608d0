package queue_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

var noRetry = &queue.SendOptions{RetryLimit: new(0)}

type panicsWhenDecoded struct{}

func (*panicsWhenDecoded) UnmarshalJSON([]byte) error { panic("in UnmarshalJSON") }

func TestWhateverAHandlerDoesFailsOnlyItsJob(t *testing.T) {
	cases := map[string]struct {
		handler queue.Handler
		message string
	}{
		"error": {queue.Handle(func(context.Context, *rawJob) error { return errors.New("no \x00 or \xff") }), "no \uFFFD or \uFFFD"},
		"panic": {queue.Handle(func(context.Context, *rawJob) error { panic("boom") }), "panic: boom"},
		"exit":  {queue.Handle(func(context.Context, *rawJob) error { runtime.Goexit(); return nil }), "without returning"},
		"output": {
			queue.HandleOutput(func(context.Context, *rawJob) (chan int, error) { return nil, nil }), "unsupported type",
		},
		"payload": {queue.Handle(func(context.Context, *queue.Job[int]) error { return nil }), "cannot decode"},
		"decoder": {queue.Handle(func(context.Context, *queue.Job[panicsWhenDecoded]) error { return nil }), "in UnmarshalJSON"},
	}
	each(t, func(t *testing.T, r *rig) {
		for name, c := range cases {
			id := r.send("text", noRetry)
			r.work(c.handler, nil)
			r.drain()
			check(t, r.OffWork(r.ctx, "q", nil))

			got := r.failure(id)
			if r.job(id).State != queue.StateFailed || got.Name != "Error" || !strings.Contains(got.Message, c.message) {
				t.Errorf("%s: job is %s with %+v", name, r.job(id).State, got)
			}
			equal(t, name+": stack names the handler", strings.Contains(got.Stack, "handler_test.go"), name == "panic")
		}
	})
}

func TestAPayloadThatWillNotDecodeFailsAloneInItsBatch(t *testing.T) {
	t.Parallel()
	handlers := map[string]queue.Handler{
		"batch": queue.HandleBatch(func(_ context.Context, jobs []*queue.Job[int]) (any, error) { return len(jobs), nil }),
		"each": queue.HandleEach(func(_ context.Context, jobs []*queue.Job[int]) (results []queue.JobResult, _ error) {
			for _, job := range jobs {
				results = append(results, queue.JobResult{ID: job.ID, Status: queue.StatusCompleted})
			}
			return results, nil
		}),
	}
	each(t, func(t *testing.T, r *rig) {
		for name, handler := range handlers {
			ids := []queue.ID{r.send(1, noRetry), r.send("two", noRetry), r.send(3, noRetry)}
			r.work(handler, &queue.WorkOptions{BatchSize: 10})
			r.drain()
			check(t, r.OffWork(r.ctx, "q", nil))
			equal(t, name, []queue.State{r.job(ids[0]).State, r.job(ids[1]).State, r.job(ids[2]).State},
				[]queue.State{queue.StateCompleted, queue.StateFailed, queue.StateCompleted})
		}
	})
}

func TestAResultThatWillNotEncodeFailsOnlyItsJob(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		good, bad := r.send(nil, noRetry), r.send(nil, noRetry)
		r.work(queue.HandleEach(func(context.Context, []*rawJob) ([]queue.JobResult, error) {
			return []queue.JobResult{
				{ID: good, Status: queue.StatusCompleted, Output: "fine"},
				{ID: bad, Status: queue.StatusCompleted, Output: func() {}},
			}, nil
		}), &queue.WorkOptions{BatchSize: 2})
		r.drain()
		equal(t, "states", []queue.State{r.job(good).State, r.job(bad).State}, []queue.State{queue.StateCompleted, queue.StateFailed})
	})
}

func TestWorkRefusesAHandlerThatCannotRun(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		for _, handler := range []queue.Handler{
			{},
			queue.Handle[int](nil), queue.HandleOutput[int, int](nil), queue.HandleBatch[int](nil),
			queue.HandleEach[int](nil), queue.HandleTx[int](nil),
			queue.Handle(func(context.Context, *rawJob) error { return nil }),
		} {
			_, err := r.Work(r.ctx, "q", handler, &queue.WorkOptions{BatchSize: 2})
			wantError(t, err, queue.ErrInvalid)
		}
	})
}

func TestExpiryEndsTheContextAndHoldsTheWorker(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		first := r.send(nil, &queue.SendOptions{ExpireIn: 5 * time.Second, RetryLimit: new(0)})
		second := r.send(nil, nil)
		cause, release := make(chan error, 1), make(chan bool)
		r.work(queue.Handle(func(ctx context.Context, job *rawJob) error {
			if job.ID == first {
				<-ctx.Done()
				cause <- context.Cause(ctx)
				<-release
			}
			return nil
		}), nil)

		r.clock.Tick(20 * time.Second)
		wantError(t, receive(t, cause), queue.ErrExpired)
		equal(t, "warning", receive(t, r.warnings).Type, queue.WarningHandlerOverrun)
		equal(t, "message", r.failure(first).Message, "handler execution exceeded 5s")
		equal(t, "next job while it overruns", r.job(second).State, queue.StateCreated)

		close(release)
		r.drain()
		equal(t, "expired job after its late result", r.job(first).State, queue.StateFailed)
		equal(t, "next job", r.job(second).State, queue.StateCompleted)
	})
}

func TestALostClaimEndsOnlyThatJobsContext(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		beating := &queue.SendOptions{Heartbeat: 10 * time.Second}
		lost, kept := r.send(nil, beating), r.send(nil, beating)
		causes := make(chan [3]error, 1)
		r.work(queue.HandleBatch(func(ctx context.Context, jobs []*rawJob) (any, error) {
			<-jobs[0].Context().Done()
			causes <- [3]error{context.Cause(jobs[0].Context()), jobs[1].Context().Err(), ctx.Err()}
			return nil, nil
		}), &queue.WorkOptions{BatchSize: 2})
		r.clock.Tick(time.Second)
		must(r.Cancel(r.ctx, "q", lost))(t)
		r.clock.Tick(5 * time.Second)

		if got := receive(t, causes); got != [3]error{queue.ErrClaimLost} {
			t.Fatalf("causes of the lost job, the kept job and the handler: %v", got)
		}
		r.drain()
		equal(t, "states", []queue.State{r.job(lost).State, r.job(kept).State}, []queue.State{queue.StateCancelled, queue.StateCompleted})
	})
}

func TestALostClaimEndsTheContextOfAOneJobHandler(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		id := r.send(nil, &queue.SendOptions{Heartbeat: 10 * time.Second})
		cause := make(chan error, 1)
		r.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
			<-ctx.Done()
			cause <- context.Cause(ctx)
			return nil
		}), nil)
		r.clock.Tick(time.Second)
		must(r.DeleteJob(r.ctx, "q", id))(t)
		r.clock.Tick(5 * time.Second)
		wantError(t, receive(t, cause), queue.ErrClaimLost)
	})
}

func TestAHandlerMayStopItsOwnWorker(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id := r.send(nil, nil)
		done := make(chan error, 1)
		r.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
			done <- r.OffWork(ctx, "q", nil)
			return nil
		}), nil)
		check(t, receive(t, done))
		check(t, r.OffWork(r.ctx, "q", nil))
		equal(t, "state", r.job(id).State, queue.StateCompleted)
	})
}

func TestWaitsObeyTheirContext(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.send(nil, nil)
		started := make(chan bool)
		r.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
			close(started)
			<-ctx.Done()
			return nil
		}), nil)
		receive(t, started)
		ctx, cancel := context.WithTimeout(r.ctx, 10*time.Millisecond)
		defer cancel()
		_, err := r.Drain(ctx, "", nil)
		wantError(t, err, context.DeadlineExceeded)
		wantError(t, r.OffWork(ctx, "q", nil), context.DeadlineExceeded)
	})
}
