package core

import "time"

// SetSkew records how far the database's clock is ahead of this process's.
//
// pg-boss: timekeeper.js cacheClockSkew
func (c *Core) SetSkew(skew time.Duration) { c.skew.Store(int64(skew)) }

// DatabaseNow returns the database's time, going by the last skew measured. It is wall time, which counts a sleep.
//
// pg-boss: timekeeper.js databaseTime
func (c *Core) DatabaseNow() time.Time {
	return c.Clock.Now().Add(time.Duration(c.skew.Load())).UTC()
}
