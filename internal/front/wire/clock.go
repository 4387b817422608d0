package wire

import (
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
)

// longestTick keeps a tick, in milliseconds, within a time.Duration. It is 100 years.
const longestTick = 100 * 365 * 24 * 60 * 60 * 1000

type clockMove func(*clock.Manual, json.RawMessage) error

// pg-boss: clock.js tick, setTime
var clockMoves = map[string]clockMove{
	"clock.tick": func(c *clock.Manual, arg json.RawMessage) error {
		var millis float64
		if !isNumber(arg) || json.Unmarshal(arg, &millis) != nil || millis < 0 || millis > longestTick {
			return invalid("clock.tick takes a number of milliseconds, from 0 to 100 years")
		}
		c.Tick(time.Duration(millis)*time.Millisecond + time.Duration((millis-float64(int64(millis)))*1e6))
		return nil
	},
	"clock.setTime": func(c *clock.Manual, arg json.RawMessage) error {
		var to time.Time
		var millis int64
		if isNumber(arg) && json.Unmarshal(arg, &millis) == nil {
			to = time.UnixMilli(millis)
		} else {
			_ = json.Unmarshal(arg, &to) // Anything else leaves the zero time.
		}
		if to.Year() <= 1 || to.Year() > 9999 {
			return invalid("TestClock: invalid time %s", arg)
		}
		c.SetTime(to)
		return nil
	},
}

func (s Session) moveClock(request Request, move clockMove) error {
	switch {
	case s.Clock == nil:
		return invalid("%s needs a frozen clock: start with --clock", request.Method)
	case len(request.Args) != 1:
		return invalid("%s takes one argument", request.Method)
	}
	return move(s.Clock, request.Args[0])
}
