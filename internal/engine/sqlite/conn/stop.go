package conn

// engine (file): a SQLite statement runs in this process, so closing has to interrupt it.

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

const (
	// overtime is how long a write that has begun may run on after its context has ended, and any operation after Close.
	overtime = 2 * time.Second
	// closeTime is how long Close waits in all.
	closeTime = 4500 * time.Millisecond
)

// runUntil runs op on the connection, and interrupts it when stop ends. That may roll its transaction back.
func (c *conn) runUntil(stop context.Context, op func() error) error {
	if c.interrupt != nil {
		done, ended := make(chan struct{}), make(chan struct{})
		cancel := context.AfterFunc(stop, func() {
			defer close(ended)
			// SQLite forgets an interruption that comes between two statements.
			for {
				c.interrupt()
				select {
				case <-done:
					return
				case <-time.After(time.Millisecond):
				}
			}
		})
		defer func() {
			if close(done); !cancel() {
				<-ended
			}
		}()
	}
	return c.kept.runUntil(stop, op)
}

// runUntil runs op, whose statements fail once stop has ended. A panic becomes its error.
func (k *kept) runUntil(stop context.Context, op func() error) error {
	k.stop = stop
	defer func() { k.stop = nil }()
	err := recovering(op)
	if err != nil && stop.Err() != nil {
		return context.Cause(stop)
	}
	return err
}

var errGoexit = errors.New("a database operation ended its goroutine, and was rolled back")

func recovering(op func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = errs.New(nil, errs.CodeInternal, "a database operation panicked, and was rolled back: %v\n%s", value, debug.Stack())
		}
	}()
	return op()
}

// untilClosed returns a context that ends with ctx, or when Close has waited long enough.
func (o *open) untilClosed(ctx context.Context) (context.Context, func()) {
	if ctx.Done() == nil {
		return o.life, func() {}
	}
	bounded, cancel := context.WithCancelCause(o.life)
	stop := context.AfterFunc(ctx, func() { cancel(ctx.Err()) })
	return bounded, func() { stop(); cancel(nil) }
}

// withOvertime returns a context that ends some time after ctx.
func withOvertime(ctx context.Context, overtime time.Duration) (context.Context, func()) {
	if ctx.Done() == nil {
		return context.Background(), func() {}
	}
	later, cancel := context.WithCancelCause(context.Background())
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(overtime, func() { cancel(ctx.Err()) }) })
	return later, func() { stop(); cancel(nil) }
}
