package sqlitestore

// addition (file): MaxWait

import (
	"context"
	"slices"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/maxwait"
	"github.com/liteboss/liteboss/internal/store"
)

var _ maxwait.Tables = tables{}

func (t tables) OverdueJobs(ctx context.Context, name string, dueBy time.Time, ids []string, limit int) ([]maxwait.Overdue, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]maxwait.Overdue, error) {
		if ids != nil {
			return maxwait.OverdueOf(tx.StillOverdueJobs(ctx, sqlitegen.StillOverdueJobsParams{
				Name: name, Ids: jsonList(ids), DueBy: dueBy.UnixMicro(),
			}))
		}
		return maxwait.OverdueOf(tx.OverdueJobs(ctx, sqlitegen.OverdueJobsParams{Name: name, DueBy: dueBy.UnixMicro(), MaxRows: int64(limit)}))
	})
}

// overdueFor returns the test for a job that has waited too long for a request to take it.
func overdueFor(request *store.FetchRequest) func(*sqlitegen.NextJobsRow) bool {
	return func(row *sqlitegen.NextJobsRow) bool {
		job := &row.LitebossJob
		return !request.OverdueBy.IsZero() && job.State == stateCreated && job.StartedOn == nil && job.StartAfter <= request.OverdueBy.UnixMicro()
	}
}

// inTime is find for a queue with a MaxWait. It sets aside the overdue jobs that it meets, so that no later fetch has to
// pass over them, and asks to be run again once that has taken long enough for one transaction.
func (find finder) inTime(ctx context.Context, tx *conn.Tx, request store.FetchRequest) (_ candidates, again bool, _ error) {
	isOverdue := overdueFor(&request)
	for limit := request.Limit; request.Limit < limit+promotionBatch; {
		rows, err := find(ctx, tx, &request)
		overdue := slices.DeleteFunc(slices.Clone(rows), func(row *sqlitegen.NextJobsRow) bool { return !isOverdue(row) })
		if err != nil || len(overdue) == 0 {
			return rows[:min(len(rows), limit)], false, err
		}
		if err := tx.SetAsideJobs(ctx, seqsOf(overdue)); err != nil {
			return nil, false, err
		}
		request.Limit += len(overdue)
	}
	return nil, true, nil
}
