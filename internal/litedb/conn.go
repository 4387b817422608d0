package litedb

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
)

// kept runs each query through a statement that it prepares once. The driver caches nothing else.
type kept struct {
	sqlitegen.DBTX
	statements map[string]*sql.Stmt
}

func keep(on sqlitegen.DBTX) *kept { return &kept{DBTX: on, statements: map[string]*sql.Stmt{}} }

func (k *kept) statement(ctx context.Context, query string) (*sql.Stmt, error) {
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
	statement, err := k.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (k *kept) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := k.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

func (k *kept) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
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

func (k *kept) begin(now int64) *Tx { return &Tx{Queries: sqlitegen.New(k), Raw: k.DBTX, Now: now} }

func (k *kept) closeStatements() {
	for _, statement := range k.statements {
		statement.Close()
	}
}

// conn is a connection taken out of the pool, with its statements.
type conn struct {
	*kept
	raw *sql.Conn
}

// errPoolBusy is a lock wait like any other: the connection may be in the transaction that has the lock.
var errPoolBusy = errors.New("every connection of the pool is in use")

func (o *open) connect() (*conn, error) {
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
	return &conn{kept: keep(raw), raw: raw}, nil
}

// close returns the connection, if there is one, to the pool.
func (c *conn) close() {
	if c != nil {
		c.closeStatements()
		c.raw.Close()
	}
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
