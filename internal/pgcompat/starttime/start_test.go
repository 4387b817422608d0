package starttime

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/zonedb"
)

// What Postgres decides is tested in parity/values. These tests cover the Go side and our own limits.

var now = time.Date(2026, 1, 31, 10, 17, 23, 456_789_999, time.UTC)

func resolve(text string) (time.Time, error) {
	start, err := Parse(text)
	if err != nil {
		return time.Time{}, err
	}
	return start.Resolve(now)
}

func TestResolveIsInUTCAndWholeMicroseconds(t *testing.T) {
	west := time.FixedZone("west", -11*60*60) // where now is still 30 January
	for start, want := range map[Start]string{
		{}:                         "2026-01-31T10:17:23.456789Z",
		In(1500 * time.Nanosecond): "2026-01-31T10:17:23.45679Z",
		In(1501 * time.Nanosecond): "2026-01-31T10:17:23.456791Z",
		In(-501 * time.Nanosecond): "2026-01-31T10:17:23.456788Z",
		In(-time.Hour):             "2026-01-31T09:17:23.456789Z",
		In(math.MaxInt64):          "2318-05-13T10:04:40.311565Z",
		{months: 2}:                "2026-03-31T10:17:23.456789Z",
		At(now.In(west)):           "2026-01-31T10:17:23.456789Z",
		At(time.Time{}):            "0001-01-01T00:00:00Z",
	} {
		if got, err := start.Resolve(now.In(west)); err != nil || got.Format(time.RFC3339Nano) != want {
			t.Errorf("%+v: got %v, %v; want %s", start, got, err, want)
		}
	}
}

func TestInstantAndInterval(t *testing.T) {
	start, err := Parse("1 year 2 mons 3 weeks 4 us")
	if months, days, micros := start.Interval(); err != nil || months != 14 || days != 21 || micros != 4 {
		t.Errorf("got %+v, %v", start, err)
	}
	if _, absolute := start.Instant(); absolute {
		t.Error("an interval is an instant")
	}
	start, err = Parse("1970-01-01")
	if at, absolute := start.Instant(); err != nil || !absolute || at.Unix() != 0 {
		t.Errorf("got %+v, %v", start, err)
	}
}

func TestRangeOfAt(t *testing.T) {
	for at, code := range map[time.Time]string{
		earliest:                        "",
		latest:                          "",
		earliest.Add(-time.Microsecond): codeFieldOverflow,
		latest.Add(time.Microsecond):    codeFieldOverflow,
		midnight(586_524, 1, 19):        codeFieldOverflow, // its microseconds wrap round to about 1970
	} {
		got, err := At(at).Resolve(now)
		if errs.Code(err) != code || err == nil && !got.Equal(at.Truncate(time.Microsecond)) {
			t.Errorf("At(%v): got %v, %v; want code %q", at, got, err, code)
		}
	}
}

func TestUnsupportedFormsSayWhy(t *testing.T) {
	for text, reason := range map[string]string{
		"infinity":                 "finite",
		"tomorrow 08:00Z":          "in place of tomorrow",
		"2026-03-01 12:00 MSK":     "offset of MSK",
		"2026-07-01 12:00 abc3def": "POSIX",
		"294001-01-01Z":            "294000",
		"291975 years":             "294000",
	} {
		if _, err := resolve(text); !errors.Is(err, errs.ErrUnsupportedStartAfter) || !strings.Contains(err.Error(), reason) {
			t.Errorf("%q: got %v, want ErrUnsupportedStartAfter with %q", text, err, reason)
		}
	}
}

func TestEveryZoneLoadsInAnyCase(t *testing.T) {
	for name := range zonedb.Names() {
		if _, err := Parse("2026-03-01 12:00 " + strings.ToUpper(name)); err != nil {
			t.Error(err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"", "90", "1.5 hours ago", "1h30m", "-1-2 3 04:05:06.7", "9223372036854775807 us", "P1Y2M3DT4H5M6.5S", "P0001-02-03T04:05",
		"P00010203T040506", "P0x1p3Y", "2026-03-01T08:00:00.5+05:30", "2026-03-08 02:30 America/New_York", "2026-03-01 080000-05",
		"1 March 26 8:00 pm Z", "J2461101.5Z", "2026.060 BC Z", "2026-03-01 12:00 utc+3x",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		at, err := resolve(text)
		if err != nil {
			if !errors.Is(err, errs.ErrInvalid) && !errors.Is(err, errs.ErrUnsupportedStartAfter) {
				t.Fatalf("an error of no kind: %v", err)
			}
			return
		}
		if !time.UnixMicro(at.UnixMicro()).Equal(at) {
			t.Fatalf("%v does not fit Unix microseconds", at)
		}
		if at.Year() > 0 {
			if again, err := resolve(at.Format("2006-01-02T15:04:05.999999Z")); err != nil || !again.Equal(at) {
				t.Fatalf("%v reads back as %v, %v", at, again, err)
			}
		}
	})
}
