// Package starttime reads a job's start time.
package starttime

import (
	"time"

	"github.com/liteboss/liteboss/internal/fault"
)

// Start is an instant or a delay. The zero value means now.
type Start struct {
	micros       int64
	months, days int32
	absolute     bool
}

// At returns the start at an instant.
func At(t time.Time) Start { return Start{micros: t.UnixMicro(), absolute: true} }

// In returns the start after a delay.
func In(d time.Duration) Start { return Start{micros: d.Microseconds()} }

// Parse reads a number of seconds.
func Parse(text string) (Start, error) {
	d, err := time.ParseDuration(text + "s")
	if err != nil {
		return Start{}, fault.New(fault.ErrUnsupportedStartAfter, "", "unsupported startAfter %q", text)
	}
	return In(d), nil
}

// Resolve returns the start's instant.
func (s Start) Resolve(now time.Time) (time.Time, error) {
	if at, ok := s.Instant(); ok {
		return at, nil
	}
	return time.UnixMicro(now.UnixMicro() + s.micros).UTC(), nil
}

// Instant returns the instant, if the start is one.
func (s Start) Instant() (time.Time, bool) { return time.UnixMicro(s.micros).UTC(), s.absolute }

// Interval returns the delay, if the start is one.
func (s Start) Interval() (months, days int32, micros int64) { return s.months, s.days, s.micros }
