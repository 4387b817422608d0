package conn

// addition (file): Seams

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// An application's transaction may hold a turn for as long as it likes. The calls that wait for it must not hold the pool's
// connections meanwhile, so they wait in a line in this process, and only the first keeps trying, for a moment at a time.
const (
	turnTry      = 20 * time.Millisecond
	longestPause = 250 * time.Millisecond
)

// turnTaken ends a transaction that has to wait for a task's turn.
type turnTaken struct{ task string }

func (t *turnTaken) Error() string { return "another transaction has the turn: " + t.task }

// firstInLine holds, in a call's context, the task for which it is the one that tries.
type firstInLine struct{}

// TakeTurn is Lock for a lock that may be held for a long time. Outside the caller's own transaction, waiters queue in
// this process, so that they do not tie up the pool's connections.
func (t *Tx) TakeTurn(ctx context.Context, task string) error {
	if t.Scope == CallersTransaction {
		return t.Lock(ctx, task)
	}
	if mine, err := t.LockIfFree(ctx, task); mine || err != nil {
		return err
	}
	if ctx.Value(firstInLine{}) != task && len(t.open.lineFor(task)) > 0 {
		return &turnTaken{task}
	}
	err := t.limitLockWaits(ctx, turnTry)
	if err == nil {
		err = explain(t.Lock(ctx, task))
	}
	if errs.Code(err) == errs.CodeLockNotAvailable {
		return &turnTaken{task}
	} else if err != nil {
		return err
	}
	return t.limitLockWaits(ctx, lockTimeout)
}

func (t *Tx) limitLockWaits(ctx context.Context, limit time.Duration) error {
	return t.ExecVerbatim(ctx, fmt.Sprint("SET LOCAL lock_timeout = ", limit.Milliseconds()))
}

func (o *open) lineFor(task string) chan struct{} {
	line, _ := o.additions.lines.LoadOrStore(task, make(chan struct{}, 1))
	return line.(chan struct{})
}

// inTurn runs a call, and again for as long as it finds a turn taken.
func (o *open) inTurn(ctx context.Context, call func(context.Context) error) error {
	err := call(ctx)
	var limit <-chan time.Time
	for {
		taken, waits := errors.AsType[*turnTaken](err)
		if !waits {
			return err
		}
		if limit == nil {
			limit = time.After(lockTimeout)
		}
		err = o.waitInLine(ctx, taken.task, limit, call)
	}
}

// waitInLine returns the call's outcome once it has had the task's turn.
func (o *open) waitInLine(ctx context.Context, task string, limit <-chan time.Time, call func(context.Context) error) error {
	line := o.lineFor(task)
	var next <-chan time.Time
	for join, pause := line, time.Millisecond; ; {
		select {
		case join <- struct{}{}:
			defer func() { <-line }()
			join = nil
		case <-next:
		case <-limit:
			return errs.New(errs.ErrBusy, errs.CodeLockNotAvailable, "waited %v for another transaction to end its turn: %s", lockTimeout, task)
		case <-ctx.Done():
			return ctx.Err()
		case <-o.closing.Done():
			return store.NotOpen()
		}
		err := call(context.WithValue(ctx, firstInLine{}, task))
		if taken, waits := errors.AsType[*turnTaken](err); !waits || taken.task != task {
			return err
		}
		next, pause = time.After(pause), min(4*pause, longestPause)
	}
}
