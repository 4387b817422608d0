package postgres

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/feature/maxwait"
	"github.com/liteboss/liteboss/internal/pgdb"
	"github.com/liteboss/liteboss/internal/pgvalue"
)

var _ maxwait.Tables = tables{}

func (t tables) OverdueJobs(ctx context.Context, name string, dueBy time.Time, ids []string, limit int) ([]maxwait.Overdue, error) {
	return run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) ([]maxwait.Overdue, error) {
		return maxwait.OverdueOf(tx.OverdueJobs(ctx, pggen.OverdueJobsParams{
			Name: name, Every: ids == nil, Ids: pgvalue.List(ids), DueBy: pgvalue.At(dueBy), MaxRows: int64(limit),
		}))
	})
}
