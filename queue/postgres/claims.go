package postgres

import (
	"context"
	"slices"
	"strings"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/pgdb"
	"github.com/liteboss/liteboss/internal/pgvalue"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) Now(ctx context.Context) (time.Time, error) {
	now, err := run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) (pgvalue.Time, error) { return tx.Time(ctx) })
	return now.Time, err
}

func (t tables) ClaimMonitoring(ctx context.Context, names []string, interval time.Duration) ([]store.Monitored, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) ([]*pggen.ClaimMonitoringRow, error) {
		return tx.ClaimMonitoring(ctx, tx.Now, pgvalue.List(names), interval.Seconds())
	})
	slices.SortFunc(rows, func(a, b *pggen.ClaimMonitoringRow) int { return strings.Compare(a.Name, b.Name) })
	return column.Mapped(rows, func(row *pggen.ClaimMonitoringRow) store.Monitored {
		return store.Monitored{
			Name: row.Name, PausedOn: row.PausedOn.Time, QueuedCount: int(row.QueuedCount), WarningQueueSize: int(row.WarningQueued),
		}
	}), err
}

func (t tables) ClaimMaintenance(ctx context.Context, names []string, interval time.Duration) (claimed []string, on time.Time, err error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) ([]*pggen.ClaimMaintenanceRow, error) {
		return tx.ClaimMaintenance(ctx, tx.Now, pgvalue.List(names), interval.Seconds())
	})
	for _, row := range rows {
		claimed, on = append(claimed, row.Name), row.MaintainOn.Time
	}
	return claimed, on, err
}

func (t tables) ReleaseMaintenance(ctx context.Context, names []string, claimedOn time.Time) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *pgdb.Tx) error {
		return tx.ReleaseMaintenance(ctx, pgvalue.List(names), pgvalue.At(claimedOn))
	})
}

func (t tables) ClaimFlow(ctx context.Context, interval time.Duration) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) (bool, error) {
		claims, err := tx.ClaimFlow(ctx, tx.Now, interval.Seconds())
		return len(claims) > 0, err
	})
}
