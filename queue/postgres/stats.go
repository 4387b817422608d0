package postgres

// engine (file): sqlc's types are not the store's.

import (
	"context"
	"database/sql"
	"errors"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/schema"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) CountMovedJobs(ctx context.Context, name string, window store.Window) (store.Deltas, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Deltas, error) {
		row, err := tx.CountMovedJobs(ctx, pggen.CountMovedJobsParams{
			Name: name, WindowStart: value.At(window.Start), WindowEnd: value.At(window.End),
		})
		return store.Deltas{Created: int(row.Created), Completed: int(row.Completed), Failed: int(row.Failed)}, err
	})
}

// timingsPage bounds the memory that a busy window takes.
const timingsPage = 10_000

func (t tables) EachTiming(ctx context.Context, name string, window store.Window, visit func(waited, ran time.Duration)) error {
	page := pggen.GetJobTimingsParams{Name: name, WindowStart: value.At(window.Start), WindowEnd: value.At(window.End), MaxRows: timingsPage}
	for {
		rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.GetJobTimingsRow, error) {
			return tx.GetJobTimings(ctx, page)
		})
		for _, row := range rows {
			visit(row.StartedOn.Sub(row.ReadyOn.Time), row.CompletedOn.Sub(row.StartedOn.Time))
			page.WindowStart, page.AfterID = row.CompletedOn, &row.ID
		}
		if len(rows) < timingsPage {
			return err
		}
	}
}

func (t tables) OldestReadyAge(ctx context.Context, name string) (time.Duration, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (time.Duration, error) {
		row, err := tx.GetOldestReady(ctx, pggen.GetOldestReadyParams{Now: tx.Now, Name: name})
		if !row.ReadyOn.Valid {
			return 0, err
		}
		return row.At.Sub(row.ReadyOn.Time), err
	})
}

func (t tables) GetCachedCounts(ctx context.Context, name string) (cached store.Snapshot, age time.Duration, err error) {
	err = t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		q, err := tx.GetCachedCounts(ctx, pggen.GetCachedCountsParams{Now: tx.Now, Name: name})
		cached.Gauges = store.GaugesOf(q.DeferredCount, q.QueuedCount, q.ReadyCount, q.ActiveCount, q.FailedCount, q.TotalCount)
		cached.CapturedOn, age = q.MonitorOn.Time, q.At.Sub(q.MonitorOn.Time)
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		err = store.NoQueueToCount(name)
	}
	return cached, age, err
}

func (t tables) RecordThroughput(ctx context.Context, name string, lastDeltaOn time.Time, c *store.Throughput) error {
	row := pggen.CacheThroughputParams{
		Name: name, LastDeltaOn: value.AtOrNull(lastDeltaOn), DeltaOn: value.At(c.DeltaOn), DeltaSeconds: column.WholeSeconds(c.Delta),
		CreatedDelta: int64(c.Deltas.Created), CompletedDelta: int64(c.Deltas.Completed), FailedDelta: int64(c.Deltas.Failed),
		WaitBins: c.WaitBins, RunBins: c.RunBins, ReadyOldestSeconds: new(column.OrZero(column.WholeSeconds(c.ReadyOldest))),
	}
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.Lock(ctx, "queue-stats-insert"); err != nil {
			return err
		}
		now, err := tx.Time(ctx)
		if err != nil {
			return err
		}
		if err := schema.AddHistoryDays(ctx, tx, now.Time); err != nil {
			return err
		}
		if moved, err := tx.CacheThroughput(ctx, row); err != nil || moved == 0 {
			return err
		}
		return tx.InsertSnapshot(ctx, pggen.InsertSnapshotParams{ID: store.NewID(), Now: now, Name: name})
	})
}

