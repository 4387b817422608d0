// Package starttime reads a job's start time as pg-boss does, which leaves most of the reading to
// Postgres's timestamptz and interval input. All arithmetic is in UTC and in microseconds.
package starttime

// engine (package): SQLite reads no intervals or timestamps, so Go reads them as Postgres does.

import (
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// Start is an instant or a delay. The zero value means now.
type Start struct {
	micros       int64 // since the Unix epoch if absolute
	months, days int32
	absolute     bool
}

// At returns the start at an instant, cut to whole microseconds. Resolve refuses one out of range.
func At(t time.Time) Start {
	switch {
	case t.Before(earliest):
		return Start{micros: math.MinInt64, absolute: true}
	case t.After(latest):
		return Start{micros: math.MaxInt64, absolute: true}
	}
	return Start{micros: t.UnixMicro(), absolute: true}
}

// In returns the start after a delay, rounded to the microsecond as Postgres rounds an interval: a half goes towards zero.
func In(d time.Duration) Start {
	return Start{micros: d.Microseconds() + int64(d%time.Microsecond/501)}
}

var (
	leadingDate  = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
	zonelessDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d([T ]\d\d(:\d\d(:\d\d([.,]\d+)?)?)?)?$`)
)

// Parse reads the text that a user gave. Text that starts with YYYY-MM-DD or ends in Z is an instant,
// and any other an interval. What Postgres refuses gets its SQLSTATE and message; what only Postgres
// takes is errs.ErrUnsupportedStartAfter.
//
// pg-boss: attorney.js checkSendArgs, pinZonelessDateTime
// pg-boss: plans.js jobStartAfter, isDateTimeString
func Parse(text string) (Start, error) {
	if strings.ContainsRune(text, 0) {
		// The text reaches Postgres inside JSON.
		return Start{}, errs.SQLState(errs.CodeBadEscape, "unsupported Unicode escape sequence")
	}
	if !strings.HasSuffix(text, "Z") && !leadingDate.MatchString(text) {
		start, err := parseInterval(text)
		return start, intervalError(err, text)
	}
	if zonelessDate.MatchString(text) {
		text += "Z"
	}
	start, err := parseTimestamp(text)
	return start, timestampError(err, text)
}

// Resolve returns the start's instant, in UTC. A delay adds its months to now, keeping within the
// month reached, then its days, then its microseconds; each step must stay in range.
//
// pg-boss: plans.js jobStartAfter
func (s Start) Resolve(now time.Time) (time.Time, error) {
	at, absolute := s.Instant()
	if !absolute {
		at = now.UTC().Truncate(time.Microsecond)
		if s.months != 0 && inRange(at) {
			at = addMonths(at, s.months)
		}
		if inRange(at) {
			at = addSeconds(at, int64(s.days)*secondsPerDay)
		}
		if inRange(at) {
			at = addMicros(at, s.micros)
		}
	}
	switch {
	case !inRange(at), absolute && at.After(latest):
		return time.Time{}, errs.SQLState(codeFieldOverflow, "timestamp out of range")
	case at.After(latest):
		return time.Time{}, errs.New(errs.ErrUnsupportedStartAfter, "", "unsupported startAfter: %s", errTooLate)
	}
	return at, nil
}

// Instant returns the instant, if the start is one.
func (s Start) Instant() (time.Time, bool) { return time.UnixMicro(s.micros).UTC(), s.absolute }

// Interval returns the delay, if the start is one, in the three parts of a Postgres interval.
func (s Start) Interval() (months, days int32, micros int64) { return s.months, s.days, s.micros }
