package queue_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

var errRefused = errors.New("refused")

// standing is where a job is, with its start as a time after the epoch.
type standing struct {
	State      queue.State
	RetryCount int
	Start      time.Duration
}

func (r *rig) wantStanding(id queue.ID, want standing) {
	r.t.Helper()
	job := r.job(id)
	equal(r.t, "the job", standing{job.State, job.RetryCount, job.StartAfter.Sub(epoch)}, want)
}

// waysToEnd each end the attempt of the next job of "q" with an error.
var waysToEnd = map[string]func(r *rig, err error){
	"Fail": func(r *rig, err error) { must(r.Fail(r.ctx, "q", r.fetchOne(), err))(r.t) },
	"Handle": func(r *rig, err error) {
		r.workOff(queue.Handle(func(context.Context, *rawJob) error { return err }))
	},
	"HandleBatch": func(r *rig, err error) {
		r.workOff(queue.HandleBatch(func(context.Context, []*rawJob) (any, error) { return nil, err }))
	},
	"HandleTx": func(r *rig, err error) {
		r.workOff(queue.HandleTx(func(context.Context, *sql.Tx, []*rawJob) (any, error) { return nil, err }))
	},
	"HandleEach": func(r *rig, err error) {
		r.workOff(queue.HandleEach(func(context.Context, []*rawJob) ([]queue.JobResult, error) { return nil, err }))
	},
	"JobResult": func(r *rig, err error) {
		r.workOff(queue.HandleEach(func(_ context.Context, jobs []*rawJob) ([]queue.JobResult, error) {
			return []queue.JobResult{{ID: jobs[0].ID, Status: queue.StatusFailed, Output: err}}, nil
		}))
	},
}

// workOff works the jobs that are ready, and stops.
func (r *rig) workOff(handler queue.Handler) {
	r.t.Helper()
	r.work(handler, nil)
	r.drain()
	check(r.t, r.OffWork(r.ctx, "q", nil))
}

func TestADirectiveWorksWrappedFromEveryKindOfHandler(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{Events: queue.Events{Settled: func(queue.Settlement) {}}}, func(t *testing.T, r *rig) {
		r.create("dead", queue.QueueOptions{})
		r.update(queue.UpdateQueueOptions{DeadLetter: "dead", RetryDelay: new(time.Hour)})
		const soon = 1500 * time.Millisecond
		for way, end := range waysToEnd {
			t.Log(way)
			try := func(err error, options *queue.SendOptions) queue.ID {
				id := r.send(nil, options)
				end(r, fmt.Errorf("wrapped: %w", err))
				return id
			}
			id := try(queue.Snooze(soon), &queue.SendOptions{RetryLimit: new(0)})
			r.wantStanding(id, standing{queue.StateRetry, 0, soon})
			equal(t, "a snooze's output", string(r.job(id).Output), "")

			id = try(queue.RetryAfter(errRefused, soon), nil)
			r.wantStanding(id, standing{queue.StateRetry, 0, soon})
			equal(t, "the output", r.failure(id).Message, "wrapped: refused")
			r.wantStanding(try(queue.RetryAfter(nil, soon), &queue.SendOptions{RetryLimit: new(0)}), standing{queue.StateFailed, 0, 0})
			equal(t, "the state", r.job(try(queue.Permanent(queue.Snooze(soon)), nil)).State, queue.StateFailed)
		}
		equal(t, "dead letters", len(r.jobs("dead")), 2*len(waysToEnd))

		r.at(soon - time.Microsecond)
		r.wantFetched("early")
		r.at(soon)
		counts := map[int]int{}
		for _, id := range r.fetchAll() {
			counts[r.job(id).RetryCount]++
		}
		equal(t, "the jobs by retry count", counts, map[int]int{0: len(waysToEnd), 1: len(waysToEnd)})
	})
}

