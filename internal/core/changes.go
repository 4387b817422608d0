package core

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
	// linesPerSweep is how many lines a sweep wakes with no sign of a job, in turn. Their fetch finds what a survey
	// cannot: that the queue is gone, or that the namespace has a new one.
	linesPerSweep = 12
)

// Changes wakes the calls that wait for a job outside any worker. The zero value is ready.
type Changes struct {
	mu      sync.Mutex
	lines   map[string]*Line
	byQueue map[string]map[*Line]struct{}
	// unswept are the lines that are next to be woken in turn.
	unswept  []*Line
	sweeping bool
}

// Line is the waiting calls that would make the same fetch, so that one of them can try it for all.
type Line struct {
	woken    chan struct{}
	waiters  int
	watching sync.Once
	unwatch  []func()
}

// Woken gives one of the calls a turn to fetch.
func (l *Line) Woken() <-chan struct{} { return l.woken }

// Wake has one more call fetch, and never blocks.
func (l *Line) Wake() {
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

// JoinLine adds a call to the line for a fetch, which is woken whenever one of its queues may have a job. Calls with the
// same key must have the same queues.
func (c *Core) JoinLine(ctx context.Context, key string, queues []string) (_ *Line, leave func()) {
	line, sweep := c.Changes.join(key, queues)
	if sweep {
		time.AfterFunc(sweepInterval, c.sweepLines)
	}
	line.watching.Do(func() {
		for _, name := range queues {
			line.unwatch = append(line.unwatch, c.DB.Watch(ctx, name, true))
		}
	})
	return line, func() {
		if c.Changes.leave(key, queues) {
			for _, unwatch := range line.unwatch {
				unwatch()
			}
		}
	}
}

func (c *Changes) join(key string, queues []string) (line *Line, startSweeping bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lines == nil {
		c.lines, c.byQueue = map[string]*Line{}, map[string]map[*Line]struct{}{}
	}
	if line = c.lines[key]; line == nil {
		line = &Line{woken: make(chan struct{}, 1)}
		c.lines[key] = line
		for _, name := range queues {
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

func (c *Changes) leave(key string, queues []string) (last bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	line := c.lines[key]
	if line.waiters--; line.waiters > 0 {
		return false
	}
	delete(c.lines, key)
	for _, name := range queues {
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
	rest, more := c.Changes.wakeInTurn()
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

// wakeInTurn wakes the next lines. Unless that was all of them, it returns the queues to survey.
func (c *Changes) wakeInTurn() (queues []string, more bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	few := len(c.lines) <= linesPerSweep
	if few || len(c.unswept) == 0 {
		c.unswept = slices.Collect(maps.Values(c.lines))
	}
	turn := min(len(c.unswept), linesPerSweep)
	for _, line := range c.unswept[:turn] {
		line.Wake()
	}
	if c.unswept, c.sweeping = c.unswept[turn:], len(c.lines) > 0; few {
		return nil, c.sweeping
	}
	return slices.Collect(maps.Keys(c.byQueue)), true
}
