package recurrence

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
	"github.com/liteboss/liteboss/internal/pgcompat/zonedb"
)

var now = time.Date(2026, 1, 14, 10, 17, 23, 0, time.UTC)

func mustParse(t testing.TB, expr, tz string) *Rule {
	t.Helper()
	rule, err := Parse(expr, tz, "")
	if err != nil {
		t.Fatalf("%q in %q: %v", expr, tz, err)
	}
	return rule
}

func at(t *testing.T, text string) time.Time {
	t.Helper()
	parsed, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// Each of these is a time that pg-boss previews from some starts and not from this one.
func TestDeliveryDoesNotDependOnTheStart(t *testing.T) {
	for _, c := range []struct{ expr, tz, after, next, preview string }{
		{"30 2 * * *", "America/New_York", "2026-03-08T07:10:00Z", "2026-03-08T07:30:00Z", "2026-03-09T06:30:00Z"},
		{"30 1 * * *", "America/New_York", "2026-11-01T06:10:00Z", "2026-11-02T06:30:00Z", "2026-11-01T06:30:00Z"},
		{"0 22 * * *", "America/Nuuk", "2026-03-28T00:00:00Z", "2026-03-29T00:00:00Z", "2026-03-29T23:00:00Z"},
		{"FREQ=YEARLY;BYWEEKNO=53;BYDAY=SU", "", "2027-01-02T00:00:00Z", "2027-01-03T00:00:00Z", "2033-01-02T00:00:00Z"},
	} {
		rule, after := mustParse(t, c.expr, c.tz), at(t, c.after)
		if next, _, err := rule.Next(after); !next.Equal(at(t, c.next)) {
			t.Errorf("%q: Next = %v, %v; want %s", c.expr, next, err, c.next)
		}
		if times, err := rule.Preview(after, 1); err != nil || !times[0].Equal(at(t, c.preview)) {
			t.Errorf("%q: Preview = %v, %v; want %s", c.expr, times, err, c.preview)
		}
	}
}

func TestLatestOverAnySpan(t *testing.T) {
	for _, c := range []struct{ expr, want string }{
		{"* * * * * *", "2026-01-14T10:17:23Z"},
		{"0 0 29 2 *", "2024-02-29T05:00:00Z"},
		{"30 2 9 3 *", "2025-03-09T07:30:00Z"},
		{"FREQ=SECONDLY;BYMONTHDAY=1", "2026-01-02T04:59:59Z"},
		{"FREQ=SECONDLY;UNTIL=20000101T000000Z", "2000-01-01T00:00:00Z"},
		{"DTSTART:20200101T000000Z\nFREQ=SECONDLY;COUNT=86400", "2020-01-01T23:59:59Z"},
		{"DTSTART:20200101T120000Z\nFREQ=DAILY;COUNT=10\nEXDATE:20200110T120000Z", "2020-01-09T12:00:00Z"},
		{"DTSTART:20300101T000000Z\nFREQ=DAILY\nRDATE:20100101T000000Z", "2010-01-01T00:00:00Z"},
	} {
		rule, want := mustParse(t, c.expr, "America/New_York"), at(t, c.want)
		if last, _, err := rule.Latest(time.Time{}, now); !last.Equal(want) {
			t.Errorf("%q: got %v, %v; want %v", c.expr, last, err, want)
		}
		for _, span := range [][2]time.Time{{want, now}, {now, time.Time{}}} {
			if last, ok, err := rule.Latest(span[0], span[1]); ok || err != nil {
				t.Errorf("%q in %v: got %v, %v; want nothing", c.expr, span, last, err)
			}
		}
	}
}

func TestSearchLimit(t *testing.T) {
	for _, expr := range []string{
		"FREQ=HOURLY;INTERVAL=2;BYHOUR=3",
		"FREQ=MONTHLY;BYDAY=MO;BYSETPOS=6",
		"DTSTART:19000101T000000Z\nFREQ=MINUTELY;BYSECOND=0;COUNT=999999999",
	} {
		rule := mustParse(t, expr, "")
		_, _, nextErr := rule.Next(now)
		_, _, latestErr := rule.Latest(now, now.AddDate(7000, 0, 0))
		for _, err := range []error{nextErr, latestErr, rule.CheckSends(now)} {
			if !errors.Is(err, errs.ErrInvalid) || !strings.Contains(err.Error(), "limit of 100000 steps") {
				t.Errorf("%q: got %v, want the search limit", expr, err)
			}
		}
	}
}

func TestTimelineEnds(t *testing.T) {
	last := time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)
	for _, expr := range []string{"* * * * * *", "FREQ=SECONDLY", "DTSTART:20000101T235959Z\nFREQ=DAILY"} {
		rule := mustParse(t, expr, "+14:00")
		if times, err := rule.Preview(last.Add(-time.Second), 5); !slices.Equal(times, []time.Time{last}) {
			t.Errorf("%q: got %v, %v; want only %v", expr, times, err, last)
		}
		if next, ok, err := rule.Next(last.AddDate(200_000, 0, 0)); ok || err != nil {
			t.Errorf("%q: got %v, %v after the end", expr, next, err)
		}
	}
}

