package faults

import (
	"context"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// Timers stand still while a machine sleeps, so the one for the first deferred job is hours late when it wakes.
func TestAfterASleepOverdueJobsRunAndNewOnesAreOnTime(t *testing.T) {
	t.Parallel()
	r := startFile(t, enginetest.TempFile(t), nil)
	overdue := r.send(nil, &queue.SendOptions{StartAfter: queue.In(4 * time.Hour)})
	r.work(func(context.Context, *rawJob) error { return nil }, queue.WorkOptions{PollingInterval: time.Hour})
	must(r.Drain(r.ctx, "q", nil))(t)

	r.clock.jump(8 * time.Hour)
	soon := r.send(nil, &queue.SendOptions{StartAfter: queue.In(time.Second)})
	r.awaitState(overdue, queue.StateCompleted)
	r.awaitState(soon, queue.StateCompleted)
}

func TestAClockThatStepsBackLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	clock := queuetest.NewClock(epoch)
	r := start(t, file(enginetest.TempFile(t)), queue.Config{Clock: clock})
	check(t, r.CreateQueue(r.ctx, "q", &queue.QueueOptions{ExpireIn: 10 * time.Second}))
	orphan := r.send(nil, nil)
	r.fetch(1)
	waiting := r.send(nil, nil)

	clock.SetTime(epoch.Add(-90 * time.Second))
	later := r.send(nil, nil)
	runs := make(chan queue.ID, 100)
	r.work(func(_ context.Context, job *rawJob) error { runs <- job.ID; return nil }, queue.WorkOptions{})
	clock.Tick(4 * time.Minute)
	must(r.Drain(r.ctx, "q", nil))(t)
	equal(t, "runs", len(runs), 3)
	equal(t, "order", []queue.ID{<-runs, <-runs, <-runs}, []queue.ID{later, waiting, orphan})
}

func TestOrderAndRetentionFollowRealTimeInEveryZone(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	in := func(hours int, at time.Time) *rig {
		config := quiet()
		config.Clock = queuetest.NewClock(at.In(time.FixedZone("", hours*3600)))
		return start(t, file(path), config)
	}
	check(t, in(0, epoch).CreateQueue(t.Context(), "q", &queue.QueueOptions{Retention: time.Hour}))
	// As text, these times would sort the other way round.
	third := in(-11, epoch.Add(123*time.Millisecond)).send(nil, nil)
	second := in(0, epoch.Add(100*time.Millisecond)).send(nil, nil)
	first := in(14, epoch).send(nil, nil)

	worker := in(5, epoch.Add(110*time.Millisecond))
	due := worker.fetch(10)
	equal(t, "due jobs", queue.AttemptsOf(due), queue.Attempts{{ID: first}, {ID: second}})
	must(worker.Fail(worker.ctx, "q", due[0], nil))(t)
	must(worker.Complete(worker.ctx, "q", due[1], nil, nil))(t)

	check(t, in(-8, epoch.Add(time.Hour+120*time.Millisecond)).Supervise(t.Context(), "q"))
	equal(t, "jobs after an hour", worker.states(), map[queue.ID]queue.State{second: queue.StateCompleted, third: queue.StateCreated})
}
