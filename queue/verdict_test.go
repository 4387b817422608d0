package queue_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// diagnose watches the queue "q" for ten seconds.
func (r *rig) diagnose() queue.Diagnosis {
	r.t.Helper()
	first := r.sample()
	r.clock.Tick(10 * time.Second)
	return must(queue.Diagnose([]queue.Sample{first, r.sample()}, nil))(r.t)
}

func (r *rig) wantVerdict(want queue.Verdict, cause string) queue.Diagnosis {
	r.t.Helper()
	d := r.diagnose()
	equal(r.t, "the verdict", d.Verdict, want)
	equal(r.t, "whether there is advice", d.Advice != "", want != queue.VerdictHealthy)
	wantMatch(r.t, d.Cause, cause)
	return d
}

func (r *rig) failAll(message func(i int) string) {
	r.t.Helper()
	for i, job := range must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 100}))(r.t) {
		must(r.Fail(r.ctx, "q", job, errors.New(message(i))))(r.t)
	}
}

var unsupervised = queue.Config{NoSupervise: true, NoSchedule: true}

func TestAQueueWhoseJobsFailIsFailingUntilTheyWork(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]queue.QueueOptions{
		"for good": {RetryLimit: new(0)}, "with a retry to come": {RetryDelay: time.Hour}, "in secret": {RetryLimit: new(0), Encrypt: true},
	} {
		t.Run(name, func(t *testing.T) {
			config := unsupervised
			config.Keys = []queue.Key{{ID: "k", Secret: make([]byte, 32)}}
			eachWith(t, config, func(t *testing.T, r *rig) {
				r.recreate(options)
				must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 9), nil))(t)
				r.failAll(func(i int) string { return []string{"no route", fmt.Sprint("order ", i, " is gone")}[min(i%3, 1)] })
				r.clock.Tick(time.Minute)
				equal(t, "the share", r.wantVerdict(queue.VerdictFailing, `^order \d is gone$`).FailureShare, 1.0)

				must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 15), nil))(t)
				must(r.Complete(r.ctx, "q", queue.IDs(r.fetchAll()), nil, nil))(t)
				equal(t, "the share of the last 20", r.wantVerdict(queue.VerdictHealthy, "^$").FailureShare, 0.25)
			})
		})
	}
}

func TestJobsThatAreRetriedAtOnceAreFailingWhileTheyRun(t *testing.T) {
	t.Parallel()
	eachWith(t, unsupervised, func(t *testing.T, r *rig) {
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 3), nil))(t)
		r.failAll(func(int) string { return "no route" })
		r.fetchAll()
		r.wantVerdict(queue.VerdictFailing, "^no route$")
	})
}

func TestTheLatestRetriesAreFoundBehindManyBlockedJobs(t *testing.T) {
	t.Parallel()
	eachWith(t, unsupervised, func(t *testing.T, r *rig) {
		r.create("parents", queue.QueueOptions{})
		flow := []queue.FlowJob{{Ref: "parent", Name: "parents"}}
		for i := range 1000 { // as many queued jobs as SQLite looks at
			flow = append(flow, queue.FlowJob{Ref: fmt.Sprint(i), Name: "q", DependsOn: []string{"parent"}, Options: &queue.SendOptions{Priority: 1}})
		}
		must(r.Flow(r.ctx, flow))(t)
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 3), nil))(t)
		r.failAll(func(int) string { return "no route" })
		s := r.sample()
		equal(t, "the recent failures", []any{s.RecentFailures, s.CommonError}, []any{3, "no route"})
	})
}

func TestCancelledJobsDoNotHideThatTheLatestFinishedOnesFailed(t *testing.T) {
	t.Parallel()
	eachWith(t, unsupervised, func(t *testing.T, r *rig) {
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 3), nil))(t)
		for _, id := range r.fetchAll() {
			must(r.Fail(r.ctx, "q", id, queue.Permanent(errRefused)))(t)
		}
		r.at(time.Second)
		rest := must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 5), &queue.InsertOptions{ReturnID: true}))(t)
		must(r.Cancel(r.ctx, "q", queue.IDs(rest)))(t)
		equal(t, "the share", r.wantVerdict(queue.VerdictFailing, "^refused$").FailureShare, 1.0)
	})
}

func TestASnoozeIsNoFailure(t *testing.T) {
	t.Parallel()
	eachWith(t, unsupervised, func(t *testing.T, r *rig) {
		r.send(nil, nil)
		must(r.Snooze(r.ctx, "q", r.fetchOne(), time.Hour))(t)
		r.wantVerdict(queue.VerdictHealthy, "^$")
	})
}

func TestAHeldKeyIsNamed(t *testing.T) {
	t.Parallel()
	eachWith(t, unsupervised, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{Policy: queue.PolicyKeyStrictFIFO, RetryLimit: new(1), RetryDelay: time.Minute})
		holder := r.send(nil, &queue.SendOptions{SingletonKey: "ada"})
		r.failAll(func(int) string { return "no" })
		r.send(nil, &queue.SendOptions{SingletonKey: "ada"})
		r.clock.Tick(20 * time.Second)
		wantMatch(t, r.wantVerdict(queue.VerdictKeyHeld, `"ada".*`+string(holder)).Advice, "Wait for it")
		r.clock.Tick(time.Minute)
		r.wantVerdict(queue.VerdictUnclaimed, "^$")
		r.failAll(func(int) string { return "no" })
		r.clock.Tick(time.Minute)
		wantMatch(t, r.wantVerdict(queue.VerdictKeyHeld, `"ada"`).Advice, "Retry it or delete it")

		// That does not hide that another key's job finds no worker.
		r.send(nil, &queue.SendOptions{SingletonKey: "bob"})
		r.wantVerdict(queue.VerdictUnclaimed, "^$")
	})
}

