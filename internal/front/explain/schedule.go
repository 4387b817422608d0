package explain

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

var fieldNames = []string{"second", "minute", "hour", "day", "month", "weekday"}

// Warnings returns the ways in which a valid schedule may not mean what its author thinks.
func Warnings(expression, tz string) (warnings []string) {
	fields := strings.Fields(expression)
	switch {
	case recurrence.IsRRule(expression), len(fields) == 0, strings.HasPrefix(fields[0], "@"):
	case len(fields) < 5:
		read := slices.Concat(strings.Fields("0 * * * * *")[:6-len(fields)], fields)
		warnings = append(warnings, fmt.Sprintf("With fewer than five fields, the first ones are filled in, and this is read as %s. For minute, hour, day, month and weekday, write all five: %s",
			named(read), strings.Join(slices.Concat(fields, slices.Repeat([]string{"*"}, 5-len(fields))), " ")))
	case isFromAWS(fields):
		warnings = append(warnings, fmt.Sprintf("Six fields begin with the second and have no year, so this is read as %s. %s", named(fields), fromAWS(fields)))
	}
	if warning := zoneWarning(tz); warning != "" {
		warnings = append(warnings, warning)
	}
	return warnings
}

func named(fields []string) string {
	parts := make([]string, len(fields))
	for i, field := range fields {
		parts[i] = fieldNames[i] + " " + field
	}
	return strings.Join(parts, ", ")
}

// isFromAWS recognises AWS's cron syntax by its question mark. Its fields are minute, hour, day, month, weekday and year, and
// either the day or the weekday is a question mark.
func isFromAWS(fields []string) bool {
	return len(fields) == 6 && (fields[2] == "?" || fields[4] == "?")
}

var weekdayNumber = regexp.MustCompile(`(^|[,-])[1-7]`)

func fromAWS(fields []string) string { return withoutYear("For what it means on AWS", fields) }

// withoutYear rewrites the fields of AWS or Quartz, which end with a year and count Sunday as 1.
func withoutYear(lead string, fields []string) string {
	ours, year := slices.Clone(fields[:len(fields)-1]), fields[len(fields)-1]
	ours[len(ours)-1] = weekdayNumber.ReplaceAllStringFunc(ours[len(ours)-1], func(match string) string {
		return match[:len(match)-1] + string(match[len(match)-1]-1)
	})
	if year != "*" {
		lead += ", though in every year"
	}
	return lead + ", write: " + strings.ReplaceAll(strings.Join(ours, " "), "?", "*")
}

// Pace warns of a schedule that has more occurrences than its precision sends jobs for.
func Pace(expression, precision string, next []time.Time) string {
	if minutes := slices.CompactFunc(slices.Clone(next), func(a, b time.Time) bool { return a.Unix()/60 == b.Unix()/60 }); len(minutes) == len(next) {
		return ""
	}
	if recurrence.IsRRule(expression) {
		return "A rule sends one job a minute at most. For more, write a cron expression of six fields, and set the precision to second."
	}
	if precision != "second" {
		return "This sends one job a minute at most, unless the precision is set to second."
	}
	return ""
}

var (
	every   = regexp.MustCompile(`(?i)^(?:@every\s+(.+)|rate\((.+)\))$`)
	wrapped = regexp.MustCompile(`(?i)^cron\((.+)\)$`)
	prefix  = regexp.MustCompile(`^(?:CRON_)?TZ=(\S+)\s+(.+)$`)
)

// Instead says what to write for an expression or a zone that is refused, or returns "".
func Instead(expression, tz string) string {
	if _, err := recurrence.Parse(expression, tz, ""); err == nil {
		return ""
	}
	expression = strings.TrimSpace(expression)
	_, known := timeline.ScheduleZone(tz)
	if _, forRules := timeline.RuleZone(tz); tz != "" && (!known || !forRules && recurrence.IsRRule(expression) && !startZone.MatchString(expression)) {
		return insteadOfZone(tz, "")
	}
	if recurrence.IsRRule(expression) {
		return insteadOfRule(expression, tz)
	}
	if match := every.FindStringSubmatch(expression); match != nil {
		return insteadOfInterval(match[1] + match[2])
	}
	if match := prefix.FindStringSubmatch(expression); match != nil {
		return fmt.Sprintf("Give %s as the schedule's zone, and write: %s", match[1], match[2])
	}
	fields := strings.Fields(wrapped.ReplaceAllString(expression, "$1"))
	if isFromAWS(fields) {
		return fromAWS(fields)
	}
	if len(fields) == 7 && isValid(strings.Join(fields[:6], " ")) {
		return withoutYear("There is no field for the year. For what it means in Quartz", fields)
	}
	if mended := withoutBackwardRanges(fields); mended != strings.Join(fields, " ") && isValid(mended) {
		return "A range may not run backwards, and Sunday is the first day. Write: " + mended
	}
	return ""
}

