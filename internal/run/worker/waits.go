package worker

// addition (file): HandlerWaits

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/store"
)

type goroutine = usercode.Goroutine

// caller returns the batch whose handler is making a call, or nil. A handler is known by its context or, if it passes
// another, by its goroutine.
func (m *Manager) caller(ctx context.Context) *batch {
	if w, _ := ctx.Value(workerKey{}).(*worker); w != nil && w.pool.manager == m {
		if b := w.handling.Load(); b != nil {
			return b
		}
	}
	self := usercode.CurrentGoroutine()
	if w, ok := m.handlers.Load(self); ok {
		if b := w.(*worker).handling.Load(); b != nil && b.handlerOn == self {
			return b
		}
	}
	return nil
}

// holdsUpWrites reports whether the handler's transaction keeps every other worker from storing anything.
func (b *batch) holdsUpWrites() bool {
	return b.Transactional &&
		errors.Is(b.core.DB.Atomic(b.handlerCtx, func(context.Context, store.Store) error { return nil }), errs.ErrBusy)
}

// waits are the calls in which a handler is waiting for workers. They are kept so that no wait closes a circle.
type waits struct {
	mu   sync.Mutex
	open []*wait
}

type wait struct {
	by     *worker
	covers func(*worker) bool
}

// begin records that a worker's handler waits for the workers that covers accepts, until end. It returns the workers
// that cannot be waited for: that one, and those whose handlers are waiting for it, directly or not.
func (ws *waits) begin(by *worker, covers func(*worker) bool) (stuck []*worker, end func()) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	stuck = []*worker{by}
	for i, others := 0, slices.Clone(ws.open); i < len(stuck); i++ {
		others = slices.DeleteFunc(others, func(other *wait) bool {
			behind := other.covers(stuck[i])
			if behind {
				stuck = append(stuck, other.by)
			}
			return behind
		})
	}
	mine := &wait{by, covers}
	ws.open = append(ws.open, mine)
	return stuck, func() {
		ws.mu.Lock()
		defer ws.mu.Unlock()
		ws.open = slices.DeleteFunc(ws.open, func(other *wait) bool { return other == mine })
	}
}
