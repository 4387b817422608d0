package sqlitestore

// engine (file): sqlc's types are not the store's.

import (
	"context"
	"encoding/json"
	"math"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) CountMovedJobs(ctx context.Context, name string, window store.Window) (store.Deltas, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Deltas, error) {
		row, err := tx.CountMovedJobs(ctx, sqlitegen.CountMovedJobsParams{
			Name: name, WindowStart: window.Start.UnixMicro(), WindowEnd: window.End.UnixMicro(),
		})
		return store.Deltas{Created: int(row.Created), Completed: int(row.Completed), Failed: int(row.Failed)}, err
	})
}

// timingsPage bounds the memory that a busy window takes and, with no WAL, how long a write waits for a read.
const timingsPage = 2000

func (t tables) EachTiming(ctx context.Context, name string, window store.Window, visit func(waited, ran time.Duration)) error {
	for _, state := range []int64{stateCompleted, stateFailed} {
		page := sqlitegen.GetJobTimingsParams{
			Name: name, State: state, WindowStart: window.Start.UnixMicro(), WindowEnd: window.End.UnixMicro(), MaxRows: timingsPage,
		}
		for more := true; more; {
			rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetJobTimingsRow, error) {
				return tx.GetJobTimings(ctx, page)
			})
			if err != nil {
				return err
			}
			for _, row := range rows {
				visit(microseconds(row.Waited), microseconds(row.Ran))
				page.WindowStart, page.AfterSeq = row.CompletedOn, row.Seq
			}
			more = len(rows) == timingsPage
		}
	}
	return nil
}

func (t tables) OldestReadyAge(ctx context.Context, name string) (time.Duration, error) {
	age, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) (int64, error) {
		return tx.GetOldestReadyAge(ctx, sqlitegen.GetOldestReadyAgeParams{Now: tx.Now, Name: name})
	})
	return microseconds(age), err
}

func (t tables) GetCachedCounts(ctx context.Context, name string) (cached store.Snapshot, age time.Duration, err error) {
	err = t.run.Read(ctx, func(ctx context.Context, tx *conn.Tx) error {
		q, err := tx.GetCachedCounts(ctx, name)
		cached.Gauges = store.GaugesOf(q.DeferredCount, q.QueuedCount, q.ReadyCount, q.ActiveCount, q.FailedCount, q.TotalCount)
		cached.CapturedOn = instantAt(q.MonitorOn)
		age = instant(tx.Now).Sub(cached.CapturedOn)
		return err
	})
	exists, err := column.Found(err)
	if !exists && err == nil {
		err = store.NoQueueToCount(name)
	}
	return cached, age, err
}

func (t tables) RecordThroughput(ctx context.Context, name string, lastDeltaOn time.Time, c *store.Throughput) error {
	row := sqlitegen.CacheThroughputParams{
		Name: name, LastDeltaOn: microsOrNull(lastDeltaOn), DeltaOn: c.DeltaOn.UnixMicro(),
		CreatedDelta: int64(c.Deltas.Created), CompletedDelta: int64(c.Deltas.Completed), FailedDelta: int64(c.Deltas.Failed),
		WaitBins: sparseList(c.WaitBins), RunBins: sparseList(c.RunBins), ReadyOldestSeconds: int64(column.OrZero(c.ReadyOldest) / time.Second),
	}
	if c.Delta != nil {
		row.DeltaSeconds = new(int64(*c.Delta / time.Second))
	}
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if moved, err := tx.CacheThroughput(ctx, row); err != nil || moved == 0 {
			return err
		}
		return tx.InsertSnapshot(ctx, sqlitegen.InsertSnapshotParams{ID: store.NewID(), Now: tx.Now, Name: name})
	})
}

func (t tables) GetRecentDeltas(ctx context.Context, name string, since time.Time) ([]store.Snapshot, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetRecentDeltasRow, error) {
		return tx.GetRecentDeltas(ctx, sqlitegen.GetRecentDeltasParams{Name: name, Since: since.UnixMicro()})
	})
	return column.Mapped(rows, func(s *sqlitegen.GetRecentDeltasRow) store.Snapshot {
		return toSnapshot(&sqlitegen.LitebossQueueStat{
			ID: s.ID, CapturedOn: s.CapturedOn, DeltaOn: s.DeltaOn, DeltaSeconds: s.DeltaSeconds,
			CreatedDelta: s.CreatedDelta, CompletedDelta: s.CompletedDelta, FailedDelta: s.FailedDelta,
		})
	}), err
}

