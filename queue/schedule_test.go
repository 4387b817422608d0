package queue_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// onlySchedules keeps a long tick quick. With it, passes come at 23 and 53 seconds past each minute.
var onlySchedules = queue.Config{NoSupervise: true}

var bySecond = &queue.ScheduleOptions{Precision: queue.PrecisionSecond}

func (r *rig) schedule(cron string, data any, options *queue.ScheduleOptions) {
	r.t.Helper()
	check(r.t, r.Schedule(r.ctx, "q", cron, data, options))
}

// sentAt lists the times of day, in UTC, at which q got its jobs: all of them, or those with one of the payloads.
func (r *rig) sentAt(payloads ...string) (times []string) {
	r.t.Helper()
	for _, job := range r.jobs("q") {
		if payloads == nil || slices.Contains(payloads, strings.Trim(string(job.Data), `"`)) {
			times = append(times, job.CreatedOn.UTC().Format(time.TimeOnly))
		}
	}
	return times
}

// jump sets the clock, as a sleep or a correction does, and runs what is then overdue.
func (r *rig) jump(d time.Duration) {
	r.clock.SetTime(r.clock.Now().Add(d))
	r.clock.Tick(0)
}

func TestScheduleSendsEachOccurrenceAtTheNextPass(t *testing.T) {
	eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
		spy := queuetest.GetSpy(r.Boss, "q")
		r.schedule("* * * * *", "cron", nil)
		r.schedule("FREQ=MINUTELY;INTERVAL=2;BYSECOND=30", "rule", &queue.ScheduleOptions{Key: "rule"})
		r.clock.Tick(3 * time.Minute)
		equal(t, "cron", r.sentAt("cron"), []string{"10:18:23", "10:19:23", "10:20:23"})
		equal(t, "rule", r.sentAt("rule"), []string{"10:18:53"})

		last := must(r.GetSchedule(r.ctx, "q", ""))(t).LastJobID
		equal(t, "the last job's time", r.job(last).CreatedOn.UTC(), r.clock.Now())
		equal(t, "what the spy saw", string(must(spy.WaitForJobWithID(r.ctx, last, queue.StateCreated))(t).Data), `"cron"`)
		equal(t, "at rest", r.IsTimekeeping() || r.IsCheckingSkew(), false)
	})
}

func TestScheduleOptionsComeBackAndReachTheJob(t *testing.T) {
	options := queue.ScheduleOptions{
		TZ: "Asia/Tokyo", Key: "k", Missed: queue.MissedOnce, Precision: queue.PrecisionMinute,
		Priority: 3, StartAfter: queue.In(90 * time.Second), Group: queue.Group{ID: "g", Tier: "gold"},
		SingletonKey: "s", SingletonSlot: time.Hour, SingletonNextSlot: true,
		RetryLimit: new(0), RetryDelay: new(4 * time.Second), RetryBackoff: new(true), RetryDelayMax: new(5 * time.Second),
		ExpireIn: 6 * time.Second, Retention: 7 * time.Second, DeleteAfter: new(8 * time.Second), Heartbeat: 19 * time.Second,
		DeadLetter: "dead",
	}
	eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
		check(t, r.CreateQueue(r.ctx, "dead", nil))
		data := json.RawMessage(`{"n":12345678901234567890,"text":"<é>"}`)
		r.schedule("18 19 * * *", data, &options)
		want := &queue.Schedule{
			Name: "q", Key: "k", Kind: queue.ScheduleCron, Cron: "18 19 * * *", Timezone: "Asia/Tokyo",
			Data: data, Options: options, CreatedOn: epoch, UpdatedOn: epoch,
		}
		got := must(r.GetSchedule(r.ctx, "q", "k"))(t)
		got.RawOptions = nil
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(queue.StartAfter{})); diff != "" {
			t.Fatalf("the stored schedule (-want +got):\n%s", diff)
		}

		r.clock.Tick(time.Minute)
		job := r.job(must(r.GetSchedule(r.ctx, "q", "k"))(t).LastJobID)
		equal(t, "payload", string(job.Data), string(data))
		equal(t, "delay", job.StartAfter.Sub(job.CreatedOn), 90*time.Second)
		equal(t, "settings",
			fmt.Sprintln(job.Priority, job.SingletonKey, job.RetryLimit, job.RetryDelay, job.ExpireIn, job.Heartbeat, job.DeadLetter),
			"3 s 0 4s 6s 19s dead\n")
	})
}

func TestScheduleRefusesTextThatItCannotStore(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		for _, options := range []queue.ScheduleOptions{
			{SingletonKey: "\xff"}, {Group: queue.Group{ID: "g", Tier: "\x00"}}, {Key: "\x00"}, {TZ: "\x00"}, {Missed: "all"},
		} {
			wantError(t, r.Schedule(r.ctx, "q", "* * * * *", nil, &options), queue.ErrInvalid)
		}
		wantError(t, r.Schedule(r.ctx, "q", "* * * * *", make(chan int), nil), queue.ErrInvalid)
		wantError(t, r.Schedule(r.ctx, "none", "* * * * *", nil, nil), queue.ErrQueueNotFound)
		equal(t, "schedules", len(must(r.GetSchedules(r.ctx, "", nil))(t)), 0)
	})
}

