package worker

// pg-boss (file): manager.js #processJobs

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// startHeartbeat keeps the batch's claims fresh until stop, if its jobs have a heartbeat.
//
// pg-boss: manager.js #processJobs
func (b *batch) startHeartbeat() (stop func()) {
	var shortest time.Duration
	for _, job := range b.jobs {
		if job.Heartbeat > 0 && (shortest == 0 || job.Heartbeat < shortest) {
			shortest = job.Heartbeat
		}
	}
	if shortest == 0 {
		return func() {}
	}
	interval := max(b.pool.Options.HeartbeatRefresh.Or(shortest.Seconds()/2).Duration(), time.Millisecond)
	b.hasHeartbeat = true
	return clock.Every(b.core.Clock, interval, b.beat).Stop
}

func (b *batch) beat(ctx context.Context) {
	held := column.Mapped(b.held(), func(job *store.Job) store.Target { return job.Claim(nil) })
	if len(held) == 0 {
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
		slices.Sort(touched)
		b.lose(func(job *store.Job) bool {
			_, kept := slices.BinarySearch(touched, job.ID)
			return !kept
		})
	}
}