func TestAStrandedFlowNamesItsParent(t *testing.T) {
	t.Parallel()
	eachWith(t, unsupervised, func(t *testing.T, r *rig) {
		r.create("dead", queue.QueueOptions{})
		r.create("parents", queue.QueueOptions{RetryLimit: new(0), DeadLetter: "dead"})
		ids := must(r.Flow(r.ctx, []queue.FlowJob{
			{Ref: "done", Name: "parents"},
			{Ref: "lost", Name: "parents"},
			{Ref: "child", Name: "q", DependsOn: []string{"done", "lost"}},
			{Ref: "lenient", Name: "q", DependsOn: []string{"lost", "child"}, RunAfterFailure: true},
		}))(t)
		lost := ids["lost"]
		must(r.Complete(r.ctx, "parents", ids["done"], nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
		r.wantVerdict(queue.VerdictHealthy, "^$")
		check(t, r.ResolveFlow(r.ctx))
		must(r.DeleteJob(r.ctx, "parents", ids["done"]))(t)
		r.wantVerdict(queue.VerdictHealthy, "^$")

		must(r.Fail(r.ctx, "parents", lost, nil))(t)
		equal(t, "redriven", must(r.Redrive(r.ctx, "dead", nil))(t), 1)
		r.wantVerdict(queue.VerdictStranded, string(lost)+` in parents \(failed\)`)
		equal(t, "stranded", r.sample().Stranded, 1)
		must(r.Retry(r.ctx, "parents", lost))(t)
		r.wantVerdict(queue.VerdictHealthy, "^$")
		must(r.Cancel(r.ctx, "parents", lost))(t)
		r.wantVerdict(queue.VerdictStranded, `\(cancelled\)`)
		must(r.DeleteJob(r.ctx, "parents", lost))(t)
		r.wantVerdict(queue.VerdictStranded, `\(deleted\)`)
		check(t, r.Supervise(r.ctx, "")) // which forgets the dependency
		r.wantVerdict(queue.VerdictStranded, string(ids["child"])+` \(deleted\)`)
	})
}

func TestAPauseAndEachLimitHaveTheirVerdict(t *testing.T) {
	t.Parallel()
	twoAnHour := queue.RateLimit{Count: 2, Per: time.Hour}
	eachWith(t, unsupervised, func(t *testing.T, r *rig) {
		check(t, r.PauseQueue(r.ctx, "q"))
		r.wantVerdict(queue.VerdictPaused, "^$")
		for limit, options := range map[string]queue.QueueOptions{
			"policy":    {Policy: queue.PolicySingleton},
			"maxActive": {MaxActive: 2}, "rateLimit": {RateLimit: twoAnHour}, "groupRateLimit": {GroupRateLimit: twoAnHour},
		} {
			r.recreate(options)
			r.insertRun("g", 5, queue.JobInsert{})
			r.wantVerdict(queue.VerdictUnclaimed, "^$")
			if claimed := r.fetchAll(); limit != "maxActive" && limit != "policy" {
				must(r.Complete(r.ctx, "q", queue.IDs(claimed), nil, nil))(t)
			}
			r.wantVerdict(queue.VerdictLimited, "^"+limit+"$")
		}
		r.recreate(queue.QueueOptions{MaxSize: 1, Delay: time.Hour})
		r.wantVerdict(queue.VerdictHealthy, "^$")
		r.send(nil, nil)
		r.wantVerdict(queue.VerdictLimited, "^maxSize$")
	})
}

func TestADeadWorkerIsToldFromASlowOneWithinTwoMinutes(t *testing.T) {
	t.Parallel()
	for name, lives := range map[string]time.Duration{"before its first heartbeat": time.Second, "after one": 40 * time.Second} {
		t.Run(name, func(t *testing.T) {
			enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
				// A process whose clock stands still has died, to the others.
				worker, observer := startRig(t, db, queuetest.NewClock(epoch), unsupervised), startRig(t, db, queuetest.NewClock(epoch), unsupervised)
				worker.clock.Tick(time.Second)
				must(worker.Insert(worker.ctx, "q", make([]queue.JobInsert, 2), nil))(t)
				started := make(chan struct{})
				worker.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
					close(started)
					<-ctx.Done()
					return nil
				}), nil)
				receive(t, started)
				worker.clock.Tick(lives)
				observer.clock.Tick(lives + time.Minute)
				observer.wantVerdict(queue.VerdictFallingBehind, "^$")
				observer.clock.Tick(30 * time.Second)
				observer.wantVerdict(queue.VerdictUnclaimed, "1 job left active")

				// Another's job is not taken for the dead one's.
				observer.fetchOne()
				observer.clock.Tick(5 * time.Minute)
				observer.wantVerdict(queue.VerdictAbandoned, "1 job left active")
			})
		})
	}
}
