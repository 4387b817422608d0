package queue

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/run/supervisor"
	"github.com/liteboss/liteboss/internal/store"
)

// DeleteQueuedJobs deletes a queue's created and retry jobs, and returns how many. The bulk deletes work in batches:
// one that fails returns the number that it had deleted by then.
//
// pg-boss: manager.js deleteQueuedJobs
func (b *Boss) DeleteQueuedJobs(ctx context.Context, name string) (int, error) {
	return b.sweep(ctx, name, store.SweepQueued)
}

// DeleteStoredJobs deletes a queue's completed, cancelled and failed jobs, and returns how many.
//
// pg-boss: manager.js deleteStoredJobs
func (b *Boss) DeleteStoredJobs(ctx context.Context, name string) (int, error) {
	return b.sweep(ctx, name, store.SweepStored)
}

// DeleteAllJobs deletes all jobs of a queue, and returns how many. With the name "" it deletes the jobs of every queue.
// In that case, and for a partitioned queue, it does not count them and returns 0.
//
// pg-boss: manager.js deleteAllJobs
func (b *Boss) DeleteAllJobs(ctx context.Context, name string) (int, error) {
	if name != "" {
		queue, err := b.queue(ctx, name)
		if err != nil {
			return 0, err
		}
		if !queue.Partition {
			return b.sweep(ctx, name, store.SweepAll)
		}
	}
	return 0, b.store.TruncateJobs(ctx, name)
}

// pg-boss: manager.js #deleteInBatches
func (b *Boss) sweep(ctx context.Context, name string, kind store.Sweep) (int, error) {
	if _, err := b.queue(ctx, name); err != nil {
		return 0, err
	}
	total, err := supervisor.Sweep(func(after string) (store.Swept, error) {
		return b.store.SweepJobs(ctx, name, kind, after, time.Time{})
	})
	if total.Deleted > 0 {
		b.reduceCounts(ctx, name, total.DeletedRetained, total.Deleted)
	}
	return total.Deleted, err
}
