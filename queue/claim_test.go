package queue_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

func (r *rig) fetchOne() *rawJob {
	r.t.Helper()
	jobs := must(r.Fetch(r.ctx, "q", nil))(r.t)
	equal(r.t, "jobs fetched", len(jobs), 1)
	return jobs[0]
}

// reclaim deletes a job, sends its id again, and claims that.
func (r *rig) reclaim(id queue.ID) *rawJob {
	r.t.Helper()
	must(r.DeleteJob(r.ctx, "q", id))(r.t)
	r.send("second", &queue.SendOptions{ID: id})
	return r.fetchOne()
}

func TestAClaimTouchesNoOtherWithTheSameIDAndRetryCount(t *testing.T) {
	test := func(t *testing.T, r *rig) {
		r.send("first", nil)
		first := r.fetchOne()
		second := r.another(queue.Config{}).reclaim(first.ID)
		for _, stale := range []queue.Target{first, first.Claim(), queue.Targets{first.Claim(), first}} {
			equal(t, "complete", must(r.Complete(r.ctx, "q", stale, "late", nil))(t).Affected, 0)
			equal(t, "complete, queued too", must(r.Complete(r.ctx, "q", stale, "late", &queue.CompleteOptions{IncludeQueued: true}))(t).Affected, 0)
			equal(t, "fail", must(r.Fail(r.ctx, "q", stale, "late"))(t).Affected, 0)
			equal(t, "touch", must(r.Touch(r.ctx, "q", stale))(t).Affected, 0)
			equal(t, "cancel", must(r.Cancel(r.ctx, "q", stale))(t).Affected, 0)
			equal(t, "delete", must(r.DeleteJob(r.ctx, "q", stale))(t).Affected, 0)
		}
		equal(t, "pg-boss's fence", must(r.Touch(r.ctx, "q", queue.AttemptsOf([]*rawJob{first})))(t).Affected, 1)
		equal(t, "a job read while active", must(r.Touch(r.ctx, "q", r.job(first.ID)))(t).Affected, 1)
		equal(t, "the holder", must(r.Complete(r.ctx, "q", second.Claim(), nil, nil))(t).Affected, 1)
	}
	t.Run("on a clock that stands still", func(t *testing.T) { each(t, test) })
	t.Run("in real time", func(t *testing.T) { eachInRealTime(t, test) })
}

func TestALateHandlersResultIsDiscarded(t *testing.T) {
	eachInRealTime(t, func(t *testing.T, r *rig) {
		running, finish := make(chan queue.ID), make(chan struct{})
		r.send("first", nil)
		r.work(queue.HandleOutput(func(_ context.Context, job *rawJob) (string, error) {
			running <- job.ID
			<-finish
			return "late", nil
		}), &queue.WorkOptions{PollingInterval: time.Hour})
		second := r.reclaim(receive(t, running))
		close(finish)
		check(t, r.OffWork(r.ctx, "q", nil))
		job := r.job(second.ID)
		equal(t, "state", job.State, queue.StateActive)
		equal(t, "output", job.Output, nil)
	})
}

func TestAJobWithNoRoomInItsTierIsNotClaimed(t *testing.T) {
	t.Parallel()
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		var claims atomic.Int64
		db = withFeature(db, store.Feature{Causes: store.Claimed, Follow: func(_ context.Context, _ *store.Step, claimed []store.Transition) error {
			claims.Add(int64(len(claimed)))
			return nil
		}})
		r := startRig(t, db, queuetest.NewClock(epoch), queue.Config{})
		r.update(queue.UpdateQueueOptions{MaxSize: new(100)})
		began, finish := make(chan string, 10), make(chan struct{})
		defer close(finish)
		options := neverPolls(4)
		options.LocalGroupConcurrency = queue.GroupConcurrency{Default: 1, Tiers: map[string]int{"gold": 3, "tin": 1}}
		r.work(queue.Handle(func(_ context.Context, job *queue.Job[string]) error {
			began <- job.Data
			<-finish
			return nil
		}), options)
		r.drain() // or a first fetch, which leaves out no tier, might be under way still
		slow := queue.Group{ID: "slow"}
		r.send("first", &queue.SendOptions{Group: slow})
		equal(t, "begun", receive(t, began), "first")
		r.send("no room", &queue.SendOptions{Group: slow, Priority: 1})
		r.send("no room in a named tier", &queue.SendOptions{Group: queue.Group{ID: "slow", Tier: "tin"}, Priority: 1})
		r.send("behind", nil)
		equal(t, "begun", receive(t, began), "behind")
		r.send("higher tier", &queue.SendOptions{Group: queue.Group{ID: "slow", Tier: "gold"}})
		equal(t, "begun", receive(t, began), "higher tier")
		// Each of the other three workers may have made one request before the first job took its place.
		equal(t, fmt.Sprint(claims.Load(), " claims are at most 6"), claims.Load() <= 6, true)
	})
}
