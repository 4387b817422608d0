package sqlite

import (
	"context"
	"slices"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) OverdueJobs(ctx context.Context, name string, dueBy time.Time, ids []string, limit int) ([]store.Overdue, error) {
	return read(ctx, t, func(ctx context.Context, tx *litedb.Tx) ([]store.Overdue, error) {
		if ids != nil {
			return store.OverdueOf(tx.StillOverdueJobs(ctx, name, jsonList(ids), dueBy.UnixMicro()))
		}
		return store.OverdueOf(tx.OverdueJobs(ctx, name, dueBy.UnixMicro(), int64(limit)))
	})
}

// findInTime is c.find for a queue with a MaxWait. It sets aside the overdue jobs that it meets, so that no later fetch
// has to pass over them, and sets c.again once that has taken long enough for one transaction.
func (c *claim) findInTime(ctx context.Context, tx *litedb.Tx, limit int) (candidates, error) {
	inTime := func(row *sqlitegen.NextJobsRow) bool {
		return row.LitebossJob.StartedOn != nil || row.LitebossJob.StartAfter > c.request.OverdueBy.UnixMicro()
	}
	for setAside := 0; setAside < promotionBatch; {
		rows, err := c.find(ctx, tx, limit+setAside)
		overdue := slices.DeleteFunc(slices.Clone(rows), inTime)
		if err != nil || len(overdue) == 0 {
			return rows[:min(len(rows), limit)], err
		}
		if err := tx.SetAsideJobs(ctx, seqsOf(overdue)); err != nil {
			return nil, err
		}
		setAside += len(overdue)
	}
	c.again = true
	return nil, nil
}