func (t tables) RaiseDeltas(ctx context.Context, s *store.Snapshot) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.RaiseDeltas(ctx, sqlitegen.RaiseDeltasParams{
			ID: s.ID, CapturedOn: s.CapturedOn.UnixMicro(),
			Created: int64(s.Deltas.Created), Completed: int64(s.Deltas.Completed), Failed: int64(s.Deltas.Failed),
		})
	})
}

func (t tables) GetSnapshots(ctx context.Context, name string, page store.HistoryPage) ([]store.Snapshot, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.LitebossQueueStat, error) {
		return tx.GetSnapshots(ctx, sqlitegen.GetSnapshotsParams{
			Name: name, Earliest: page.From.UnixMicro(), Latest: page.To.UnixMicro(), MaxRows: int64(page.Limit),
		})
	})
	return column.Mapped(rows, toSnapshot), err
}

func historyPage(name string, page store.HistoryPage) sqlitegen.GetGaugesParams {
	return sqlitegen.GetGaugesParams{
		Name: name, Earliest: page.From.UnixMicro(), Latest: page.To.UnixMicro(), BeforeID: page.BeforeID, MaxRows: int64(page.Limit),
	}
}

func (t tables) GetGauges(ctx context.Context, name string, page store.HistoryPage) ([]store.Snapshot, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetGaugesRow, error) {
		return tx.GetGauges(ctx, historyPage(name, page))
	})
	return column.Mapped(rows, func(s *sqlitegen.GetGaugesRow) store.Snapshot {
		return store.Snapshot{
			ID: s.ID, CapturedOn: instant(s.CapturedOn),
			Gauges: store.GaugesOf(s.DeferredCount, s.QueuedCount, s.ReadyCount, s.ActiveCount, s.FailedCount, s.TotalCount),
		}
	}), err
}

func (t tables) GetThroughputs(ctx context.Context, name string, page store.HistoryPage) ([]store.Snapshot, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.LitebossQueueStat, error) {
		return tx.GetThroughputs(ctx, sqlitegen.GetThroughputsParams(historyPage(name, page)))
	})
	return column.Mapped(rows, toSnapshot), err
}

func (t tables) GetHistoryExtent(ctx context.Context, name string) (first, last time.Time, err error) {
	err = t.run.Read(ctx, func(ctx context.Context, tx *conn.Tx) error {
		extent, err := tx.GetHistoryExtent(ctx, name)
		first, last = instant(extent.Earliest), instant(extent.Latest)
		return err
	})
	return first, last, err
}

// DeleteOldSnapshots deletes in batches, since SQLite has no partition to drop.
func (t tables) DeleteOldSnapshots(ctx context.Context, days int) error {
	for {
		deleted, err := write(ctx, t, func(ctx context.Context, tx *conn.Tx) (int64, error) {
			return tx.DeleteOldSnapshots(ctx, sqlitegen.DeleteOldSnapshotsParams{Now: tx.Now, Days: int64(days), MaxRows: sweepBatch})
		})
		if deleted < sweepBatch {
			return err
		}
	}
}

func toSnapshot(s *sqlitegen.LitebossQueueStat) store.Snapshot {
	return store.Snapshot{
		ID:         s.ID,
		CapturedOn: instant(s.CapturedOn),
		Gauges:     store.GaugesOf(s.DeferredCount, s.QueuedCount, s.ReadyCount, s.ActiveCount, s.FailedCount, s.TotalCount),
		Throughput: store.Throughput{
			Deltas: store.Deltas{
				Created: int(column.OrZero(s.CreatedDelta)), Completed: int(column.OrZero(s.CompletedDelta)), Failed: int(column.OrZero(s.FailedDelta)),
			},
			Delta:       column.SecondsAt(s.DeltaSeconds),
			DeltaOn:     instantAt(s.DeltaOn),
			WaitBins:    listOf[int](s.WaitBins),
			RunBins:     listOf[int](s.RunBins),
			ReadyOldest: column.SecondsAt(s.ReadyOldestSeconds),
		},
	}
}

// sparseList is a histogram as pg-boss stores it, with null for an empty bin.
//
// pg-boss: plans.js latencyHistogram
func sparseList(bins []int) string {
	text, _ := json.Marshal(column.Mapped(bins, func(n int) *int {
		if n == 0 {
			return nil
		}
		return &n
	}))
	return string(text)
}

// microseconds holds n within what a Duration can span.
func microseconds(n int64) time.Duration {
	const limit = math.MaxInt64 / int64(time.Microsecond)
	return time.Duration(min(max(n, -limit), limit)) * time.Microsecond
}

func microsOrNull(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(t.UnixMicro())
}
