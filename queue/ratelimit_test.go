package queue_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func TestARateLimitSlides(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{RateLimit: queue.RateLimit{Count: 5, Per: 10 * time.Second}})
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 50), nil))(t)
		for _, step := range []struct {
			at         time.Duration
			ask, given int
		}{
			{0, 2, 2},
			{6 * time.Second, 9, 3},
			{10*time.Second - time.Millisecond, 9, 0},
			{10 * time.Second, 9, 2},
			{15 * time.Second, 9, 0},
			{16 * time.Second, 9, 3},
			{time.Hour, 9, 5},
			// A clock that steps back costs one span at most.
			{time.Minute, 9, 0},
			{70 * time.Second, 9, 5},
		} {
			r.at(step.at)
			equal(t, "jobs at "+step.at.String(), len(must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: step.ask}))(t)), step.given)
		}
		r.update(queue.UpdateQueueOptions{RateLimit: &queue.RateLimit{}})
		equal(t, "with no limit", len(r.fetchAll()), 30)
	})
}

func TestARateLimitHoldsOverConcurrentProcesses(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 100), nil))(t)
		r.update(queue.UpdateQueueOptions{RateLimit: &queue.RateLimit{Count: 17, Per: time.Minute}})
		var started atomic.Int64
		r.together(queue.Config{}, func(r *rig) error {
			jobs, err := r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 3})
			started.Add(int64(len(jobs)))
			return err
		})
		equal(t, "started", started.Load(), 17)
	})
}

func TestWorkersInRealTimeNeverExceedTheRate(t *testing.T) {
	const jobs = 40
	limit := queue.RateLimit{Count: 20, Per: time.Second}
	eachInRealTime(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{RateLimit: limit})
		started := make(chan time.Time, jobs)
		for _, process := range []*rig{r, r.another(queue.Config{})} {
			process.work(queue.Handle(func(_ context.Context, job *rawJob) error {
				started <- job.StartedOn
				return nil
			}), neverPolls(4))
		}
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, jobs), nil))(t)
		var starts []time.Time
		for range jobs {
			starts = append(starts, receive(t, started))
		}
		slices.SortFunc(starts, time.Time.Compare)
		for i, start := range starts[limit.Count:] {
			if span := start.Sub(starts[i]); span < limit.Per {
				t.Errorf("%d jobs started within %v", limit.Count+1, span)
			}
		}
	})
}

func TestOnlyStartsCountAgainstARateAndRetriesAreStarts(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{Policy: queue.PolicySingleton, RateLimit: queue.RateLimit{Count: 2, Per: time.Minute}})
		r.wantFetched("an empty queue")
		first := r.send(nil, &queue.SendOptions{Priority: 1})
		second := r.send(nil, nil)
		r.wantFetched("what the policy allows", first)
		r.wantFetched("while it is active")
		must(r.Fail(r.ctx, "q", first, nil))(t)
		r.wantFetched("the retry", first)
		must(r.Complete(r.ctx, "q", first, nil, nil))(t)
		r.wantFetched("at the limit")
		r.at(time.Minute)
		r.wantFetched("a span later", second)
	})
}
