package queue_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// neverPolls leaves a wake as the only way for a worker to learn of a job.
func neverPolls(workers int) *queue.WorkOptions {
	return &queue.WorkOptions{Continuous: true, PollingInterval: 1000 * time.Hour, LocalConcurrency: workers}
}

// collect works "q", and returns the jobs as the handler gets them.
func (r *rig) collect(options *queue.WorkOptions) <-chan *rawJob {
	worked := make(chan *rawJob, 10_000)
	r.work(queue.Handle(func(_ context.Context, job *rawJob) error {
		worked <- job
		return nil
	}), options)
	r.drain()
	return worked
}

func TestAContinuousWorkerWakesOnEveryKindOfCommit(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		worked, other := r.collect(neverPolls(1)), r.another(queue.Config{})
		for name, send := range map[string]func() queue.ID{
			"this process":    func() queue.ID { return r.send(nil, nil) },
			"another process": func() queue.ID { return other.send(nil, nil) },
			"a transaction": func() queue.ID {
				tx := must(r.BeginTx(r.ctx))(t)
				defer func() { check(t, tx.Commit()) }()
				return must(r.WithTx(tx).Send(r.ctx, "q", nil, nil))(t)
			},
			"another process resuming the queue": func() queue.ID {
				check(t, other.PauseQueue(r.ctx, "q"))
				defer func() { check(t, other.ResumeQueue(r.ctx, "q")) }()
				return other.send(nil, nil)
			},
			"a dead letter": func() queue.ID {
				check(t, r.CreateQueue(r.ctx, "source", &queue.QueueOptions{DeadLetter: "q", RetryLimit: new(0)}))
				id := must(r.Send(r.ctx, "source", nil, nil))(t)
				must(r.Fail(r.ctx, "source", id, nil))(t)
				return id
			},
		} {
			id := send()
			if job := receive(t, worked); job.ID != id && job.SourceID != id {
				t.Errorf("%s: worked %s, want %s", name, job.ID, id)
			}
			r.drain()
		}
	})
}

func TestAContinuousWorkerWakesWhenAJobFallsDue(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		starts := make(chan time.Duration, 10)
		r.work(queue.Handle(func(_ context.Context, job *rawJob) error {
			if starts <- job.StartedOn.Sub(epoch); job.RetryLimit > job.RetryCount {
				return errors.New("again")
			}
			return nil
		}), neverPolls(3))
		r.send(nil, &queue.SendOptions{StartAfter: queue.In(9 * time.Second), RetryLimit: new(0)})
		r.send(nil, &queue.SendOptions{StartAfter: queue.In(1500 * time.Millisecond), RetryLimit: new(1), RetryDelay: new(3 * time.Second)})
		r.clock.Tick(10 * time.Second)
		equal(t, "starts", []time.Duration{receive(t, starts), receive(t, starts), receive(t, starts)},
			[]time.Duration{1500 * time.Millisecond, 4500 * time.Millisecond, 9 * time.Second})
	})
}

func TestAContinuousWorkerWakesForAnotherProcesssDeferredJob(t *testing.T) {
	eachInRealTime(t, func(t *testing.T, r *rig) {
		worked := r.collect(neverPolls(1))
		id := r.another(queue.Config{}).send(nil, &queue.SendOptions{StartAfter: queue.In(150 * time.Millisecond)})
		equal(t, "job", receive(t, worked).ID, id)
	})
}

func TestAContinuousWorkerWakesWhenAKeyIsFreed(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		check(t, r.DeleteQueue(r.ctx, "q"))
		check(t, r.CreateQueue(r.ctx, "q", &queue.QueueOptions{Policy: queue.PolicySingleton}))
		first, second := r.send(nil, nil), r.send(nil, nil)
		must(r.Fetch(r.ctx, "q", nil))(t)
		worked := r.collect(neverPolls(1))
		must(r.Complete(r.ctx, "q", first, nil, nil))(t)
		equal(t, "job", receive(t, worked).ID, second)
	})
}

