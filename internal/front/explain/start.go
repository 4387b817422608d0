package explain

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/pgcompat/starttime"
)

var (
	clockTime = regexp.MustCompile(`^\s*\d\d?:\d\d(:\d\d)?\s*$`)
	zoneless  = regexp.MustCompile(`^\d{4}-\d\d-\d\d([T ]\d\d?(:\d\d(:\d\d([.,]\d+)?)?)?( ?[AaPp][Mm])?)?$`)
)

const (
	// unixSeconds is where a number is more likely a Unix time, from 2001 on, than a delay of 31 years.
	unixSeconds = 1e9
	tenYears    = 10 * 365 * 24 * time.Hour
)

// Start says when a job with a startAfter of seconds or text would start, and warns if that is unlikely to be meant. It
// returns nothing for one that the queue refuses.
func Start(startAfter any, now time.Time) (when, warning string) {
	text, isText := startAfter.(string)
	seconds, isNumber := startAfter.(float64)
	start, err := starttime.In(attorney.Number{Value: seconds}.Duration()), error(nil)
	if isNumber && seconds >= unixSeconds {
		text, isText = strconv.FormatFloat(seconds, 'f', -1, 64), true
	}
	if isText {
		start, err = starttime.Parse(text)
	}
	now = now.Truncate(time.Microsecond)
	at, resolveErr := start.Resolve(now)
	if !isText && !isNumber || err != nil || resolveErr != nil {
		return "", ""
	}
	when = fmt.Sprintf("%s, in %s", display.Time(at), display.Span(at.Sub(now)))
	_, absolute := start.Instant()
	date, dateErr := time.Parse("20060102", strconv.FormatFloat(seconds, 'f', -1, 64))
	switch {
	case isNumber && seconds >= 1000*unixSeconds:
		return when, "A number is seconds from now. For that Unix time in milliseconds, write " + time.UnixMilli(int64(seconds)).UTC().Format(time.RFC3339) + "."
	case isNumber && seconds >= unixSeconds:
		return when, "A number is seconds from now. For that Unix time, write " + time.Unix(int64(seconds), 0).UTC().Format(time.RFC3339) + "."
	case isNumber && dateErr == nil && date.Year() >= now.Year():
		return when, "A number is seconds from now. For that date, write " + date.Format(time.DateOnly) + "."
	case clockTime.MatchString(text):
		hours, minutes, _ := strings.Cut(strings.TrimSpace(text), ":")
		return when, fmt.Sprintf("%s is read as hours and minutes from now. For a time of day, write its date and zone too, as in %s.", text, fmt.Sprintf("%sT%02s:%sZ", now.UTC().Format(time.DateOnly), hours, minutes))
	case !absolute && at.Sub(now) > tenYears:
		return when, "That is read as a span from now. For a date, write all of it, as in " + now.UTC().Format(time.DateOnly) + "."
	case at.Before(now):
		return display.Time(at), "That is in the past, so the job is due at once."
	case zoneless.MatchString(text):
		return when, "A date with no zone is read in UTC."
	}
	return when, ""
}
