package queue_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func (r *rig) wantFull() {
	r.t.Helper()
	_, err := r.Send(r.ctx, "q", nil, &queue.SendOptions{SingletonKey: "one too many"})
	wantError(r.t, err, queue.ErrQueueFull)
}

func TestMaxSizeHoldsOverConcurrentProcesses(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{MaxSize: new(25)})
		var accepted atomic.Int64
		r.together(queue.Config{}, func(r *rig) error {
			for i := range 6 {
				ids, err := r.Insert(r.ctx, "q", make([]queue.JobInsert, 3-i/2), &queue.InsertOptions{ReturnID: true})
				if accepted.Add(int64(len(ids))); err != nil && !errors.Is(err, queue.ErrQueueFull) {
					return err
				}
			}
			return nil
		})
		equal(t, "accepted and stored", []int{int(accepted.Load()), len(r.jobs("q"))}, []int{25, 25})
	})
}

func TestWhatDoesNotFitStoresNothing(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("other", queue.QueueOptions{})
		r.recreate(queue.QueueOptions{MaxSize: 2})
		r.send(nil, nil)

		_, err := r.Insert(r.ctx, "q", make([]queue.JobInsert, 2), nil)
		wantError(t, err, queue.ErrQueueFull)
		refusal, _ := errors.AsType[*queue.Error](err)
		equal(t, "code", refusal.Code, "LITEBOSS_QUEUE_FULL")
		_, err = r.Insert(r.ctx, "q", []queue.JobInsert{{SingletonSlot: time.Hour}, {}}, nil)
		wantError(t, err, queue.ErrQueueFull)
		_, err = r.Flow(r.ctx, []queue.FlowJob{
			{Ref: "a", Name: "other"}, {Ref: "b", Name: "q", DependsOn: []string{"a"}}, {Ref: "c", Name: "q", DependsOn: []string{"a"}},
		})
		wantError(t, err, queue.ErrQueueFull)
		equal(t, "jobs", []int{len(r.jobs("q")), len(r.jobs("other"))}, []int{1, 0})

		r.send(nil, &queue.SendOptions{SingletonKey: "k", StartAfter: queue.In(time.Hour)})
		_, err = r.Upsert(r.ctx, "q", nil, &queue.UpdateOptions{SingletonKey: "new"})
		wantError(t, err, queue.ErrQueueFull)
		equal(t, "an upsert that adds no job", must(r.Upsert(r.ctx, "q", 1, &queue.UpdateOptions{SingletonKey: "k"}))(t).Updated, 1)
	})
}

func TestAJobThatAPolicyDropsIsNotRefusedAsTooMany(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{MaxSize: 1, Policy: queue.PolicyShort})
		r.send(nil, nil)
		equal(t, "a duplicate", r.send(nil, nil), "")
		r.wantFull()
	})
}

func TestPublishReachesTheSubscribersThatHaveRoom(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{MaxSize: 1})
		r.create("other", queue.QueueOptions{})
		r.send(nil, nil)
		check(t, errors.Join(r.Subscribe(r.ctx, "event", "q"), r.Subscribe(r.ctx, "event", "other")))
		wantError(t, r.Publish(r.ctx, "event", nil, nil), queue.ErrQueueFull)
		equal(t, "jobs", []int{len(r.jobs("q")), len(r.jobs("other"))}, []int{1, 1})
	})
}

func TestAFullQueueSkipsAScheduledJobAndSaysSo(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{MaxSize: 1})
		r.create("other", queue.QueueOptions{})
		r.send(nil, nil)
		check(t, errors.Join(r.Schedule(r.ctx, "q", "20 10 * * *", nil, nil), r.Schedule(r.ctx, "other", "20 10 * * *", nil, nil)))
		r.clock.Tick(6 * time.Minute)
		wantMatch(t, receive(t, r.warnings).Message, "Queue q is full")
		equal(t, "jobs", []int{len(r.jobs("q")), len(r.jobs("other"))}, []int{1, 1})
	})
}

