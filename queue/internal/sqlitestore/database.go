// Package sqlitestore is the SQLite engine's store: it composes the generated queries, and opens the seams. Packages
// sqlite and sqlitedb give it a pool. It links no driver.
package sqlitestore

// engine (file): the store's boundary runs each operation on a reader, on the writer or in a transaction.

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"regexp"

	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/engine/sqlite/result"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// database implements store.Database.
type database struct {
	*conn.DB
	tables
	crowds crowds
	label  string
}

// tables implements store.Store, on the database or in a transaction.
type tables struct {
	run      conn.Runner
	env      *store.Env
	backlogs *backlogs
}

func (t tables) on(run conn.Runner) tables { return tables{run, t.env, t.backlogs} }

func (d *database) WithTx(tx *sql.Tx) store.Store { return d.on(d.In(tx)) }

// pg-boss: manager.js ensureTransaction
func (t tables) Atomic(ctx context.Context, fn func(context.Context, store.Store) error) error {
	return t.run.Write(ctx, func(_ context.Context, tx *conn.Tx) error { return fn(context.WithoutCancel(ctx), t.on(tx)) })
}

// merge runs a call that can share its statement with others, unless it is large enough by itself.
func (t tables) merge(ctx context.Context, share conn.Share, large bool) error {
	switch {
	case t.env.Strategy == store.Solo:
		share = share.Apart()
	case large && t.env.Strategy != store.Merged:
		share = share.Unshared()
	}
	return t.run.WriteMerged(ctx, share)
}

func read[T any](ctx context.Context, t tables, op func(context.Context, *conn.Tx) (T, error)) (T, error) {
	return store.Returning(ctx, t.run.Read, op)
}

func write[T any](ctx context.Context, t tables, op func(context.Context, *conn.Tx) (T, error)) (T, error) {
	return store.Returning(ctx, t.run.Write, op)
}

// writeJobs is write for an operation on a queue's jobs: it wakes the queue's workers, and words a policy's refusal.
func writeJobs[T any](ctx context.Context, t tables, name string, op func(context.Context, *conn.Tx) (T, error)) (T, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (T, error) {
		tx.Wake(name)
		written, err := op(ctx, tx)
		return written, violation(ctx, tx, name, err)
	})
}

var policyIndex = regexp.MustCompile(`liteboss_job_(i\d+)`)

// violation turns a broken constraint on a queue's jobs into Postgres's error for it.
//
// engine: SQLite's constraints have to fail as Postgres's do.
func violation(ctx context.Context, tx *conn.Tx, name string, err error) error {
	if err == nil || errs.Code(err) != "" || result.Of(err).Primary() != result.Constraint {
		return err
	}
	table, _ := tx.GetQueueTable(ctx, name)
	switch result.Of(err) {
	case result.ConstraintUnique:
		// SQLite names an index on expressions. The one on plain columns that an update can break is i8.
		index := "i8"
		if match := policyIndex.FindStringSubmatch(err.Error()); match != nil {
			index = match[1]
		}
		return errs.Wrap(err, errs.ErrConflict, errs.CodeUnique,
			`duplicate key value violates unique constraint "%s_%s"`, table, index)
	case result.ConstraintCheck:
		return errs.Wrap(err, errs.ErrInvalid, errs.CodeCheck,
			`new row for relation "%s" violates check constraint "job_key_strict_fifo_singleton_key_check"`, table)
	case result.ConstraintDataType:
		// A time that overflowed has become a float.
		return errs.Wrap(err, errs.ErrInvalid, errs.CodeTimeOutOfRange, "timestamp out of range")
	}
	return err
}

// runs yields items in order, cut wherever one is not alike the one before.
func runs[T any](items []T, alike func(a, b T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for len(items) > 0 {
			end := 1
			for end < min(len(items), maxRun) && alike(items[end-1], items[end]) {
				end++
			}
			if !yield(items[:end]) {
				return
			}
			items = items[end:]
		}
	}
}

// maxRun bounds the rows of one statement, and so the memory for its arguments.
const maxRun = 2000

// requireQueue stands in for a foreign key: it returns missing if name is set and is no queue.
//
// engine: SQLite's constraints have to fail as Postgres's do.
func requireQueue(ctx context.Context, tx *conn.Tx, name *string, missing func() error) error {
	if name == nil {
		return nil
	}
	_, err := tx.GetQueueTable(ctx, *name)
	if errors.Is(err, sql.ErrNoRows) {
		return missing()
	}
	return err
}
