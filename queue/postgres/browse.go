package postgres

// addition (file): Browse

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// BrowseJobs ends a stretch at a time, since no index orders the jobs of one instant. A filter that only tests
// small columns is left to the planner, with no end.
func (t tables) BrowseJobs(ctx context.Context, name string, f *store.JobFilter, from store.Position, length int) (store.Stretch, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (stretch store.Stretch, _ error) {
		params := pggen.BrowseJobsParams{
			Name: name, Now: tx.Now, Since: value.At(f.Since), BeforeCreatedOn: value.At(from.CreatedOn), BeforeID: cmp.Or(from.ID, uuid.Nil.String()),
			State: column.OrNull(string(f.State)), Finished: f.State.Final(),
			SingletonKey: column.OrNull(f.SingletonKey), GroupID: column.OrNull(f.GroupID), SourceName: column.OrNull(f.SourceName),
			Queued: f.Queued, OnlyBlocked: f.Blocked, OnlyDeferred: f.Deferred, OnlyStranded: f.Stranded, OnlyPostponed: f.Postponed,
			Fragment: f.Fragment, MaxRows: int64(length),
		}
		if f.IDs != nil {
			params.Ids = new(value.List(f.IDs))
		} else if f.Fragment != "" || f.Stranded || f.OnlyByState() && f.State == "" {
			end, err := tx.EndOfStretch(ctx, pggen.EndOfStretchParams{
				Name: name, Since: params.Since, BeforeCreatedOn: params.BeforeCreatedOn, Skipped: int64(length - 1),
			})
			if found, err := column.Found(err); found {
				params.Since, stretch.End = end, &store.Position{CreatedOn: end.Time}
			} else if err != nil {
				return stretch, err
			}
		}
		rows, err := tx.BrowseJobs(ctx, params)
		stretch.Jobs = column.Mapped(rows, func(row *pggen.BrowseJobsRow) store.BrowsedJob {
			return store.BrowsedJob{
				Position: store.Position{CreatedOn: row.CreatedOn.Time, ID: row.ID}, State: store.State(row.State), Blocking: row.Blocking,
				DeadLetter: column.OrZero(row.DeadLetter), SourceName: column.OrZero(row.SourceName), SourceID: column.OrZero(row.SourceID),
			}
		})
		if len(rows) == length {
			stretch.End = new(stretch.Jobs[length-1].Position)
		}
		return stretch, err
	})
}

func (t tables) PeekAtJobs(ctx context.Context, name string, ids []string, maxBytes int) ([]*store.Peek, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.PeekAtJobsRow, error) {
		return tx.PeekAtJobs(ctx, pggen.PeekAtJobsParams{Name: name, Ids: value.List(ids), MaxBytes: int64(maxBytes)})
	})
	return column.Mapped(rows, func(row *pggen.PeekAtJobsRow) *store.Peek {
		return &store.Peek{Cut: row.Cut, Job: store.Job{
			Name: name, ID: row.ID, State: store.State(row.State), Blocking: row.Blocking,
			GroupID: column.OrZero(row.GroupID), SourceRootID: column.OrZero(row.SourceRootID),
			Data: store.JSONOf(row.Data), Output: store.JSONOf(row.Output), SourceOutput: store.JSONOf(row.SourceOutput),
		}}
	}), err
}

func (t tables) QueuesWithJob(ctx context.Context, id string) ([]string, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) { return tx.QueuesWithJob(ctx, id) })
}

func (t tables) CountStates(ctx context.Context, name string) (store.StateCounts, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.StateCounts, error) {
		row, err := tx.CountStates(ctx, name)
		return store.StateCounts(*row), err
	})
}

func (t tables) BlockedChildren(ctx context.Context, name string, ids []string) ([]store.JobRef, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.BlockedChildrenRow, error) {
		return tx.BlockedChildren(ctx, pggen.BlockedChildrenParams{Name: name, Ids: value.List(ids)})
	})
	return column.Mapped(rows, func(row *pggen.BlockedChildrenRow) store.JobRef { return store.JobRef(*row) }), err
}

func (t tables) GetJobInTheWay(ctx context.Context, job store.JobRef, to store.State) (string, store.State, error) {
	row, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) (*pggen.GetJobInTheWayRow, error) {
		return tx.GetJobInTheWay(ctx, pggen.GetJobInTheWayParams{Name: job.Name, ID: job.ID, State: string(to)})
	})
	if found, err := column.Found(err); !found {
		return "", "", err
	}
	return row.ID, store.State(row.State), nil
}
