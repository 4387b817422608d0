package postgres

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// pg-boss: plans.js cacheQueueStats, refreshQueueStats
func (t tables) CacheCounts(ctx context.Context, name string, monitoring bool) (int, error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) (_ int, err error) {
		var queued int64
		if monitoring {
			queued, err = monitorCounts(ctx, tx, name)
		} else {
			queued, err = cacheCounts(ctx, tx, name, false)
		}
		_, err = column.Found(err)
		return int(queued), err
	})
}

// monitorCounts leaves the counts as they are while pg-boss has asked for a rest from counting, or another process
// is at it. In the second case the next pass tries again.
func monitorCounts(ctx context.Context, tx *conn.Tx, name string) (queued int64, err error) {
	backedOff, err := tx.IsMonitoringBackedOff(ctx, tx.Now)
	if err != nil {
		return 0, err
	}
	if !backedOff {
		switch mine, err := tx.LockIfFree(ctx, "queue-stats"); {
		case err != nil:
			return 0, err
		case mine:
			return cacheCounts(ctx, tx, name, true)
		}
		if err := tx.ReleaseMonitoring(ctx, name); err != nil {
			return 0, err
		}
	}
	cached, err := tx.GetCachedCounts(ctx, pggen.GetCachedCountsParams{Now: tx.Now, Name: name})
	return cached.QueuedCount, err
}

func cacheCounts(ctx context.Context, tx *conn.Tx, name string, monitoring bool) (queued int64, err error) {
	now, err := tx.Time(ctx)
	if err != nil {
		return 0, err
	}
	windowEnd := value.At(now.Add(-store.CountLag))
	c, err := tx.CountJobs(ctx, pggen.CountJobsParams{Name: name, WindowEnd: windowEnd, Now: now})
	if err != nil {
		return 0, err
	}
	return c.QueuedCount, tx.CacheCounts(ctx, pggen.CacheCountsParams{
		Name: name, Now: now, WindowEnd: windowEnd, Monitoring: monitoring, SingletonsActive: c.SingletonsActive,
		QueuedCount: c.QueuedCount, BlockedCount: c.BlockedCount, DeferredCount: c.DeferredCount, ReadyCount: c.ReadyCount,
		ActiveCount: c.ActiveCount, FailedCount: c.FailedCount, LiveCount: c.QueuedCount + c.ActiveCount + c.FailedCount,
		RetainedFrom: c.RetainedOn, RetainedSince: c.RetainedSince, RetainedRecent: c.RetainedRecent,
	})
}

func (t tables) SetRetainedCount(ctx context.Context, name string, retained int, on time.Time) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetRetainedCount(ctx, pggen.SetRetainedCountParams{Name: name, Retained: int64(retained), RetainedOn: value.At(on), Now: tx.Now})
	})
}

func (t tables) ReduceRetainedCount(ctx context.Context, name string, retained, deleted int) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.ReduceRetainedCount(ctx, pggen.ReduceRetainedCountParams{Retained: int64(retained), Deleted: int64(deleted), Name: name})
	})
}
