package queue_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

const day = 24 * time.Hour

// whileAhead runs fn while the clock is ahead, lets upkeep run for two minutes more, and corrects the clock.
func (r *rig) whileAhead(by time.Duration, fn func()) {
	r.jump(by)
	fn()
	r.clock.Tick(2 * time.Minute)
	r.jump(-by)
}

// wantRewound lets every pass run once, and requires one warning of a step.
func (r *rig) wantRewound() {
	r.t.Helper()
	r.clock.Tick(time.Minute)
	equal(r.t, "the warning", receive(r.t, r.warnings).Type, queue.WarningClockStep)
	equal(r.t, "more warnings", len(r.warnings), 0)
}

func (r *rig) fetchIDs(name string, options queue.FetchOptions) (ids []queue.ID) {
	r.t.Helper()
	options.BatchSize = max(options.BatchSize, 100)
	for _, job := range must(r.Fetch(r.ctx, name, &options))(r.t) {
		ids = append(ids, job.ID)
	}
	return ids
}

func TestUpkeepGoesOnWithinAPassOnceAWrongClockIsCorrected(t *testing.T) {
	config := queue.Config{PersistQueueStats: true, FlowInterval: 20 * time.Second, MaintenanceInterval: 2 * time.Minute}
	for _, restart := range []bool{false, true} {
		t.Run(fmt.Sprint("restart=", restart), func(t *testing.T) {
			eachWith(t, config, func(t *testing.T, r *rig) {
				r.schedule("* * * * *", "minute", &queue.ScheduleOptions{Key: "minute"})
				r.schedule("*/20 * * * * *", "second", bySecond)
				r.create("other", queue.QueueOptions{ExpireIn: 10 * time.Second, DeleteAfter: new(time.Second)})
				r.clock.Tick(time.Minute)
				r.whileAhead(day, func() {})
				if restart {
					check(t, r.Stop(r.ctx, nil))
					check(t, r.Start(r.ctx, nil))
				}
				must(r.DeleteAllJobs(r.ctx, "q"))(t)
				flow := must(r.Flow(r.ctx, []queue.FlowJob{
					{Ref: "parent", Name: "other"}, {Ref: "child", Name: "other", DependsOn: []string{"parent"}}, {Ref: "orphan", Name: "other"},
				}))(t)
				r.fetchIDs("other", queue.FetchOptions{})
				must(r.Complete(r.ctx, "other", flow["parent"], nil, nil))(t)

				r.wantRewound()
				if minutely, secondly := len(r.sentAt("minute")), len(r.sentAt("second")); minutely < 1 || minutely > 2 || secondly < 1 || secondly > 3 {
					t.Fatalf("in a minute the schedules sent %d and %d jobs", minutely, secondly)
				}
				equal(t, "the jobs that are ready", r.fetchIDs("other", queue.FetchOptions{}), []queue.ID{flow["child"], flow["orphan"]})
				equal(t, "jobs after retention", len(r.jobs("other")), 2)
				r.clock.Tick(time.Minute)
				newest := must(r.GetQueueStats(r.ctx, "q", nil))(t)[0]
				equal(t, "the newest snapshot is of now", r.clock.Now().Sub(newest.CapturedOn).Abs() <= time.Minute, true)
				equal(t, "it has counted arrivals", newest.CreatedDelta > 0, true)
				equal(t, "later warnings", len(r.warnings), 0)
			})
		})
	}
}

func TestJobsThatAWrongClockStampedRunOnceItIsCorrected(t *testing.T) {
	eachWith(t, queue.Config{NoSchedule: true, FlowInterval: time.Minute}, func(t *testing.T, r *rig) {
		r.create("side", queue.QueueOptions{ExpireIn: 5 * time.Minute})
		side := func(options *queue.SendOptions) queue.ID { return must(r.Send(r.ctx, "side", nil, options))(t) }
		expiredByTheJump := side(nil)
		flow := must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "parent", Name: "side"}, {Ref: "child", Name: "side", DependsOn: []string{"parent"}}}))(t)
		r.fetchIDs("side", queue.FetchOptions{})
		must(r.Fail(r.ctx, "side", flow["parent"], nil))(t)
		r.send("deferred by its sender", &queue.SendOptions{StartAfter: queue.In(12 * time.Hour)})

		var inOrder []queue.ID
		var claimedAhead, soon queue.ID
		labels := queue.Labels{"to": "me"}
		r.whileAhead(day, func() {
			must(r.Complete(r.ctx, "side", flow["parent"], nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
			claimedAhead = side(&queue.SendOptions{Priority: 1})
			must(r.Fetch(r.ctx, "side", nil))(t)
			for _, digit := range "951" {
				r.clock.Tick(time.Second)
				inOrder = append(inOrder, r.send(nil, &queue.SendOptions{ID: queue.ID(string(digit) + "0000000-0000-0000-0000-000000000000"), Labels: labels}))
			}
			soon = r.send(nil, &queue.SendOptions{StartAfter: queue.In(3 * time.Minute)})
			r.send("at a named time", &queue.SendOptions{StartAfter: queue.At(epoch.Add(30 * day))})
		})
		r.wantRewound()
		r.clock.Tick(time.Second)
		equal(t, "the jobs that were sent", r.fetchIDs("q", queue.FetchOptions{Labels: labels}), inOrder)
		equal(t, "deferred jobs", r.fetchIDs("q", queue.FetchOptions{}), nil)
		equal(t, "a retry and a flow's child", len(r.fetchIDs("side", queue.FetchOptions{})), 2)
		equal(t, "the retry", must(r.GetJobByID(r.ctx, "side", expiredByTheJump))(t).RetryCount, 1)

		r.clock.Tick(6 * time.Minute)
		equal(t, "the job with a short delay", r.fetchIDs("q", queue.FetchOptions{}), []queue.ID{soon})
		equal(t, "the abandoned job", must(r.GetJobByID(r.ctx, "side", claimedAhead))(t).State, queue.StateRetry)
		for _, job := range r.jobs("q") {
			if string(job.Data) == `"at a named time"` {
				equal(t, "its start", job.StartAfter, epoch.Add(30*day))
			}
		}
	})
}

