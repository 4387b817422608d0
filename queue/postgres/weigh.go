package postgres

// addition (file): MemoryBound

import (
	"context"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// expanded estimates an upper bound for the size of stored bytes as text. Postgres would have to read a value to tell, and its
// default compression shrinks one by up to 90 times.
func expanded(stored int64) int {
	const ratio, largestPayload = 100, 16 << 20
	return int(max(stored, min(stored*ratio, largestPayload)))
}

func (t tables) WeighNextJobs(ctx context.Context, name string, limit int, ignoreStartAfter bool) (store.Upcoming, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Upcoming, error) {
		row, err := tx.WeighNextJobs(ctx, pggen.WeighNextJobsParams{Name: name, IgnoreStartAfter: ignoreStartAfter, Now: tx.Now, MaxRows: int64(limit)})
		return store.Upcoming{Jobs: int(row.Jobs), Largest: expanded(row.Largest)}, err
	})
}

func (t tables) WeighJobs(ctx context.Context, name string, s *store.JobSearch) ([]int, error) {
	params := pggen.WeighJobsParams{
		Name: name, ID: column.OrNull(s.ID), Data: column.TextOf(s.Data.JSON()), Queued: s.Queued, States: stateList(s.States), MaxRows: int64(s.Limit),
	}
	if s.After != nil {
		params.AfterID, params.AfterCreatedOn = &s.After.ID, value.At(s.After.CreatedOn)
	}
	sizes, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]int64, error) { return tx.WeighJobs(ctx, params) })
	return column.Mapped(sizes, expanded), err
}

func (tables) SearchesData() bool { return true }
