package postgres

// addition (file): MaxWait

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/feature/maxwait"
)

var _ maxwait.Tables = tables{}

func (t tables) OverdueJobs(ctx context.Context, name string, dueBy time.Time, ids []string, limit int) ([]maxwait.Overdue, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]maxwait.Overdue, error) {
		if ids != nil {
			return maxwait.OverdueOf(tx.StillOverdueJobs(ctx, pggen.StillOverdueJobsParams{DueBy: value.At(dueBy), Name: name, Ids: value.List(ids)}))
		}
		return maxwait.OverdueOf(tx.OverdueJobs(ctx, pggen.OverdueJobsParams{Name: name, DueBy: value.At(dueBy), MaxRows: int64(limit)}))
	})
}
