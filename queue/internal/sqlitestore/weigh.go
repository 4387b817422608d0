package sqlitestore

// addition (file): MemoryBound

import (
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) WeighNextJobs(ctx context.Context, name string, limit int, ignoreStartAfter bool) (store.Upcoming, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Upcoming, error) {
		row, err := tx.WeighNextJobs(ctx, sqlitegen.WeighNextJobsParams{
			Name: name, MaxRows: int64(limit), Due: dueBy(tx, &store.FetchRequest{IgnoreStartAfter: ignoreStartAfter}),
		})
		return store.Upcoming{Jobs: int(row.Jobs), Largest: int(row.Largest)}, err
	})
}

func (t tables) WeighJobs(ctx context.Context, name string, s *store.JobSearch) ([]int, error) {
	sizes, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]int64, error) {
		if s.ID != "" {
			return tx.WeighJob(ctx, sqlitegen.WeighJobParams{Name: name, ID: s.ID})
		}
		params := sqlitegen.WeighJobsParams{Name: name, Queued: s.Queued, States: stateList(s.States), MaxRows: int64(s.Limit)}
		params.AfterCreatedOn, params.AfterID = startOf(s)
		return tx.WeighJobs(ctx, params)
	})
	return column.Mapped(sizes, func(size int64) int { return int(size) }), err
}

func (tables) SearchesData() bool { return false }
