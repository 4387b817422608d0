package sqlitestore

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// pg-boss: plans.js deltaWindowEnd
func windowEnd(now int64) int64 { return now - store.CountLag.Microseconds() }

// CacheCounts counts on a reader, so that a long queue holds up no writer.
func (t tables) CacheCounts(ctx context.Context, name string, monitoring bool) (int, error) {
	counts, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) (sqlitegen.CacheCountsParams, error) {
		c, err := tx.CountJobs(ctx, sqlitegen.CountJobsParams{Now: tx.Now, WindowEnd: windowEnd(tx.Now), Name: name})
		queued := c.BlockedCount + c.DeferredCount + c.ReadyCount
		return sqlitegen.CacheCountsParams{
			Name: name, Now: tx.Now, WindowEnd: windowEnd(tx.Now), SingletonsActive: c.SingletonsActive,
			QueuedCount: queued, BlockedCount: c.BlockedCount, DeferredCount: c.DeferredCount, ReadyCount: c.ReadyCount,
			ActiveCount: c.ActiveCount, FailedCount: c.FailedCount, LiveCount: queued + c.ActiveCount + c.FailedCount,
			RetainedFrom: c.RetainedOn, RetainedSince: c.RetainedSince, RetainedRecent: c.RetainedRecent,
		}, err
	})
	if ok, err := column.Found(err); !ok {
		return 0, err
	}
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (int, error) {
		_, err := tx.CacheCounts(ctx, counts)
		if err == nil && monitoring {
			err = tx.RecordReadyCount(ctx, name)
		}
		return int(counts.QueuedCount), err
	})
}

func (t tables) SetRetainedCount(ctx context.Context, name string, retained int, on time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetRetainedCount(ctx, sqlitegen.SetRetainedCountParams{
			Name: name, Retained: int64(retained), RetainedOn: on.UnixMicro(), Now: tx.Now,
		})
	})
}

func (t tables) ReduceRetainedCount(ctx context.Context, name string, retained, deleted int) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.ReduceRetainedCount(ctx, sqlitegen.ReduceRetainedCountParams{Retained: int64(retained), Deleted: int64(deleted), Name: name})
	})
}

// engine: no query here needs statistics to find its index.
func (tables) AnalyzeBacklog(context.Context, string, int) error { return nil }
