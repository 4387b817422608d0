package core

// addition (file): StopDeadline

import "context"

type life struct {
	context.Context
	end context.CancelFunc
}

// Life is the context of background work that a stop waits for, such as storing a handler's result. It ends only when
// the stop gives up on the database.
func (c *Core) Life() context.Context { return c.currentLife() }

// GiveUp cancels the context that Life returns, until Revive.
func (c *Core) GiveUp() { c.currentLife().end() }

// Revive gives the Core a new Life if the last has ended.
func (c *Core) Revive() {
	if c.Life().Err() != nil {
		c.life.Store(nil)
	}
}

func (c *Core) currentLife() *life {
	for {
		if current := c.life.Load(); current != nil {
			return current
		}
		ctx, end := context.WithCancel(context.Background())
		c.life.CompareAndSwap(nil, &life{ctx, end})
	}
}
