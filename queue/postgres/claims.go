package postgres

import (
	"context"
	"slices"
	"strings"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// pg-boss: plans.js getTime
func (t tables) Now(ctx context.Context) (time.Time, error) {
	now, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) (value.Time, error) { return tx.Time(ctx) })
	return now.Time, err
}

func (t tables) ClaimMonitoring(ctx context.Context, names []string, interval time.Duration) ([]store.Monitored, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.ClaimMonitoringRow, error) {
		return tx.ClaimMonitoring(ctx, pggen.ClaimMonitoringParams{Now: tx.Now, Names: value.List(names), Seconds: interval.Seconds()})
	})
	slices.SortFunc(rows, func(a, b *pggen.ClaimMonitoringRow) int { return strings.Compare(a.Name, b.Name) })
	return column.Mapped(rows, func(row *pggen.ClaimMonitoringRow) store.Monitored {
		return store.Monitored{
			Name: row.Name, PausedOn: row.PausedOn.Time, QueuedCount: int(row.QueuedCount), WarningQueueSize: int(row.WarningQueued),
		}
	}), err
}

func (t tables) ClaimMaintenance(ctx context.Context, names []string, interval time.Duration) (claimed []string, on time.Time, err error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.ClaimMaintenanceRow, error) {
		return tx.ClaimMaintenance(ctx, pggen.ClaimMaintenanceParams{Now: tx.Now, Names: value.List(names), Seconds: interval.Seconds()})
	})
	for _, row := range rows {
		claimed, on = append(claimed, row.Name), row.MaintainOn.Time
	}
	return claimed, on, err
}

func (t tables) ReleaseMaintenance(ctx context.Context, names []string, claimedOn time.Time) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.ReleaseMaintenance(ctx, pggen.ReleaseMaintenanceParams{Names: value.List(names), ClaimedOn: value.At(claimedOn)})
	})
}

func (t tables) ClaimFlow(ctx context.Context, interval time.Duration) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		claims, err := tx.ClaimFlow(ctx, pggen.ClaimFlowParams{Now: tx.Now, Seconds: interval.Seconds()})
		return len(claims) > 0, err
	})
}
