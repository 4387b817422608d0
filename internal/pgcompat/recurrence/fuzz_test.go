package recurrence

import (
	"errors"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// springForward is an hour before New York's change in 2026.
const springForward int64 = 1772949600

func FuzzCron(f *testing.F) {
	fuzz(f, "* * * * * *", "30 2 * * *", "5", "@weekly", "H H(1-5)/2 L,15 jan-DEC/2 friL", "0 0 ? 2 1#5", "0 0 31,31 2 0-7/3",
		"TZ=UTC", "1-2-3/ ,, ?? 99999999999999999999", "\ufeff0\u00a09 * * *")
}

func FuzzRRule(f *testing.F) {
	fuzz(f, "FREQ=SECONDLY", "FREQ=HOURLY;BYMINUTE=0,45;BYSECOND=1,2;BYSETPOS=-1,2", "FREQ=MINUTELY;INTERVAL=7;BYHOUR=2;BYYEARDAY=67,-1",
		"FREQ=YEARLY;BYWEEKNO=53,-53;BYDAY=SU;WKST=TH", "FREQ=MONTHLY;BYDAY=-5MO,53FR,TU;INTERVAL=999999999999",
		"DTSTART;TZID=America/Nuuk:20260131T233000\r\nRRULE:FREQ=WEEKLY;COUNT=\r\n 20\nEXDATE:20260314T233000\nRDATE;TZID=UTC:20260601T000000Z",
		"DTSTART;VALUE=DATE:20240229\nRSCALE=GREGORIAN;SKIP=FORWARD;FREQ=YEARLY;UNTIL=20400101", "DTSTART:T\nFREQ=DAILY;BYMONTH=2;BYMONTHDAY=30")
}

// fuzz checks that any input is refused as invalid, or gives times on which Next and Latest agree.
func fuzz(f *testing.F, seeds ...string) {
	for _, expr := range seeds {
		for _, tz := range []string{"America/New_York", "australia/lord_howe", "-09:30"} {
			f.Add(expr, tz, springForward)
		}
	}
	f.Fuzz(func(t *testing.T, expr, tz string, seconds int64) {
		refused := func(err error) bool {
			if err != nil && !errors.Is(err, errs.ErrInvalid) {
				t.Fatalf("%v is not ErrInvalid", err)
			}
			return err != nil
		}
		rule, err := Parse(expr, tz, "seed")
		if refused(err) {
			return
		}
		from := time.Unix(seconds%1e12, 0)
		times, err := rule.Preview(from, 3)
		refused(err)
		for i, next := range times {
			if !next.After(from) || i > 0 && !next.After(times[i-1]) {
				t.Errorf("the preview from %v does not ascend: %v", from, times)
			}
		}
		next, ok, err := rule.Next(from)
		if refused(err) || !ok {
			return
		}
		if last, _, err := rule.Latest(from, next); !refused(err) && !last.Equal(next) {
			t.Errorf("Next is %v, and Latest up to it %v", next, last)
		}
		if last, ok, _ := rule.Latest(from, next.Add(-1)); ok {
			t.Errorf("Next is %v, and Latest finds %v before it", next, last)
		}
	})
}
