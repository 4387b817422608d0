package postgres

import (
	"context"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) GetJob(ctx context.Context, name, id string) (*store.Job, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (*store.Job, error) {
		row, err := tx.GetJob(ctx, pggen.GetJobParams{Name: name, ID: id})
		if ok, err := column.Found(err); !ok {
			return nil, err
		}
		return toJob(row), nil
	})
}

// addition: Await
func (t tables) GetJobs(ctx context.Context, name string, ids []string) ([]*store.Job, error) {
	rows, err := run(ctx, t, paced("jobs", len(ids), func(ctx context.Context, tx *conn.Tx) ([]*pggen.PgbossJob, error) {
		return tx.GetJobs(ctx, pggen.GetJobsParams{Name: name, Ids: value.List(ids)})
	}))
	return column.Mapped(rows, toJob), err
}

func (t tables) FindJobs(ctx context.Context, name string, s *store.JobSearch) ([]*store.Job, error) {
	params := pggen.FindJobsParams{
		Name: name, ID: column.OrNull(s.ID), SingletonKey: column.OrNull(s.SingletonKey), Data: column.TextOf(s.Data.JSON()),
		Queued: s.Queued, States: stateList(s.States), MaxRows: int64(s.Limit),
	}
	if s.After != nil {
		params.AfterID, params.AfterCreatedOn = &s.After.ID, value.At(s.After.CreatedOn)
	}
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.PgbossJob, error) {
		if len(s.Labels) > 0 {
			return findLabelledJobs(ctx, tx, s.Labels, params)
		}
		return tx.FindJobs(ctx, params)
	})
	return column.Mapped(rows, toJob), err
}

func (t tables) GetBlockedKeys(ctx context.Context, name, after string, limit int) ([]string, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return tx.GetBlockedKeys(ctx, pggen.GetBlockedKeysParams{Name: name, After: after, MaxRows: int64(limit)})
	})
}

// stateList returns NULL for no states.
//
// addition: States
func stateList(states []store.State) *string {
	if len(states) == 0 {
		return nil
	}
	return new(value.List(column.Mapped(states, func(state store.State) string { return string(state) })))
}