func TestABurstSpreadsOverAllContinuousWorkers(t *testing.T) {
	t.Parallel()
	const workers = 12
	each(t, func(t *testing.T, r *rig) {
		var all sync.WaitGroup
		all.Add(workers)
		r.work(queue.Handle(func(context.Context, *rawJob) error {
			all.Done()
			all.Wait()
			return nil
		}), neverPolls(workers))
		r.drain()
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, workers), nil))(t)

		allRunning := make(chan bool)
		go func() { all.Wait(); close(allRunning) }()
		receive(t, allRunning)
	})
}

func TestEachJobIsWorkedOnceAcrossProcesses(t *testing.T) {
	const senders, jobsEach = 8, 25
	eachInRealTime(t, func(t *testing.T, r *rig) {
		rigs := []*rig{r, r.another(queue.Config{})}
		worked := []<-chan *rawJob{rigs[0].collect(neverPolls(4)), rigs[1].collect(neverPolls(4))}
		var sending sync.WaitGroup
		defer sending.Wait()
		for i := range senders {
			sending.Go(func() {
				for range jobsEach {
					if _, err := rigs[i%2].Send(r.ctx, "q", nil, nil); err != nil {
						t.Error(err)
					}
				}
			})
		}
		for seen := map[queue.ID]bool{}; len(seen) < senders*jobsEach; {
			var job *rawJob
			select {
			case job = <-worked[0]:
			case job = <-worked[1]:
			case <-r.ctx.Done():
				t.Fatalf("only %d jobs were worked", len(seen))
			}
			equal(t, "worked before", seen[job.ID], false)
			seen[job.ID] = true
		}
	})
}

func TestNotificationsReachAnotherProcess(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{UseListenNotify: true}, func(t *testing.T, r *rig) {
		check(t, r.UpdateQueue(r.ctx, "q", &queue.UpdateQueueOptions{Notify: new(true)}))
		worked := r.collect(nil)
		id := r.another(queue.Config{}).send(nil, nil)
		equal(t, "job", receive(t, worked).ID, id)
	})
}

func TestAPacedWorkerThatFallsBehindLogsOneHint(t *testing.T) {
	var log logBuffer
	clock := queuetest.NewClock(epoch)
	boss := queuetest.New(t, &queue.Config{Clock: clock, Logger: log.logger()}, "q")
	must(boss.Work(t.Context(), "q", queue.Handle(func(context.Context, *rawJob) error { return nil }), nil))(t)
	for range 10 {
		must(boss.Send(t.Context(), "q", nil, nil))(t)
		clock.Tick(2 * time.Second)
	}
	equal(t, "hints while it keeps up", log.count("Continuous"), 0)

	must(boss.Insert(t.Context(), "q", make([]queue.JobInsert, 30), nil))(t)
	clock.Tick(time.Minute)
	equal(t, "hints behind a backlog", log.count("Continuous"), 1)
}

func TestTheQueueRunsInsideSynctest(t *testing.T) {
	for _, factory := range enginetest.OnSQLite()[:2] {
		synctest.Test(t, func(t *testing.T) {
			boss := must(queue.New(factory.New(t).Engine(), nil))(t)
			check(t, boss.Start(t.Context(), nil))
			defer func() { check(t, boss.Stop(t.Context(), nil)) }()
			check(t, boss.CreateQueue(t.Context(), "q", nil))
			began, worked := time.Now(), make(chan time.Time)
			must(boss.Work(t.Context(), "q", queue.Handle(func(context.Context, *rawJob) error {
				worked <- time.Now()
				return nil
			}), neverPolls(2)))(t)
			must(boss.SendAfter(t.Context(), "q", nil, queue.In(90*time.Second), nil))(t)
			equal(t, "wait", (<-worked).Sub(began), 90*time.Second)
		})
	}
}
