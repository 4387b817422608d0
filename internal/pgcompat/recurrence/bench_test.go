package recurrence

import (
	"testing"
	"time"
)

// benchmark runs use on expressions in New York, parsing included.
func benchmark(b *testing.B, use func(rule *Rule, from time.Time)) {
	for _, c := range []struct {
		name, expr string
		from       time.Time
	}{
		{"cron", "0 9 * * MON-FRI", now},
		{"cron at a change", "* * * * * *", time.Unix(springForward, 0)},
		{"cron on leap days", "0 0 29 2 *", now},
		{"secondly", "FREQ=SECONDLY", now},
		{"last workday", "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", now},
		{"week number", "FREQ=YEARLY;BYWEEKNO=20;BYDAY=MO", now},
		{"count", "DTSTART:20250101T090000\nFREQ=DAILY;COUNT=1000", now},
		{"never", "FREQ=HOURLY;INTERVAL=24;BYHOUR=12", now},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				use(mustParse(b, c.expr, "America/New_York"), c.from)
			}
		})
	}
}

func BenchmarkPreviewFive(b *testing.B) {
	benchmark(b, func(rule *Rule, from time.Time) { _, _ = rule.Preview(from, 5) })
}

func BenchmarkLatestOfTenYears(b *testing.B) {
	benchmark(b, func(rule *Rule, from time.Time) { _, _, _ = rule.Latest(from.AddDate(-10, 0, 0), from) })
}
