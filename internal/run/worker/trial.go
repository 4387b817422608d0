package worker

// addition (file): TestQueue

import (
	"context"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/core"
)

// Trial makes a pool of one worker fetch once and then end, for queuetest.RunOnce. Its fields may be read once Done is closed.
type Trial struct {
	Done    chan struct{}
	Fetched int
	Settled []core.Settlement
	Err     error

	// taken keeps it from a call of Work by its handler, which has the same values.
	taken atomic.Bool
}

type trialKey struct{}

// WithTrial returns the context for a call of Work that is a trial.
func WithTrial(ctx context.Context) (context.Context, *Trial) {
	trial := &Trial{Done: make(chan struct{})}
	return context.WithValue(ctx, trialKey{}, trial), trial
}

func trialIn(ctx context.Context) *Trial {
	if trial, ok := ctx.Value(trialKey{}).(*Trial); ok && !trial.taken.Swap(true) {
		return trial
	}
	return nil
}

func (t *Trial) run(w *worker) {
	fetched, err := w.fetch()
	if t.Fetched, t.Err = len(fetched.Jobs), err; err == nil {
		_, t.Err = w.work(fetched.Jobs)
	}
}
