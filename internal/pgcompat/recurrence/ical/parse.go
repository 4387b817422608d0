package ical

// pg-boss (package): package.json dependencies

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/jstext"
)

type frequency int

const (
	secondly frequency = iota + 1
	minutely
	hourly
	daily
	weekly
	monthly
	yearly
)

var frequencies = map[string]frequency{
	"SECONDLY": secondly, "MINUTELY": minutely, "HOURLY": hourly, "DAILY": daily, "WEEKLY": weekly, "MONTHLY": monthly, "YEARLY": yearly,
}

// weekdayNames is indexed by time.Weekday.
var weekdayNames = []string{"SU", "MO", "TU", "WE", "TH", "FR", "SA"}

// A weekday is an item of BYDAY: the nth such day, counted from the end if negative, or every one if 0.
type weekday struct {
	day time.Weekday
	nth int
}

// An Expression is a valid recurrence rule that has no zone yet. A nil list is a part left out.
type Expression struct {
	start           stamp
	startIsDate     bool
	until           *stamp
	count           *int64
	added, excluded []stamp

	frequency frequency
	interval  int64
	weekStart time.Weekday
	scale     string // RSCALE
	skip      string

	seconds, minutes, hours                       []int
	monthDays, yearDays, weeks, months, positions []int
	weekdays                                      []weekday
}

// Parse reads a rule's value alone, or the DTSTART, RRULE, RDATE and EXDATE lines of a calendar entry.
//
// pg-boss: rrule.js assertRrule, buildRule, parseRule
func Parse(text string) (*Expression, error) {
	entry, err := readEntry(text)
	if err != nil {
		return nil, err
	}
	// rrule-temporal ends a line at any white space. checkValues reports the parts that this cuts off.
	lines := jstext.Fields(strings.Join(entry.lines, "\n"))
	e := &Expression{interval: 1, weekStart: time.Monday}
	if err := e.parseStart(firstWithPrefix(lines, "DTSTART")); err != nil {
		return nil, err
	}
	if e.excluded, err = parseDates("EXDATE", lines); err != nil {
		return nil, err
	}
	if e.added, err = parseDates("RDATE", lines); err != nil {
		return nil, err
	}
	kept := map[string]int{"INTERVAL": 1}
	_, rule, _ := strings.Cut(firstWithPrefix(lines, "RRULE:"), ":")
	for part := range strings.SplitSeq(rule, ";") {
		name, value := splitPart(part)
		if kept[name], err = e.parsePart(name, value); err != nil {
			return nil, err
		}
	}
	if err := e.checkCombination(); err != nil {
		return nil, err
	}
	if err := checkValues(entry.rule, kept); err != nil {
		return nil, err
	}
	if e.scale != "" && e.scale != "GREGORIAN" {
		return nil, fmt.Errorf("RSCALE=%s is not supported; only GREGORIAN is", e.scale)
	}
	return e, nil
}

func firstWithPrefix(lines []string, prefix string) string {
	for _, line := range lines {
		if len(line) >= len(prefix) && strings.EqualFold(line[:len(prefix)], prefix) {
			return line
		}
	}
	return ""
}

func (e *Expression) parseStart(line string) (err error) {
	p, ok := parseProperty("DTSTART", line)
	if !ok {
		return fmt.Errorf("%q is not of the form DTSTART:20260131T090000", line)
	}
	e.startIsDate = p.valueType == "DATE" || p.valueType == "" && !hasTime(p.value)
	e.start, err = p.stamp(p.value)
	return err
}

// parsePart reads one part, and returns the number of its values that are usable.
func (e *Expression) parsePart(name, value string) (int, error) {
	word := strings.ToUpper(value)
	switch name {
	case "BYSECOND":
		return parseNumbers(&e.seconds, name, value, 0, 59)
	case "BYMINUTE":
		return parseNumbers(&e.minutes, name, value, 0, 59)
	case "BYHOUR":
		return parseNumbers(&e.hours, name, value, 0, 23)
	case "BYMONTHDAY":
		return parseNumbers(&e.monthDays, name, value, -31, 31)
	case "BYYEARDAY":
		return parseNumbers(&e.yearDays, name, value, -366, 366)
	case "BYWEEKNO":
		return parseNumbers(&e.weeks, name, value, -53, 53)
	case "BYMONTH":
		return parseNumbers(&e.months, name, value, 1, 12)
	case "BYSETPOS":
		return parseNumbers(&e.positions, name, value, math.MinInt, math.MaxInt)
	case "BYDAY":
		return e.parseWeekdays(word)
	case "UNTIL":
		return 1, e.parseUntil(value)
	case "FREQ":
		if e.frequency = frequencies[word]; e.frequency == 0 {
			return 0, badValue(name, value, "SECONDLY, MINUTELY, HOURLY, DAILY, WEEKLY, MONTHLY or YEARLY")
		}
	case "INTERVAL":
		interval, ok := jstext.Integer64(value)
		if e.interval = interval; !ok || interval < 1 {
			return 0, badValue(name, value, "a whole number above 0")
		}
	case "COUNT":
		count, ok := jstext.Integer64(value)
		if e.count = &count; !ok {
			return 0, badValue(name, value, "a whole number")
		}
	case "WKST":
		if e.weekStart = time.Weekday(slices.Index(weekdayNames, word)); e.weekStart < 0 {
			return 0, badValue(name, value, "a weekday such as MO")
		}
	case "RSCALE":
		e.scale = word
	case "SKIP":
		if e.skip = word; word != "OMIT" && word != "BACKWARD" && word != "FORWARD" {
			return 0, badValue(name, value, "OMIT, BACKWARD or FORWARD")
		}
	}
	return 1, nil
}

