package queue_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// insertRun adds jobs of a group to "q", behind those that it has.
func (r *rig) insertRun(group string, jobs int, job queue.JobInsert) {
	r.t.Helper()
	job.Group.ID = group
	must(r.Insert(r.ctx, "q", slices.Repeat([]queue.JobInsert{job}, jobs), nil))(r.t)
	r.clock.SetTime(r.clock.Now().Add(time.Microsecond))
}

func (r *rig) fetchByGroup(options queue.FetchOptions) map[string]int {
	r.t.Helper()
	counts := map[string]int{}
	for _, job := range must(r.Fetch(r.ctx, "q", &options))(r.t) {
		counts[job.GroupID]++
	}
	return counts
}

func TestALimitedGroupHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{GroupRateLimit: &queue.RateLimit{Count: 3, Per: time.Minute}})
		r.insertRun("loud", 1200, queue.JobInsert{})
		r.insertRun("quiet", 5, queue.JobInsert{})
		r.insertRun("", 4, queue.JobInsert{})
		all := queue.FetchOptions{BatchSize: 200}
		equal(t, "two", r.fetchByGroup(queue.FetchOptions{BatchSize: 2}), map[string]int{"loud": 2})
		r.at(30 * time.Second)
		equal(t, "the rest", r.fetchByGroup(all), map[string]int{"loud": 1, "quiet": 3, "": 4})
		r.at(time.Minute)
		equal(t, "just early", r.fetchByGroup(all), map[string]int{})
		r.at(61 * time.Second)
		equal(t, "in a new process", r.another(queue.Config{}).fetchByGroup(all), map[string]int{"loud": 2})
		r.at(90 * time.Second)
		equal(t, "as the span slides", r.fetchByGroup(all), map[string]int{"loud": 1, "quiet": 2})

		r.at(-time.Hour)
		equal(t, "after a step back", r.fetchByGroup(queue.FetchOptions{IgnoreStartAfter: true}), map[string]int{})
		r.at(time.Minute - time.Hour)
		equal(t, "a span later", r.fetchByGroup(queue.FetchOptions{IgnoreStartAfter: true, BatchSize: 9}), map[string]int{"loud": 3})
		r.at(time.Hour)
		r.update(queue.UpdateQueueOptions{GroupRateLimit: &queue.RateLimit{}})
		equal(t, "with no limit", r.fetchByGroup(all), map[string]int{"loud": 200})
	})
}

func TestAGroupsRateHoldsOverProcessesAndRollbacks(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{GroupRateLimit: &queue.RateLimit{Count: 4, Per: time.Hour}})
		want := map[string]int{}
		for group := range 5 {
			r.insertRun(fmt.Sprint(group), 10, queue.JobInsert{})
			want[fmt.Sprint(group)] = 4
		}
		tx := must(r.BeginTx(r.ctx))(t)
		for range 3 {
			must(r.WithTx(tx).Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 3}))(t)
		}
		check(t, tx.Rollback())
		got := r.fetchByGroup(queue.FetchOptions{BatchSize: 4})
		equal(t, "after the rollback", got, map[string]int{"0": 4})

		var mu sync.Mutex
		r.together(queue.Config{}, func(r *rig) error {
			for {
				jobs, err := r.Fetch(r.ctx, "q", nil)
				if len(jobs) == 0 {
					return err
				}
				mu.Lock()
				got[jobs[0].GroupID]++
				mu.Unlock()
			}
		})
		equal(t, "the starts", got, want)
	})
}

func TestAGroupsQuotaGoesOnlyToJobsThatCanStart(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		limit := queue.RateLimit{Count: 2, Per: time.Hour}
		r.recreate(queue.QueueOptions{GroupRateLimit: limit, Policy: queue.PolicySingleton})
		r.insertRun("g", 20, queue.JobInsert{SingletonKey: "busy"})
		r.insertRun("g", 20, queue.JobInsert{SingletonKey: "unlabelled"})
		r.insertRun("g", 1, queue.JobInsert{SingletonKey: "another value", Labels: queue.Labels{"a": "c"}})
		r.insertRun("g", 1, queue.JobInsert{SingletonKey: "labelled", Labels: queue.Labels{"a": "b"}})
		r.fetchOne()
		jobs := must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 5, Labels: queue.Labels{"a": "b"}}))(t)
		equal(t, "by label", len(jobs), 1)
		equal(t, "its key", jobs[0].SingletonKey, "labelled")
		r.wantFetched("with no quota left")

		r.recreate(queue.QueueOptions{GroupRateLimit: limit})
		r.insertRun("a", 3, queue.JobInsert{})
		r.insertRun("b", 3, queue.JobInsert{})
		one := queue.FetchOptions{GroupConcurrency: queue.GroupConcurrency{Default: 1}}
		equal(t, "under GroupConcurrency", []any{r.fetchByGroup(one), r.fetchByGroup(one)}, []any{map[string]int{"a": 1}, map[string]int{"b": 1}})
		r.insertRun("a", 3, queue.JobInsert{StartAfter: queue.In(time.Hour)})
		equal(t, "due and deferred together", r.fetchByGroup(queue.FetchOptions{BatchSize: 9, IgnoreStartAfter: true}), map[string]int{"a": 1, "b": 1})
	})
}

func TestAWorkerWakesWhenAGroupHasRoom(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{GroupRateLimit: &queue.RateLimit{Count: 1, Per: 5 * time.Second}})
		r.insertRun("g", 2, queue.JobInsert{})
		first := r.fetchOne()
		handled := r.collect(&queue.WorkOptions{Continuous: true, PollingInterval: time.Hour})
		r.drain()
		r.clock.Tick(6 * time.Second)
		if gap := receive(t, handled).StartedOn.Sub(first.StartedOn); gap < 5*time.Second {
			t.Errorf("the starts are %v apart", gap)
		}
	})
}

// So many jobs of a spent group make a search slow, after which fetches take a shortcut.
func TestFetchesPastASpentGroupKeepTheOrderAndTheLimit(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{GroupRateLimit: &queue.RateLimit{Count: 2, Per: time.Minute}})
		r.insertRun("loud", 20_000, queue.JobInsert{})
		want := []string{"loud", "loud"}
		for group := range 20 {
			name := fmt.Sprint(group)
			r.insertRun(name, 3, queue.JobInsert{})
			want = append(want, name, name)
		}
		var got []string
		for range want {
			got = append(got, r.fetchOne().GroupID)
		}
		equal(t, "the groups", got, want)
		r.wantFetched("with every group spent")
		r.at(2 * time.Minute)
		equal(t, "the first once there is room", r.fetchOne().GroupID, "loud")
	})
}

func TestAJobThatIsGivenBackSpendsNoneOfItsGroupsRate(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{GroupRateLimit: &queue.RateLimit{Count: 5, Per: time.Hour}})
		r.insertRun("g", 12, queue.JobInsert{})
		runs := 0
		r.workOneAtATime(func() { runs++ })
		r.drain()
		check(t, r.OffWork(r.ctx, "q", nil))
		equal(t, "the runs", runs, 5)
		all := queue.FetchOptions{BatchSize: 10}
		equal(t, "in a new process", r.another(queue.Config{}).fetchByGroup(all), map[string]int{})
		r.at(2 * time.Hour)
		equal(t, "a span later", r.fetchByGroup(all), map[string]int{"g": 5})
	})
}
