package sqlitestore

import (
	"context"
	"slices"
	"strings"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// pg-boss: plans.js getTime
func (t tables) Now(ctx context.Context) (time.Time, error) {
	return read(ctx, t, func(_ context.Context, tx *conn.Tx) (time.Time, error) { return instant(tx.Now), nil })
}

func (t tables) ClaimMonitoring(ctx context.Context, names []string, interval time.Duration) ([]store.Monitored, error) {
	rows, err := write(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.ClaimMonitoringRow, error) {
		return tx.ClaimMonitoring(ctx, sqlitegen.ClaimMonitoringParams{Now: tx.Now, Names: jsonList(names), Interval: interval.Microseconds()})
	})
	claimed := column.Mapped(rows, func(row *sqlitegen.ClaimMonitoringRow) store.Monitored {
		return store.Monitored{
			Name: row.Name, PausedOn: instantAt(row.PausedOn),
			QueuedCount: int(row.QueuedCount), WarningQueueSize: int(row.WarningQueued),
		}
	})
	slices.SortFunc(claimed, func(a, b store.Monitored) int { return strings.Compare(a.Name, b.Name) })
	return claimed, err
}

func (t tables) ClaimMaintenance(ctx context.Context, names []string, interval time.Duration) (claimed []string, on time.Time, err error) {
	claimed, err = write(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		on = instant(tx.Now)
		return tx.ClaimMaintenance(ctx, sqlitegen.ClaimMaintenanceParams{Now: tx.Now, Names: jsonList(names), Interval: interval.Microseconds()})
	})
	return claimed, on, err
}

func (t tables) ReleaseMaintenance(ctx context.Context, names []string, claimedOn time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.ReleaseMaintenance(ctx, sqlitegen.ReleaseMaintenanceParams{Names: jsonList(names), ClaimedOn: claimedOn.UnixMicro()})
	})
}

func (t tables) ClaimFlow(ctx context.Context, interval time.Duration) (bool, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		claimed, err := tx.ClaimFlow(ctx, sqlitegen.ClaimFlowParams{Now: tx.Now, Interval: interval.Microseconds()})
		return claimed > 0, err
	})
}
