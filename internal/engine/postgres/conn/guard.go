package conn

// engine (file): a Go call can be cancelled, and its outcome must still be known.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// grace is how long a statement may run on after its context ends, and then the time between interruptions.
	grace = 100 * time.Millisecond
	// patience is how long the server has, in all, to answer a call whose context has ended, or a ping.
	patience = 3 * time.Second
)

var (
	// errYield, as the cause of a context's end, has its statement interrupted but not given up.
	errYield  = errors.New("the statement is in the way of others")
	errSilent = errors.New("the server is silent")
)

// guard bounds one call. The driver would answer the end of a context by dropping the connection, which leaves it
// unknown whether a write happened. So a guard has the server interrupt the statement, and awaits its answer. Only a
// server that gives none loses the connection.
type guard struct {
	*open
	caller context.Context
	// wanted ends with the caller's context, or when Close abandons the call. Statements run under lasting, which ends
	// patience later, or when the server is found silent.
	wanted, lasting context.Context
	drop            context.CancelCauseFunc
	// interrupted is set once an interruption has been sent.
	interrupted bool
}

func (o *open) guard(ctx context.Context) (g *guard, end func()) {
	g = &guard{open: o, caller: ctx}
	var abandon context.CancelFunc
	g.wanted, abandon = context.WithCancel(ctx)
	g.lasting, g.drop = context.WithCancelCause(context.WithoutCancel(ctx))
	unhookCaller := context.AfterFunc(ctx, func() {
		if !errors.Is(context.Cause(ctx), errYield) {
			g.runOutOfPatience()
		}
	})
	unhookClose := context.AfterFunc(o.abandoning, func() {
		abandon()
		g.runOutOfPatience()
	})
	return g, func() {
		unhookCaller()
		unhookClose()
		abandon()
		g.drop(nil)
	}
}

func (g *guard) runOutOfPatience() {
	if sleep(g.lasting, patience) {
		g.drop(nil)
	}
}

// sleep waits for span, and reports false if ctx ended first.
func sleep(ctx context.Context, span time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(span):
		return true
	}
}

// interruptibly runs op, and interrupts it once it is not wanted. No interruption is on its way when it returns.
func (g *guard) interruptibly(interrupt func(context.Context) error, op func(context.Context) error) (err error) {
	if g.wanted.Err() != nil {
		return g.whyUnwanted()
	}
	done := make(chan struct{})
	var alarm sync.Once
	defer context.AfterFunc(g.wanted, func() { alarm.Do(func() { g.keepInterrupting(done, interrupt) }) })()
	defer alarm.Do(func() {})
	defer close(done)
	defer recoverInto(&err)
	return op(g.lasting)
}

// recoverInto, when deferred, turns a panic into an error.
func recoverInto(err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("a call on Postgres panicked: %v\n%s", value, debug.Stack())
	}
}

// keepInterrupting repeats itself since Postgres ignores an interruption that comes between two statements.
func (g *guard) keepInterrupting(done <-chan struct{}, interrupt func(context.Context) error) {
	for {
		select {
		case <-done:
			return
		case <-time.After(grace):
			g.interrupted = true
			ctx, cancel := context.WithTimeout(g.lasting, patience)
			_ = interrupt(ctx) // the next round tries again
			cancel()
		}
	}
}

// watch drops the call if its server process falls silent, of which TCP may give no sign.
func (g *guard) watch(pid int64) (unwatch func() bool) {
	interval := max(g.source.ConnectTimeout, patience)
	return time.AfterFunc(interval, func() {
		for !g.isSilent(g.lasting, pid, interval) {
			if !sleep(g.lasting, interval) {
				return
			}
		}
		g.drop(errSilent)
	}).Stop
}

// isSilent asks, over a new connection, whether a server process is still at work. A pooler can only be asked whether
// it is there: it hides its processes, and may keep a query in line.
func (o *open) isSilent(ctx context.Context, pid int64, limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	working := true
	err := o.aside(ctx, func(ctx context.Context, tx *Tx) (err error) {
		if !o.pooled {
			working, err = tx.IsBackendWorking(ctx, pggen.IsBackendWorkingParams{Pid: pid, Milliseconds: limit.Milliseconds()})
		}
		return err
	})
	if err != nil {
		return Refusal(err) == nil
	}
	return !working
}

// explain converts the error of a statement that ran under the guard, and says if its outcome is unknown.
func (g *guard) explain(err error) error {
	switch err = explain(err); {
	case err == nil:
		return nil
	case errors.Is(context.Cause(g.lasting), errSilent):
		return errs.Wrap(nil, nil, errs.CodeOutcomeUnknown, "Postgres has gone silent, so it is unknown whether the call took effect")
	case g.lasting.Err() != nil:
		return unanswered(g.caller)
	case errs.Code(err) == codeInterrupted && g.wanted.Err() != nil:
		return g.whyUnwanted()
	}
	return err
}

func (g *guard) whyUnwanted() error { return cmp.Or(g.caller.Err(), store.NotOpen()) }

func unanswered(ctx context.Context) error {
	return errs.Wrap(ctx.Err(), nil, errs.CodeOutcomeUnknown,
		"Postgres did not answer within %v of the call being cancelled, so it is unknown whether the call took effect", patience)
}
