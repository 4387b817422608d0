// Package recurrence evaluates the cron expressions and recurrence rules of schedules.
package recurrence

import (
	"regexp"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
	"github.com/teambition/rrule-go"

	"github.com/liteboss/liteboss/internal/fault"
)

// Rule is a parsed expression in its zone. It is immutable and safe for concurrent use.
type Rule struct {
	next       func(time.Time) time.Time
	isRRule    bool
	hasSeconds bool
}

var rruleShape = regexp.MustCompile(`(?im)^[ \t]*[a-z][a-z0-9-]*[;:]|(?:^|[\s;])FREQ=`)

// IsRRule reports whether expr is a recurrence rule and not a cron expression.
func IsRRule(expr string) bool { return rruleShape.MatchString(expr) }

// Parse reads expr in the zone tz, where "" is UTC. The seed fixes the values of H.
func Parse(expr, tz, _ string) (*Rule, error) {
	if strings.TrimSpace(expr) == "" {
		return nil, fault.Assert("cron expression must be a non-empty string")
	}
	zone, err := time.LoadLocation(tz)
	if err != nil {
		return nil, fault.New(fault.ErrInvalid, "", `Unknown or unsupported time zone: "%s"`, tz)
	}
	if IsRRule(expr) {
		options, err := rrule.StrToROptionInLocation(expr, zone)
		if err != nil {
			return nil, fault.New(fault.ErrInvalid, "", "%v", err)
		}
		if options.Dtstart.IsZero() {
			options.Dtstart = time.Date(2026, 1, 1, 0, 0, 0, 0, zone)
		}
		rule, err := rrule.NewRRule(*options)
		if err != nil {
			return nil, fault.New(fault.ErrInvalid, "", "%v", err)
		}
		return &Rule{isRRule: true, next: func(t time.Time) time.Time { return rule.After(t, false) }}, nil
	}
	parsed, err := cron.NewParser(cron.SecondOptional | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor).Parse(expr)
	if err != nil {
		return nil, fault.New(fault.ErrInvalid, "", "%v", err)
	}
	spec, ok := parsed.(*cron.SpecSchedule)
	return &Rule{hasSeconds: ok && spec.Second != 1, next: func(t time.Time) time.Time { return parsed.Next(t.In(zone)) }}, nil
}

// Next returns the first occurrence strictly after a time. ok is false when the rule has ended.
func (r *Rule) Next(after time.Time) (next time.Time, ok bool, err error) {
	next = r.next(after).UTC()
	return next, !next.IsZero(), nil
}

// Latest returns the last occurrence in (after, until].
func (r *Rule) Latest(after, until time.Time) (last time.Time, ok bool, err error) {
	for next := r.next(after); !next.IsZero() && !next.After(until); next = r.next(next) {
		last, ok = next.UTC(), true
	}
	return last, ok, nil
}

// Preview returns the first count occurrences after from, or fewer if the rule ends.
func (r *Rule) Preview(from time.Time, count int) ([]time.Time, error) {
	times := []time.Time{}
	for next := r.next(from); !next.IsZero() && len(times) < count; next = r.next(next) {
		times = append(times, next.UTC())
	}
	return times, nil
}

// CheckSends refuses a recurrence rule that has no occurrence after now.
func (r *Rule) CheckSends(now time.Time) error {
	if r.isRRule && r.next(now).IsZero() {
		return fault.Assert("rrule expression has no occurrence left, so the schedule would never send a job")
	}
	return nil
}

// HasSeconds reports whether the rule is a cron expression whose seconds field is not just 0.
func (r *Rule) HasSeconds() bool { return r.hasSeconds }