func (t tables) GetRecentDeltas(ctx context.Context, name string, since time.Time) ([]store.Snapshot, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.GetRecentDeltasRow, error) {
		return tx.GetRecentDeltas(ctx, pggen.GetRecentDeltasParams{Name: name, Since: value.At(since)})
	})
	return column.Mapped(rows, func(s *pggen.GetRecentDeltasRow) store.Snapshot {
		return toSnapshot(&pggen.PgbossQueueStat{
			ID: s.ID, CapturedOn: s.CapturedOn, DeltaOn: s.DeltaOn, DeltaSeconds: s.DeltaSeconds,
			CreatedDelta: s.CreatedDelta, CompletedDelta: s.CompletedDelta, FailedDelta: s.FailedDelta,
		})
	}), err
}

func (t tables) RaiseDeltas(ctx context.Context, s *store.Snapshot) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.RaiseDeltas(ctx, pggen.RaiseDeltasParams{
			ID: s.ID, CapturedOn: value.At(s.CapturedOn),
			Created: int64(s.Deltas.Created), Completed: int64(s.Deltas.Completed), Failed: int64(s.Deltas.Failed),
		})
	})
}

func historyPage(name string, page store.HistoryPage) pggen.GetGaugesParams {
	return pggen.GetGaugesParams{
		Name: name, Earliest: value.At(page.From), Latest: value.At(page.To), BeforeID: page.BeforeID, MaxRows: int64(page.Limit),
	}
}

func (t tables) GetSnapshots(ctx context.Context, name string, page store.HistoryPage) ([]store.Snapshot, error) {
	p := historyPage(name, page)
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.PgbossQueueStat, error) {
		return tx.GetSnapshots(ctx, pggen.GetSnapshotsParams{Name: name, Earliest: p.Earliest, Latest: p.Latest, MaxRows: p.MaxRows})
	})
	return column.Mapped(rows, toSnapshot), err
}

func (t tables) GetGauges(ctx context.Context, name string, page store.HistoryPage) ([]store.Snapshot, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.GetGaugesRow, error) {
		return tx.GetGauges(ctx, historyPage(name, page))
	})
	return column.Mapped(rows, func(s *pggen.GetGaugesRow) store.Snapshot {
		return store.Snapshot{
			ID: s.ID, CapturedOn: s.CapturedOn.Time,
			Gauges: store.GaugesOf(s.DeferredCount, s.QueuedCount, s.ReadyCount, s.ActiveCount, s.FailedCount, s.TotalCount),
		}
	}), err
}

func (t tables) GetThroughputs(ctx context.Context, name string, page store.HistoryPage) ([]store.Snapshot, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.PgbossQueueStat, error) {
		return tx.GetThroughputs(ctx, pggen.GetThroughputsParams(historyPage(name, page)))
	})
	return column.Mapped(rows, toSnapshot), err
}

func (t tables) GetHistoryExtent(ctx context.Context, name string) (first, last time.Time, err error) {
	err = t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		extent, err := tx.GetHistoryExtent(ctx, name)
		first, last = extent.Earliest.Time, extent.Latest.Time
		return err
	})
	return first, last, err
}

// pg-boss: boss.js #maintainQueueStats
func (t tables) DeleteOldSnapshots(ctx context.Context, days int) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		now, err := tx.Time(ctx)
		if err != nil {
			return err
		}
		return schema.DropHistoryDays(ctx, tx, now.AddDate(0, 0, -days))
	})
}

func toSnapshot(s *pggen.PgbossQueueStat) store.Snapshot {
	return store.Snapshot{
		ID:         s.ID,
		CapturedOn: s.CapturedOn.Time,
		Gauges:     store.GaugesOf(s.DeferredCount, s.QueuedCount, s.ReadyCount, s.ActiveCount, s.FailedCount, s.TotalCount),
		Throughput: store.Throughput{
			Deltas: store.Deltas{
				Created:   int(column.OrZero(s.CreatedDelta)),
				Completed: int(column.OrZero(s.CompletedDelta)),
				Failed:    int(column.OrZero(s.FailedDelta)),
			},
			Delta:       column.SecondsAt(s.DeltaSeconds),
			DeltaOn:     s.DeltaOn.Time,
			WaitBins:    s.WaitBins,
			RunBins:     s.RunBins,
			ReadyOldest: column.SecondsAt(s.ReadyOldestSeconds),
		},
	}
}
