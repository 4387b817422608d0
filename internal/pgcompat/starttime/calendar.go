package starttime

import "time"

const (
	secondsPerDay = 24 * 60 * 60

	microsPerSecond = 1_000_000
	microsPerMinute = 60 * microsPerSecond
	microsPerHour   = 60 * microsPerMinute
	microsPerDay    = 24 * microsPerHour

	// Postgres's timestamps run from the first Julian day until this year begins.
	postgresEndYear = 294_277
	// Ours end sooner. Unix microseconds fill an int64 in 294247, and a retention must fit on top.
	lastYear = 294_000
)

var (
	earliest    = midnight(-4713, 11, 24)
	latest      = midnight(lastYear+1, 1, 1).Add(-time.Nanosecond)
	postgresEnd = midnight(postgresEndYear, 1, 1)
)

func inRange(t time.Time) bool { return !t.Before(earliest) && t.Before(postgresEnd) }

func midnight(year, month, day int) time.Time {
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
}

func daysInMonth(year, month int) int { return midnight(year, month+1, 0).Day() }

func addMonths(t time.Time, months int32) time.Time {
	year, month, day := t.Date()
	year, reached := year+int(months/12), int(month)+int(months%12)
	timeOfDay := t.Sub(t.Truncate(24 * time.Hour))
	return midnight(year, reached, min(day, daysInMonth(year, reached))).Add(timeOfDay)
}

// addSeconds and addMicros reach past the 292 years that a time.Duration holds.
func addSeconds(t time.Time, seconds int64) time.Time {
	return time.Unix(t.Unix()+seconds, int64(t.Nanosecond())).UTC()
}

func addMicros(t time.Time, micros int64) time.Time {
	return addSeconds(t, micros/microsPerSecond).Add(time.Duration(micros%microsPerSecond) * time.Microsecond)
}
