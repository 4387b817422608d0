package sqlite

import (
	"context"
	"math"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
)

// scanPage is how many rows a search reads at a time when it filters on data, which SQLite cannot do as jsonb does.
const scanPage = 256

func (t tables) GetJob(ctx context.Context, name, id string) (*store.Job, error) {
	return read(ctx, t, func(ctx context.Context, tx *litedb.Tx) (*store.Job, error) {
		row, err := tx.GetJob(ctx, name, id)
		if ok, err := found(err); !ok {
			return nil, err
		}
		return toJob(jobRow(*row)), nil
	})
}

func (t tables) FindJobs(ctx context.Context, name string, search *store.JobSearch) ([]*store.Job, error) {
	if search.Data == nil {
		return t.findPage(ctx, name, *search)
	}
	var matches []*store.Job
	next := *search
	next.Limit = scanPage
	for {
		page, err := t.findPage(ctx, name, next)
		if err != nil {
			return nil, err
		}
		for _, job := range page {
			if job.Data != nil && len(matches) < search.Limit && search.Data.Matches(job.Data) {
				matches = append(matches, job)
			}
		}
		if len(page) < scanPage || len(matches) == search.Limit {
			return matches, nil
		}
		next.After = page[len(page)-1]
	}
}

func (t tables) findPage(ctx context.Context, name string, s store.JobSearch) ([]*store.Job, error) {
	createdOn, id := int64(math.MinInt64), ""
	if s.After != nil {
		createdOn, id = s.After.CreatedOn.UnixMicro(), s.After.ID
	}
	return read(ctx, t, func(ctx context.Context, tx *litedb.Tx) ([]*store.Job, error) {
		switch {
		case s.ID != "":
			rows, err := tx.FindJobByID(ctx, sqlitegen.FindJobByIDParams{
				Name: name, ID: s.ID, SingletonKey: orNull(s.SingletonKey), Queued: s.Queued, AfterCreatedOn: createdOn, AfterID: id,
			})
			return toJobs(rows), err
		case s.Queued && s.SingletonKey != "":
			rows, err := tx.FindQueuedJobsByKey(ctx, sqlitegen.FindQueuedJobsByKeyParams{
				Name: name, SingletonKey: s.SingletonKey, AfterCreatedOn: createdOn, AfterID: id, MaxRows: int64(s.Limit),
			})
			return toJobs(rows), err
		}
		rows, err := tx.FindJobs(ctx, sqlitegen.FindJobsParams{
			Name: name, SingletonKey: orNull(s.SingletonKey), Queued: s.Queued,
			AfterCreatedOn: createdOn, AfterID: id, MaxRows: int64(s.Limit),
		})
		return toJobs(rows), err
	})
}

func (t tables) GetBlockedKeys(ctx context.Context, name, after string, limit int) ([]string, error) {
	return read(ctx, t, func(ctx context.Context, tx *litedb.Tx) ([]string, error) {
		return tx.GetBlockedKeys(ctx, name, after, int64(limit))
	})
}
