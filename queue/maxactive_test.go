package queue_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func TestMaxActiveHoldsOverProcesses(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{MaxActive: new(7)})
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 200), nil))(t)
		claimed := make(chan *rawJob, 200)
		r.together(queue.Config{}, func(r *rig) error {
			jobs, err := r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 2})
			for _, job := range jobs {
				claimed <- job
			}
			return err
		})
		equal(t, "claimed", len(claimed), 7)
		must(r.Complete(r.ctx, "q", <-claimed, nil, nil))(t)
		must(r.Cancel(r.ctx, "q", <-claimed))(t)
		must(r.DeleteJob(r.ctx, "q", <-claimed))(t)
		equal(t, "with three slots free", len(r.fetchAll()), 3)
		r.update(queue.UpdateQueueOptions{MaxActive: new(0)})
		equal(t, "with no limit", len(r.fetchAll()), 190)
	})
}

func TestAFreeSlotWakesAWorker(t *testing.T) {
	eachInRealTime(t, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{MaxActive: new(2)})
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 42), nil))(t)
		held := r.fetchAll()
		var running, excess atomic.Int32
		done := make(chan struct{}, 40)
		for _, process := range []*rig{r.another(queue.Config{}), r.another(queue.Config{})} {
			process.work(queue.Handle(func(context.Context, *rawJob) error {
				if running.Add(1) > 2 {
					excess.Add(1)
				}
				time.Sleep(time.Millisecond)
				running.Add(-1)
				done <- struct{}{}
				return nil
			}), &queue.WorkOptions{Continuous: true, LocalConcurrency: 4, PollingInterval: time.Hour})
		}
		must(r.Complete(r.ctx, "q", queue.IDs(held), nil, nil))(t)
		for range cap(done) {
			receive(t, done)
		}
		equal(t, "handlers over the limit", excess.Load(), 0)
	})
}

func TestABadLimitIsNamed(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		for field, options := range map[string]queue.QueueOptions{
			"maxActive":                 {MaxActive: -1},
			"history":                   {History: -1},
			"history .* 1000":           {History: 1001},
			"groupRateLimit.count":      {GroupRateLimit: queue.RateLimit{Per: time.Second}},
			"groupRateLimit.perSeconds": {GroupRateLimit: queue.RateLimit{Count: 1, Per: 30}},
		} {
			err := r.CreateQueue(r.ctx, "bad", &options)
			wantError(t, err, queue.ErrInvalid)
			wantMatch(t, fmt.Sprint(err), "^"+field)
		}
	})
}
