package conn

// engine (file): SQLite's own wait for its lock cannot be cancelled.

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

const (
	// longWait is when a wait for the lock stops being the usual contention between short commits.
	longWait = 50 * time.Millisecond
	// The longest pause between two tries is quickRetry, and slowRetry once a wait has lasted slowAfter, the default
	// busy timeout. Slowing down sooner would favour newcomers over the calls that are about to time out.
	quickRetry, slowRetry = time.Millisecond, 5 * time.Millisecond
	slowAfter             = 10 * time.Second
)

// wait is one wait for the lock. It runs on real time. SQLite's own busy handler backs off to whole tenths of a second
// and so starves whoever has waited longest; short random pauses keep processes level.
type wait struct {
	*open
	ctx      context.Context
	began    time.Time
	endStall func()
	hasTurn  bool
	// seeksTurn has each pause look out for the turn, for a waiter that must not queue before it has tried the lock.
	seeksTurn bool
	// grace is how much longer than the busy timeout retry goes on.
	grace time.Duration
}

func (o *open) newWait(ctx context.Context) *wait { return &wait{open: o, ctx: ctx} }

// retry calls attempt until it is not refused for the lock, the context ends or the busy timeout passes.
func (w *wait) retry(attempt func() error) error {
	for {
		if err := w.ctx.Err(); err != nil {
			return err
		}
		err := attempt()
		if !isBusy(err) {
			return err
		}
		if w.elapsed() >= w.source.BusyTimeout+w.grace {
			return w.timedOut(err)
		}
		if err := w.pause(); err != nil {
			return err
		}
	}
}

func (w *wait) elapsed() time.Duration {
	if w.began.IsZero() {
		w.began = time.Now()
	}
	return time.Since(w.began)
}

func (w *wait) pause() error {
	longest := quickRetry
	if w.elapsed() > longWait && w.endStall == nil {
		w.endStall = w.env.Clock.Stall()
	}
	if w.elapsed() > slowAfter {
		longest = slowRetry
	}
	var turn chan struct{}
	if w.seeksTurn && !w.hasTurn {
		turn = w.turn
	}
	select {
	case turn <- struct{}{}:
		w.hasTurn = true
	case <-time.After(longest/10 + rand.N(longest*9/10)):
	case <-w.ctx.Done():
		return w.ctx.Err()
	case <-w.closing:
		return store.NotOpen()
	}
	return nil
}

// queue waits for the turn, which end gives up.
func (w *wait) queue() error {
	timeout := time.NewTimer(w.source.BusyTimeout - w.elapsed())
	defer timeout.Stop()
	select {
	case w.turn <- struct{}{}:
		w.hasTurn = true
		return nil
	case <-timeout.C:
		return w.timedOut(nil)
	case <-w.ctx.Done():
		return w.ctx.Err()
	case <-w.closing:
		return store.NotOpen()
	}
}

// acquired tells a test clock that the wait is over, if it was told of it.
func (w *wait) acquired() {
	if w.endStall != nil {
		w.endStall()
		w.endStall = nil
	}
}

func (w *wait) end() {
	w.acquired()
	if w.hasTurn {
		<-w.turn
		w.hasTurn = false
	}
}
