package worker

// pg-boss (file): manager.js #processJobs

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// heartbeat keeps a batch's claims fresh, and ends the context of a job whose claim is gone.
// It is nil for a batch with no heartbeat.
type heartbeat struct {
	batch *batch
	loop  *clock.Loop

	mu      sync.Mutex
	lost    []bool
	cancels []context.CancelCauseFunc
}

// pg-boss: manager.js #processJobs
func (b *batch) startHeartbeat() *heartbeat {
	var shortest time.Duration
	for _, job := range b.jobs {
		if job.Heartbeat > 0 && (shortest == 0 || job.Heartbeat < shortest) {
			shortest = job.Heartbeat
		}
	}
	if shortest == 0 {
		return nil
	}
	interval := max(b.pool.Options.HeartbeatRefresh.Or(shortest.Seconds()/2).Duration(), time.Millisecond)
	h := &heartbeat{batch: b, lost: make([]bool, len(b.jobs))}
	h.loop = clock.Every(b.core.Clock, interval, h.beat)
	return h
}

// bind fills contexts with one for each job, under the handler's.
func (h *heartbeat) bind(ctx context.Context, contexts []context.Context) {
	for i := range contexts {
		contexts[i] = ctx
	}
	if h == nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.cancels = make([]context.CancelCauseFunc, len(contexts))
	for i := range contexts {
		contexts[i], h.cancels[i] = context.WithCancelCause(ctx)
		if h.lost[i] {
			h.cancels[i](ErrClaimLost)
		}
	}
}

func (h *heartbeat) stop() {
	if h != nil {
		h.loop.Stop()
	}
}

func (h *heartbeat) beat(ctx context.Context) {
	b := h.batch
	var held []store.Target
	for i, job := range b.jobs {
		if !h.lost[i] {
			held = append(held, job.Claim(nil))
		}
	}
	if held == nil {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(b.core.Life(), cancel)()
	// Keep asking for the lock, to be in before a supervisor takes the silence for a death.
	touched, err := b.core.DB.TouchJobs(ctx, b.queue, held)
	for errors.Is(err, errs.ErrBusy) {
		touched, err = b.core.DB.TouchJobs(ctx, b.queue, held)
	}
	if b.core.Report(ctx, err); err == nil && len(touched) < len(held) {
		h.loseAllBut(touched)
	}
}

func (h *heartbeat) loseAllBut(touched []string) {
	b := h.batch
	slices.Sort(touched)
	h.mu.Lock()
	defer h.mu.Unlock()
	for i, job := range b.jobs {
		if _, kept := slices.BinarySearch(touched, job.ID); kept || h.lost[i] {
			continue
		}
		if h.lost[i] = true; h.cancels != nil {
			b.interrupt(h.cancels[i], ErrClaimLost)
		}
	}
	if len(touched) == 0 {
		b.interrupt(b.cancel, ErrClaimLost)
	}
}
