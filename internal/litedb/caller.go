package litedb

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/fault"
)

// BeginTx starts a transaction that already has the write lock.
func (db *DB) BeginTx(ctx context.Context) (*sql.Tx, error) {
	o, err := db.enter()
	if err != nil {
		return nil, err
	}
	if o.heldBy(ctx) != nil {
		return nil, errOutsideHeldTx
	}
	wait := o.newWait(ctx)
	defer wait.end()
	if err := wait.queue(); err != nil {
		return nil, err
	}
	db.courtesy.pay()
	var tx *sql.Tx
	err = wait.retry(func() (err error) {
		tx, err = o.beginExclusive(ctx)
		return err
	})
	signal(o.writer.nudged)
	return tx, o.explain(err)
}

// beginExclusive swaps the transaction that the pool begins, in whatever mode it was opened with, for an exclusive one.
func (o *open) beginExclusive(ctx context.Context) (*sql.Tx, error) {
	// The pool's BeginTx would wait for a connection with no limit.
	free, err := o.connect()
	if err != nil {
		return nil, err
	}
	free.close()

	tx, err := o.pool.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	if _, err = tx.Exec("ROLLBACK; BEGIN EXCLUSIVE"); err != nil {
		_, _ = tx.Exec("BEGIN") // for Rollback to end
		_ = tx.Rollback()
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		return nil, err
	}
	return tx, nil
}

// callerTx runs operations in a transaction that the caller commits.
type callerTx struct {
	db *DB
	tx *sql.Tx
}

// In returns the Runner that joins tx.
func (db *DB) In(tx *sql.Tx) Runner { return callerTx{db, tx} }

func (c callerTx) enter() (*open, error) {
	if c.tx == nil {
		return nil, fault.New(fault.ErrInvalid, "", "WithTx was given a nil transaction")
	}
	return c.db.enter()
}

func (c callerTx) Read(ctx context.Context, op Op) error {
	o, err := c.enter()
	if err != nil {
		return err
	}
	statements := keep(c.tx)
	defer statements.closeStatements()
	wait := o.newWait(ctx)
	defer wait.end()
	return o.explain(wait.retry(func() error { return op(context.Background(), statements.begin(o.now())) }))
}

var errRolledBack = fault.New(nil, fault.CodeTransactionAborted,
	"SQLite has rolled this transaction back, as it does when a write is interrupted or the disk fails: start another")

// Write runs op under a savepoint, so that its failure leaves the rest of the transaction alone.
func (c callerTx) Write(ctx context.Context, op Op) error {
	o, err := c.enter()
	if err != nil {
		return err
	}
	statements := keep(c.tx)
	defer statements.closeStatements()

	// BEGIN fails inside a transaction. If it works, a write here would have committed by itself.
	if statements.exec("BEGIN") == nil {
		return errors.Join(errRolledBack, statements.exec("ROLLBACK"))
	}
	if err := o.lockCallerTx(ctx, statements); err != nil {
		return o.explain(err)
	}
	o.callerWrite <- struct{}{}
	defer func() { <-o.callerWrite }()
	defer signal(o.writer.nudged)

	if err := statements.exec("SAVEPOINT liteboss"); err != nil {
		return o.explain(err)
	}
	if err := op(context.Background(), statements.begin(o.now())); err != nil {
		_ = statements.exec("ROLLBACK TO liteboss; RELEASE liteboss") // fails only if the transaction is gone
		return o.explain(err)
	}
	return o.explain(statements.exec("RELEASE liteboss"))
}

func (o *open) lockCallerTx(ctx context.Context, statements *kept) error {
	wait := o.newWait(ctx)
	defer wait.end()
	// The transaction may have the lock already, with the writer holding the turn and waiting for it.
	wait.seeksTurn = true
	return wait.retry(func() error { return statements.begin(0).TakeWriteLock(context.Background()) })
}

var errOutsideHeldTx = fault.New(fault.ErrBusy, fault.CodeLockNotAvailable,
	"this transactional handler holds SQLite's one write lock, so a write outside its transaction could only wait "+
		"for it: use Boss.WithTx(tx)")

// LimitTx implements store.Database. Nothing outside the process can end a transaction on SQLite.
func (db *DB) LimitTx(context.Context, *sql.Tx, time.Duration) error { return nil }

type heldKey struct{ db *DB }

// Holding marks ctx as belonging to code that tx stays open for, until release.
func (db *DB) Holding(ctx context.Context, tx *sql.Tx) (held context.Context, release func()) {
	var holder atomic.Pointer[sql.Tx]
	holder.Store(tx)
	began := time.Now()
	return context.WithValue(ctx, heldKey{db}, &holder), func() {
		holder.Store(nil)
		db.courtesy.held(began)
		if o := db.current.Load(); o != nil {
			signal(o.writer.nudged)
		}
	}
}

func (db *DB) heldBy(ctx context.Context) *sql.Tx {
	if holder, ok := ctx.Value(heldKey{db}).(*atomic.Pointer[sql.Tx]); ok {
		return holder.Load()
	}
	return nil
}
