package sqlitestore

// addition (file): Browse

import (
	"context"
	"math"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// fewJobs is how many selected jobs are sorted. For more, it is quicker to walk all jobs in order.
	fewJobs  = 5000
	anyState = -1
)

func (t tables) BrowseJobs(ctx context.Context, name string, page store.JobPage) ([]string, error) {
	params := sqlitegen.BrowseJobsParams{
		Name: name, State: anyState, SingletonKey: column.OrNull(page.SingletonKey), BeforeCreatedOn: math.MaxInt64, MaxRows: int64(page.Limit),
	}
	if page.BeforeID != "" {
		params.BeforeID, params.BeforeCreatedOn = page.BeforeID, page.BeforeCreatedOn.UnixMicro()
	}
	for number, state := range states {
		if state == page.State {
			params.State = number
		}
	}
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		seqs, few, err := fewCandidates(ctx, tx, params)
		if err != nil {
			return nil, err
		}
		if !few {
			return tx.BrowseJobs(ctx, params)
		}
		return tx.BrowseAmongJobs(ctx, sqlitegen.BrowseAmongJobsParams{
			Seqs: jsonList(seqs), Name: name, State: params.State, SingletonKey: params.SingletonKey,
			BeforeID: params.BeforeID, BeforeCreatedOn: params.BeforeCreatedOn, MaxRows: params.MaxRows,
		})
	})
}

// fewCandidates returns all the jobs that a filter may select, if they are few.
func fewCandidates(ctx context.Context, tx *conn.Tx, p sqlitegen.BrowseJobsParams) (seqs []int64, few bool, err error) {
	if p.State != anyState {
		if seqs, err = tx.SomeJobsInState(ctx, sqlitegen.SomeJobsInStateParams{MaxRows: fewJobs, State: p.State, Name: p.Name}); len(seqs) < fewJobs {
			return seqs, true, err
		}
	}
	// The index of the queued jobs does not tell a retry from the rest.
	if p.SingletonKey == nil && p.State != stateRetry {
		return nil, false, nil
	}
	seqs, err = tx.SomeMatchingJobs(ctx, sqlitegen.SomeMatchingJobsParams{
		Name: p.Name, State: p.State, SingletonKey: p.SingletonKey, MaxRows: fewJobs,
	})
	return seqs, len(seqs) < fewJobs, err
}
