package queue_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

var eager = queue.Config{Eager: true, NoSupervise: true}

func TestEagerNeedsTheRegistry(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		_, err := queue.New(r.db.Engine(), &queue.Config{Eager: true, NoRegisterInstance: true})
		wantError(t, err, queue.ErrInvalid)
		wantMatch(t, err.Error(), "eager .*registerInstance")
	})
}

func TestAnEagerCompletionUnblocksItsChildrenInItsCommit(t *testing.T) {
	t.Parallel()
	eachWith(t, eager, func(t *testing.T, r *rig) {
		r.create("other", queue.QueueOptions{})
		ids := must(r.Flow(r.ctx, []queue.FlowJob{
			{Ref: "a", Name: "other"},
			{Ref: "b", Name: "other", Options: &queue.SendOptions{StartAfter: queue.In(time.Hour)}},
			{Ref: "c", Name: "q", DependsOn: []string{"a", "b"}},
			{Ref: "d", Name: "q", DependsOn: []string{"c"}},
		}))(t)
		must(r.Complete(r.ctx, "other", must(r.Fetch(r.ctx, "other", nil))(t)[0], nil, nil))(t)
		tx := must(r.BeginTx(r.ctx))(t)
		must(r.WithTx(tx).Complete(r.ctx, "other", ids["b"], nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
		equal(t, "blocked in the transaction", must(r.WithTx(tx).GetJobByID(r.ctx, "q", ids["c"]))(t).Blocked, false)
		check(t, tx.Rollback())
		equal(t, "the parents left", r.job(ids["c"]).PendingDependencies, 1)

		// The clock stands still, so neither a poll nor a pass comes.
		handled := r.collect(nil)
		must(r.Complete(r.ctx, "other", ids["b"], nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
		equal(t, "the chain", []queue.ID{receive(t, handled).ID, receive(t, handled).ID}, []queue.ID{ids["c"], ids["d"]})
	})
}

func TestAnEagerHandlerHearsOfAnotherProcesssCancel(t *testing.T) {
	t.Parallel()
	eachWith(t, eager, func(t *testing.T, r *rig) {
		other := r.another(queue.Config{})
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 2), nil))(t)
		started, ended := make(chan []*rawJob, 1), make(chan error, 1)
		r.work(queue.HandleBatch(func(ctx context.Context, jobs []*rawJob) (any, error) {
			started <- jobs
			<-ctx.Done()
			ended <- context.Cause(ctx)
			return nil, nil
		}), &queue.WorkOptions{BatchSize: 2, Middleware: []queue.Middleware{marking("a")}})
		jobs := receive(t, started)
		must(other.Cancel(r.ctx, "q", jobs[0].ID))(t)
		receive(t, jobs[0].Context().Done())
		wantError(t, context.Cause(jobs[0].Context()), queue.ErrClaimLost)
		check(t, jobs[1].Context().Err())
		must(other.DeleteJob(r.ctx, "q", jobs[1].ID))(t)
		wantError(t, receive(t, ended), queue.ErrClaimLost)
	})
}

func TestAnEagerWorkerGoesOnWithoutAHandlerThatWillNotReturn(t *testing.T) {
	eachWith(t, eager, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{Policy: queue.PolicySingleton})
		type run struct {
			job *rawJob
			end chan struct{}
		}
		started := make(chan run, 9)
		r.work(queue.Handle(func(_ context.Context, job *rawJob) error {
			end := make(chan struct{})
			started <- run{job, end}
			select {
			case <-end:
			case <-t.Context().Done():
			}
			return nil
		}), nil)
		send := func(key string) { r.send(nil, &queue.SendOptions{SingletonKey: key}) }
		r.send(nil, &queue.SendOptions{SingletonKey: "a", ExpireIn: time.Second})
		expired := receive(t, started)
		r.at(time.Millisecond)
		send("b")
		r.clock.Tick(time.Second)
		cancelled := receive(t, started)
		equal(t, "the key after the one that is still being worked on", cancelled.job.SingletonKey, "b")
		wantMatch(t, receive(t, r.warnings).Message, "gone on without it")

		must(r.Cancel(r.ctx, "q", cancelled.job.ID))(t)
		receive(t, cancelled.job.Context().Done())
		send("c")
		r.clock.Tick(time.Second)
		equal(t, "starts past LocalConcurrency extra", len(started), 0)
		close(expired.end)
		retry := receive(t, started)
		equal(t, "the retry", fmt.Sprint(retry.job.SingletonKey, retry.job.RetryCount), "a1")
	})
}

func TestAnEagerProcessSendsOccurrencesOnTimeAndAsItStops(t *testing.T) {
	eachWith(t, eager, func(t *testing.T, r *rig) {
		other := r.another(eager)
		r.clock.Tick(0)
		check(t, r.Schedule(r.ctx, "q", "18,19,20 * * * *", nil, nil))
		r.clock.Tick(100 * time.Second)
		check(t, other.Stop(r.ctx, nil))
		check(t, r.Stop(r.ctx, &queue.StopOptions{NoClose: true}))
		var times []string
		for _, job := range r.jobs("q") {
			times = append(times, job.CreatedOn.UTC().Format(time.TimeOnly))
		}
		equal(t, "sent at", times, []string{"10:18:00", "10:19:00"})

		check(t, r.Start(r.ctx, nil))
		r.clock.Tick(50 * time.Second)
		r.clock.SetTime(r.clock.Now().Add(10 * time.Second)) // which fires no timer
		check(t, r.Stop(r.ctx, &queue.StopOptions{NoClose: true}))
		equal(t, "the jobs after the stop", len(r.jobs("q")), 3)
	})
}