func TestASnoozeSpendsNoAttemptAndEndsItsClaim(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id := r.send(nil, &queue.SendOptions{RetryLimit: new(1)})
		equal(t, "snoozed while queued", must(r.Snooze(r.ctx, "q", id, time.Hour))(t).Affected, 0)
		for attempt := range 2 {
			var stale []*rawJob
			for range 3 {
				stale = append(stale, r.fetchOne())
				equal(t, "snoozed", must(r.Snooze(r.ctx, "q", stale[len(stale)-1], 0))(t).Settled, []queue.ID{id})
			}
			job := r.fetchOne()
			equal(t, "the retry count", job.RetryCount, attempt)
			for _, claim := range stale {
				equal(t, "late results", must(r.Complete(r.ctx, "q", claim, nil, nil))(t).Affected+must(r.Snooze(r.ctx, "q", claim, 0))(t).Affected, 0)
			}
			must(r.Fail(r.ctx, "q", job, nil))(t)
		}
		equal(t, "the state", r.job(id).State, queue.StateFailed)

		_, err := r.Snooze(r.ctx, "q", id, -time.Second)
		wantError(t, err, queue.ErrInvalid)
		wantMatch(t, err.Error(), "seconds")
	})
}

func TestASnoozedJobMeetsEachPolicy(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		key := &queue.SendOptions{SingletonKey: "k"}
		for policy, overtaken := range map[queue.Policy]bool{
			queue.PolicyShort: true, queue.PolicySingleton: true, queue.PolicyStately: true, queue.PolicyExclusive: false, queue.PolicyKeyStrictFIFO: false,
		} {
			t.Log(policy)
			r.recreate(queue.QueueOptions{Policy: policy, MaxSize: 1, MaxActive: 1})
			first := r.send(nil, key)
			r.wantFetched("the first", first)
			second := r.send(nil, key)
			must(r.Snooze(r.ctx, "q", first, time.Minute))(t)
			equal(t, "its state", r.job(first).State, queue.StateRetry)
			if overtaken {
				r.wantFetched("meanwhile", second)
				must(r.Complete(r.ctx, "q", second, nil, nil))(t)
			}
			r.wantFetched("early")
			r.clock.SetTime(r.clock.Now().Add(time.Minute))
			r.wantFetched("in time", first)
		}
	})
}

func TestNeitherMaxWaitNorRetentionDropsASnoozedJob(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{NoSupervise: true}, func(t *testing.T, r *rig) {
		const day = 24 * time.Hour
		r.recreate(queue.QueueOptions{MaxWait: time.Minute, Retention: day})
		id := r.send(nil, nil)
		must(r.Snooze(r.ctx, "q", r.fetchOne(), 30*day))(t)
		for _, elapsed := range []time.Duration{29 * day, 30*day + time.Hour} {
			r.at(elapsed)
			check(t, r.Supervise(r.ctx, ""))
		}
		r.wantFetched("the job", id)
	})
}

// park leaves "q" with a stately key that has a job in each of its three places, the active one snoozed for an hour.
func (r *rig) park(options queue.QueueOptions) (parked *rawJob, next queue.ID) {
	r.t.Helper()
	options.Policy, options.RetryDelay = queue.PolicyStately, 1000*time.Hour
	r.recreate(options)
	send := &queue.SendOptions{SingletonKey: "k", Labels: queue.Labels{"a": "b"}, Group: queue.Group{ID: "g"}}
	r.send(nil, send)
	must(r.Fail(r.ctx, "q", r.fetchOne(), nil))(r.t)
	r.send("parked", send)
	parked, next = r.fetchOne(), r.send(nil, send)
	equal(r.t, "snoozed", must(r.Snooze(r.ctx, "q", parked, time.Hour))(r.t).Affected, 1)
	return parked, next
}

func TestAStatelyJobWithNoRoomWaitsInItsActiveSlot(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{NoSupervise: true, Keys: []queue.Key{oldKey}}, func(t *testing.T, r *rig) {
		parked, next := r.park(queue.QueueOptions{MaxActive: 1, Heartbeat: time.Minute, Encrypt: true})
		r.wantStanding(parked.ID, standing{queue.StateActive, 0, time.Hour})
		equal(t, "a late result", must(r.Complete(r.ctx, "q", parked, nil, nil))(t).Affected, 0)
		equal(t, "a heartbeat", must(r.Touch(r.ctx, "q", parked.ID))(t).Affected, 0)
		other := r.send(nil, &queue.SendOptions{SingletonKey: "other"})
		r.wantFetched("beside it, under MaxActive", other)
		must(r.Complete(r.ctx, "q", other, nil, nil))(t)
		r.wantFetched("early")

		r.at(100 * time.Hour)
		check(t, r.Supervise(r.ctx, ""))
		check(t, r.PauseQueue(r.ctx, "q"))
		r.wantFetched("paused")
		check(t, r.ResumeQueue(r.ctx, "q"))
		for _, options := range []queue.FetchOptions{{Labels: queue.Labels{"a": "c"}}, {MinPriority: new(1)}, {IgnoreGroups: []string{"g"}}} {
			equal(t, "filtered", r.fetchIDs("q", options), nil)
		}
		again := r.fetchOne()
		equal(t, "the job", []any{again.ID, again.RetryCount, string(again.Data), again.Labels}, []any{parked.ID, 0, `"parked"`, parked.Labels})
		r.wantFetched("while it runs")
		equal(t, "completed", must(r.Complete(r.ctx, "q", again, nil, nil))(t).Affected, 1)
		r.wantFetched("after it", next)
	})
}

