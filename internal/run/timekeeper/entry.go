package timekeeper

// pg-boss (file): timekeeper.js cacheSchedules, warnSend

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence"
	"github.com/liteboss/liteboss/internal/store"
)

// entry is a schedule made ready to send.
type entry struct {
	*store.Schedule
	options attorney.ScheduleOptions
	queue   *store.Queue
	// rule is nil, and ruleErr set, if the expression cannot be read.
	rule    *recurrence.Rule
	ruleErr error
}

// bySecond reports whether each second that the schedule names gets a job. One that names only second 0 needs no more
// than the pass.
//
// pg-boss: timekeeper.js isSecondCron
func (e *entry) bySecond() bool {
	return e.options.BySecond() && e.rule != nil && e.Kind == KindCron && kindOf(e.Cron) == KindCron && e.rule.HasSeconds()
}

// prepare returns the entries of the schedules whose jobs can be sent, and warns of the others unless they are paused.
//
// pg-boss: timekeeper.js cacheSchedules
func (t *Timekeeper) prepare(ctx context.Context, schedules ...*store.Schedule) (entries []*entry) {
	for _, schedule := range schedules {
		if schedule.Paused {
			continue
		}
		e := &entry{Schedule: schedule}
		if err := t.resolveJob(ctx, e); err != nil {
			t.warnUnsendable(ctx, schedule, notEvaluated, err)
			continue
		}
		e.rule, e.ruleErr = parse(e.ScheduleRef, e.Cron, e.Timezone)
		entries = append(entries, e)
	}
	return entries
}

// pg-boss: manager.js scheduledJobFields
func (t *Timekeeper) resolveJob(ctx context.Context, e *entry) (err error) {
	if e.Unreadable != nil {
		return e.Unreadable
	}
	if e.Options != nil {
		if err := json.Unmarshal(e.Options, &e.options); err != nil {
			return fmt.Errorf("its options cannot be read: %w", err)
		}
	}
	if err := e.options.CheckSend(e.Name); err != nil {
		return err
	}
	if e.queue, err = t.core.Queues.Get(ctx, t.core.DB, e.Name); err != nil {
		return err
	}
	return e.options.CheckKey(e.queue.Policy)
}

// payload returns JSON as the data argument of a send.
func payload(text []byte) any {
	if text == nil {
		return nil
	}
	return json.RawMessage(text)
}

// What a warning says of a schedule.
const (
	notEvaluated = "could not be evaluated and was skipped"
	notCaughtUp  = "could not be caught up on the gap since the last cron pass"
	notSent      = "could not be sent"
)

// expression is what a schedule's times depend on.
type expression struct {
	store.ScheduleRef
	cron, timezone string
}

// warnUnsendable warns of a schedule once, until a send for it works.
//
// pg-boss: timekeeper.js warnSend
func (t *Timekeeper) warnUnsendable(ctx context.Context, s *store.Schedule, what string, cause error) {
	if !t.unsendable[s.ScheduleRef] {
		t.unsendable[s.ScheduleRef] = true
		t.warn(ctx, s, what, cause)
	}
}

func (t *Timekeeper) warn(ctx context.Context, s *store.Schedule, what string, cause error) {
	if ctx.Err() != nil {
		return
	}
	message := fmt.Sprintf(`Warning: schedule for queue "%s" (key "%s") %s: %v`, s.Name, s.Key, what, cause)
	t.core.Warn(ctx, core.NewWarning("invalid_schedule", message,
		core.Fields{"queue": s.Name, "key": s.Key, "cron": s.Cron, "timezone": s.Timezone}))
}