func TestSchedulesJoinTheCallersTransaction(t *testing.T) {
	eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
		r.schedule("* * * * *", "old", &queue.ScheduleOptions{Key: "old"})
		for _, commit := range []bool{false, true} {
			r.clock.Tick(0)
			tx := must(r.BeginTx(r.ctx))(t)
			check(t, r.WithTx(tx).Schedule(r.ctx, "q", "* * * * *", "new", nil))
			check(t, r.WithTx(tx).Unschedule(r.ctx, "q", "old"))
			must(r.WithTx(tx).GetSchedule(r.ctx, "q", ""))(t)
			if commit {
				check(t, tx.Commit())
			} else {
				check(t, tx.Rollback())
			}
			r.clock.Tick(time.Minute)
		}
		equal(t, "before the commit", r.sentAt("old"), []string{"10:18:23"})
		equal(t, "after it", r.sentAt("new"), []string{"10:19:23"})
	})
}

func TestDeleteQueueTakesItsSchedules(t *testing.T) {
	eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
		r.schedule("* * * * * *", nil, bySecond)
		r.clock.Tick(35 * time.Second)
		check(t, r.DeleteQueue(r.ctx, "q"))
		check(t, r.CreateQueue(r.ctx, "q", nil))
		r.clock.Tick(time.Minute)
		_, err := r.GetSchedule(r.ctx, "q", "")
		wantError(t, err, queue.ErrNotFound)
		equal(t, "jobs and warnings", len(r.jobs("q"))+len(r.warnings), 0)
	})
}

func TestSeveralBossesSendEachOccurrenceOnce(t *testing.T) {
	eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
		r.schedule("* * * * *", "minute", &queue.ScheduleOptions{Key: "minute"})
		r.schedule("*/10 * * * * *", "second", bySecond)
		bosses := []*rig{r.another(onlySchedules), r.another(queue.Config{NoSupervise: true, CronMonitorInterval: 7 * time.Second})}
		// Each in turn is away for a while, whether or not it holds the claim.
		for _, boss := range append(bosses, r) {
			check(t, boss.Stop(r.ctx, &queue.StopOptions{NoClose: true}))
			r.clock.Tick(47 * time.Second)
			check(t, boss.Start(r.ctx, nil))
			r.clock.Tick(53 * time.Second)
		}
		r.clock.Tick(34 * time.Second)
		equal(t, "the time", r.clock.Now().Format(time.TimeOnly), "10:22:57")
		equal(t, "jobs by minute", len(r.sentAt("minute")), 5)
		equal(t, "jobs by second", len(r.sentAt("second")), 33)
	})
}

func TestSchedulesResumeAfterEightHoursOfSleep(t *testing.T) {
	eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
		r.another(onlySchedules)
		r.schedule("0 * * * *", "skip", &queue.ScheduleOptions{Key: "skip"})
		r.schedule("0 * * * *", "once", &queue.ScheduleOptions{Key: "once", Missed: queue.MissedOnce})
		r.schedule("* * * * *", "minutely", &queue.ScheduleOptions{Key: "minutely", Missed: queue.MissedOnce})
		r.schedule("*/20 * * * * *", "seconds", bySecond)
		r.clock.Tick(40 * time.Second)
		r.jump(8 * time.Hour)
		r.clock.Tick(time.Minute)
		equal(t, "skip", r.sentAt("skip"), nil)
		equal(t, "once", r.sentAt("once"), []string{"18:18:03"})
		equal(t, "minutely", r.sentAt("minutely"), []string{"18:18:03", "18:19:03"})
		equal(t, "seconds", r.sentAt("seconds"), []string{"10:17:53", "10:18:00", "18:18:20", "18:18:40", "18:19:00"})
	})
}

func TestARestartCatchesUpOnceHoweverShort(t *testing.T) {
	eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
		hourly := &queue.ScheduleOptions{Missed: queue.MissedOnce}
		r.schedule("0 * * * *", nil, hourly)
		r.clock.Tick(0)
		check(t, r.Stop(r.ctx, nil))
		r.jump(5 * time.Hour)
		for range 5 {
			check(t, r.Start(r.ctx, nil))
			r.schedule("0 * * * *", nil, hourly)
			check(t, r.Stop(r.ctx, nil))
		}
		check(t, r.Start(r.ctx, nil))
		r.clock.Tick(time.Minute)
		equal(t, "jobs", r.sentAt(), []string{"15:17:23"})
	})
}

func TestAClockThatStepsBackSendsNothingTwice(t *testing.T) {
	for _, restart := range []bool{false, true} {
		t.Run(fmt.Sprint("restart=", restart), func(t *testing.T) {
			eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
				r.schedule("* * * * *", "minute", &queue.ScheduleOptions{Key: "minute"})
				r.schedule("*/20 * * * * *", "second", bySecond)
				r.clock.Tick(2 * time.Minute)
				r.jump(-90 * time.Second)
				if restart {
					check(t, r.Stop(r.ctx, nil))
					check(t, r.Start(r.ctx, nil))
				}
				r.clock.Tick(90 * time.Second)
				equal(t, "jobs once the time is made up", []int{len(r.sentAt("minute")), len(r.sentAt("second"))}, []int{2, 6})
				r.clock.Tick(65 * time.Second)
				equal(t, "jobs a minute later", []int{len(r.sentAt("minute")), len(r.sentAt("second"))}, []int{3, 9})
			})
		})
	}
}