func badValue(name, value, expected string) error {
	return fmt.Errorf("%s takes %s, not %q", name, expected, value)
}

// parseNumbers keeps the distinct numbers from low to high. Where negative ones count from the end, 0 means nothing.
func parseNumbers(into *[]int, name, list string, low, high int) (int, error) {
	var numbers []int
	for text := range strings.SplitSeq(list, ",") {
		number, ok := jstext.Integer(text)
		switch {
		case !ok:
			return 0, badValue(name, text, "whole numbers")
		case number == 0 && name == "BYSETPOS":
			return 0, badValue(name, text, "positions from 1 up or -1 down")
		case number >= low && number <= high && (number != 0 || low == 0):
			numbers = append(numbers, number)
		}
	}
	*into = distinct(numbers)
	return len(*into), nil
}

var weekdayItem = regexp.MustCompile(`^([-+]?\d\d?)?(` + strings.Join(weekdayNames, "|") + `)$`)

func (e *Expression) parseWeekdays(list string) (int, error) {
	for _, item := range distinct(strings.Split(list, ",")) {
		if item == "" {
			continue
		}
		match := weekdayItem.FindStringSubmatch(item)
		if match == nil {
			return 0, badValue("BYDAY", item, "weekdays such as MO, 2TU or -1FR")
		}
		nth, numbered := jstext.Integer(match[1])
		if numbered && nth == 0 {
			return 0, badValue("BYDAY", item, "weekdays numbered from 1 up or -1 down")
		}
		e.weekdays = append(e.weekdays, weekday{time.Weekday(slices.Index(weekdayNames, match[2])), nth})
	}
	return len(e.weekdays), nil
}

// Endless reports whether the rule has neither UNTIL nor COUNT.
func (e *Expression) Endless() bool { return e.until == nil && e.count == nil }

func (e *Expression) parseUntil(value string) error {
	switch {
	case hasTime(value) == e.startIsDate:
		return errors.New("UNTIL and DTSTART must both be dates or both be date times; a rule with no DTSTART takes a date time")
	case !e.startIsDate && (e.start.utc || e.start.zone != nil) && !strings.HasSuffix(value, "Z"):
		return errors.New("UNTIL must be in UTC, ending in Z, when DTSTART has a zone")
	}
	until, err := parseStamp("UNTIL", value, false)
	e.until = &until
	return err
}

func (e *Expression) numbersWeekdays() bool {
	return slices.ContainsFunc(e.weekdays, func(w weekday) bool { return w.nth != 0 })
}

func (e *Expression) namesDays() bool {
	return e.weekdays != nil || e.monthDays != nil || e.yearDays != nil || e.weeks != nil
}

// filters reports whether the rule has a BY part other than BYSETPOS.
func (e *Expression) filters() bool {
	return e.namesDays() || e.months != nil || e.hours != nil || e.minutes != nil || e.seconds != nil
}

// checkCombination refuses what RFC 5545 3.3.10 and RFC 7529 forbid.
func (e *Expression) checkCombination() error {
	switch {
	case e.frequency == 0:
		return errors.New("it has no FREQ")
	case e.skip != "" && e.scale == "":
		return errors.New("SKIP needs RSCALE")
	case e.count != nil && e.until != nil:
		return errors.New("it cannot have both COUNT and UNTIL")
	case e.weeks != nil && e.frequency != yearly:
		return errors.New("BYWEEKNO needs FREQ=YEARLY")
	case e.yearDays != nil && e.frequency >= daily && e.frequency != yearly:
		return errors.New("BYYEARDAY cannot go with FREQ=DAILY, WEEKLY or MONTHLY")
	case e.monthDays != nil && e.frequency == weekly:
		return errors.New("BYMONTHDAY cannot go with FREQ=WEEKLY")
	case e.numbersWeekdays() && (e.frequency < monthly || e.weeks != nil):
		return errors.New("a numbered BYDAY needs FREQ=MONTHLY or YEARLY, and no BYWEEKNO")
	case e.positions != nil && !e.filters():
		return errors.New("BYSETPOS needs another BY part")
	}
	return nil
}
