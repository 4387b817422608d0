package wire

import (
	"encoding/json"
	"fmt"
	"time"
)

// instant prints a time as JavaScript prints a Date, and the zero time as null.
type instant time.Time

func (i instant) MarshalJSON() ([]byte, error) {
	t := time.Time(i).UTC()
	rest := t.Format("-01-02T15:04:05.000Z")
	switch {
	case t.IsZero():
		return []byte("null"), nil
	case t.Year() < 0 || t.Year() > 9999:
		return fmt.Appendf(nil, `"%+07d%s"`, t.Year(), rest), nil
	}
	return fmt.Appendf(nil, `"%04d%s"`, t.Year(), rest), nil
}

// notNull keeps the first instant of the year 1 from passing for none. Nothing reads the nanosecond that it adds.
func notNull(t time.Time) time.Time {
	if t.IsZero() {
		return t.Add(time.Nanosecond)
	}
	return t
}

// ParseInstant reads an ISO 8601 date and time with its zone.
func ParseInstant(text string) (time.Time, error) {
	t, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return t, invalid("%q is not an instant such as 2026-01-14T10:17:23.456Z", text)
	}
	return t, nil
}

// date reads an option that pg-boss takes as a Date, or returns the zero time if it is missing.
func (a *arguments) date(option string, text json.RawMessage) (t time.Time) {
	if text == nil {
		return t
	}
	a.assert(!isNull(text) && json.Unmarshal(text, &t) == nil, "%s must be a valid Date", option)
	return notNull(t)
}

func inSecondsOrNull(d *time.Duration) *float64 {
	if d == nil {
		return nil
	}
	return new(d.Seconds())
}

// epochMillis returns a time as Date.now counts it, or nil for the zero time.
func epochMillis(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(t.UnixMilli())
}
