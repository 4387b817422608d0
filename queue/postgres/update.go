package postgres

// pg-boss (file): plans.js updateJob

import (
	"context"
	"slices"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) UpdateJobs(ctx context.Context, name string, update *store.JobUpdate, notify bool) ([]string, error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		ids, err := jobsToUpdate(ctx, tx, name, update)
		if err != nil || len(ids) == 0 {
			return nil, err
		}
		now, err := tx.Time(ctx)
		if err != nil {
			return nil, err
		}
		rows, err := updateJobs(ctx, tx, name, ids, update, now)
		if err == nil && len(rows) > 0 && update.DeadLetter != nil {
			err = requireDeadLetter(ctx, tx, name, *update.DeadLetter)
		}
		if err == nil && notify && slices.ContainsFunc(rows, func(row *pggen.UpdateJobsRow) bool { return !row.StartAfter.After(now.Time) }) {
			err = tx.Notify(ctx, name)
		}
		tx.Wake(name)
		return column.Mapped(rows, func(row *pggen.UpdateJobsRow) string { return row.ID }), err
	})
}

func jobsToUpdate(ctx context.Context, tx *conn.Tx, name string, update *store.JobUpdate) ([]string, error) {
	switch {
	case update.ID != "":
		return tx.QueuedJobByID(ctx, pggen.QueuedJobByIDParams{Name: name, ID: update.ID})
	case update.Match == store.Newest:
		return tx.NewestQueuedJobByKey(ctx, pggen.NewestQueuedJobByKeyParams{Name: name, SingletonKey: update.SingletonKey})
	case update.Match == store.Oldest:
		return tx.OldestQueuedJobsByKey(ctx, pggen.OldestQueuedJobsByKeyParams{Name: name, SingletonKey: update.SingletonKey, MaxRows: 1})
	}
	return tx.OldestQueuedJobsByKey(ctx, pggen.OldestQueuedJobsByKeyParams{Name: name, SingletonKey: update.SingletonKey, MaxRows: store.NoLimit})
}

func updateJobs(ctx context.Context, tx *conn.Tx, name string, ids []string, u *store.JobUpdate, now value.Time) ([]*pggen.UpdateJobsRow, error) {
	params := pggen.UpdateJobsParams{
		Name: name, Ids: value.List(ids), Data: column.TextOf(u.Data), Priority: u.Priority,
		GroupID: column.OrNull(u.GroupID), GroupTier: column.OrNull(u.GroupTier),
		RetentionSeconds: u.Retention, ExpireSeconds: u.ExpireIn, DeletionSeconds: u.DeleteAfter,
		RetryLimit: u.RetryLimit, RetryDelay: u.RetryDelay, RetryBackoff: u.RetryBackoff,
		RetryDelayMax: u.RetryDelayMax, ClearRetryDelayMax: u.ClearRetryDelayMax,
		DeadLetter: u.DeadLetter, ClearDeadLetter: u.ClearDeadLetter,
		HeartbeatSeconds: u.Heartbeat, ClearHeartbeat: u.ClearHeartbeat,
	}
	if u.Start != nil {
		start, err := u.Start.Resolve(now.Time)
		if err != nil {
			return nil, err
		}
		params.StartAfter = value.At(start)
	}
	return tx.UpdateJobs(ctx, params)
}

func requireDeadLetter(ctx context.Context, tx *conn.Tx, name, deadLetter string) error {
	tables, err := tx.GetQueueTables(ctx, value.List([]string{name}))
	if err != nil || len(tables) == 0 {
		return err
	}
	return requireQueue(ctx, tx, deadLetter, store.MissingReference(tables[0], "dlq_fkey"))
}
