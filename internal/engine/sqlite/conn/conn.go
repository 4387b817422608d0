package conn

// engine (file): the driver keeps no statement prepared, and a cancelled write would undo its whole transaction.

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/guard"
)

// kept runs each query through a statement that it prepares once. The driver caches nothing else.
type kept struct {
	sqlitegen.DBTX
	statements map[string]*sql.Stmt
	// stop, if set, takes the place of each statement's own context.
	stop context.Context
	// interrupt, if set, ends a running statement, so that the driver need not watch stop.
	interrupt func()
}

func (k *kept) context(given context.Context) context.Context {
	switch {
	case k.stop == nil:
		return given
	case k.interrupt != nil && k.stop.Err() == nil:
		return context.Background()
	}
	return k.stop
}

func keep(on sqlitegen.DBTX) *kept { return &kept{DBTX: on, statements: map[string]*sql.Stmt{}} }

func (k *kept) statement(ctx context.Context, query string) (*sql.Stmt, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if statement, ok := k.statements[query]; ok {
		return statement, nil
	}
	statement, err := k.PrepareContext(ctx, query)
	if err == nil {
		k.statements[query] = statement
	}
	return statement, err
}

func (k *kept) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	ctx = k.context(ctx)
	statement, err := k.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (k *kept) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	ctx = k.context(ctx)
	statement, err := k.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

func (k *kept) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	ctx = k.context(ctx)
	statement, err := k.statement(ctx, query)
	if err != nil {
		// Only database/sql can put an error in a Row.
		return k.DBTX.QueryRowContext(ctx, query, args...)
	}
	return statement.QueryRowContext(ctx, args...)
}

func (k *kept) exec(query string) error {
	_, err := k.ExecContext(context.Background(), query)
	return err
}

func (k *kept) begin(now int64) *Tx {
	return &Tx{Queries: sqlitegen.New(k), Raw: k.DBTX, Now: now, statements: k}
}

func (k *kept) closeStatements() {
	for _, statement := range k.statements {
		statement.Close()
	}
}

// conn is a connection taken out of the pool, with its statements.
type conn struct {
	*kept
	raw      *sql.Conn
	borrowed bool
	ownerSettings
}

// errPoolBusy is a lock wait like any other: the connection may be in the transaction that has the lock.
var errPoolBusy = errors.New("every connection of the pool is in use")

func (o *open) connect(ctx context.Context) (*conn, error) {
	if o.source.Borrowed {
		return o.borrow(ctx)
	}
	return o.takeConn()
}

// takeConn waits only for a moment, since a pool with no limit always has a connection to give.
func (o *open) takeConn() (*conn, error) {
	ctx := context.Background()
	if o.pool.Stats().MaxOpenConnections > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, 10*time.Millisecond)
		defer cancel()
	}
	raw, err := o.pool.Conn(ctx)
	if err != nil && ctx.Err() != nil {
		return nil, errPoolBusy
	}
	if err != nil {
		return nil, err
	}
	c := &conn{kept: keep(raw), raw: raw, borrowed: o.source.Borrowed}
	if o.source.Interrupter == nil {
		return c, nil
	}
	return c, raw.Raw(func(driverConn any) error {
		c.interrupt = o.source.Interrupter(guard.Unwrap(driverConn))
		return nil
	})
}

// close returns the connection, if there is one, to the pool.
func (c *conn) close() {
	if c == nil {
		return
	}
	if c.restoreTimeout(c.raw) != nil {
		c.discard()
	}
	c.closeStatements()
	c.raw.Close()
}

// beginWrite is BEGIN IMMEDIATE under WAL. Without WAL it keeps a reader from refusing the commit.
const beginWrite = "BEGIN EXCLUSIVE"

// lock tries once to begin a write transaction.
func (c *conn) lock() error { return c.tryBegin(beginWrite) }

func (c *conn) tryBegin(begin string) error {
	if !c.borrowed {
		return c.exec(begin)
	}
	err := briefly(func(ctx context.Context) error {
		_, err := c.ExecContext(ctx, begin)
		return err
	})
	if errors.Is(err, errCacheBusy) {
		_ = briefly(func(ctx context.Context) error {
			_, err := c.ExecContext(ctx, "ROLLBACK") // fails unless the try worked
			return err
		})
	}
	return err
}

// lockFile is lock, unless the file is lost. The guard must be told when the transaction has ended.
func (o *open) lockFile(c *conn) error {
	if err := o.guard.Lost(); err != nil {
		return err
	}
	if err := c.lock(); err != nil {
		return err
	}
	err := o.guard.Locked()
	if err != nil {
		c.rollback()
		o.guard.Unlocked()
	}
	return err
}

// rollback ends a transaction that SQLite may have ended already. It reports false, having discarded the connection,
// if the transaction would not end.
func (c *conn) rollback() bool {
	if c.exec("ROLLBACK") == nil || c.exec("BEGIN") == nil && c.exec("ROLLBACK") == nil {
		return true
	}
	c.discard()
	return false
}

// discard closes the connection instead of returning it to the pool.
func (c *conn) discard() {
	c.closeStatements()
	_ = c.raw.Raw(func(any) error { return driver.ErrBadConn })
}
