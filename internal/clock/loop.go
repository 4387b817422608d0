package clock

// pg-boss (file): claimTimer.js ClaimTimer

import (
	"context"
	"sync"
	"time"
)

// Loop runs a pass again and again, never two at once. The next is due an interval after a pass ends,
// unless the pass sets it with Anchor.
//
// pg-boss: claimTimer.js ClaimTimer
type Loop struct {
	clock    Clock
	interval time.Duration
	pass     func(context.Context, *Loop)
	ctx      context.Context
	cancel   context.CancelFunc
	running  sync.WaitGroup

	mu             sync.Mutex
	timer          Timer
	busy, anchored bool
	overdue        bool // the timer fired during a pass
}

// StartLoop returns a loop whose first pass is one interval away.
//
// pg-boss: claimTimer.js constructor, start
func StartLoop(clock Clock, interval time.Duration, pass func(context.Context, *Loop)) *Loop {
	l := &Loop{clock: clock, interval: interval, pass: pass}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.Anchor(interval)
	return l
}

// Every starts a loop that runs at a fixed rate, however long a pass takes.
//
// pg-boss: clock.js setInterval
func Every(clock Clock, interval time.Duration, pass func(context.Context)) *Loop {
	return StartLoop(clock, interval, func(ctx context.Context, l *Loop) {
		l.Anchor(interval)
		pass(ctx)
	})
}

// RunNow starts a pass in the background.
func (l *Loop) RunNow() {
	l.clock.Hold()
	l.running.Go(func() {
		defer l.clock.Release()
		l.fire()
	})
}

// Anchor makes the next pass due after d.
//
// pg-boss: claimTimer.js anchor
func (l *Loop) Anchor(d time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.anchored, l.overdue = true, false
	l.arm(d)
}

// Stop ends the context of the pass in progress, and waits for it.
//
// pg-boss: claimTimer.js stop
func (l *Loop) Stop() {
	l.mu.Lock()
	l.cancel()
	l.timer.Stop()
	l.mu.Unlock()
	l.running.Wait()
}

// pg-boss: claimTimer.js #arm, #wait, #disarm
func (l *Loop) arm(d time.Duration) {
	if l.ctx.Err() != nil {
		return
	}
	if l.timer != nil {
		l.timer.Stop()
	}
	l.timer = l.clock.AfterFunc(d, l.fire)
}

// pg-boss: claimTimer.js #run
func (l *Loop) fire() {
	l.mu.Lock()
	if l.busy || l.ctx.Err() != nil {
		l.overdue = true
		l.mu.Unlock()
		return
	}
	l.busy, l.anchored = true, false
	l.running.Add(1)
	l.mu.Unlock()
	defer l.running.Done()

	l.pass(l.ctx, l)

	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case !l.anchored:
		l.arm(l.interval)
	case l.overdue:
		l.arm(0)
	}
	l.busy, l.overdue = false, false
}
