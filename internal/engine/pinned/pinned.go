// Package pinned begins a transaction on a *sql.Conn and lets that connection be closed when the transaction ends, for
// a caller who is given only the *sql.Tx. It also unwraps an instrumented driver's connection.
package pinned

// engine (package): database/sql does not tell when a transaction has ended, so that its connection can go back.

import (
	"context"
	"database/sql"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
)

// Begin is conn.BeginTx. afterEnd registers a function to close conn, which runs in its own goroutine once the
// transaction starts to commit or roll back. The caller must call it once, or end ctx.
//
// A commit that has started may outlast ctx by grace. pgx would otherwise drop the connection at once, and report
// ctx's error for a commit that the server goes on to make.
func Begin(ctx context.Context, conn *sql.Conn, grace time.Duration) (tx *sql.Tx, afterEnd func(func()), err error) {
	life, end := context.WithCancel(ctx) // Package context ties nothing to a context that cannot end.
	watched := &txContext{Context: life}
	if tx, err = conn.BeginTx(watched, nil); err != nil {
		end()
		return nil, nil, err
	}
	return tx, func(f func()) {
		ending, beginEnding := context.WithCancel(life)
		overtime, endOvertime := clock.Linger(life, grace)
		watched.end.Store(&txEnd{begin: beginEnding, overtime: overtime})
		context.AfterFunc(ending, func() {
			defer endOvertime()
			defer end()
			f()
		})
	}, nil
}

// Use runs fn, which uses conn after Begin. When a transaction's context ends, database/sql may close its connection in
// the background, and a concurrent call then panics on a nil pointer. Use recovers, since fn has nothing left to do.
func Use(conn *sql.Conn, fn func()) {
	defer func() {
		cause := recover()
		if _, ofRuntime := cause.(runtime.Error); cause != nil && (!ofRuntime || conn.Raw(func(any) error { return nil }) == nil) {
			panic(cause)
		}
	}()
	fn()
}

// txContext is the context of a transaction, and tells when that begins to end: database/sql then cancels the context
// that it derived from this one. A goroutine could wait in Conn.Close instead, but it would be blocked on a mutex for the
// whole transaction, which stops the clock of testing/synctest.
type txContext struct {
	context.Context
	end atomic.Pointer[txEnd]
	// inOvertime is set if the transaction began to end before the inner context did.
	inOvertime atomic.Bool
}

type txEnd struct {
	begin func()
	// overtime bounds the commit or the rollback. It never ends before the inner context.
	overtime context.Context
}

func (c *txContext) bound() context.Context {
	if c.inOvertime.Load() {
		return c.end.Load().overtime
	}
	return c.Context
}

func (c *txContext) Done() <-chan struct{} { return c.bound().Done() }

func (c *txContext) Err() error {
	if c.bound().Err() == nil {
		return nil
	}
	return c.Context.Err()
}

// Value hides the inner context's cancellation, so that package context goes through AfterFunc.
func (c *txContext) Value(key any) any { return context.WithoutCancel(c.Context).Value(key) }

// AfterFunc is how package context ties a derived context to this one. It calls stop when that is cancelled.
func (c *txContext) AfterFunc(f func()) (stop func() bool) {
	unhook := context.AfterFunc(c.bound(), f)
	return func() bool {
		inTime := unhook()
		if end := c.end.Load(); end != nil {
			c.inOvertime.CompareAndSwap(false, inTime)
			end.begin()
		}
		return inTime
	}
}
