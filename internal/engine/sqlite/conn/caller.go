package conn

// engine (file): a caller's transaction holds SQLite's one write lock, and a call in it has to fail alone.

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/engine/pinned"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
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
	db.fairness.pay()
	var tx *sql.Tx
	err = wait.retry(func() (err error) {
		tx, err = o.beginExclusive(ctx)
		return err
	})
	signal(o.writer.nudged)
	return tx, o.explain(err)
}

// beginExclusive tries once. It swaps the transaction that a pool begins, in whatever mode it was opened with, for an
// exclusive one.
func (o *open) beginExclusive(ctx context.Context) (*sql.Tx, error) {
	if o.guard != nil && !o.source.Borrowed {
		return o.pool.BeginTx(ctx, nil) // which is exclusive, and guarded
	}
	c, err := o.connect(ctx)
	if err != nil {
		return nil, err
	}
	tx, afterEnd, err := pinned.Begin(ctx, c.raw, 0) // no SQLite driver cuts a commit short
	if err != nil {
		c.close()
		return nil, err
	}
	exec := func(statements string) error {
		return briefly(func(ctx context.Context) error {
			_, err := tx.ExecContext(ctx, statements)
			return err
		})
	}
	if err = exec("ROLLBACK; " + beginWrite); err == nil {
		err = o.guard.Confirm()
	}
	if err == nil {
		err = c.restoreTimeout(tx)
	}
	if err != nil {
		_ = exec("BEGIN") // for Rollback to end
		afterEnd(func() {})
		_ = tx.Rollback()
		pinned.Use(c.raw, c.close)
		return nil, cmp.Or(ctx.Err(), err)
	}
	afterEnd(c.close) // which waits for the commit or the rollback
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
		return nil, errs.New(errs.ErrInvalid, "", "WithTx was given a nil transaction")
	}
	o, err := c.db.enter()
	if err != nil {
		return nil, err
	}
	return o, o.guard.Lost()
}

func (c callerTx) Read(ctx context.Context, op Op) error {
	o, err := c.enter()
	if err != nil {
		return err
	}
	statements := keep(c.tx)
	defer statements.closeStatements()
	stop, release := withOvertime(ctx, overtime)
	defer release()
	// Once a transaction has read, no read of its waits for a lock.
	if err := c.acquire(o.newWait(ctx), func(ctx context.Context) error {
		_, err := c.tx.ExecContext(ctx, "PRAGMA schema_version")
		return err
	}); err != nil {
		return o.explain(err)
	}
	return o.explain(statements.runUntil(stop, func() error { return op(context.Background(), statements.begin(o.now())) }))
}

var errRolledBack = errs.New(nil, errs.CodeTransactionAborted,
	"SQLite has rolled this transaction back, as it does when a write is interrupted or the disk fails: start another")

// Write runs op under a savepoint, so that its failure leaves the rest of the transaction alone.
func (c callerTx) Write(ctx context.Context, op Op) error {
	o, err := c.enter()
	if err != nil {
		return err
	}
	statements := keep(c.tx)
	defer statements.closeStatements()

	stop, release := withOvertime(ctx, overtime)
	defer release()

	// A write here would have committed by itself.
	if statements.begins(stop) {
		return errors.Join(errRolledBack, statements.exec("ROLLBACK"))
	}
	wait := o.newWait(ctx)
	// The transaction may have the lock already, with the writer holding the turn and waiting for it.
	wait.seeksTurn = true
	err = c.acquire(wait, func(ctx context.Context) error { return statements.begin(0).TakeWriteLock(ctx) })
	if err != nil && ctx.Err() != nil && statements.begins(stop) {
		_ = c.tx.Rollback() // the interruption has ended it
	}
	if err == nil {
		err = o.underSavepoint(ctx, statements, func() error {
			return statements.runUntil(stop, func() error { return op(context.Background(), statements.begin(o.now())) })
		})
	}
	if err != nil && stop.Err() != nil {
		// SQLite may have ended the transaction, after which the caller's statements would commit one by one.
		_ = c.tx.Rollback()
	}
	return o.explain(err)
}

// begins reports whether BEGIN works, which it does only outside a transaction.
func (k *kept) begins(stop context.Context) bool {
	return k.runUntil(stop, func() error { return k.exec("BEGIN") }) == nil
}

// underSavepoint undoes fn unless it returns nil, and the file is still in its place.
func (o *open) underSavepoint(ctx context.Context, statements *kept, fn func() error) (err error) {
	select {
	case o.callerWrite <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	case <-o.closing:
		return store.NotOpen()
	}
	defer func() { <-o.callerWrite }()
	defer signal(o.writer.nudged)

	if err := statements.exec("SAVEPOINT liteboss"); err != nil {
		return err
	}
	err = errGoexit
	defer func() {
		if err != nil {
			// These fail only if the transaction is gone. They are apart, since not every driver can prepare two as one.
			_, _ = statements.exec("ROLLBACK TO liteboss"), statements.exec("RELEASE liteboss")
		}
	}()
	if err = fn(); err != nil {
		return err
	}
	if err = o.guard.Confirm(); err != nil {
		return err
	}
	return statements.exec("RELEASE liteboss")
}

// lockOvertime lets a try for a lock finish though its context has just ended, unless it is waiting.
const lockOvertime = 100 * time.Millisecond

// acquire retries attempt until the transaction has a lock. Its pool's busy timeout ends with the attempt's context.
func (c callerTx) acquire(wait *wait, attempt func(context.Context) error) error {
	defer wait.end()
	ctx, release := withOvertime(wait.ctx, lockOvertime)
	defer release()
	err := wait.retry(func() error {
		if !wait.waitsRegardless {
			return attempt(ctx)
		}
		// Goroutines that share the transaction must not take each other's zero for the owner's timeout.
		if _, taken := c.db.acquiring.LoadOrStore(c.tx, true); taken {
			return errPoolBusy
		}
		defer c.db.acquiring.Delete(c.tx)
		// This fails if the transaction's context has ended, but the pool then closes such a driver's connection.
		var owners ownerSettings
		defer func() { _ = owners.restoreTimeout(c.tx) }()
		if err := owners.suspendTimeout(c.tx); err != nil {
			return err
		}
		return attempt(ctx)
	})
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

var errOutsideHeldTx = errs.New(errs.ErrBusy, errs.CodeLockNotAvailable,
	"this transactional handler holds SQLite's one write lock, so a write outside its transaction could only wait "+
		"for it: use Boss.WithTx(tx)")

// LimitTx implements store.Database. Nothing outside the process can end a transaction on SQLite.
func (db *DB) LimitTx(context.Context, *sql.Tx, time.Duration) error { return nil }

type heldKey struct{ db *DB }

// Holding marks ctx as that of code which runs while tx is open, until release is called.
func (db *DB) Holding(ctx context.Context, tx *sql.Tx) (held context.Context, release func()) {
	var holder atomic.Pointer[sql.Tx]
	holder.Store(tx)
	began := time.Now()
	return context.WithValue(ctx, heldKey{db}, &holder), func() {
		holder.Store(nil)
		db.fairness.held(began)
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
