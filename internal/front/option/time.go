package option

import (
	"encoding/json"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

const day = 24 * time.Hour

// units are in seconds. Months and years are left out, since their length varies.
var units = func() map[string]float64 {
	units := map[string]float64{}
	for names, length := range map[string]time.Duration{
		"ms msec millisecond milliseconds": time.Millisecond, "s sec secs second seconds": time.Second,
		"m min mins minute minutes": time.Minute, "h hr hrs hour hours": time.Hour, "d day days": day, "w wk wks week weeks": 7 * day,
	} {
		for name := range strings.FieldsSeq(names) {
			units[name] = length.Seconds()
		}
	}
	return units
}()

var amount = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?([a-z]+),? ?`)

// capitalM matches the unit M, which people use for both months and minutes.
var capitalM = regexp.MustCompile(`\d ?M([^A-Za-z]|$)`)

// ParseSeconds reads seconds, or amounts with their units, as in 1h30m, 5 min and 1w.
func ParseSeconds(text string) (seconds float64, _ error) {
	text = strings.Join(strings.Fields(text), " ")
	if seconds, ok := plainSeconds(text); ok {
		return seconds, nil
	}
	for rest := strings.ToLower(text); !capitalM.MatchString(text); {
		match := amount.FindStringSubmatch(rest)
		if match == nil || units[match[2]] == 0 {
			break
		}
		n, _ := strconv.ParseFloat(match[1], 64)
		if seconds, rest = seconds+n*units[match[2]], rest[len(match[0]):]; rest == "" && !math.IsInf(seconds, 0) {
			return seconds, nil
		}
	}
	return 0, errors.New("it must be seconds, or a span such as 90s, 5 min, 1h30m, 7d or 1w")
}

// plainSeconds reads seconds, days as in 7d, or one of Go's durations.
func plainSeconds(text string) (n float64, ok bool) {
	if days, isDays := strings.CutSuffix(text, "d"); json.Unmarshal([]byte(days), &n) == nil && days != "null" {
		if isDays {
			n *= day.Seconds()
		}
		return n, true
	}
	d, err := time.ParseDuration(text)
	return d.Seconds(), err == nil
}

// formatSeconds uses the largest unit that is exact.
func formatSeconds(seconds float64) string {
	unit := "s"
	for _, larger := range []string{"m", "h", "d"} {
		if seconds != 0 && math.Mod(seconds, units[larger]) == 0 {
			unit = larger
		}
	}
	return strconv.FormatFloat(seconds/units[unit], 'f', -1, 64) + unit
}

// ParseInstant reads a date, with or without its time. If it has no offset, it is in the zone.
func ParseInstant(text string, zone *time.Location) (time.Time, error) {
	iso := strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, iso, zone); err == nil {
			return t, nil
		}
	}
	return time.Time{}, errs.New(errs.ErrInvalid, "", "%q is not an instant such as 2026-01-14, 2026-01-14 10:17 or 2026-01-14T10:17:23.456Z", text)
}

// ParsePast reads an instant in UTC, or a span before now.
func ParsePast(text string, now time.Time) (time.Time, error) {
	if t, err := ParseInstant(text, time.UTC); err == nil {
		return t, nil
	}
	// A bare number may be a year or a Unix time.
	seconds, err := ParseSeconds(strings.TrimSuffix(strings.TrimSpace(text), "ago"))
	if err != nil || json.Valid([]byte(text)) || math.Abs(seconds) > math.MaxInt32 {
		return time.Time{}, errs.New(errs.ErrInvalid, "", "%q is neither an instant such as 2026-01-14 10:17, nor a span before now such as 2h", text)
	}
	return now.Add(-time.Duration(math.Abs(seconds) * float64(time.Second))), nil
}
