package conn

// engine (file): a lone call need not be handed to the writer, for speed.

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// runSolo runs one send, claim or completion on its caller's goroutine, which saves a lone sender two goroutine switches a
// commit. It reports false, having done nothing, if other calls are about or it would have to wait.
func (w *writer) runSolo(ctx context.Context, c *call) bool {
	if c.key == nil || c.queued || !w.wal || w.source.Borrowed || w.env.Strategy == store.Merged {
		return false
	}
	select {
	case w.driving <- struct{}{}:
		defer func() { <-w.driving }()
	default:
		return false
	}
	// The log is tended on the writer's own goroutine, where no caller waits for it.
	if !w.solitary && w.env.Strategy != store.Solo || w.conn == nil || time.Now().After(w.log.nextLook) || w.fairness.due() > 0 || w.pending() {
		return false
	}
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	default:
		return false
	}
	if w.lockFile(w.conn) != nil {
		return false
	}
	w.mu.Lock()
	w.waiting = append([]*call{c}, w.waiting...)
	w.mu.Unlock()
	if ctx.Done() != nil {
		defer context.AfterFunc(ctx, func() { w.withdraw(c, ctx.Err(), true) })()
	}
	defer func() {
		if w.pending() {
			signal(w.arrived)
		}
	}()
	w.commitBatch(0)
	return true
}
