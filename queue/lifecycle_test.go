package queue_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func TestNewRefusesWhatCannotWork(t *testing.T) {
	_, err := queue.New(queue.Engine{}, nil)
	wantError(t, err, queue.ErrInvalid)
	for _, config := range []queue.Config{{SuperviseInterval: 30}, {MaxPayloadBytes: -1}, {WarningRetentionDays: 366}} {
		_, err = queue.New(sqlite.Memory(nil), &config)
		wantError(t, err, queue.ErrInvalid)
	}
}

func TestCallsFailOutsideStartAndStop(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		boss := must(queue.New(db.Engine(), nil))(t)
		wantError(t, boss.CreateQueue(t.Context(), "q", nil), queue.ErrStopped)
		check(t, boss.Start(t.Context(), nil))
		check(t, boss.CreateQueue(t.Context(), "q", nil))
		check(t, boss.Stop(t.Context(), nil))

		_, err := boss.Send(t.Context(), "q", nil, nil)
		wantError(t, err, queue.ErrStopped)
		_, err = boss.BeginTx(t.Context())
		wantError(t, err, queue.ErrStopped)
		_, err = boss.Work(t.Context(), "q", queue.Handle(func(context.Context, *rawJob) error { return nil }), nil)
		wantError(t, err, queue.ErrStopped)
	})
}

func TestRestartKeepsJobs(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		id := r.send("kept", nil)
		check(t, r.Stop(r.ctx, nil))
		check(t, r.Start(r.ctx, nil))
		r.work(queue.Handle(func(context.Context, *queue.Job[string]) error { return nil }), nil)
		r.drain()
		equal(t, "state", r.job(id).State, queue.StateCompleted)
	})
}

func TestConcurrentStartsAndStopsShareOneEach(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		var stops atomic.Int32
		boss := must(queue.New(db.Engine(), &queue.Config{Events: queue.Events{Stopped: func() { stops.Add(1) }}}))(t)
		allAtOnce := func(call func() error) {
			var calls sync.WaitGroup
			for range 8 {
				calls.Go(func() {
					if err := call(); err != nil {
						t.Error(err)
					}
				})
			}
			calls.Wait()
		}
		for range 3 {
			allAtOnce(func() error { return boss.Start(t.Context(), nil) })
			allAtOnce(func() error { return boss.Stop(t.Context(), nil) })
		}
		equal(t, "stopped events", stops.Load(), 3)
	})
}

func TestStartAndWorkOutliveTheirContexts(t *testing.T) {
	type key struct{}
	each(t, func(t *testing.T, r *rig) {
		check(t, r.Stop(r.ctx, nil))
		ctx, cancel := context.WithCancel(context.WithValue(r.ctx, key{}, "from Work"))
		check(t, r.Start(ctx, nil))
		must(r.Work(ctx, "q", queue.HandleOutput(func(ctx context.Context, _ *rawJob) (any, error) {
			return ctx.Value(key{}), ctx.Err()
		}), nil))(t)
		cancel()

		id := r.send(nil, nil)
		r.drain()
		equal(t, "output", r.failure(id).Value, "from Work")
	})
}

func TestStopLetsAQuickJobFinishAndFailsASlowOne(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		check(t, r.CreateQueue(r.ctx, "next", nil))
		quick, slow := r.send("quick", nil), r.send("slow", nil)
		started, proceed, followedUp := make(chan bool), make(chan bool), make(chan bool)
		cause := make(chan error, 1)
		r.work(queue.Handle(func(ctx context.Context, job *queue.Job[string]) error {
			started <- true
			if job.Data == "slow" {
				<-ctx.Done()
				cause <- context.Cause(ctx)
				return nil
			}
			<-proceed
			_, err := r.Send(ctx, "next", nil, nil)
			return err
		}), &queue.WorkOptions{LocalConcurrency: 2})
		receive(t, started)
		receive(t, started)

		grace, cutShort := context.WithCancel(r.ctx)
		stopped := make(chan error)
		go func() { stopped <- r.Stop(grace, nil) }()
		go func() {
			close(proceed)
			for len(r.GetWIPData()) > 1 {
				time.Sleep(time.Millisecond)
			}
			close(followedUp)
		}()
		receive(t, followedUp)
		cutShort()
		check(t, receive(t, stopped))
		wantError(t, receive(t, cause), queue.ErrStopped)

		check(t, r.Start(r.ctx, nil))
		equal(t, "quick job", r.job(quick).State, queue.StateCompleted)
		equal(t, "follow-ups", len(r.jobs("next")), 1)
		equal(t, "slow job", r.job(slow).State, queue.StateRetry)
		equal(t, "its output", r.failure(slow).Value, "pg-boss shut down while active")
	})
}

func TestStopAbandonsAHandlerThatIgnoresItsContext(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		id := r.send(nil, nil)
		started, release, returned := make(chan bool), make(chan bool), make(chan bool)
		r.work(queue.Handle(func(context.Context, *rawJob) error {
			defer close(returned)
			close(started)
			<-release
			return nil
		}), nil)
		receive(t, started)
		check(t, r.Stop(r.ctx, &queue.StopOptions{NoGraceful: true}))
		check(t, r.Start(r.ctx, nil))
		close(release)
		receive(t, returned)
		r.clock.Tick(time.Second)
		equal(t, "state", r.job(id).State, queue.StateRetry)
	})
}

func TestNoCloseLeavesTheDatabaseOpen(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		check(t, r.Stop(r.ctx, &queue.StopOptions{NoClose: true}))
		equal(t, "state", r.job(r.send(nil, nil)).State, queue.StateCreated)
		check(t, r.Stop(r.ctx, nil))
		_, err := r.Send(r.ctx, "q", nil, nil)
		wantError(t, err, queue.ErrStopped)
	})
}

func TestAListenerMayStopTheBoss(t *testing.T) {
	var boss *queue.Boss
	stopped := make(chan error, 1)
	boss = must(queue.New(sqlite.Memory(nil), &queue.Config{Events: queue.Events{
		Error: func(error) { stopped <- boss.Stop(context.Background(), nil) },
	}}))(t)
	check(t, boss.Start(t.Context(), nil))
	must(boss.Work(t.Context(), "missing", queue.Handle(func(context.Context, *rawJob) error { return nil }), nil))(t)
	check(t, receive(t, stopped))
}

func TestWhatHasNoListenerIsLogged(t *testing.T) {
	var log logBuffer
	boss := must(queue.New(sqlite.Memory(nil), &queue.Config{
		Logger: log.logger(), WarningQueueSize: 1, Events: queue.Events{Stopped: func() { panic("in a listener") }},
	}))(t)
	ctx := t.Context()
	check(t, boss.Start(ctx, nil))
	check(t, boss.CreateQueue(ctx, "q", nil))
	must(boss.Insert(ctx, "q", make([]queue.JobInsert, 2), nil))(t)
	check(t, boss.Supervise(ctx, "q"))
	must(boss.Work(ctx, "missing", queue.Handle(func(context.Context, *rawJob) error { return nil }), nil))(t)
	for boss.GetWIPData()[0].LastError == nil {
		time.Sleep(time.Millisecond)
	}
	check(t, boss.Stop(ctx, nil))

	for _, line := range []string{"large queue backlog", "Queue missing does not exist", "in a listener"} {
		equal(t, "log lines with "+line, log.count(line), 1)
	}
}
