package conn

// engine (file): SQLite has no queue for its lock, so a busy process could shut out the others.

import (
	"sync"
	"time"
)

// freeShare is the ratio of the time that a process holds the lock to the time that it must leave it free.
const freeShare = 32

// fairness keeps a process that always has another write ready from starving the others. SQLite has no queue for its
// lock: a waiter gets it only by trying at a moment when it is free.
type fairness struct {
	mu    sync.Mutex
	owed  time.Duration
	since time.Time
}

// held records that the lock was held from began until now.
func (c *fairness) held(began time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now, unpaid := time.Now(), max(c.owed-max(began.Sub(c.since), 0), 0)
	c.owed, c.since = min(unpaid+now.Sub(began)/freeShare, slowRetry), now
}

// due returns how long the lock must now be left free, or 0 while that is too short for a waiter to get it.
func (c *fairness) due() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if left := c.owed - time.Since(c.since); left >= quickRetry {
		return left
	}
	return 0
}

// pay sleeps for the time that is due to other processes, leaving the lock free.
func (c *fairness) pay() { time.Sleep(c.due()) }
