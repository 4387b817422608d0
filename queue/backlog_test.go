package queue_test

import (
	"cmp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// backlogSize is more than the jobs that an engine makes ready in its first step and its next.
const backlogSize = 6000

// insertBacklog inserts batches a millisecond apart. Each has ten jobs at priorities of their own, the newest batch's the
// highest, and it returns those in the order of a fetch.
func (r *rig) insertBacklog(dress func(i int, job *queue.JobInsert)) (urgent []queue.JobInsert) {
	for batch := range backlogSize / 1000 {
		jobs := make([]queue.JobInsert, 1000)
		for i := range jobs {
			n := batch*1000 + i
			jobs[i].ID = queue.ID("00000000-0000-4000-8000-" + strconv.Itoa(1e11+n*7919%backlogSize))
			if dress(n/100, &jobs[i]); i%100 == 0 {
				jobs[i].Priority = 1 + n
				urgent = append(urgent, jobs[i])
			}
		}
		must(r.Insert(r.ctx, "q", jobs, nil))(r.t)
		r.clock.SetTime(r.clock.Now().Add(time.Millisecond))
	}
	slices.SortFunc(urgent, func(a, b queue.JobInsert) int { return cmp.Compare(b.Priority, a.Priority) })
	return urgent
}

func (r *rig) nextID(options queue.FetchOptions) queue.ID {
	r.t.Helper()
	jobs := must(r.Fetch(r.ctx, "q", &options))(r.t)
	equal(r.t, "jobs fetched", len(jobs), 1)
	return jobs[0].ID
}

func eachWayToFallDue(t *testing.T, policy queue.Policy, test func(*testing.T, *rig)) {
	for name, options := range map[string]queue.QueueOptions{"delay": {Delay: time.Minute}, "window": {Window: time.Minute}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			eachWith(t, queue.Config{NoSupervise: true}, func(t *testing.T, r *rig) {
				options.Policy = policy
				r.recreate(options)
				test(t, r)
			})
		})
	}
}

func TestJobsThatFallDueTogetherComeInOrder(t *testing.T) {
	t.Parallel()
	eachWayToFallDue(t, queue.PolicyStandard, func(t *testing.T, r *rig) {
		later := r.send(nil, &queue.SendOptions{Priority: 1e6, StartAfter: queue.In(2*time.Minute + time.Second)})
		urgent := r.insertBacklog(func(i int, job *queue.JobInsert) {
			job.Group = queue.Group{ID: strconv.Itoa(i / 2)}
			if i%10 == 0 {
				job.Labels = map[string]string{"tenth": "yes"}
			}
		})
		r.at(2 * time.Minute)
		want := func(what string, options queue.FetchOptions, place int) {
			t.Helper()
			equal(t, what, r.nextID(options), urgent[place].ID)
		}
		want("the first", queue.FetchOptions{}, 0)
		must(r.Fail(r.ctx, "q", urgent[0].ID, nil))(t)
		want("the first, failed once", queue.FetchOptions{}, 0)
		must(r.Fail(r.ctx, "q", urgent[0].ID, queue.Permanent(nil)))(t)
		must(r.Retry(r.ctx, "q", urgent[0].ID))(t)
		want("the first, retried at the instant of its start", queue.FetchOptions{}, 0)
		want("past a full group", queue.FetchOptions{GroupConcurrency: queue.GroupConcurrency{Default: 1}}, 2)
		want("by label", queue.FetchOptions{Labels: map[string]string{"tenth": "yes"}}, 9)
		want("below a priority", queue.FetchOptions{MaxPriority: &urgent[20].Priority}, 20)

		tx := must(r.BeginTx(r.ctx))(t)
		must(r.WithTx(tx).Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 5}))(t)
		check(t, tx.Rollback())
		want("after a rollback", queue.FetchOptions{}, 1)

		r.at(2*time.Minute + time.Second)
		equal(t, "a job that fell due since", r.nextID(queue.FetchOptions{}), later)

		var rest []*rawJob
		for len(rest) < backlogSize-5 {
			jobs := must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 550}))(t)
			equal(t, "the batch's size", len(jobs), min(550, backlogSize-5-len(rest)))
			rest = append(rest, jobs...)
		}
		equal(t, "the rest are in order", slices.IsSortedFunc(rest, func(a, b *rawJob) int {
			return cmp.Or(cmp.Compare(b.Priority, a.Priority), a.CreatedOn.Compare(b.CreatedOn))
		}), true)
	})
}

func TestJobsThatFallDueTogetherKeepToTheirPolicy(t *testing.T) {
	t.Parallel()
	eachWayToFallDue(t, queue.PolicySingleton, func(t *testing.T, r *rig) {
		urgent := r.insertBacklog(func(i int, job *queue.JobInsert) { job.SingletonKey = strconv.Itoa(i / 3) })
		r.at(time.Minute + (backlogSize/1000-1)*time.Millisecond) // the instant at which the last batch falls due
		equal(t, "the first", r.nextID(queue.FetchOptions{}), urgent[0].ID)
		equal(t, "past a busy key", r.nextID(queue.FetchOptions{}), urgent[3].ID)
	})
}

func TestAFIFOKeysOldestJobComesFirstThoughAllFallDueTogether(t *testing.T) {
	t.Parallel()
	eachWayToFallDue(t, queue.PolicyKeyStrictFIFO, func(t *testing.T, r *rig) {
		oldest := r.send(nil, &queue.SendOptions{SingletonKey: "k", Priority: -1})
		r.at(time.Millisecond)
		r.insertBacklog(func(_ int, job *queue.JobInsert) { job.SingletonKey = "k" })
		r.at(2 * time.Minute)
		equal(t, "the first", r.nextID(queue.FetchOptions{}), oldest)
	})
}

func TestTheFirstFetchLeavesPartOfALargeWindowForLater(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{NoSupervise: true}, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{Window: time.Minute})
		r.insertBacklog(func(int, *queue.JobInsert) {})
		r.at(2 * time.Minute)
		r.nextID(queue.FetchOptions{})
		blocked := func() bool { return slices.ContainsFunc(r.jobs("q"), func(job *rawJob) bool { return job.Blocked }) }
		equal(t, "blocked jobs after a fetch", blocked(), true)
		check(t, r.Supervise(r.ctx, "q"))
		equal(t, "blocked jobs after a pass", blocked(), false)
	})
}
