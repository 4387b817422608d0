package sqlitestore

// pg-boss (file): plans.js findJobs

import (
	"context"
	"math"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) GetJob(ctx context.Context, name, id string) (*store.Job, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (*store.Job, error) {
		row, err := tx.GetJob(ctx, sqlitegen.GetJobParams{Name: name, ID: id})
		if ok, err := column.Found(err); !ok {
			return nil, err
		}
		return toJob(jobRow(*row)), nil
	})
}

// FindJobs leaves the data filter to Go, since SQLite cannot apply it as jsonb does.
func (t tables) FindJobs(ctx context.Context, name string, search *store.JobSearch) ([]*store.Job, error) {
	return store.FilterInGo(*search, func(page store.JobSearch) ([]*store.Job, error) { return t.findPage(ctx, name, page) })
}

// startOf returns the place after which a search starts.
func startOf(s *store.JobSearch) (createdOn int64, id string) {
	if s.After == nil {
		return math.MinInt64, ""
	}
	return s.After.CreatedOn.UnixMicro(), s.After.ID
}

func (t tables) findPage(ctx context.Context, name string, s store.JobSearch) ([]*store.Job, error) {
	createdOn, id := startOf(&s)
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*store.Job, error) {
		params := sqlitegen.FindJobsParams{
			Name: name, SingletonKey: column.OrNull(s.SingletonKey), Queued: s.Queued, States: stateList(s.States),
			AfterCreatedOn: createdOn, AfterID: id, MaxRows: int64(s.Limit),
		}
		switch {
		case len(s.Labels) > 0:
			return findLabelledJobs(ctx, tx, &s, params)
		case s.ID != "":
			rows, err := tx.FindJobByID(ctx, sqlitegen.FindJobByIDParams{
				Name: name, ID: s.ID, SingletonKey: params.SingletonKey, Queued: s.Queued, States: params.States, AfterCreatedOn: createdOn, AfterID: id,
			})
			return toJobs(rows), err
		case s.Queued && s.SingletonKey != "":
			rows, err := tx.FindQueuedJobsByKey(ctx, sqlitegen.FindQueuedJobsByKeyParams{
				Name: name, SingletonKey: s.SingletonKey, States: params.States, AfterCreatedOn: createdOn, AfterID: id, MaxRows: int64(s.Limit),
			})
			return toJobs(rows), err
		}
		rows, err := tx.FindJobs(ctx, params)
		return toJobs(rows), err
	})
}

func (t tables) GetBlockedKeys(ctx context.Context, name, after string, limit int) ([]string, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return tx.GetBlockedKeys(ctx, sqlitegen.GetBlockedKeysParams{Name: name, After: after, MaxRows: int64(limit)})
	})
}

// addition: Await
func (t tables) GetJobs(ctx context.Context, name string, ids []string) ([]*store.Job, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetJobsRow, error) {
		return tx.GetJobs(ctx, sqlitegen.GetJobsParams{Name: name, Ids: jsonList(ids)})
	})
	return toJobs(rows), err
}

// stateList returns NULL for no states.
//
// addition: States
func stateList(wanted []store.State) *string {
	if len(wanted) == 0 {
		return nil
	}
	var numbers []int64
	for number, state := range states {
		if slices.Contains(wanted, state) {
			numbers = append(numbers, number)
		}
	}
	return new(jsonList(numbers))
}
