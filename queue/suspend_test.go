package queue_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func TestASleepSpendsNoAttemptAndOutlastsEveryLimit(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{RetryLimit: new(0), MaxWait: time.Minute, Heartbeat: time.Minute, History: 5})
		id, settled := r.send(nil, nil), make(chan queue.Settlement, 5)
		worker := r.another(queue.Config{Events: queue.Events{Settled: func(s queue.Settlement) { settled <- s }}})
		sleep := func(ctx context.Context) error {
			_ = queue.Sleep(ctx, "long", 60*day) // after ErrSuspended the result is ignored
			return nil
		}
		worker.runOnce(sleep)
		s := receive(t, settled)
		equal(t, "the event", []any{s.Outcome, s.Err}, []any{queue.OutcomeSuspended, nil})
		r.superviseAt(59 * day)
		r.wantStanding(id, standing{queue.StateRetry, 0, 60 * day})
		equal(t, "the steps", r.steps(id), "long:sleep?")

		must(r.Update(r.ctx, "q", nil, &queue.UpdateOptions{ID: id, StartAfter: queue.In(0)}))(t)
		worker.runOnce(sleep)
		r.wantStanding(id, standing{queue.StateRetry, 0, 60 * day})
		r.superviseAt(60 * day)
		worker.runOnce(sleep)
		equal(t, "the history and the steps", r.outcomes(id)+"; "+r.steps(id), "0 suspended, 0 suspended, 0 completed; long:sleep")
	})
}

func TestASignalMayComeAtAnyMoment(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		other := r.another(queue.Config{})
		for _, moment := range []string{"before", "during", "after"} {
			id, got := r.send(nil, nil), 0
			signalIf := func(now string) {
				for i := 1; i <= 2 && now == moment; i++ {
					check(t, other.Signal(r.ctx, "q", id, "paid", i))
				}
			}
			wait := func(ctx context.Context) (err error) {
				if got, err = queue.WaitFor[int](ctx, "paid", 0); err != nil {
					signalIf("during")
				}
				return err
			}
			signalIf("before")
			r.runOnce(wait)
			if moment == "after" {
				check(t, other.Signal(r.ctx, "q", id, "another", nil))
				r.wantFetched("after another signal")
				signalIf("after")
				r.runOnce(wait)
			}
			job := r.job(id)
			equal(t, moment, []any{got, job.State, job.RetryCount, r.steps(id)}, []any{1, queue.StateCompleted, 0, "paid:wait1"})
			wantError(t, r.Signal(r.ctx, "q", id, "paid", 3), queue.ErrConflict)
			must(r.DeleteJob(r.ctx, "q", id))(t)
			wantError(t, r.Signal(r.ctx, "q", id, "paid", 3), queue.ErrNotFound)
		}
	})
}

func TestTheEarliestWaitWakesAJob(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id := r.send(nil, nil)
		var errs [3]error
		wait := func(ctx context.Context) error {
			errs = [3]error{errorOf(queue.WaitFor[int](ctx, "late", 2*time.Hour)), queue.Sleep(ctx, "nap", time.Hour), errorOf(queue.WaitFor[int](ctx, "timely", 3*time.Hour))}
			return nil
		}
		r.runOnce(wait)
		r.wantStanding(id, standing{queue.StateRetry, 0, time.Hour})
		r.at(time.Hour)
		r.runOnce(wait)
		r.wantStanding(id, standing{queue.StateRetry, 0, 2 * time.Hour})
		r.at(150 * time.Minute)
		tx := must(r.BeginTx(r.ctx))(t)
		check(t, r.WithTx(tx).Signal(r.ctx, "q", id, "timely", 1))
		check(t, tx.Rollback())
		check(t, errors.Join(r.Signal(r.ctx, "q", id, "late", 2), r.Signal(r.ctx, "q", id, "timely", 3)))
		r.at(4 * time.Hour)
		r.runOnce(wait)
		wantError(t, errs[0], queue.ErrWaitTimeout)
		check(t, errors.Join(errs[1:]...))
		equal(t, "the steps", r.steps(id), "late:wait nap:sleep timely:wait3")
	})
}

func TestASignalDoesNotCutARetrysDelayShort(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id := r.send(nil, nil)
		r.runOnce(func(ctx context.Context) error { return errorOf(queue.WaitFor[int](ctx, "paid", time.Minute)) })
		r.at(time.Minute)
		must(r.Snooze(r.ctx, "q", r.fetchOne(), time.Hour))(t)
		check(t, r.Signal(r.ctx, "q", id, "paid", 1))
		r.wantStanding(id, standing{queue.StateRetry, 0, 61 * time.Minute})
	})
}

func TestAWakeLeavesTheStartOfAJobThatIsAlreadyDue(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id := r.send(nil, nil)
		r.runOnce(func(ctx context.Context) error { return errorOf(queue.WaitFor[int](ctx, "paid", time.Minute)) })
		r.at(time.Hour)
		check(t, r.Signal(r.ctx, "q", id, "paid", 1))
		r.wantStanding(id, standing{queue.StateRetry, 0, time.Minute})
	})
}

func TestASuspendedJobThatIsBroughtBackRunsAgain(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		for _, endAndUndo := range []func(queue.ID) error{
			func(id queue.ID) error {
				return errors.Join(errorOf(r.Cancel(r.ctx, "q", id)), errorOf(r.Resume(r.ctx, "q", id)))
			},
			func(id queue.ID) error {
				return errors.Join(errorOf(r.Fail(r.ctx, "q", id, queue.Permanent(nil))), errorOf(r.Retry(r.ctx, "q", id)))
			},
		} {
			id := r.send(nil, nil)
			r.runOnce(func(ctx context.Context) error { return errorOf(queue.WaitFor[int](ctx, "paid", 0)) })
			check(t, endAndUndo(id))
			r.wantFetched("the job", id)
		}
	})
}