func isValid(expression string) bool {
	_, err := recurrence.Parse(expression, "", "")
	return err == nil
}

func insteadOfInterval(span string) string {
	exact, err := option.ParseSeconds(span)
	seconds := int(exact)
	switch {
	case err != nil || seconds < 1 || float64(seconds) != exact:
		return "An interval is a rule, such as FREQ=MINUTELY;INTERVAL=90."
	case seconds < 60 && 60%seconds == 0:
		return fmt.Sprintf("Set the precision to second, and write: */%d * * * * *", seconds)
	case seconds%60 != 0:
		return fmt.Sprintf("Write an interval as a rule, which sends one job a minute at most: FREQ=SECONDLY;INTERVAL=%d", seconds)
	case seconds%3600 == 0:
		return fmt.Sprintf("Write an interval as a rule: FREQ=HOURLY;INTERVAL=%d", seconds/3600)
	case 3600%seconds == 0:
		return fmt.Sprintf("Write: */%d * * * *", seconds/60)
	}
	return fmt.Sprintf("Write an interval as a rule: FREQ=MINUTELY;INTERVAL=%d", seconds/60)
}

// cycles are the first and last values of the six fields, and their names if they have any.
var cycles = []struct {
	first, last int
	names       []string
}{
	{0, 59, nil},
	{0, 59, nil},
	{0, 23, nil},
	{1, 31, nil},
	{1, 12, strings.Fields("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC")},
	{0, 6, strings.Fields("SUN MON TUE WED THU FRI SAT")},
}

func withoutBackwardRanges(fields []string) string {
	mended := slices.Clone(fields)
	for i := 0; i < len(fields) && len(fields) <= len(cycles); i++ {
		cycle, items := cycles[len(cycles)-len(fields)+i], strings.Split(fields[i], ",")
		for j, item := range items {
			from, to, _ := strings.Cut(strings.ToUpper(item), "-")
			if a, b := slices.Index(cycle.names, from), slices.Index(cycle.names, to); a > b && b >= 0 {
				items[j] = strings.Join(slices.Concat(cycle.names[a:], cycle.names[:b+1]), ",")
			}
			a, fromErr := strconv.Atoi(from)
			if b, toErr := strconv.Atoi(to); fromErr == nil && toErr == nil && a > b {
				items[j] = between(a, cycle.last) + "," + between(cycle.first, b)
			}
		}
		mended[i] = strings.Join(items, ",")
	}
	return strings.Join(mended, " ")
}

func between(first, last int) string {
	if first >= last {
		return strconv.Itoa(first)
	}
	return fmt.Sprint(first, "-", last)
}

var (
	anyZone    = regexp.MustCompile(`(?i);TZID="?([^:;"\n]+)`)
	localUntil = regexp.MustCompile(`(?i)UNTIL=(\d{8})(T\d{6})?(?:[;\s]|$)`)
	dateStart  = regexp.MustCompile(`(?i)DTSTART[^:\n]*:\d{8}(?:\s|$)`)
)

func insteadOfRule(rule, tz string) string {
	var advice []string
	for _, match := range anyZone.FindAllStringSubmatch(rule, -1) {
		if _, known := timeline.RuleZone(match[1]); !known {
			advice, rule = []string{insteadOfZone(match[1], "TZID=")}, strings.ReplaceAll(rule, match[1], cmp.Or(properZone(match[1]), "UTC"))
		}
	}
	if until := localUntil.FindStringSubmatch(strings.ToUpper(rule)); until != nil && !dateStart.MatchString(rule) && !isValid(rule) {
		_, zone := Zone(rule, tz)
		if until[2] == "" {
			until[2] = "T235959"
		}
		if end, err := time.ParseInLocation("20060102T150405", until[1]+until[2], zone); err == nil {
			advice = append(advice, "Give the end as a time in UTC: UNTIL="+end.UTC().Format("20060102T150405Z"))
		}
	}
	return strings.Join(advice, ". ")
}
