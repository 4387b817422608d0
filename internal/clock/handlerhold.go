package clock

// engine (file): a handler is a goroutine, which a test clock cannot wait for as it would for a promise.

import (
	"context"
	"sync"
	"time"
)

// HandlerHold is a handler's hold on a test clock. A tick waits for a quick handler, as in pg-boss, where one finishes within
// a turn of the event loop; the hold of a slow one lapses. All methods work on a nil HandlerHold.
type HandlerHold struct {
	clock *Manual

	mu    sync.Mutex
	lapse *time.Timer // nil while nothing is held
	ended bool
}

// Renew holds the clock again, for a handler that has just been given a reason to go on.
func (l *HandlerHold) Renew() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.lapse == nil && !l.ended {
		l.clock.Hold()
		l.lapse = time.AfterFunc(l.clock.patience, l.Yield)
	}
}

// Yield gives the hold back early.
func (l *HandlerHold) Yield() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.giveBack()
}

// End gives the hold back for good.
func (l *HandlerHold) End() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ended = true
	l.giveBack()
}

func (l *HandlerHold) giveBack() {
	if l.lapse != nil {
		l.lapse.Stop()
		l.lapse = nil
		l.clock.Release()
	}
}

type holdKey struct{}

// WithHandlerHold returns a handler's context, carrying its hold.
func WithHandlerHold(ctx context.Context, hold *HandlerHold) context.Context {
	if hold == nil {
		return ctx
	}
	return context.WithValue(ctx, holdKey{}, hold)
}

// HandlerHoldOf returns the hold in a handler's context, or nil.
func HandlerHoldOf(ctx context.Context) *HandlerHold {
	hold, _ := ctx.Value(holdKey{}).(*HandlerHold)
	return hold
}
