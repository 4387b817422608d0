package clock

// engine (file): a Go call can be cancelled halfway, and some work has to follow through.

import (
	"context"
	"time"
)

// Linger returns a context that ends d, in real time, after ctx does. It is for work that should finish up after a
// commit, but must not wait for ever.
func Linger(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	lingering, cancel := context.WithCancel(context.WithoutCancel(ctx))
	unhook := context.AfterFunc(ctx, func() {
		select {
		case <-time.After(d):
			cancel()
		case <-lingering.Done():
		}
	})
	return lingering, func() {
		unhook()
		cancel()
	}
}