func TestOneBadScheduleWarnsOnceAndStopsNoOther(t *testing.T) {
	eachWith(t, onlySchedules, func(t *testing.T, r *rig) {
		const good = 10
		for i := range good {
			r.schedule("18 * * * *", "good", &queue.ScheduleOptions{Key: fmt.Sprint(i)})
		}
		r.schedule("* * * * *", "bad", &queue.ScheduleOptions{Key: "3-bad", DeadLetter: "dead"})
		r.clock.Tick(2 * time.Minute)
		equal(t, "good jobs", len(r.sentAt("good")), good)
		warning := receive(t, r.warnings)
		equal(t, "type", warning.Type, queue.WarningInvalidSchedule)
		equal(t, "data", string(warning.Data), `{"cron":"* * * * *","key":"3-bad","queue":"q","timezone":"UTC"}`)
		equal(t, "more warnings", len(r.warnings), 0)

		check(t, r.CreateQueue(r.ctx, "dead", nil))
		r.clock.Tick(30 * time.Second)
		equal(t, "once it is mended", r.sentAt("bad"), []string{"10:19:53"})
	})
}

// deliversItsPreview runs a schedule through a span, and returns the times, in UTC, that it both previews and sends.
func (r *rig) deliversItsPreview(cron, tz string, from time.Time, span time.Duration) (times []string) {
	r.t.Helper()
	r.jump(from.Sub(r.clock.Now()))
	r.schedule(cron, nil, &queue.ScheduleOptions{TZ: tz})
	var previewed, sent []time.Time
	for _, at := range must(r.PreviewSchedule(cron, &queue.PreviewScheduleOptions{TZ: tz, Count: 50, Name: "q"}))(r.t) {
		if at.Before(from.Add(span)) {
			previewed, times = append(previewed, at), append(times, at.UTC().Format("15:04"))
		}
	}
	r.clock.Tick(span)
	for _, job := range r.jobs("q") {
		sent = append(sent, job.CreatedOn.Truncate(time.Minute))
	}
	equal(r.t, "jobs", sent, previewed)
	return times
}

// inMemory is a rig for tests that pass hours, in which the engine has no part.
func inMemory(t *testing.T) *rig {
	config := queue.Config{NoSupervise: true, CronMonitorInterval: 45 * time.Second, QueueCacheInterval: time.Hour}
	return startRig(t, enginetest.Database{Engine: func() queue.Engine { return sqlite.Memory(nil) }}, queuetest.NewClock(epoch), config)
}

func TestDaylightSavingDeliversThePreview(t *testing.T) {
	spring := time.Date(2026, 3, 8, 5, 50, 10, 0, time.UTC)  // New York goes from 02:00 to 03:00 at 07:00
	autumn := time.Date(2026, 11, 1, 4, 50, 10, 0, time.UTC) // and from 02:00 to 01:00 at 06:00
	for _, c := range []struct {
		cron string
		from time.Time
		want []string
	}{
		{"30 2 * * *", spring, []string{"07:30"}},
		{"0 * * * *", spring, []string{"06:00", "07:00", "08:00"}},
		{"FREQ=DAILY;BYHOUR=2;BYMINUTE=30", spring, nil},
		{"30 1 * * *", autumn, []string{"05:30"}},
		{"30 * * * *", autumn, []string{"05:30", "06:30", "07:30"}},
		{"0,30 0-3 * * *", autumn, []string{"05:00", "05:30", "07:00", "07:30"}},
		{"FREQ=DAILY;BYHOUR=1;BYMINUTE=30", autumn, []string{"05:30"}},
	} {
		t.Run(c.from.Month().String()+" "+c.cron, func(t *testing.T) {
			equal(t, "times", inMemory(t).deliversItsPreview(c.cron, "America/New_York", c.from, 3*time.Hour), c.want)
		})
	}
}

func TestHIsFixedForASchedule(t *testing.T) {
	r := inMemory(t)
	times := r.deliversItsPreview("H * * * *", "", time.Date(2026, 1, 15, 0, 0, 1, 0, time.UTC), 3*time.Hour+58*time.Second)
	if len(times) != 3 || times[0][2:] != times[1][2:] || times[1][2:] != times[2][2:] {
		t.Errorf("three hours sent %v", times)
	}
	minutes := map[int]bool{}
	for key := range 20 {
		preview := must(r.PreviewSchedule("H * * * *", &queue.PreviewScheduleOptions{Name: "q", Key: fmt.Sprint(key)}))(t)
		minutes[preview[0].Minute()] = true
	}
	if len(minutes) < 10 {
		t.Errorf("20 keys have only the minutes %v", minutes)
	}
}