func TestRetriesDeadLettersAndRedrivesAreNeverRefused(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("dead", queue.QueueOptions{MaxSize: 1})
		must(r.Send(r.ctx, "dead", nil, nil))(t)
		r.recreate(queue.QueueOptions{MaxSize: 1, RetryLimit: new(1), DeadLetter: "dead"})
		id := r.send(nil, nil)
		r.wantFetched("first attempt", id)
		r.send(nil, &queue.SendOptions{StartAfter: queue.In(time.Hour)})

		must(r.Fail(r.ctx, "q", id, nil))(t)
		r.wantFetched("the retry", id)
		must(r.Fail(r.ctx, "q", id, nil))(t)
		equal(t, "dead letters", len(r.jobs("dead")), 2)
		equal(t, "redriven", must(r.Redrive(r.ctx, "dead", nil))(t), 1)
		r.wantFull()
	})
}

// SQLite keeps a count of the waiting jobs, which every way into and out of the queue must keep true.
func TestRoomFollowsEveryChangeOfState(t *testing.T) {
	t.Parallel()
	const maxSize = 60
	steps := 150
	if testing.Short() {
		steps = 30
	}
	each(t, func(t *testing.T, r *rig) {
		random := rand.New(rand.NewPCG(9, 9))
		r.recreate(queue.QueueOptions{RetryLimit: new(1), ExpireIn: time.Minute, Retention: time.Hour})
		r.create("source", queue.QueueOptions{DeadLetter: "q", RetryLimit: new(0)})
		r.send(nil, nil)
		r.update(queue.UpdateQueueOptions{MaxSize: new(maxSize)})
		for step := range steps {
			name := r.changeAtRandom(random)
			room := maxSize - len(must(r.FindJobs(r.ctx, "q", &queue.FindJobsOptions{Queued: true}))(t))
			tx := must(r.BeginTx(r.ctx))(t)
			_, fitting := r.WithTx(tx).Insert(r.ctx, "q", make([]queue.JobInsert, room), nil)
			_, extra := r.WithTx(tx).Send(r.ctx, "q", nil, nil)
			if check(t, tx.Rollback()); fitting != nil || !errors.Is(extra, queue.ErrQueueFull) {
				t.Fatalf("step %d, %s: %d jobs got %v, and one more got %v", step, name, room, fitting, extra)
			}
		}
	})
}

// changeAtRandom does one thing to the jobs of "q", and names it.
func (r *rig) changeAtRandom(random *rand.Rand) string {
	r.t.Helper()
	id := r.send(nil, &queue.SendOptions{StartAfter: queue.In(time.Duration(random.IntN(2)) * time.Minute)})
	if jobs := r.jobs("q"); random.IntN(4) > 0 {
		id = jobs[random.IntN(len(jobs))].ID
	}
	changes := []func() (any, error){
		func() (any, error) { return r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 3}) },
		func() (any, error) { return r.Complete(r.ctx, "q", id, nil, nil) },
		func() (any, error) {
			return r.Complete(r.ctx, "q", id, nil, &queue.CompleteOptions{IncludeQueued: true})
		},
		func() (any, error) { return r.Fail(r.ctx, "q", id, nil) },
		func() (any, error) { return r.Cancel(r.ctx, "q", id) },
		func() (any, error) { return r.Resume(r.ctx, "q", id) },
		func() (any, error) { return r.Retry(r.ctx, "q", id) },
		func() (any, error) { return r.DeleteJob(r.ctx, "q", id) },
		func() (any, error) { return r.Redrive(r.ctx, "q", nil) },
		func() (any, error) { return r.Fail(r.ctx, "source", must(r.Send(r.ctx, "source", nil, nil))(r.t), nil) },
		func() (any, error) {
			return r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: "q"}, {Ref: "b", Name: "q", DependsOn: []string{"a"}}})
		},
		func() (any, error) {
			r.clock.SetTime(r.clock.Now().Add(13 * time.Hour))
			return nil, r.Supervise(r.ctx, "")
		},
		func() (any, error) { return r.DeleteQueuedJobs(r.ctx, "q") },
	}
	choice := random.IntN(len(changes))
	must(changes[choice]())(r.t)
	return fmt.Sprint("change ", choice)
}