// A dead letter has no policy, whatever its queue's is.
func TestTheRetryOfADeadLetterOrAnotherKeyLeavesRoomForASnoozedStatelyJob(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{Policy: queue.PolicyStately, RetryDelay: time.Hour})
		r.create("source", queue.QueueOptions{DeadLetter: "q"})
		must(r.Fail(r.ctx, "source", must(r.Send(r.ctx, "source", nil, withKey("k")))(t), queue.Permanent(nil)))(t)
		letter := r.fetchOne()
		must(r.Fail(r.ctx, "q", letter, nil))(t)
		r.wantStanding(letter.ID, standing{queue.StateRetry, 0, time.Hour})
		other := r.send(nil, withKey("other"))
		must(r.Fail(r.ctx, "q", r.fetchOne(), nil))(t)
		r.wantStanding(other, standing{queue.StateRetry, 0, time.Hour})

		id := r.send(nil, withKey("k"))
		must(r.Snooze(r.ctx, "q", r.fetchOne(), time.Minute))(t)
		r.wantStanding(id, standing{queue.StateRetry, 0, time.Minute})
	})
}

func TestAParkedJobWakesAWorkerAndIsFoundInANamespace(t *testing.T) {
	eachWith(t, queue.Config{NoSupervise: true, NoSchedule: true}, func(t *testing.T, r *rig) {
		parked, next := r.park(queue.QueueOptions{Namespace: "shop"})
		must(r.DeleteJob(r.ctx, "q", next))(t)
		r.at(time.Hour)
		again := must(r.FetchNamespace(r.ctx, "shop", nil))(t)
		equal(t, "fetched", idsOf(again), []queue.ID{parked.ID})
		must(r.Snooze(r.ctx, "q", again[0], time.Second))(t)

		handled := r.collect(&queue.WorkOptions{Continuous: true, PollingInterval: time.Hour})
		r.clock.Tick(time.Second)
		equal(t, "handled", receive(t, handled).ID, parked.ID)
	})
}

// workOneAtATime claims the jobs of a group together, runs one, and gives the others back.
func (r *rig) workOneAtATime(handle func()) {
	r.work(queue.HandleBatch(func(context.Context, []*rawJob) (any, error) { handle(); return nil, nil }),
		&queue.WorkOptions{BatchSize: 5, LocalGroupConcurrency: queue.GroupConcurrency{Default: 1}})
}

func TestASnoozedJobThatIsGivenBackIsStillARetry(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]queue.QueueOptions{"MaxWait": {MaxWait: time.Minute}, "short": {Policy: queue.PolicyShort}} {
		t.Run(name, func(t *testing.T) {
			each(t, func(t *testing.T, r *rig) {
				r.recreate(options)
				var last queue.ID
				for _, key := range []string{"a", "b"} {
					last = r.send(nil, &queue.SendOptions{SingletonKey: key, Group: queue.Group{ID: "g"}})
					must(r.Snooze(r.ctx, "q", r.fetchOne(), time.Second))(t)
					r.send(nil, &queue.SendOptions{SingletonKey: key, StartAfter: queue.In(time.Hour)})
					r.at(time.Millisecond)
				}
				r.at(2 * time.Second)
				states := make(chan queue.State, 2)
				r.workOneAtATime(func() { states <- r.job(last).State })
				equal(t, "the job that was given back", receive(t, states), queue.StateRetry)
			})
		})
	}
}
