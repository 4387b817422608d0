package ical

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

// A stamp is a date or a date and time, before the schedule's zone is known.
type stamp struct {
	wall int64
	utc  bool
	zone *timeline.Zone // from TZID
}

func (s stamp) instant(zone timeline.Zone) int64 {
	if s.utc {
		return s.wall
	}
	if s.zone != nil {
		zone = *s.zone
	}
	at, _ := zone.Instant(s.wall)
	return at
}

func hasTime(value string) bool { return strings.Contains(value, "T") }

// clockTime allows what ISO 8601 does. As in pg-boss, an offset is read and has no effect.
var clockTime = regexp.MustCompile(`^([01]\d|2[0-3])(?:([0-5]\d)(?:([0-5]\d|60)(?:[.,]0{1,9})?)?|:([0-5]\d)(?::([0-5]\d|60)(?:[.,]0{1,9})?)?)?` +
	`(?:[-+](?:[01]\d|2[0-3])(?:(?:[0-5]\d){0,2}|(?::[0-5]\d){0,2}))?$`)

// parseStamp reads by position, so it ignores what follows a date, or the seconds of a time in UTC.
func parseStamp(name, value string, dateOnly bool) (stamp, error) {
	refuse := func() (stamp, error) {
		return stamp{}, fmt.Errorf("%s %q is not a real date or time of the form 20260131, 20260131T090000 or 20260131T090000Z", name, value)
	}
	const dateLength, timeStart, timeEnd = len("20060102"), len("20060102T"), len("20060102T150405")
	date, err := time.Parse("20060102", value[:min(len(value), dateLength)])
	if err != nil {
		return refuse()
	}
	if dateOnly || !hasTime(value) {
		return stamp{wall: date.Unix()}, nil
	}
	utc := strings.HasSuffix(value, "Z")
	clock := value[timeStart:]
	if utc {
		clock = value[timeStart:min(len(value), timeEnd)]
	}
	match := clockTime.FindStringSubmatch(clock)
	if match == nil || utc && strings.ContainsAny(clock, "+-") {
		return refuse()
	}
	twoDigits := func(text string) int64 {
		text = cmp.Or(text, "00")
		return int64(text[0]-'0')*10 + int64(text[1]-'0')
	}
	seconds := twoDigits(match[1])*timeline.Hour + twoDigits(match[2]+match[4])*timeline.Minute + min(twoDigits(match[3]+match[5]), 59)
	return stamp{wall: date.Unix() + seconds, utc: utc}, nil
}

// A property is a DTSTART, RDATE or EXDATE line.
type property struct {
	name, value     string
	valueType, tzid string
}

// parseProperty reports false if the line is not the named property.
func parseProperty(name, line string) (property, bool) {
	head, value, ok := strings.Cut(line, ":")
	parameters := strings.Split(head, ";")
	p := property{name: name, value: value}
	for _, parameter := range parameters[1:] {
		key, text, assigned := strings.Cut(parameter, "=")
		if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
			text = text[1 : len(text)-1]
		}
		if assigned && strings.EqualFold(key, "VALUE") {
			p.valueType = strings.ToUpper(text)
		} else if assigned && strings.EqualFold(key, "TZID") {
			p.tzid = text
		}
	}
	return p, ok && strings.EqualFold(parameters[0], name)
}

// stamp reads one of the property's values.
func (p property) stamp(value string) (stamp, error) {
	s, err := parseStamp(p.name, value, p.valueType == "DATE")
	if err != nil || p.tzid == "" {
		return s, err
	}
	zone, ok := timeline.RuleZone(p.tzid)
	if !ok {
		return s, fmt.Errorf("the TZID %q of %s is not an IANA time zone", p.tzid, p.name)
	}
	s.zone = &zone
	return s, nil
}

// parseDates reads every RDATE, or every EXDATE.
func parseDates(name string, lines []string) ([]stamp, error) {
	var stamps []stamp
	for _, line := range lines {
		p, ok := parseProperty(name, line)
		if !ok {
			continue
		}
		for value := range strings.SplitSeq(p.value, ",") {
			s, err := p.stamp(value)
			if err != nil {
				return nil, err
			}
			stamps = append(stamps, s)
		}
	}
	return stamps, nil
}
