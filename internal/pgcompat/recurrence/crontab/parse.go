// Package crontab evaluates cron expressions as cron-parser, pg-boss's library, does.
package crontab

// pg-boss (package): package.json dependencies

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/jstext"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

const (
	maxLength = 1024
	// maxDraws bounds the search for values of H that make an expression valid, as in `0 0 H 2 *`.
	maxDraws = 100
)

var aliases = map[string]string{
	"@yearly":   "0 0 1 1 *",
	"@annually": "0 0 1 1 *",
	"@monthly":  "0 0 1 * *",
	"@weekly":   "0 0 * * 0",
	"@daily":    "0 0 * * *",
	"@hourly":   "0 * * * *",
	"@minutely": "* * * * *",
	"@secondly": "* * * * * *",
	"@weekdays": "0 0 * * 1-5",
	"@weekends": "0 0 * * 0,6",
}

// An Expression is the wall times that a cron expression names.
type Expression struct {
	seconds, minutes, hours, days, months, weekdays timeline.Set

	anyDay, anyWeekday bool         // the field is just * or ?
	lastDay            bool         // L
	lastWeekdays       timeline.Set // 5L
	nthWeekday         int          // the 2 of 5#2, or 0
}

// Parse reads an expression. The seed fixes the values of H.
func Parse(text, seed string) (*Expression, error) {
	if full, ok := aliases[text]; ok {
		text = full
	}
	if len(text) > maxLength && len(utf16.Encode([]rune(text))) > maxLength {
		return nil, fmt.Errorf("it is longer than %d characters", maxLength)
	}
	fields := jstext.Fields(text)
	defaults := []string{"0", "*", "*", "*", "*", "*"}
	if len(fields) > len(defaults) {
		return nil, fmt.Errorf("it has %d fields, and the most is %d", len(fields), len(defaults))
	}
	fields = append(defaults[:len(defaults)-len(fields)], fields...)

	draws := newDraws(seed)
	expression, refusal := parseFields(fields, draws)
	if refusal == nil || !strings.Contains(text, "H") {
		return expression, refusal
	}
	for range maxDraws {
		if expression, err := parseFields(fields, draws); err == nil {
			return expression, nil
		}
	}
	return nil, refusal
}

// HasSeconds reports whether the seconds field is not just 0.
func (e *Expression) HasSeconds() bool { return e.seconds != timeline.SetOf(0) }

func parseFields(fields []string, draws *draws) (*Expression, error) {
	e := &Expression{anyDay: isWildcard(fields[3]), anyWeekday: isWildcard(fields[5])}
	var err error
	if e.seconds, err = secondField.set(fields[0], draws.next()); err != nil {
		return nil, err
	}
	if e.minutes, err = minuteField.set(fields[1], draws.next()); err != nil {
		return nil, err
	}
	if e.hours, err = hourField.set(fields[2], draws.next()); err != nil {
		return nil, err
	}
	if e.months, err = monthField.set(fields[4], draws.next()); err != nil {
		return nil, err
	}
	if err := e.parseDays(fields[3], draws.next()); err != nil {
		return nil, err
	}
	if err := e.parseWeekdays(fields[5], draws.next()); err != nil {
		return nil, err
	}
	return e, nil
}

func isWildcard(text string) bool { return text == "*" || text == "?" }

func (e *Expression) parseDays(text string, draw float64) error {
	days, lasts, err := dayField.list(text, draw)
	if err != nil {
		return err
	}
	e.lastDay = len(lasts) > 0
	if e.lastDay && !slices.Equal(lasts, []string{"L"}) {
		return dayField.refuse("takes L once and on its own, not %q", text)
	}
	const leapYear = 2000
	longest := 0
	for month := time.January; month <= time.December; month++ {
		if e.months.Has(int(month)) {
			longest = max(longest, timeline.MonthLength(leapYear, month))
		}
	}
	possible := e.lastDay || slices.Min(days) <= longest
	if !possible && e.anyWeekday {
		return errors.New("none of its months has such a day")
	}
	// With one month, a day that it lacks may be repeated.
	if _, several := e.months.Above(e.months.First()); possible && !several {
		days = slices.DeleteFunc(days, func(day int) bool { return day > longest })
	}
	e.days, err = dayField.distinct(days)
	return err
}

func (e *Expression) parseWeekdays(text string, draw float64) error {
	list, nth, hasNth := strings.Cut(text, "#")
	if hasNth {
		if strings.ContainsAny(text, ",-/L") {
			return weekdayField.refuse("cannot combine # with a list, a range, a step or L, as in %q", text)
		}
		n, _ := strconv.ParseFloat(nth, 64)
		if !slices.Contains([]float64{1, 2, 3, 4, 5}, n) {
			return weekdayField.refuse("takes 1 to 5 after #, not %q", nth)
		}
		e.nthWeekday = int(n)
	}
	weekdays, lasts, err := weekdayField.list(list, draw)
	if err != nil {
		return err
	}
	for i, last := range lasts {
		if len(last) != 2 || last[0] < '0' || last[0] > '7' {
			return weekdayField.refuse("takes L after one weekday, as in 5L, not %q", last)
		}
		if slices.Contains(lasts[:i], last) {
			return weekdayField.refuse("names %s twice", last)
		}
		e.lastWeekdays |= timeline.SetOf(int(last[0]-'0') % 7)
	}
	e.weekdays, err = weekdayField.distinct(weekdays)
	return err
}

// matchesDay applies the two day fields. Where both are restricted, either may match.
func (e *Expression) matchesDay(date time.Time) bool {
	year, month, day := date.Date()
	left, weekday := timeline.MonthLength(year, month)-day, int(date.Weekday())
	byDay := e.days.Has(day) || e.lastDay && left == 0
	byWeekday := e.weekdays.Has(weekday) && (e.nthWeekday == 0 || e.nthWeekday == (day+6)/7) ||
		e.lastWeekdays.Has(weekday) && left < 7
	if e.anyDay || e.anyWeekday {
		return byDay && byWeekday
	}
	return byDay || byWeekday
}
