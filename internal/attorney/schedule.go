package attorney

// pg-boss (file): timekeeper.js schedule

import (
	"cmp"
	"slices"

	"github.com/liteboss/liteboss/internal/errs"
)

// The values of the missed and precision options.
const (
	MissedSkip      = "skip"
	MissedOnce      = "once"
	PrecisionMinute = "minute"
	PrecisionSecond = "second"
)

// ScheduleOptions are the options of schedule, as they are stored with it.
type ScheduleOptions struct {
	JobOptions
	TZ        string  `json:"tz,omitempty"`
	Key       string  `json:"key,omitempty"`
	Missed    *string `json:"missed,omitempty"`
	Precision *string `json:"precision,omitempty"`
}

// CatchesUp reports whether the schedule sends a job for a time in which no process ran.
//
// pg-boss: timekeeper.js missedPolicy
func (o *ScheduleOptions) CatchesUp() bool { return o.Missed != nil && *o.Missed == MissedOnce }

// BySecond reports whether the schedule asks for a job for each second that it names.
//
// pg-boss: timekeeper.js isSecondCron
func (o *ScheduleOptions) BySecond() bool {
	return o.Precision != nil && *o.Precision == PrecisionSecond
}

// Check checks the arguments of schedule, apart from the expression and its zone.
//
// pg-boss: timekeeper.js assertMissedPolicy, assertPrecision
// pg-boss: attorney.js assertKey
func (o ScheduleOptions) Check(name string) error {
	return cmp.Or(
		o.CheckSend(name),
		ObjectName("Key", o.Key),
		assertAll(
			assertion{unsetOr(o.Missed, MissedSkip, MissedOnce), "missed must be one of: skip, once"},
			assertion{unsetOr(o.Precision, PrecisionMinute, PrecisionSecond), "precision must be one of: minute, second"},
			assertion{!o.BySecond() || !o.SingletonNextSlot, "singletonNextSlot is not supported with precision: 'second'"},
		),
		Text(name),
		o.checkText(),
	)
}

// checkText refuses the text that storing the options as JSON would alter.
//
// engine: Go's JSON would alter text that Postgres refuses.
func (o *ScheduleOptions) checkText() error {
	err := jsonText(o.SingletonKey, o.DeadLetter)
	if o.Group != nil {
		err = cmp.Or(err, jsonText(o.Group.ID, *cmp.Or(o.Group.Tier, new(""))))
	}
	return err
}

func unsetOr(value *string, known ...string) bool {
	return value == nil || slices.Contains(known, *value)
}

// PreviewCount returns how many times a preview lists.
//
// pg-boss: timekeeper.js previewSchedule
func PreviewCount(count Number) (int, error) {
	if !count.whole() || !count.within(1, 1000) {
		return 0, errs.Assert("count must be an integer between 1 and 1000")
	}
	return count.Or(5).Int(), nil
}
