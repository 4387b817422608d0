package core

// addition (file): LongPoll

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// sweepInterval finds what no commit announces, such as a job that falls due.
	sweepInterval = 250 * time.Millisecond
	// linesPerSweep is how many lines a sweep wakes with no sign of a job.
	linesPerSweep = 12
)

// Changes wakes long polls: the calls that wait for a job outside any worker. The zero value is ready.
type Changes struct {
	mu      sync.Mutex
	lines   map[string]*Line
	byQueue map[string]map[*Line]struct{}
	// unswept are the restless lines that are next to be woken in turn.
	unswept  []*Line
	sweeping bool
}

// Wait is what a call waits for.
type Wait struct {
	// Key is the same for calls that would make the same fetch from the same queues.
	Key    string
	Queues []string
	// Restless is set if the fetch may find a job that no survey of Queues shows, as in a namespace's new queue.
	Restless bool
}

// Line groups the waiting calls that would make the same fetch, so that only one of them has to try it.
type Line struct {
	Wait
	woken    chan struct{}
	waiters  int
	watching sync.Once
	unwatch  []func()
}

// Woken returns the channel on which one call at a time is told to fetch.
func (l *Line) Woken() <-chan struct{} { return l.woken }

// Wake tells one more call to fetch. It never blocks.
func (l *Line) Wake() {
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

// JoinLine adds a call to the line for a fetch, which is woken whenever one of its queues may have a job.
func (c *Core) JoinLine(ctx context.Context, wait Wait) (_ *Line, leave func()) {
	line, sweep := c.Changes.join(wait)
	if sweep {
		time.AfterFunc(sweepInterval, c.sweepLines)
	}
	line.watching.Do(func() {
		for _, name := range wait.Queues {
			line.unwatch = append(line.unwatch, c.DB.Watch(ctx, name, true))
		}
	})
	return line, func() {
		if c.Changes.leave(line) {
			for _, unwatch := range line.unwatch {
				unwatch()
			}
		}
	}
}

func (c *Changes) join(wait Wait) (line *Line, startSweeping bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lines == nil {
		c.lines, c.byQueue = map[string]*Line{}, map[string]map[*Line]struct{}{}
	}
	if line = c.lines[wait.Key]; line == nil {
		line = &Line{Wait: wait, woken: make(chan struct{}, 1)}
		c.lines[wait.Key] = line
		for _, name := range wait.Queues {
			if c.byQueue[name] == nil {
				c.byQueue[name] = map[*Line]struct{}{}
			}
			c.byQueue[name][line] = struct{}{}
		}
	}
	line.waiters++
	startSweeping, c.sweeping = !c.sweeping, true
	return line, startSweeping
}

func (c *Changes) leave(line *Line) (last bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if line.waiters--; line.waiters > 0 {
		return false
	}
	delete(c.lines, line.Key)
	for _, name := range line.Queues {
		if delete(c.byQueue[name], line); len(c.byQueue[name]) == 0 {
			delete(c.byQueue, name)
		}
	}
	return true
}

// Announce wakes a queue's lines, and never blocks.
func (c *Changes) Announce(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for line := range c.byQueue[name] {
		line.Wake()
	}
}

// sweepLines repeats for as long as there are lines.
func (c *Core) sweepLines() {
	rest, more := c.Changes.wakeUnsurveyed(&c.Queues)
	if !more {
		return
	}
	defer func() { time.AfterFunc(sweepInterval, c.sweepLines) }()
	if len(rest) == 0 {
		return
	}
	outlooks, err := c.DB.Survey(c.Life(), rest)
	for _, outlook := range outlooks {
		if outlook.Ready {
			c.Changes.Announce(outlook.Name)
		}
	}
	if err != nil {
		for _, name := range rest {
			c.Changes.Announce(name) // the fetch reports what is wrong
		}
	}
}

// wakeUnsurveyed wakes every line if there are few. Otherwise it wakes the restless in turn and those whose queue may be gone, and
// returns the queues to survey.
func (c *Changes) wakeUnsurveyed(cache *QueueCache) (queues []string, more bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	few, newRound := len(c.lines) <= linesPerSweep, len(c.unswept) == 0
	uncached := func(name string) bool { return cache.Cached(name) == nil }
	for _, line := range c.lines {
		switch {
		case few, !line.Restless && slices.ContainsFunc(line.Queues, uncached):
			line.Wake()
		case line.Restless && newRound:
			c.unswept = append(c.unswept, line)
		}
	}
	if c.sweeping = len(c.lines) > 0; few {
		c.unswept = nil
		return nil, c.sweeping
	}
	turn := min(len(c.unswept), linesPerSweep)
	for _, line := range c.unswept[:turn] {
		line.Wake()
	}
	c.unswept = c.unswept[turn:]
	return slices.Collect(maps.Keys(c.byQueue)), true
}
