package queue

// pg-boss (file): attorney.js checkSendArgs

import (
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
)

// StartAfter is the earliest time at which a job may start. The zero value is unset, which for a new job means now.
type StartAfter struct{ given attorney.StartAfter }

// At returns a start time of t. The zero time leaves it unset.
func At(t time.Time) StartAfter {
	if t.IsZero() {
		return StartAfter{}
	}
	return StartAfter{attorney.StartAfter{At: &t}}
}

// In returns a start time d after the job is stored.
func In(d time.Duration) StartAfter { return StartAfter{attorney.StartAfter{Delay: &d}} }

// After returns a start time that is parsed from text as Postgres would parse it: an interval such as "1 month" or
// "PT90M", a number of seconds, or an ISO 8601 date and time, in UTC unless it names a zone. The call that uses it
// refuses any other text.
func After(text string) StartAfter { return StartAfter{attorney.StartAfter{Text: &text}} }
