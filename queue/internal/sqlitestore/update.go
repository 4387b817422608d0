package sqlitestore

import (
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// pg-boss: plans.js updateJob
func (t tables) UpdateJobs(ctx context.Context, name string, update *store.JobUpdate, notify bool) ([]string, error) {
	return writeJobs(ctx, t, name, func(ctx context.Context, tx *conn.Tx) (ids []string, err error) {
		seqs, err := jobsToUpdate(ctx, tx, name, update)
		if err != nil || len(seqs) == 0 {
			return nil, err
		}
		anyDue := false
		for _, seq := range seqs {
			updated, err := updateJob(ctx, tx, seq, update)
			if err != nil {
				return nil, err
			}
			ids = append(ids, updated.ID)
			anyDue = anyDue || updated.StartAfter <= tx.Now
		}
		err = requireQueue(ctx, tx, update.DeadLetter, func() error {
			table, _ := tx.GetQueueTable(ctx, name)
			return store.MissingReference(table, "dlq_fkey")
		})
		if err == nil && notify && anyDue {
			err = tx.Notify(ctx, name)
		}
		return ids, err
	})
}

func jobsToUpdate(ctx context.Context, tx *conn.Tx, name string, update *store.JobUpdate) ([]int64, error) {
	switch {
	case update.ID != "":
		return tx.QueuedJobByID(ctx, sqlitegen.QueuedJobByIDParams{Name: name, ID: update.ID})
	case update.Match == store.Newest:
		return tx.NewestQueuedJobByKey(ctx, sqlitegen.NewestQueuedJobByKeyParams{Name: name, SingletonKey: update.SingletonKey})
	case update.Match == store.Oldest:
		return tx.OldestQueuedJobsByKey(ctx, sqlitegen.OldestQueuedJobsByKeyParams{Name: name, SingletonKey: update.SingletonKey, MaxRows: 1})
	}
	return tx.OldestQueuedJobsByKey(ctx, sqlitegen.OldestQueuedJobsByKeyParams{Name: name, SingletonKey: update.SingletonKey, MaxRows: store.NoLimit})
}

func updateJob(ctx context.Context, tx *conn.Tx, seq int64, u *store.JobUpdate) (*sqlitegen.UpdateJobRow, error) {
	params := sqlitegen.UpdateJobParams{
		Seq: seq, Now: tx.Now, SetData: u.Data != nil, Data: inline(u.Data), Priority: u.Priority,
		GroupID: column.OrNull(u.GroupID), GroupTier: column.OrNull(u.GroupTier),
		RetentionSeconds: u.Retention, ExpireSeconds: u.ExpireIn, DeletionSeconds: u.DeleteAfter,
		RetryLimit: u.RetryLimit, RetryDelay: u.RetryDelay, RetryBackoff: u.RetryBackoff,
		RetryDelayMax: u.RetryDelayMax, ClearRetryDelayMax: u.ClearRetryDelayMax,
		DeadLetter: u.DeadLetter, ClearDeadLetter: u.ClearDeadLetter,
		HeartbeatSeconds: u.Heartbeat, ClearHeartbeat: u.ClearHeartbeat,
	}
	var err error
	if u.Start != nil {
		params.StartAfter = new(int64)
		if *params.StartAfter, err = resolve(*u.Start, tx.Now); err != nil {
			return nil, err
		}
	}
	if params.Data != nil {
		err = tx.DeletePayload(ctx, seq)
	} else if params.SetData {
		err = tx.SetPayload(ctx, sqlitegen.SetPayloadParams{Seq: seq, Data: string(u.Data)})
	}
	if err != nil {
		return nil, err
	}
	return tx.UpdateJob(ctx, params)
}