func TestASuspendedJobMeetsEachPolicy(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		for policy, others := range map[queue.Policy]int{
			queue.PolicyShort: 1, queue.PolicySingleton: 1, queue.PolicyStately: 1, queue.PolicyExclusive: 0, queue.PolicyKeyStrictFIFO: 0,
		} {
			r.recreate(queue.QueueOptions{Policy: policy, MaxActive: 1, Notify: true})
			first, completed := r.send(nil, withKey("k")), 0
			handler := queue.Handle(func(ctx context.Context, job *rawJob) (err error) {
				if job.ID == first {
					_, err = queue.WaitFor[any](ctx, "go", 0)
				}
				if err == nil {
					completed++
				}
				return err
			})
			r.workOff(handler)
			r.send(nil, withKey("k"))
			r.workOff(handler)
			equal(t, fmt.Sprint(policy, ": jobs of its key that ran meanwhile"), completed, others)
			check(t, r.Signal(r.ctx, "q", first, "go", nil))
			r.workOff(handler)
			equal(t, fmt.Sprint(policy, ": its state"), r.job(first).State, queue.StateCompleted)
		}

		// The second of two stately jobs has no room as a retry.
		r.recreate(queue.QueueOptions{Policy: queue.PolicyStately})
		wait := func(ctx context.Context) error { return errorOf(queue.WaitFor[any](ctx, "go", 0)) }
		var parked queue.ID
		for range 2 {
			parked = r.send(nil, nil)
			r.runOnce(wait)
		}
		equal(t, "the parked job", r.job(parked).State, queue.StateActive)
		check(t, r.Signal(r.ctx, "q", parked, "go", nil))
		r.runOnce(wait)
		equal(t, "the parked job, after its signal", r.job(parked).State, queue.StateCompleted)
	})
}

func TestAnUpdateByKeyPassesOverASuspendedJob(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		suspended := r.send("its own", withKey("k"))
		r.runOnce(func(ctx context.Context) error { return queue.Sleep(ctx, "nap", time.Hour) })
		r.at(time.Second)
		older := must(r.Upsert(r.ctx, "q", 1, &queue.UpdateOptions{SingletonKey: "k"}))(t)
		equal(t, "inserted", older.Inserted, 1)
		r.at(2 * time.Second)
		newer := r.send(2, withKey("k"))
		for match, want := range map[queue.Match][]queue.ID{queue.MatchOldest: older.Jobs, queue.MatchNewest: {newer}, queue.MatchAll: {older.Jobs[0], newer}} {
			equal(t, string(match), must(r.Update(r.ctx, "q", 3, &queue.UpdateOptions{SingletonKey: "k", Match: match}))(t).Jobs, want)
		}
		equal(t, "its payload", string(r.job(suspended).Data), `"its own"`)
	})
}

func TestNoWakeIsMissedInARace(t *testing.T) {
	eachInRealTime(t, func(t *testing.T, r *rig) {
		r.create("children", queue.QueueOptions{})
		other := r.another(queue.Config{})
		must(other.Work(r.ctx, "children", queue.Handle(func(context.Context, *rawJob) error { return nil }), neverPolls(4)))(t)
		var signals sync.WaitGroup
		defer signals.Wait()
		r.work(queue.Handle(func(ctx context.Context, job *rawJob) error {
			if _, err := queue.WaitFor[any](ctx, "go", 0); err != nil {
				signals.Go(func() { check(t, other.Signal(r.ctx, "q", job.ID, "go", nil)) })
				return err
			}
			return errorOf(queue.Gather(ctx, "all", "children", make([]queue.JobInsert, 2)))
		}), neverPolls(8))
		for _, id := range must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 100), &queue.InsertOptions{ReturnID: true}))(t) {
			equal(t, "the retry count", must(r.Await(r.ctx, "q", id))(t).RetryCount, 0)
		}
	})
}

func TestAJobThatWasBlockedPastItsRetentionStillWakes(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		ids := must(r.Flow(r.ctx, []queue.FlowJob{
			{Ref: "parent", Name: "q"}, {Ref: "child", Name: "q", DependsOn: []string{"parent"}, Options: &queue.SendOptions{Retention: time.Hour}},
		}))(t)
		r.at(3 * time.Hour)
		must(r.Complete(r.ctx, "q", r.fetchOne(), nil, nil))(t)
		check(t, r.ResolveFlow(r.ctx))
		r.runOnce(func(ctx context.Context) error { return queue.Sleep(ctx, "nap", 2*day) })
		r.superviseAt(2*day + 3*time.Hour)
		r.wantFetched("after its sleep", ids["child"])
	})
}

func TestAStopAfterErrSuspendedSpendsNoAttempt(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id, deploy, waiting := r.send(nil, &queue.SendOptions{RetryLimit: new(0)}), r.another(queue.Config{}), make(chan error, 1)
		deploy.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
			waiting <- queue.Sleep(ctx, "nap", time.Hour)
			<-r.ctx.Done()
			return nil
		}), nil)
		wantError(t, receive(t, waiting), queue.ErrSuspended)
		check(t, deploy.Stop(r.ctx, &queue.StopOptions{NoGraceful: true}))
		r.wantStanding(id, standing{queue.StateRetry, 0, 0})
		equal(t, "the steps", r.steps(id), "nap:sleep?")
	})
}
