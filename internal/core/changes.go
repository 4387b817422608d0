package core

import "sync"

// Changes wakes the calls that wait for a job outside any worker. The zero value is ready.
type Changes struct {
	mu      sync.Mutex
	byQueue map[string]map[chan<- struct{}]bool
}

// Follow has wake, which needs a buffer, signalled whenever a watched queue may have a job.
func (c *Changes) Follow(name string, wake chan<- struct{}) (unfollow func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byQueue == nil {
		c.byQueue = map[string]map[chan<- struct{}]bool{}
	}
	if c.byQueue[name] == nil {
		c.byQueue[name] = map[chan<- struct{}]bool{}
	}
	c.byQueue[name][wake] = true
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if delete(c.byQueue[name], wake); len(c.byQueue[name]) == 0 {
			delete(c.byQueue, name)
		}
	}
}

// Announce signals a queue's followers, and never blocks.
func (c *Changes) Announce(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for wake := range c.byQueue[name] {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}
