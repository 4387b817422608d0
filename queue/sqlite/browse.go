package sqlite

import (
	"context"
	"math"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
)

// fewInState is how many jobs of a state are sorted. For more, it is quicker to walk all jobs in order.
const fewInState = 5000

func (t tables) BrowseJobs(ctx context.Context, name string, page store.JobPage) ([]string, error) {
	params := sqlitegen.BrowseJobsParams{
		Name: name, State: -1, SingletonKey: column.OrNull(page.SingletonKey), BeforeCreatedOn: math.MaxInt64, MaxRows: int64(page.Limit),
	}
	if page.BeforeID != "" {
		params.BeforeID, params.BeforeCreatedOn = page.BeforeID, page.BeforeCreatedOn.UnixMicro()
	}
	for number, state := range states {
		if state == page.State {
			params.State = number
		}
	}
	return read(ctx, t, func(ctx context.Context, tx *litedb.Tx) ([]string, error) {
		if page.State == "" {
			return tx.BrowseJobs(ctx, params)
		}
		seqs, err := tx.SomeJobsInState(ctx, fewInState, params.State, name)
		if err != nil {
			return nil, err
		}
		if len(seqs) == fewInState {
			return tx.BrowseJobs(ctx, params)
		}
		return tx.BrowseAmongJobs(ctx, sqlitegen.BrowseAmongJobsParams{
			Seqs: jsonList(seqs), Name: name, State: params.State, SingletonKey: params.SingletonKey,
			BeforeID: params.BeforeID, BeforeCreatedOn: params.BeforeCreatedOn, MaxRows: params.MaxRows,
		})
	})
}
