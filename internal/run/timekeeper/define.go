package timekeeper

// pg-boss (file): timekeeper.js schedule, parseRecurrence

import (
	"cmp"
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence"
	"github.com/liteboss/liteboss/internal/store"
)

// The kinds of expression.
const (
	KindCron  = "cron"
	KindRRule = "rrule"
)

func kindOf(cron string) string {
	if recurrence.IsRRule(cron) {
		return KindRRule
	}
	return KindCron
}

// parse reads an expression as the schedule ref does, whose name and key fix each H in it.
func parse(ref store.ScheduleRef, cron, tz string) (*recurrence.Rule, error) {
	return recurrence.Parse(cron, cmp.Or(tz, "UTC"), occurrenceKey(ref))
}

// Definition is the arguments of schedule.
type Definition struct {
	Name, Cron string
	Data       any
	Options    attorney.ScheduleOptions
	// Spelling is the JSON that Options were read from, if any. It is stored in their place.
	Spelling []byte
}

// Define checks a schedule and stores it.
//
// pg-boss: timekeeper.js schedule
func Define(ctx context.Context, c *core.Core, in store.Schedules, d *Definition) error {
	schedule, err := d.Check(c, true)
	if err != nil {
		return err
	}
	defer c.OnSchedule()
	return in.PutSchedule(ctx, schedule)
}

// Check returns the schedule to store. With mustSend, it refuses a rule that has run out.
//
// pg-boss: timekeeper.js schedule
func (d *Definition) Check(c *core.Core, mustSend bool) (*store.Schedule, error) {
	schedule := &store.Schedule{
		ScheduleRef: store.ScheduleRef{Name: d.Name, Key: d.Options.Key},
		Kind:        kindOf(d.Cron),
		Cron:        d.Cron,
		Timezone:    cmp.Or(d.Options.TZ, "UTC"),
	}
	rule, err := parse(schedule.ScheduleRef, d.Cron, schedule.Timezone)
	if err == nil && mustSend && schedule.Kind == KindRRule {
		err = rule.CheckSends(c.DatabaseNow())
	}
	if err = cmp.Or(err, d.Options.Check(d.Name), attorney.Text(d.Cron)); err != nil {
		return nil, err
	}
	if schedule.Data, err = c.Payloads.Data(d.Data); err != nil {
		return nil, err
	}
	if d.Spelling != nil {
		schedule.Options, err = jsonb.Normalize(d.Spelling)
	} else {
		schedule.Options, err = jsonb.Marshal(d.Options)
	}
	return schedule, err
}

// Preview lists the times after from that the schedule ref would have with an expression.
//
// pg-boss: timekeeper.js previewSchedule
func Preview(ref store.ScheduleRef, cron, tz string, from time.Time, count attorney.Number) ([]time.Time, error) {
	rule, err := parse(ref, cron, tz)
	n, countErr := attorney.PreviewCount(count)
	if err = cmp.Or(err, countErr); err != nil {
		return nil, err
	}
	return rule.Preview(from, n)
}
