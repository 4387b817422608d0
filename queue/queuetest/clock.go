package queuetest

// pg-boss (file): clock.js TestClock

import (
	"time"

	"github.com/liteboss/liteboss/internal/clock"
)

// handlerPatience is the real time for which a tick waits for a handler.
const handlerPatience = 50 * time.Millisecond

type wrapped = clock.Wrapped

// Clock is a queue.Clock that moves only when told to. Several Bosses may share one.
type Clock struct {
	wrapped
	manual *clock.Manual
}

// NewClock returns a clock that stands at start.
func NewClock(start time.Time) *Clock {
	manual := clock.NewManual(start, handlerPatience)
	return &Clock{wrapped: clock.Wrap(manual), manual: manual}
}

// Now returns the clock's time.
func (c *Clock) Now() time.Time { return c.manual.Now() }

// Tick moves the clock forward by d. Every poll, heartbeat, expiry and upkeep pass on the way runs at its own time, and
// Tick waits for it. It waits only 50 ms of real time for a handler: to wait longer, use a [Spy] or Boss.Drain.
func (c *Clock) Tick(d time.Duration) { c.manual.Tick(d) }

// SetTime jumps to t, in either direction, and runs nothing. What is then overdue runs once, at the next Tick. It is
// the quick way to pass days. After a jump back of more than two minutes, polls and maintenance passes go on at their
// usual intervals, as they do when a machine's clock is corrected.
func (c *Clock) SetTime(t time.Time) { c.manual.SetTime(t) }
