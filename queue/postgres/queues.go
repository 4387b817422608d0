package postgres

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

const createTask = "create-queue"

func (t tables) CreateQueue(ctx context.Context, name string, s *store.QueueSettings) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.Lock(ctx, createTask); err != nil {
			return err
		}
		if err := tx.CreateQueue(ctx, pggen.CreateQueueParams{Name: name, Options: jsonOf(s)}); err != nil || !tx.Now.Valid {
			return err
		}
		return tx.DateQueue(ctx, pggen.DateQueueParams{Now: tx.Now, Name: name})
	})
}

func (t tables) UpdateQueue(ctx context.Context, name string, s *store.QueueSettings) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.UpdateQueue(ctx, pggen.UpdateQueueParams{
			Name: name, WarningQueued: s.WarningQueueSize, Notify: s.Notify, Now: tx.Now,
			RetryLimit: s.RetryLimit, RetryDelay: s.RetryDelay, RetryBackoff: s.RetryBackoff,
			ExpireSeconds: s.ExpireIn, RetentionSeconds: s.Retention, DeletionSeconds: s.DeleteAfter,
			RetryDelayMax: s.RetryDelayMax, ClearRetryDelayMax: s.ClearRetryDelayMax,
			HeartbeatSeconds: s.Heartbeat, ClearHeartbeat: s.ClearHeartbeat,
			DeadLetter: s.DeadLetter, ClearDeadLetter: s.ClearDeadLetter,
		})
	})
}

// deleteAttempts is how often DeleteQueue tries for the locks that dropping a partition takes.
const deleteAttempts = 12

// pg-boss: manager.js deleteQueue
func (t tables) DeleteQueue(ctx context.Context, name string) error {
	for attempt := 1; ; attempt++ {
		err := t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error { return t.deleteQueue(ctx, tx, name) })
		switch code := errs.Code(err); {
		case code == errs.CodeForeignKey:
			return errs.Wrap(conn.Refusal(err), errs.ErrConflict, code, "%v", err)
		case code != errs.CodeLockNotAvailable:
			return err
		case attempt == deleteAttempts:
			return errs.Wrap(err, errs.ErrBusy, "", "Queue %s was not deleted: its tables stayed locked through %d tries", name, attempt)
		}
		select {
		case <-time.After(100*time.Millisecond + rand.N(200*time.Millisecond)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (t tables) deleteQueue(ctx context.Context, tx *conn.Tx, name string) error {
	if err := tx.Lock(ctx, "delete-queue"); err != nil {
		return err
	}
	tables, err := tx.GetQueueTables(ctx, value.List([]string{name}))
	if err != nil || len(tables) == 0 {
		return err
	}
	// The locks are taken in the order in which a send or a fetch takes them.
	for _, turn := range []store.Turn{store.SendTurn, store.FetchTurn} {
		if err := tx.Lock(ctx, turnTask(name, turn)); err != nil {
			return err
		}
	}
	if table := tables[0]; table != store.CommonTable {
		err = prepareToDrop(ctx, tx, table)
	} else {
		err = shutOutSenders(ctx, tx, name)
	}
	if err != nil {
		return err
	}
	return t.in(tx).InStep(ctx, name, func(ctx context.Context, step *store.Step) error {
		if err := tx.DeleteQueue(ctx, name); err != nil {
			return err
		}
		return step.ReportEmptied(ctx)
	})
}

// shutOutSenders keeps a job from arriving between the deletion of a queue's jobs and that of its row.
//
// engine: deleting a queue takes several statements here, and no job may arrive between them.
func shutOutSenders(ctx context.Context, tx *conn.Tx, name string) error {
	rights, err := tx.Rights(ctx)
	if rights.Readable && rights.Writable {
		err = tx.LockQueueControls(ctx, name)
	}
	if err != nil {
		return err
	}
	if may, err := tx.MayLockQueues(ctx); !may {
		return err
	}
	return tx.LockQueue(ctx, name)
}

// pg-boss: plans.js deleteQueue
func prepareToDrop(ctx context.Context, tx *conn.Tx, table string) error {
	if err := tx.DeleteIndexBuilds(ctx, table); err != nil {
		return err
	}
	if tx.Scope == conn.CallersTransaction {
		return checkReferences(ctx, tx)
	}
	// Every queue waits behind a wait for these locks.
	return tx.Exec(ctx, "SET LOCAL lock_timeout = '100ms'")
}

func (t tables) GetQueues(ctx context.Context, names []string, after string, limit int) ([]*store.Queue, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.PgbossQueue, error) {
		return tx.GetQueues(ctx, pggen.GetQueuesParams{Every: len(names) == 0, Names: value.List(names), After: after, MaxRows: int64(limit)})
	})
	return column.Mapped(rows, toQueue), err
}

func (t tables) GetDeadLetterReferrer(ctx context.Context, name string) (*store.Referrer, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (*store.Referrer, error) {
		return store.FindReferrer(ctx, name, tx.GetReferringQueue, tx.GetReferringJob)
	})
}

func (t tables) PauseQueue(ctx context.Context, name string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		_, err := tx.PauseQueue(ctx, pggen.PauseQueueParams{Now: tx.Now, Name: name})
		return orQueueNotFound(name, err)
	})
}

func (t tables) ResumeQueue(ctx context.Context, name string) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		tx.Wake(name)
		notify, err := tx.ResumeQueue(ctx, name)
		if err == nil && notify {
			return tx.Notify(ctx, name)
		}
		return orQueueNotFound(name, err)
	})
}

// pg-boss: manager.js pauseQueue, resumeQueue
func orQueueNotFound(name string, err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return errs.QueueNotFound(name)
	}
	return err
}