func TestCheckSends(t *testing.T) {
	for expr, refused := range map[string]bool{
		"0 9 * * *":                                    false,
		"FREQ=DAILY":                                   false,
		"FREQ=DAILY;UNTIL=20260114T101723Z":            true,
		"FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30":          true,
		"DTSTART:20260105T090000Z\nFREQ=DAILY;COUNT=3": true,
	} {
		err := mustParse(t, expr, "").CheckSends(now)
		if (err != nil) != refused || refused && !errors.Is(err, errs.ErrInvalid) {
			t.Errorf("%q: got %v", expr, err)
		}
	}
}

func TestHasSeconds(t *testing.T) {
	for expr, want := range map[string]bool{
		"* * * * *": false, "0 * * * * *": false, "*/60 * * * * *": false, "FREQ=SECONDLY": false,
		"30 * * * * *": true, "0,30 * * * * *": true, "@secondly": true,
	} {
		if got := mustParse(t, expr, "").HasSeconds(); got != want {
			t.Errorf("%q: got %v", expr, got)
		}
	}
}

func TestSeedFixesHashes(t *testing.T) {
	days := map[int]bool{}
	for seed := range 300 {
		var times [2]time.Time
		for i := range times {
			rule, err := Parse("H H H 2 *", "", strconv.Itoa(seed))
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			times[i], _, _ = rule.Next(now)
		}
		if times[0] != times[1] {
			t.Errorf("seed %d gave %v", seed, times)
		}
		days[times[0].Day()] = true
	}
	if len(days) != 29 {
		t.Errorf("seeds reached %d days of February", len(days))
	}
}

// The zones of the parity tests have every shape of change, and this finds any other.
func TestEveryZoneRunsOnceADay(t *testing.T) {
	for name := range zonedb.Names() {
		zone, ok := timeline.RuleZone(name)
		if !ok {
			continue
		}
		for _, expr := range []string{"0 12 * * *", "FREQ=DAILY;BYHOUR=12"} {
			rule, previous := mustParse(t, expr, name), time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
			for day := range 366 {
				next, _, err := rule.Next(previous)
				if wall := zone.Wall(next.Unix()); timeline.Mod(wall, timeline.Day) != 12*timeline.Hour ||
					day > 0 && wall-zone.Wall(previous.Unix()) != timeline.Day {
					t.Fatalf("%q in %s: got %v, %v after %v", expr, name, next, err, previous)
				}
				previous = next
			}
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	const expr = "DTSTART:20200101T090000Z\nFREQ=MONTHLY;BYDAY=MO,-1FR;COUNT=500"
	shared := mustParse(t, expr, "Europe/Berlin")
	var group sync.WaitGroup
	for years := range 8 {
		from := now.AddDate(3-years, 0, 0)
		want, _ := mustParse(t, expr, "Europe/Berlin").Preview(from, 50)
		group.Go(func() {
			if got, err := shared.Preview(from, 50); err != nil || !slices.Equal(got, want) {
				t.Errorf("from %v: got %v, %v; want %v", from, got, err, want)
			}
		})
	}
	group.Wait()
}

func ExampleRule_Preview() {
	rule, _ := Parse("30 2 * * *", "America/New_York", "")
	times, _ := rule.Preview(time.Date(2026, 3, 7, 0, 0, 0, 0, time.UTC), 3)
	for _, next := range times {
		fmt.Println(next)
	}
	// Output:
	// 2026-03-07 07:30:00 +0000 UTC
	// 2026-03-08 07:30:00 +0000 UTC
	// 2026-03-09 06:30:00 +0000 UTC
}
