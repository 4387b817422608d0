package guard

import (
	"context"
	"database/sql/driver"
	"errors"

	"github.com/liteboss/liteboss/internal/errs"
)

// conn is a connection of a File's pool.
type conn struct {
	*driverConn
	connector *connector
}

// PinLogs starts guarding the write-ahead log's files, once a connection of a File's pool has turned WAL on. It ignores
// any other connection.
func PinLogs(driverConn any) error {
	if c, ok := driverConn.(*conn); ok {
		return c.pinLogs()
	}
	return nil
}

func (c *conn) pinLogs() error {
	const read = "schema_version" // which opens the logs
	if err := c.pragma(read); err != nil {
		return err
	}
	connectors.Lock()
	defer connectors.Unlock()
	owner, g := c.connector, c.connector.guard
	if err := g.Check(); err != nil || owner.keeper != nil || findCompanion(g.resolved+"-wal").path == "" {
		return err
	}
	keeper, err := owner.dial(g.resolved, "ro")
	if err != nil {
		return err
	}
	if err := keeper.pragma(read); err != nil {
		return errors.Join(err, keeper.Close())
	}
	owner.keeper = keeper
	g.mu.Lock()
	defer g.mu.Unlock()
	g.noteLogs()
	g.sentry = postSentry(owner.Own, g.file, g.index)
	return nil
}

// IsValid makes the pool close a connection whose file has been lost.
func (c *conn) IsValid() bool { return c.connector.guard.Lost() == nil && c.driverConn.IsValid() }

func (c *conn) Close() error {
	owner, g := c.connector, c.connector.guard
	if _ = g.Check(); g.NeedsCheckpoint() {
		_ = c.pragma("wal_checkpoint") // what a read holds back is copied when its connection closes
	}
	connectors.Lock()
	owner.open--
	lost := g.Check()
	if owner.open == 0 && lost == nil {
		owner.release(true)
		// The last checkpoint may take long, and concerns no other database.
		connectors.Unlock()
		return c.driverConn.Close()
	}
	defer connectors.Unlock()
	err := c.driverConn.Close()
	// Beside a second copy of SQLite the keeper stays, since closing the file would drop that copy's locks.
	if owner.open == 0 && errs.Code(lost) != errs.CodeFileInUse {
		owner.release(false)
	}
	return err
}

func (c *conn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	begun, err := c.driverConn.BeginTx(ctx, options)
	if err != nil {
		return nil, err
	}
	t := tx{begun, c.connector}
	if err := c.connector.guard.Locked(); err != nil {
		_ = t.Rollback()
		return nil, err
	}
	return t, nil
}

// tx is a transaction that the application commits.
type tx struct {
	driver.Tx
	connector *connector
}

func (t tx) Commit() error {
	g := t.connector.guard
	defer g.Unlocked()
	if err := g.Confirm(); err != nil {
		_ = t.Tx.Rollback()
		return err
	}
	if err := t.Tx.Commit(); err != nil {
		return t.connector.CommitFailed(err)
	}
	return g.Confirm()
}

func (t tx) Rollback() error {
	defer t.connector.guard.Unlocked()
	return t.Tx.Rollback()
}

// Unwrap returns the driver's own connection for one of a File's pool, and any other as it is.
func Unwrap(driverConn any) any {
	if c, ok := driverConn.(*conn); ok {
		return c.fullConn
	}
	return driverConn
}