func TestARewindKeepsARetrysDelayAndPassesOverFinishedJobs(t *testing.T) {
	const delay = 30 * time.Hour
	eachWith(t, queue.Config{NoSchedule: true}, func(t *testing.T, r *rig) {
		var retried queue.ID
		r.whileAhead(day, func() {
			done := r.send(nil, nil)
			retried = r.send(nil, &queue.SendOptions{RetryDelay: new(delay)})
			r.fetchAll()
			must(r.Complete(r.ctx, "q", done, nil, nil))(t)
			must(r.Fail(r.ctx, "q", retried, nil))(t)
		})
		r.wantRewound()
		if wait := r.job(retried).StartAfter.Sub(r.clock.Now()); wait > delay || wait < delay-time.Minute {
			t.Errorf("the retry is %v off", wait)
		}
		r.clock.Tick(3 * time.Minute)
		equal(t, "later warnings", len(r.warnings), 0)
	})
}

func TestTheAdditionsGoOnOnceAWrongClockIsCorrected(t *testing.T) {
	eachWith(t, queue.Config{NoSchedule: true, FlowInterval: time.Minute}, func(t *testing.T, r *rig) {
		queues := map[string]queue.QueueOptions{
			"window": {Window: 3 * time.Minute}, "delay": {Delay: 3 * time.Minute}, "rate": {RateLimit: queue.RateLimit{Count: 1, Per: time.Minute}},
		}
		finishOne := func() {
			must(r.Complete(r.ctx, "q", r.send(nil, nil), nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
		}
		r.whileAhead(day, func() {
			for name, options := range queues {
				r.create(name, options)
				must(r.Insert(r.ctx, name, make([]queue.JobInsert, 2), nil))(t)
				r.fetchIDs(name, queue.FetchOptions{})
			}
			finishOne()
		})
		r.wantRewound()
		for name := range queues {
			equal(t, "jobs of "+name+" at first", r.fetchIDs(name, queue.FetchOptions{}), nil)
		}
		finishOne()
		r.clock.Tick(3*time.Minute + time.Second)
		for name, want := range map[string]int{"window": 2, "delay": 2, "rate": 1} {
			equal(t, "jobs of "+name, len(r.fetchIDs(name, queue.FetchOptions{})), want)
		}
		equal(t, "completions", must(r.Sample(r.ctx, "q"))(t).Completions, 2)
	})
}

func TestAnOccurrenceThatCameEarlyIsSentAgainOnlyAfterALargeCorrection(t *testing.T) {
	for ahead, want := range map[time.Duration]int{time.Hour: 1, day: 2} {
		eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
			at := epoch.Add(ahead + time.Minute)
			r.schedule(at.Format("4 15 2 1 *"), nil, nil)
			r.whileAhead(ahead, func() {})
			r.wantRewound()
			r.jump(at.Sub(r.clock.Now()))
			r.clock.Tick(time.Minute)
			equal(t, fmt.Sprint("jobs after a step of ", ahead), len(r.jobs("q")), want)
		})
	}
}

func TestAnOccurrenceAtTheInstantOfACorrectionIsNotSentAgain(t *testing.T) {
	eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
		at := epoch.Truncate(time.Minute).Add(time.Minute)
		r.schedule(at.Format("4 15 * * *"), nil, nil)
		r.jump(time.Minute)
		r.jump(day)
		equal(t, "jobs before the correction", len(r.jobs("q")), 2)
		r.clock.SetTime(at)
		other := r.another(onlySchedules) // whose first pass is at once
		r.clock.Tick(0)
		equal(t, "the warning", receive(t, other.warnings).Type, queue.WarningClockStep)
		r.clock.Tick(time.Minute)
		equal(t, "jobs after it", len(r.jobs("q")), 2)
	})
}

func TestAClockThatHasLostTheDateLeavesTheJobsAlone(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{NoSupervise: true, NoSchedule: true}, func(t *testing.T, r *rig) {
		id := r.send(nil, nil)
		r.clock.SetTime(time.Unix(100, 0))
		check(t, r.Supervise(r.ctx, ""))
		equal(t, "the warning", receive(t, r.warnings).Type, queue.WarningClockStep)
		equal(t, "its time", r.job(id).CreatedOn, epoch)
	})
}

// frozen is a clock whose timers never fire, so that its Boss goes quiet as a killed one does.
type frozen struct {
	clock.Clock
	at time.Time
}

func (f frozen) Now() time.Time { return f.at }

func TestAnInstanceThatDiedWhileTheClockWasAheadIsNotLiveForLong(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		dead := must(queue.New(db.Engine(), &queue.Config{
			Clock: clock.Wrap(frozen{clock.NewManual(epoch, 0), epoch.Add(day)}), NoSupervise: true, NoSchedule: true, InstanceName: "dead",
		}))(t)
		check(t, dead.Start(t.Context(), nil))
		defer func() { check(t, dead.Stop(context.WithoutCancel(t.Context()), nil)) }()

		r := startRig(t, db, queuetest.NewClock(epoch), queue.Config{NoSupervise: true})
		r.clock.Tick(2 * time.Minute)
		for _, instance := range must(r.GetInstances(r.ctx, nil))(t) {
			equal(t, "instance "+instance.Name+" is live", instance.Live, instance.Name != "dead")
		}
	})
}
