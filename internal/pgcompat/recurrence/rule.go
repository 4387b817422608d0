// Package recurrence evaluates the cron expressions and recurrence rules of schedules, as pg-boss does.
//
// Parse returns a Rule. Its Next and Latest read one fixed set of times, which is what a schedule
// delivers. Its Preview is pg-boss's, which can depend on where it starts; docs/recurrence.md says when.
// Times are whole seconds in UTC, up to the end of the year 9999. Nothing here reads a clock or the
// machine's zone, and every search is bounded.
package recurrence

// pg-boss (file): timekeeper.js parseRecurrence, occurrenceWalker

import (
	"cmp"
	"errors"
	"iter"
	"regexp"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/crontab"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/ical"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/jstext"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

const (
	maxPreview = 1000
	// previewSteps is what each time asked of a preview adds to the budget of its search.
	previewSteps = 1000
)

// Rule is a parsed expression in its zone. It is immutable and safe for concurrent use.
type Rule struct {
	schedule   schedule
	isRRule    bool
	endless    bool
	hasSeconds bool
}

// A schedule is a crontab.Schedule or an ical.Schedule.
type schedule interface {
	First(after, limit int64, budget *timeline.Budget) (int64, bool)
	Preview(from int64, fraction bool, budget *timeline.Budget) iter.Seq[int64]
}

// rruleShape is a property at the start of a line, or a FREQ part.
var rruleShape = regexp.MustCompile(`(?:^|[\n\r\x{2028}\x{2029}])[ \t]*[a-zA-Z][a-zA-Z0-9-]*[;:]|(?:^|[;` + jstext.SpaceClass + `])(?i:FREQ=)`)

// IsRRule reports whether expr is a recurrence rule and not a cron expression.
//
// pg-boss: rrule.js isRrule
func IsRRule(expr string) bool { return rruleShape.MatchString(expr) }

// Parse reads expr in the zone tz, where "" is UTC. The same seed always gives H the same values. Every refusal is
// errs.ErrInvalid, and a bad expression is reported before a bad zone.
//
// pg-boss: timekeeper.js assertExpression, assertRecurrence, parseRecurrence
func Parse(expr, tz, seed string) (*Rule, error) {
	tz = cmp.Or(tz, "UTC")
	switch {
	case jstext.Trim(expr) == "":
		return nil, errs.Assert("cron expression must be a non-empty string")
	case IsRRule(expr):
		return parseRRule(expr, tz)
	}
	expression, err := crontab.Parse(expr, seed)
	if err != nil {
		return nil, invalid("cron", err)
	}
	zone, err := findZone(tz)
	if err != nil {
		return nil, err
	}
	return &Rule{schedule: expression.In(zone), hasSeconds: expression.HasSeconds()}, nil
}

func parseRRule(expr, tz string) (*Rule, error) {
	expression, err := ical.Parse(expr)
	if err != nil {
		return nil, invalid("rrule", err)
	}
	if _, err := findZone(tz); err != nil {
		return nil, err
	}
	schedule, err := expression.In(tz)
	if err != nil {
		return nil, invalid("rrule", err)
	}
	return &Rule{schedule: schedule, isRRule: true, endless: expression.Endless()}, nil
}

// pg-boss: timezone.js assertTimezone
func findZone(tz string) (timeline.Zone, error) {
	zone, ok := timeline.ScheduleZone(tz)
	if !ok {
		return zone, errs.New(errs.ErrInvalid, "", `Unknown or unsupported time zone: "%s"`, tz)
	}
	return zone, nil
}

// invalid words a parser's reason as a refusal, unless it is one of pg-boss's already.
func invalid(kind string, reason error) error {
	if errors.Is(reason, errs.ErrInvalid) {
		return reason
	}
	return errs.New(errs.ErrInvalid, "", "Invalid %s expression: %v", kind, reason)
}

// pg-boss: timekeeper.js PREVIEW_TIME_BUDGET_MS
func gaveUp(steps int) error {
	return errs.New(errs.ErrInvalid, "", "Gave up on the schedule at the search limit of %d steps: it matches never or too rarely, or has too long a COUNT", steps)
}

// instant rounds a time down to a second on the timeline.
func instant(t time.Time) int64 { return min(max(t.Unix(), timeline.Earliest), timeline.Last) }

// result ends a search that began with timeline.SearchSteps.
func result(at int64, ok bool, budget timeline.Budget) (time.Time, bool, error) {
	switch {
	case budget.Exceeded():
		return time.Time{}, false, gaveUp(timeline.SearchSteps)
	case !ok:
		return time.Time{}, false, nil
	}
	return time.Unix(at, 0).UTC(), true, nil
}

// Next returns the first occurrence strictly after a time. ok is false when the rule has ended,
// and err is set when the search reaches its limit.
func (r *Rule) Next(after time.Time) (next time.Time, ok bool, err error) {
	budget := timeline.Budget(timeline.SearchSteps)
	at, ok := r.schedule.First(instant(after), timeline.Last, &budget)
	return result(at, ok, budget)
}

// Latest returns the last occurrence in (after, until]. It bisects the span with the search that
// Next uses, so the two agree, and the number of occurrences in the span does not matter.
//
// pg-boss: timekeeper.js latestOccurrenceBefore, previousOccurrence, latestOccurrenceForward
// pg-boss: rrule.js latestOccurrenceBefore
func (r *Rule) Latest(after, until time.Time) (last time.Time, ok bool, err error) {
	budget := timeline.Budget(timeline.SearchSteps)
	limit := instant(until)
	found, ok := r.schedule.First(instant(after), limit, &budget)
	// The first probe, just after the first occurrence, settles the usual span that holds only one.
	for probe := found; ok && found < limit; probe = found + (limit-found)/2 {
		if later, ok := r.schedule.First(probe, limit, &budget); ok {
			found = later
		} else {
			limit = probe
		}
	}
	return result(found, ok, budget)
}

// Preview returns the first count occurrences after from, or fewer if the rule ends. count is 1 to 1000.
//
// pg-boss: timekeeper.js previewSchedule
func (r *Rule) Preview(from time.Time, count int) ([]time.Time, error) {
	if count < 1 || count > maxPreview {
		return nil, errs.Assert("count must be an integer between 1 and %d", maxPreview)
	}
	steps := timeline.SearchSteps + count*previewSteps
	budget := timeline.Budget(steps)
	times := make([]time.Time, 0, count)
	for at := range r.schedule.Preview(instant(from), from.Nanosecond() >= int(time.Millisecond), &budget) {
		if times = append(times, time.Unix(at, 0).UTC()); len(times) == count {
			break
		}
	}
	if budget.Exceeded() {
		return nil, gaveUp(steps)
	}
	return times, nil
}

// CheckSends refuses a recurrence rule that has no occurrence after now. It passes any cron expression.
//
// pg-boss: rrule.js assertRruleSends
func (r *Rule) CheckSends(now time.Time) error {
	if !r.isRRule {
		return nil
	}
	_, ok, err := r.Next(now)
	switch {
	case ok, err != nil:
		return err
	case r.endless:
		// It never matches, which pg-boss finds out by reaching its library's limit.
		return errs.New(errs.ErrInvalid, "", "Maximum iterations (10000) exceeded in all()")
	}
	return errs.Assert("rrule expression has no occurrence left, so the schedule would never send a job")
}

// HasSeconds reports whether the rule is a cron expression whose seconds field is not just 0.
//
// pg-boss: timekeeper.js isSecondCron
func (r *Rule) HasSeconds() bool { return r.hasSeconds }
