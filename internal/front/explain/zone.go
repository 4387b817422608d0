// Package explain warns people when pg-boss reads a schedule, a zone or a start time otherwise than they probably
// meant, and suggests what to write instead of one that it refuses. It never changes how a value is read.
package explain

// addition (package): Command, HTTP

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

var startZone = regexp.MustCompile(`(?i)DTSTART[^:\n]*;TZID="?([^:;"\n]+)`)

// Zone returns the zone that a schedule runs in: that of its rule's DTSTART, or else tz. An unknown one is UTC.
func Zone(expression, tz string) (string, *time.Location) {
	name := cmp.Or(tz, "UTC")
	if match := startZone.FindStringSubmatch(expression); match != nil {
		name = match[1]
	}
	if zone, ok := timeline.ScheduleZone(name); ok {
		return name, zone.Location()
	}
	return name, time.UTC
}

// Local is a time as it is in a zone.
func Local(t time.Time, zone *time.Location) string {
	return t.In(zone).Format("Mon 2006-01-02 15:04:05 MST")
}

// usuallyMeant has the zones that people mean by abbreviations which pg-boss reads otherwise, or not at all.
var usuallyMeant = map[string]string{
	"BST": "Europe/London", "IST": "Europe/Dublin or Asia/Jerusalem", "CST": "Asia/Shanghai", "AST": "America/Halifax", "NST": "America/St_Johns",
	"ART": "America/Buenos_Aires", "SST": "Asia/Singapore",
	"EST": "America/New_York", "EDT": "America/New_York", "CDT": "America/Chicago", "MST": "America/Denver", "MDT": "America/Denver",
	"PDT": "America/Los_Angeles", "CEST": "Europe/Berlin", "AEST": "Australia/Sydney", "AEDT": "Australia/Sydney", "MSK": "Europe/Moscow",
}

// zoneWarning warns of a zone that is accepted, but probably not meant.
func zoneWarning(tz string) string {
	meant, read := usuallyMeant[strings.ToUpper(tz)], timeline.Abbreviated(tz)
	switch {
	case meant == "":
		return ""
	case read == "":
		return fmt.Sprintf("The zone %s has no daylight saving. If you mean local time, write %s.", tz, meant)
	case read == "Asia/Dhaka":
		read += ", in Bangladesh"
	}
	return fmt.Sprintf("The zone %s is read as %s. If you mean %s, write that.", tz, read, meant)
}

// windowsZones are the commonest of the names that Windows and Outlook use, less " standard time".
var windowsZones = map[string]string{
	"gmt": "Europe/London", "w. europe": "Europe/Berlin", "romance": "Europe/Paris", "central europe": "Europe/Budapest",
	"central european": "Europe/Warsaw", "gtb": "Europe/Bucharest", "fle": "Europe/Kyiv", "russian": "Europe/Moscow",
	"eastern": "America/New_York", "central": "America/Chicago", "mountain": "America/Denver", "pacific": "America/Los_Angeles",
	"e. south america": "America/Sao_Paulo", "south africa": "Africa/Johannesburg", "arabian": "Asia/Dubai", "india": "Asia/Kolkata",
	"china": "Asia/Shanghai", "singapore": "Asia/Singapore", "tokyo": "Asia/Tokyo", "korea": "Asia/Seoul",
	"aus eastern": "Australia/Sydney", "new zealand": "Pacific/Auckland",
}

// properZone returns IANA's name for a Windows zone or an abbreviation, or "".
func properZone(name string) string {
	return cmp.Or(windowsZones[strings.TrimSuffix(strings.ToLower(name), " standard time")], unambiguous(name))
}

func unambiguous(abbreviation string) string {
	if read := timeline.Abbreviated(abbreviation); read != "" && !strings.EqualFold(abbreviation, "BST") {
		return read
	}
	return usuallyMeant[strings.ToUpper(abbreviation)]
}

// insteadOfZone suggests what to write for a zone that is refused.
func insteadOfZone(name, prefix string) string {
	if proper := properZone(name); proper != "" {
		return "Name the zone as IANA does. Write: " + prefix + proper
	}
	return "Name the zone as IANA does, by its region and a city, as in " + prefix + "Europe/Berlin"
}