func TestAnEagerProcessLeavesAGapToThePass(t *testing.T) {
	eachWith(t, eager, func(t *testing.T, r *rig) {
		check(t, r.Schedule(r.ctx, "q", "0 * * * *", nil, &queue.ScheduleOptions{Missed: queue.MissedOnce}))
		check(t, r.Schedule(r.ctx, "q", "* * * * * *", nil, &queue.ScheduleOptions{Key: "skipping", Precision: queue.PrecisionSecond}))
		r.clock.Tick(0)
		r.at(5 * time.Hour)
		r.clock.Tick(0)
		equal(t, "the jobs", len(r.jobs("q")), 1)
	})
}

func TestAnEagerProcessSeesAnotherProcesssNewSchedule(t *testing.T) {
	t.Parallel()
	eachInRealTime(t, func(t *testing.T, r *rig) {
		check(t, r.Stop(r.ctx, &queue.StopOptions{NoClose: true}))
		handled := r.another(queue.Config{Eager: true, CronMonitorInterval: 45 * time.Second}).collect(nil)
		check(t, r.Schedule(r.ctx, "q", "* * * * * *", nil, &queue.ScheduleOptions{Precision: queue.PrecisionSecond}))
		equal(t, "the queue of a job before the next pass", receive(t, handled).Name, "q")
	})
}

// A process on a clock that stands still is frozen to one whose clock goes on. faults/ has the tests with real signals.
func TestASilentEagerProcessIsDeadUnlessItHoldsALock(t *testing.T) {
	eachWith(t, eager, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{History: new(1)})
		r.create("plain", queue.QueueOptions{})
		must(r.Insert(r.ctx, "plain", make([]queue.JobInsert, 150), nil))(t)
		must(r.Fetch(r.ctx, "plain", &queue.FetchOptions{BatchSize: 149}))(t)
		clients := must(r.Fetch(core.ForClient(r.ctx), "plain", nil))(t)[0]
		id := r.send(nil, nil)
		r.fetchOne()
		active := func(after time.Duration) (count int) {
			clock := queuetest.NewClock(epoch.Add(after))
			later := startRig(t, r.db, clock, queue.Config{Eager: true, NoSupervise: true, NoSchedule: true})
			clock.Tick(0)
			check(t, later.Stop(r.ctx, nil))
			for _, job := range append(r.jobs("q"), r.jobs("plain")...) {
				if job.State == queue.StateActive {
					count++
				}
			}
			return count
		}
		equal(t, "after three heartbeats", active(90*time.Second), 151)
		if core.Of(r.Boss).DB.File() != "" {
			equal(t, "beside a lock", active(10*time.Minute), 151)
			return
		}
		equal(t, "after more", active(91*time.Second), 1)
		equal(t, "the client's job", must(r.GetJobByID(r.ctx, "plain", clients.ID))(t).State, queue.StateActive)
		equal(t, "the history", r.outcomes(id), "0 retry")
		wantMatch(t, r.failure(id).Message, "died")
	})
}

func TestTheClaimLogKeepsOnlyWhatIsActive(t *testing.T) {
	t.Parallel()
	eachWith(t, eager, func(t *testing.T, r *rig) {
		c := core.Of(r.Boss)
		for how, prune := range map[string]func() error{
			"by its instance": func() error { return c.DB.PruneClaimsOfInstance(r.ctx, c.InstanceID) },
			"by upkeep":       func() error { r.update(queue.UpdateQueueOptions{History: new(1)}); return r.Supervise(r.ctx, "q") },
		} {
			var entries []int
			var jobs []*rawJob
			for range 2 {
				r.insertRun("", 1, queue.JobInsert{})
				jobs = append(jobs, r.fetchOne())
			}
			must(r.Complete(r.ctx, "q", jobs[0], nil, nil))(t)
			check(t, prune())
			for _, job := range jobs {
				entries = append(entries, len(must(c.DB.GetClaimsAt(r.ctx, "q", job.StartedOn))(t)))
			}
			equal(t, "the entries left "+how, entries, []int{0, 1})
		}
	})
}

func TestACancelFreesNoKeyThatAnEagerHandlerStillHas(t *testing.T) {
	eachInRealTime(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{Policy: queue.PolicySingleton})
		first, second := r.send(nil, withKey("k")), r.send(nil, withKey("k"))
		eager, started, finish := r.another(queue.Config{Eager: true}), make(chan *rawJob, 3), make(chan struct{})
		eager.work(queue.Handle(func(_ context.Context, job *rawJob) error {
			if started <- job; job.ID == first {
				<-finish
			}
			return nil
		}), &queue.WorkOptions{LocalConcurrency: 2})
		running := receive(t, started)
		must(eager.Cancel(r.ctx, "q", first))(t)
		<-running.Context().Done()
		other := r.send(nil, withKey("other"))
		next := receive(t, started)
		close(finish)
		equal(t, "the next job", next.ID, other)
		last := receive(t, started)
		equal(t, "the job after the handler's return", []any{last.ID, last.RetryCount}, []any{second, 0})
	})
}
