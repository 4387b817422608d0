package explain

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence"
)

func wantMatch(t *testing.T, what, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("%s: %q does not match %s", what, text, pattern)
	}
}

func TestWhatIsAcceptedButMisreadGetsAWarning(t *testing.T) {
	for _, test := range [][3]string{
		{"0 12 * * ? *", "", `second 0, minute 12, hour \*.*write: 0 12 \* \* \*$`},
		{"0 9 ? * 2-6 *", "", `write: 0 9 \* \* 1-5$`},
		{"0 9 * *", "", `minute \*, hour 0, day 9,.*: 0 9 \* \* \*$`},
		{"0 9 * * *", "bst", "Bangladesh.*Europe/London"},
		{"0 9 * * *", "EST", "no daylight saving.*America/New_York"},
		{"0 0 12 * * ?", "Europe/London", "^$"},
		{"*/5 * * * * *", "PST", "^$"},
		{"@daily", "", "^$"},
		{"FREQ=DAILY", "", "^$"},
	} {
		wantMatch(t, test[0], strings.Join(Warnings(test[0], test[1]), " "), test[2])
	}
}

func TestWhatIsRefusedGetsWhatToWriteInstead(t *testing.T) {
	const rule = "DTSTART;TZID=%:20270105T090000\nRRULE:FREQ=DAILY"
	for _, test := range [][3]string{
		{"0 9 * * SAT-SUN", "", "0 9 * * SAT,SUN"},
		{"0 22-2 * nov-feb 5-1", "", "0 22-23,0-2 * NOV,DEC,JAN,FEB 5-6,0-1"},
		{"@every 90s", "", "FREQ=SECONDLY;INTERVAL=90"},
		{"@every 5m", "", "*/5 * * * *"},
		{"@every 10s", "", "*/10 * * * * *"},
		{"rate(2 hours)", "", "FREQ=HOURLY;INTERVAL=2"},
		{"@every 1h30m", "", "FREQ=MINUTELY;INTERVAL=90"},
		{"cron(15 10 ? * 2-6 *)", "", "15 10 * * 1-5"},
		{"0 0 12 ? * 2-6 2027", "", "0 0 12 * * 1-5"},
		{"CRON_TZ=Asia/Tokyo 0 9 * * *", "", "0 9 * * *"},
		{strings.Replace(rule, "%", "W. Europe Standard Time", 1), "", "TZID=Europe/Berlin"},
		{strings.Replace(rule, "%", "Europe/Berlin", 1) + ";UNTIL=20270301", "", "UNTIL=20270301T225959Z"},
		{strings.Replace(rule, "%", "Europe/Berlin", 1) + ";UNTIL=20270701T090000;INTERVAL=2", "", "UNTIL=20270701T070000Z"},
		{"0 9 * * *", "Pacific Standard Time", "America/Los_Angeles"},
		{"FREQ=DAILY", "BST", "Europe/London"},
	} {
		if _, err := recurrence.Parse(test[0], test[1], ""); err == nil {
			t.Errorf("%q is accepted", test[0])
		}
		wantMatch(t, test[0], Instead(test[0], test[1]), ": "+regexp.QuoteMeta(test[2])+"$")
		if strings.Contains(test[2], " ") || strings.HasPrefix(test[2], "FREQ") {
			if _, err := recurrence.Parse(test[2], "", ""); err != nil {
				t.Errorf("the advice %q is refused: %v", test[2], err)
			}
		}
	}
	for _, expression := range []string{"", "61 * * * *", "0 9 * * *", "1 2 3 4 5 6 7 8-1"} {
		wantMatch(t, expression, Instead(expression, ""), "^$")
	}
	for name, zone := range windowsZones {
		if _, err := time.LoadLocation(zone); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAStartIsResolvedAndAnUnlikelyOneWarnedOf(t *testing.T) {
	now := time.Date(2027, time.January, 5, 9, 0, 0, 0, time.UTC)
	for start, want := range map[any]string{
		600.0: `^2027-01-05 09:10:00Z, in 10m 0s\|$`, "1 month": `^2027-02-05 09:00:00Z, in 31d 0h\|$`,
		"17:30": `^2027-01-06 02:30:00Z.*hours and minutes from now`, 1799139600.0: `^2084-.*write 2027-01-05T09:00:00Z`,
		"2027-01-06 08:00": "read in UTC", "2027-01-06T08:00+01:00": `^2027-01-06 07:00:00Z, in 22h 0m\|$`, "2020-01-01": "in the past",
		"2027-03": "span from now", 20270105.0: "write 2027-01-05", 0.0: `in 0s\|$`, "9:00": "T09:00Z", "soon": `^\|$`, nil: `^\|$`,
	} {
		when, warning := Start(start, now)
		wantMatch(t, "the start", when+"|"+warning, want)
	}
}
