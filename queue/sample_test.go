package queue_test

import (
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

func (r *rig) sample() queue.Sample {
	r.t.Helper()
	return must(r.Sample(r.ctx, "q"))(r.t)
}

func TestASampleIsTheQueueNow(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		equal(t, "empty", r.sample(), queue.Sample{Name: "q", At: epoch})
		wantError(t, errorOf(r.Sample(r.ctx, "nowhere")), queue.ErrQueueNotFound)

		done, failed, retried := r.send(nil, nil), r.send(nil, &queue.SendOptions{RetryLimit: new(0)}), r.send(nil, nil)
		r.send(nil, nil)
		r.fetchAll()
		oldest := r.send(nil, &queue.SendOptions{StartAfter: queue.In(2 * time.Second)})
		for range 4 {
			r.send(nil, &queue.SendOptions{StartAfter: queue.In(time.Hour)})
		}
		r.at(5 * time.Second)
		must(r.Complete(r.ctx, "q", done, nil, nil))(t)
		must(r.Fail(r.ctx, "q", queue.IDs{failed, retried}, nil))(t)
		must(r.Flow(r.ctx, []queue.FlowJob{
			{Ref: "a", Name: "q"},
			{Ref: "b", Name: "q", DependsOn: []string{"a"}},
			{Ref: "c", Name: "q", DependsOn: []string{"a"}},
		}))(t)
		check(t, r.PauseQueue(r.ctx, "q"))
		r.at(9 * time.Second)

		equal(t, "from another process", r.another(queue.Config{}).sample(), queue.Sample{
			Name: "q", At: epoch.Add(9 * time.Second), Paused: true, Depth: 3, Deferred: 4, Blocked: 2, Active: 1,
			Oldest: oldest, OldestAge: 7 * time.Second, Arrivals: 12, Completions: 1, Failures: 1,
			Recent: 3, RecentFailures: 2, FailedOn: epoch.Add(5 * time.Second),
		})
		r.send(nil, &queue.SendOptions{Priority: 1})
		equal(t, "outranked", r.sample().Outranked, true)
	})
}

func TestTotalsHoldWhileRetentionDeletesJobs(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{MaintenanceInterval: time.Minute}, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{DeleteAfter: new(time.Hour), Retention: 2 * time.Hour, RetryLimit: new(0)})
		for round := range int64(8) {
			must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 9), nil))(t)
			ids := queue.IDs(r.fetchAll())
			must(r.Complete(r.ctx, "q", ids[:5], nil, nil))(t)
			must(r.Fail(r.ctx, "q", ids[5:8], nil))(t)
			must(r.Cancel(r.ctx, "q", ids[8:]))(t)
			r.create("never", queue.QueueOptions{})
			must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: "never"}, {Ref: "b", Name: "q", DependsOn: []string{"a"}}}))(t)
			r.at(time.Duration(round+1) * 45 * time.Minute)
			check(t, r.Supervise(r.ctx, ""))
			s := r.sample()
			equal(t, "totals", []int64{s.Arrivals, s.Completions, s.Failures}, []int64{10 * (round + 1), 5 * (round + 1), 3 * (round + 1)})
		}
		if kept := len(r.jobs("q")); kept > 20 {
			t.Errorf("retention kept %d jobs", kept)
		}
	})
}

func TestAnOutcomeCountsOnceWhereverTheLedgerEnds(t *testing.T) {
	t.Parallel()
	for name, deleteAfter := range map[string]time.Duration{"kept": time.Hour, "deleted before it is entered": time.Second} {
		t.Run(name, func(t *testing.T) {
			eachWith(t, queue.Config{MaintenanceInterval: time.Second, MonitorInterval: time.Second}, func(t *testing.T, r *rig) {
				r.recreate(queue.QueueOptions{DeleteAfter: &deleteAfter, RetryLimit: new(0)})
				must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 7), nil))(t)
				ids := queue.IDs(r.fetchAll())
				must(r.Complete(r.ctx, "q", ids[:4], nil, nil))(t)
				must(r.Fail(r.ctx, "q", ids[4:6], nil))(t)
				must(r.Cancel(r.ctx, "q", ids[6:]))(t)
				// The ledger ends before the outcomes, at their very instant, and after them.
				for _, elapsed := range []time.Duration{store.CountLag / 2, store.CountLag, 2 * store.CountLag} {
					r.at(elapsed)
					check(t, r.Supervise(r.ctx, ""))
					s := r.sample()
					equal(t, "totals after "+elapsed.String(), []int64{s.Arrivals, s.Completions, s.Failures}, []int64{7, 4, 2})
				}
			})
		})
	}
}
