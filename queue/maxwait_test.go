package queue_test

import (
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func TestAJobThatWaitsTooLongIsNotHandedOutAndBecomesADeadLetter(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("dead", queue.QueueOptions{})
		r.recreate(queue.QueueOptions{MaxWait: time.Minute, DeadLetter: "dead", RetryLimit: new(5)})
		stale := r.send("stale", &queue.SendOptions{Priority: 9})
		deferred := r.send(nil, &queue.SendOptions{StartAfter: queue.In(time.Second)})
		r.at(time.Minute)
		r.another(queue.Config{}).wantFetched("a minute after the one was due", deferred)
		equal(t, "state before a pass", r.job(stale).State, queue.StateCreated)

		check(t, r.Supervise(r.ctx, ""))
		equal(t, "state", r.job(stale).State, queue.StateFailed)
		wantMatch(t, r.failure(stale).Message, "waited 60s")
		letter := r.jobs("dead")[0]
		equal(t, "dead letter", []string{string(letter.SourceID), string(letter.Data)}, []string{string(stale), `"stale"`})

		must(r.Redrive(r.ctx, "dead", nil))(t)
		equal(t, "a redriven job starts afresh", len(r.fetchAll()), 1)
	})
}

func TestConcurrentFetchesAndPassesFailEachOverdueJobOnce(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("dead", queue.QueueOptions{})
		r.recreate(queue.QueueOptions{MaxWait: time.Minute, DeadLetter: "dead"})
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 1100), nil))(t)
		r.at(2 * time.Minute)
		r.together(queue.Config{}, func(r *rig) error {
			if jobs, err := r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 10}); err != nil || len(jobs) > 0 {
				t.Errorf("fetched %d jobs, with error %v", len(jobs), err)
			}
			return r.Supervise(r.ctx, "q")
		})
		equal(t, "dead letters", len(r.jobs("dead")), 1100)
	})
}

func TestMaxWaitSparesRetriesAndTimeSpentBlocked(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("first", queue.QueueOptions{})
		r.recreate(queue.QueueOptions{MaxWait: time.Minute})
		retried := r.send(nil, nil)
		r.wantFetched("first attempt", retried)
		must(r.Fail(r.ctx, "q", retried, nil))(t)
		flow := must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "root", Name: "first"}, {Ref: "child", Name: "q", DependsOn: []string{"root"}}}))(t)
		r.update(queue.UpdateQueueOptions{Window: new(time.Hour)})
		held := r.send(nil, nil)

		r.at(time.Hour)
		check(t, r.Supervise(r.ctx, ""))
		must(r.Complete(r.ctx, "first", flow["root"], nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
		check(t, r.ResolveFlow(r.ctx))
		r.wantFetched("an hour on", retried, flow["child"], held)
	})
}

func TestRaisingMaxWaitBringsOverdueJobsBack(t *testing.T) {
	t.Parallel()
	each(t, func(_ *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{MaxWait: time.Minute})
		id := r.send(nil, nil)
		r.at(2 * time.Minute)
		r.wantFetched("overdue")
		r.update(queue.UpdateQueueOptions{MaxWait: new(time.Hour)})
		r.wantFetched("no longer overdue", id)
	})
}

func TestAnOverdueJobHoldsUpItsFIFOKeyLikeAnyFailure(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{MaxWait: time.Minute, Policy: queue.PolicyKeyStrictFIFO})
		first := r.send(nil, withKey("k"))
		r.at(time.Second)
		second := r.send(nil, withKey("k"))
		r.at(2 * time.Minute)
		fresh, other := r.send(nil, withKey("k")), r.send(nil, withKey("other"))
		r.wantFetched("before a pass", other)

		check(t, r.Supervise(r.ctx, "q"))
		equal(t, "states", []queue.State{r.job(first).State, r.job(second).State, r.job(fresh).State},
			[]queue.State{queue.StateFailed, queue.StateCreated, queue.StateCreated})
		equal(t, "blocked keys", must(r.GetBlockedKeys(r.ctx, "q", nil))(t), []string{"k"})
	})
}
