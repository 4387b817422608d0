package timeline

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/zonedb"
)

var (
	isoOffset = regexp.MustCompile(`^([-+])([01]\d|2[0-3])(?::?([0-5]\d))?$`)
	utcOffset = regexp.MustCompile(`^utc([-+])(\d\d?)(?::(\d\d))?$`)
)

// retiredNames have left the IANA database, and are still known to JavaScript.
var retiredNames = map[string]string{
	"us/pacific-new": "America/Los_Angeles", "canada/east-saskatchewan": "America/Regina",
}

// abbreviations are the three-letter names that JavaScript inherits from ICU.
//
//nolint:misspell // names of zones
var abbreviations = map[string]string{
	"act": "Australia/Darwin", "aet": "Australia/Sydney", "agt": "America/Buenos_Aires", "art": "Africa/Cairo",
	"ast": "America/Anchorage", "bet": "America/Sao_Paulo", "bst": "Asia/Dhaka", "cat": "Africa/Maputo",
	"cnt": "America/St_Johns", "cst": "America/Chicago", "ctt": "Asia/Shanghai", "eat": "Africa/Nairobi",
	"ect": "Europe/Paris", "iet": "America/Indianapolis", "ist": "Asia/Kolkata", "jst": "Asia/Tokyo",
	"mit": "Pacific/Apia", "net": "Asia/Yerevan", "nst": "Pacific/Auckland", "plt": "Asia/Karachi",
	"pnt": "America/Phoenix", "prt": "America/Puerto_Rico", "pst": "America/Los_Angeles",
	"sst": "Pacific/Guadalcanal", "vst": "Asia/Ho_Chi_Minh",
}

// RuleZone finds a zone that a recurrence rule can run in: an IANA name in any case, or an ISO 8601 offset.
func RuleZone(name string) (Zone, bool) {
	if parts := isoOffset.FindStringSubmatch(name); parts != nil {
		return fixedZone(parts), true
	}
	lower := strings.ToLower(name)
	if current, retired := retiredNames[lower]; retired {
		name = current
	}
	location, ok := zonedb.Find(name)
	return In(location), ok && lower != "factory"
}

// ScheduleZone finds a zone that a schedule may name: a RuleZone, an abbreviation, or an offset such as UTC+3.
// The names that pg-boss reads as the machine's zone are UTC, so that all processes agree.
func ScheduleZone(name string) (Zone, bool) {
	lower := strings.ToLower(name)
	if lower == "local" || lower == "system" || lower == "default" {
		return In(time.UTC), true
	}
	if parts := utcOffset.FindStringSubmatch(lower); parts != nil {
		return fixedZone(parts), true
	}
	if full, short := abbreviations[lower]; short {
		name = full
	}
	if offset, negative := strings.CutPrefix(name, "\u2212"); negative {
		name = "-" + offset
	}
	return RuleZone(name)
}

// fixedZone takes a match of an offset's sign, hours and optional minutes.
func fixedZone(parts []string) Zone {
	hours, _ := strconv.Atoi(parts[2])
	minutes, _ := strconv.Atoi(parts[3])
	offset := hours*Hour + minutes*Minute
	if parts[1] != "+" {
		offset = -offset
	}
	return In(time.FixedZone("", offset))
}

// Abbreviated returns the zone that ScheduleZone takes an abbreviation for, or "".
//
// addition: Command
func Abbreviated(name string) string { return abbreviations[strings.ToLower(name)] }
