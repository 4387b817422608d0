package queue_test

import (
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func TestAPausedScheduleSendsNothingAndCatchesUpOnNothing(t *testing.T) {
	for name, c := range map[string]struct {
		config  queue.Config
		cron    string
		options queue.ScheduleOptions
		aMinute int
	}{
		"by the minute": {cron: "* * * * *", options: queue.ScheduleOptions{Missed: queue.MissedOnce}, aMinute: 1},
		"by the second": {cron: "*/20 * * * * *", options: queue.ScheduleOptions{Precision: queue.PrecisionSecond}, aMinute: 3},
		"eager":         {config: queue.Config{Eager: true}, cron: "* * * * *", aMinute: 1},
	} {
		t.Run(name, func(t *testing.T) {
			c.config.NoSupervise = true
			eachWith(t, c.config, func(t *testing.T, r *rig) {
				operator := r.another(queue.Config{NoSchedule: true, NoSupervise: true})
				check(t, r.Schedule(r.ctx, "q", c.cron, nil, &c.options))
				r.clock.Tick(90 * time.Second) // to 10:18:53
				sent := len(r.jobs("q"))
				equal(t, "has sent", sent > 0, true)

				check(t, operator.PauseSchedule(r.ctx, "q", ""))
				check(t, operator.PauseSchedule(r.ctx, "q", ""))
				check(t, r.Schedule(r.ctx, "q", c.cron, nil, &c.options))
				r.clock.Tick(70 * time.Second) // to just after 10:20:00, which no pass has seen
				equal(t, "jobs in the pause", len(r.jobs("q")), sent)
				equal(t, "paused", must(r.GetSchedules(r.ctx, "", nil))(t)[0].Paused, true)

				check(t, operator.ResumeSchedule(r.ctx, "q", ""))
				r.clock.Tick(70 * time.Second)
				check(t, operator.ResumeSchedule(r.ctx, "q", "")) // which skips nothing
				r.clock.Tick(6 * time.Second)
				if c.aMinute == 1 {
					r.clock.Tick(10 * time.Second)
				}
				equal(t, "jobs after it", len(r.jobs("q")), sent+c.aMinute)
				equal(t, "paused", must(r.GetSchedule(r.ctx, "q", ""))(t).Paused, false)
			})
		})
	}
}

func TestAPauseGoesWithItsSchedule(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		wantError(t, r.PauseSchedule(r.ctx, "q", ""), queue.ErrNotFound)
		wantError(t, r.ResumeSchedule(r.ctx, "missing", ""), queue.ErrNotFound)
		for _, remove := range []func() error{
			func() error { return r.Unschedule(r.ctx, "q", "") },
			func() error { return r.DeleteQueue(r.ctx, "q") },
		} {
			check(t, r.Schedule(r.ctx, "q", "0 9 * * *", nil, nil))
			check(t, r.Schedule(r.ctx, "q", "0 9 * * *", nil, &queue.ScheduleOptions{Key: "other"}))
			check(t, r.PauseSchedule(r.ctx, "q", ""))
			equal(t, "the other is paused", must(r.GetSchedule(r.ctx, "q", "other"))(t).Paused, false)
			check(t, remove())
			check(t, r.CreateQueue(r.ctx, "q", nil))
			check(t, r.Schedule(r.ctx, "q", "0 9 * * *", nil, nil))
			equal(t, "paused", must(r.GetSchedule(r.ctx, "q", ""))(t).Paused, false)
		}
	})
}
