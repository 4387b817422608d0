package conn

import (
	"context"
	"sync/atomic"
)

// txContext is the context of a transaction, and tells when that begins to end: database/sql then cancels the context
// that it derived from this one. A goroutine could wait in Conn.Close instead, but it would be blocked on a mutex for the
// whole transaction, which stops the clock of testing/synctest.
type txContext struct {
	context.Context
	onEnd atomic.Pointer[func()]
}

// Value hides the inner context's cancellation, so that package context goes through AfterFunc.
func (c *txContext) Value(key any) any { return context.WithoutCancel(c.Context).Value(key) }

// AfterFunc is how package context ties a derived context to this one. It calls stop when that is cancelled.
func (c *txContext) AfterFunc(f func()) (stop func() bool) {
	unhook := context.AfterFunc(c.Context, f)
	return func() bool {
		if onEnd := c.onEnd.Load(); onEnd != nil {
			(*onEnd)()
		}
		return unhook()
	}
}
