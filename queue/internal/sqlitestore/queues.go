package sqlitestore

import (
	"context"
	"database/sql"
	"errors"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// engine: SQLite's constraints have to fail as Postgres's do.
func missingQueueDeadLetter() error { return store.MissingReference("queue", "queue_dead_letter_fkey") }

func (t tables) CreateQueue(ctx context.Context, name string, s *store.QueueSettings) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := requireQueue(ctx, tx, s.DeadLetter, missingQueueDeadLetter); err != nil {
			return err
		}
		return tx.CreateQueue(ctx, sqlitegen.CreateQueueParams{
			Name: name, Policy: string(s.Policy), Partitioned: s.Partition, TableName: store.TableOf(name, s.Partition),
			RetryLimit: s.RetryLimit, RetryDelay: s.RetryDelay, RetryBackoff: s.RetryBackoff, RetryDelayMax: s.RetryDelayMax,
			ExpireSeconds: s.ExpireIn, RetentionSeconds: s.Retention, DeletionSeconds: s.DeleteAfter, HeartbeatSeconds: s.Heartbeat,
			WarningQueued: s.WarningQueueSize, DeadLetter: s.DeadLetter, Notify: s.Notify, Now: tx.Now,
		})
	})
}

func (t tables) UpdateQueue(ctx context.Context, name string, s *store.QueueSettings) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		updated, err := tx.UpdateQueue(ctx, sqlitegen.UpdateQueueParams{
			Name: name, WarningQueued: s.WarningQueueSize, Notify: s.Notify, Now: tx.Now,
			RetryLimit: s.RetryLimit, RetryDelay: s.RetryDelay, RetryBackoff: s.RetryBackoff,
			ExpireSeconds: s.ExpireIn, RetentionSeconds: s.Retention, DeletionSeconds: s.DeleteAfter,
			RetryDelayMax: s.RetryDelayMax, ClearRetryDelayMax: s.ClearRetryDelayMax,
			HeartbeatSeconds: s.Heartbeat, ClearHeartbeat: s.ClearHeartbeat,
			DeadLetter: s.DeadLetter, ClearDeadLetter: s.ClearDeadLetter,
		})
		if err != nil || updated == 0 {
			return err
		}
		return requireQueue(ctx, tx, s.DeadLetter, missingQueueDeadLetter)
	})
}

func (t tables) DeleteQueue(ctx context.Context, name string) error {
	// The jobs of a partitioned queue are still there, and one statement for them all would hold up every sender.
	if err := t.TruncateJobs(ctx, name); err != nil {
		return err
	}
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if _, err := tx.GetReferringQueue(ctx, name); err == nil {
			return store.StillReferenced("queue", "queue_dead_letter_fkey")
		} else if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		step, err := t.openFor(ctx, tx, name, store.Deletion)
		if err == nil {
			err = tx.DeleteQueueJobs(ctx, name)
		}
		if err == nil {
			err = step.ReportEmptied(ctx)
		}
		if err != nil {
			return err
		}
		if err := tx.DeleteQueueSchedules(ctx, name); err != nil {
			return err
		}
		if err := tx.DeleteQueueSubscriptions(ctx, name); err != nil {
			return err
		}
		return tx.DeleteQueue(ctx, name)
	})
}

func (t tables) GetQueues(ctx context.Context, names []string, after string, limit int) ([]*store.Queue, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.LitebossQueue, error) {
		if len(names) == 0 {
			return tx.GetQueues(ctx, sqlitegen.GetQueuesParams{After: after, MaxRows: int64(limit)})
		}
		return tx.GetNamedQueues(ctx, sqlitegen.GetNamedQueuesParams{Names: jsonList(names), After: after, MaxRows: int64(limit)})
	})
	return column.Mapped(rows, toQueue), err
}

func (t tables) GetDeadLetterReferrer(ctx context.Context, name string) (*store.Referrer, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (*store.Referrer, error) {
		return store.FindReferrer(ctx, name, tx.GetReferringQueue, tx.GetReferringJob)
	})
}

func (t tables) PauseQueue(ctx context.Context, name string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		paused, err := tx.PauseQueue(ctx, sqlitegen.PauseQueueParams{Now: tx.Now, Name: name})
		if err == nil && paused == 0 {
			return errs.QueueNotFound(name)
		}
		return err
	})
}

func (t tables) ResumeQueue(ctx context.Context, name string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		notify, err := tx.ResumeQueue(ctx, name)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			return errs.QueueNotFound(name)
		case err == nil && notify:
			return tx.Notify(ctx, name)
		}
		return err
	})
}
