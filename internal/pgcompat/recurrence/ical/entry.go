// Package ical evaluates RFC 5545 recurrence rules as pg-boss and its library, rrule-temporal, do.
//
// A refusal that is pg-boss's own is a *errs.Error. Any other gives only its reason.
package ical

import (
	"regexp"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/jstext"
)

// epochStart anchors a rule that has no DTSTART. It has no zone, so it is midnight in the schedule's.
const epochStart = "19700101T000000"

var (
	properties = []string{"DTSTART", "RRULE", "RDATE", "EXDATE"}
	partNames  = strings.Fields(`FREQ UNTIL COUNT INTERVAL BYSECOND BYMINUTE BYHOUR BYDAY BYMONTHDAY BYYEARDAY
		BYWEEKNO BYMONTH BYSETPOS WKST RSCALE SKIP`)

	propertyName = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9-]*)[;:]`)
	unfold       = strings.NewReplacer("\r\n ", "", "\r\n\t", "", "\n ", "", "\n\t", "")
)

// An entry is an expression as the lines of a calendar entry, with one DTSTART and one RRULE.
type entry struct {
	lines []string
	rule  string // the value of the RRULE
}

// pg-boss: rrule.js toIcs
func readEntry(expression string) (entry, error) {
	var lines []string
	var dates []dateList
	values := map[string]string{}
	for line := range strings.SplitSeq(unfold.Replace(expression), "\n") {
		if line = jstext.Trim(line); line == "" {
			continue
		}
		name := "RRULE"
		if match := propertyName.FindStringSubmatch(line); match != nil {
			name = strings.ToUpper(match[1])
		} else {
			line = "RRULE:" + line
		}
		value := line[strings.Index(line, ":")+1:]
		switch _, repeated := values[name]; {
		case name == "BEGIN" || name == "END":
			return entry{}, errs.Assert("rrule expression should be the DTSTART, RRULE, RDATE and EXDATE lines of a calendar entry, without the BEGIN and END lines around them")
		case !slices.Contains(properties, name):
			return entry{}, errs.Assert(`Unsupported property "%s" in rrule expression. Supported properties: %s`, name, strings.Join(properties, ", "))
		case name == "RDATE" || name == "EXDATE":
			dates = append(dates, dateList{name, value})
		case repeated:
			return entry{}, errs.Assert("rrule expression has more than one %s", name)
		case name == "RRULE":
			if err := checkParts(value); err != nil {
				return entry{}, err
			}
		}
		values[name], lines = value, append(lines, line)
	}
	rule, ok := values["RRULE"]
	if !ok {
		return entry{}, errs.Assert("rrule expression has no RRULE to recur on")
	}
	start, ok := values["DTSTART"]
	if !ok {
		if strings.Contains(";"+strings.ToUpper(rule), ";COUNT=") {
			return entry{}, errs.Assert("rrule expression uses COUNT, which counts occurrences from DTSTART, so it needs a DTSTART of its own")
		}
		start, lines = epochStart, slices.Insert(lines, 0, "DTSTART:"+epochStart)
	}
	return entry{lines, rule}, checkDates(dates, start)
}

// splitPart returns a part's name in capitals, and its value up to any second equals sign.
func splitPart(part string) (name, value string) {
	name, value, _ = strings.Cut(part, "=")
	value, _, _ = strings.Cut(value, "=")
	return strings.ToUpper(name), value
}

// pg-boss: rrule.js assertParts
func checkParts(rule string) error {
	named := map[string]bool{}
	for part := range strings.SplitSeq(rule, ";") {
		name, value := splitPart(part)
		switch {
		case part == "":
			continue
		case value == "":
			return errs.Assert(`rrule part "%s" has no value`, part)
		case !slices.Contains(partNames, name) && !strings.HasPrefix(name, "X-"):
			return errs.Assert(`Unsupported part "%s" in rrule expression`, part)
		case named[name]:
			return errs.Assert("rrule expression has more than one %s part", name)
		}
		named[name] = true
	}
	return nil
}

// A dateList is an RDATE or an EXDATE.
type dateList struct{ name, value string }

// pg-boss: rrule.js assertDates
func checkDates(lists []dateList, start string) error {
	for _, list := range lists {
		for date := range strings.SplitSeq(list.value, ",") {
			if hasTime(date) == hasTime(start) {
				continue
			}
			expected := "a date time such as " + date + "T090000"
			if !hasTime(start) {
				letters := []rune(date)
				expected = "a date such as " + string(letters[:min(8, len(letters))])
			}
			return errs.Assert(`rrule %s "%s" must have the same value type as DTSTART: %s`, list.name, date, expected)
		}
	}
	return nil
}

// checkValues refuses a part that lost a value in reading. kept counts each part's usable values.
//
// pg-boss: rrule.js assertValues
func checkValues(rule string, kept map[string]int) error {
	for part := range strings.SplitSeq(rule, ";") {
		name, value := splitPart(part)
		given := 1
		if strings.HasPrefix(name, "BY") {
			given = len(distinct(strings.Split(strings.ToUpper(value), ",")))
		}
		if slices.Contains(partNames, name) && kept[name] != given {
			return errs.Assert(`Unsupported value in rrule part "%s"`, part)
		}
	}
	return nil
}

// distinct drops the repeats from values, in place, and keeps their order.
func distinct[T comparable](values []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(values, func(value T) bool {
		repeated := seen[value]
		seen[value] = true
		return repeated
	})
}
