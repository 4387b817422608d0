package clock

import (
	"context"
	"sync"
	"time"
)

// Loan is a hold lent to a handler. A tick waits for a quick handler, as in pg-boss, where one finishes within
// a turn of the event loop; the hold of a slow one lapses. All methods work on a nil Loan.
type Loan struct {
	clock *Manual

	mu    sync.Mutex
	lapse *time.Timer // nil while nothing is held
	ended bool
}

// Renew holds the clock again, for a handler that has just been given a reason to go on.
func (l *Loan) Renew() {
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
func (l *Loan) Yield() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.giveBack()
}

// End gives the hold back for good.
func (l *Loan) End() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ended = true
	l.giveBack()
}

func (l *Loan) giveBack() {
	if l.lapse != nil {
		l.lapse.Stop()
		l.lapse = nil
		l.clock.Release()
	}
}

type loanKey struct{}

// WithLoan returns a handler's context, carrying its loan.
func WithLoan(ctx context.Context, loan *Loan) context.Context {
	if loan == nil {
		return ctx
	}
	return context.WithValue(ctx, loanKey{}, loan)
}

// LoanOf returns the loan in a handler's context, or nil.
func LoanOf(ctx context.Context) *Loan {
	loan, _ := ctx.Value(loanKey{}).(*Loan)
	return loan
}
