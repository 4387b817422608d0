package starttime

import "math"

// A clock is a time of day or, in an interval, a length of time.
type clock struct{ hour, minute, second, micros int64 }

// parseClock reads h:m, h:m:s, h:m:s.fraction or m:s.fraction. The hour has no limit here.
func parseClock(text string) (c clock, err error) {
	s := scanner{text}
	if c.hour, err = s.integer(64); err != nil {
		return c, err
	}
	if s.accept(":") == "" {
		return c, errSyntax
	}
	if c.minute, err = s.integer(32); err != nil {
		return c, err
	}
	if s.at(".") {
		c = clock{minute: c.hour, second: c.minute}
	} else if s.accept(":") != "" {
		if c.second, err = s.integer(32); err != nil {
			return c, err
		}
	}
	if c.micros, err = s.fractionMicros(); err != nil {
		return c, err
	}
	if c.minute < 0 || c.minute > 59 || c.second < 0 || c.second > 60 || c.hour > (math.MaxInt64-c.pastHour())/microsPerHour {
		return c, errFieldRange
	}
	return c, nil
}

func (c clock) pastHour() int64 {
	return c.minute*microsPerMinute + c.second*microsPerSecond + c.micros
}

func (c clock) total() int64 { return c.hour*microsPerHour + c.pastHour() }
