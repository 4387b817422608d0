package conn

// engine (file): SQLite changes a schema, or holds a snapshot, on a connection with settings of its own.

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
)

// Opening is a database that is being opened.
type Opening interface {
	Runner
	// Alter runs op in a write transaction of its own, on a connection that is set up for schema changes. Unlike a
	// write's, op's context ends with ctx, and op must return at its first interrupted statement.
	Alter(ctx context.Context, op Op) error
}

// slowestRebuild is the pace, in bytes of the database a second, at which Alter expects another process to rebuild it.
const slowestRebuild = 1 << 20

// alterPragmas hold during an Alter. The first cannot change inside a transaction.
var alterPragmas = map[string]bool{
	"foreign_keys":             false, // dropping a table would delete the rows that refer to it
	"legacy_alter_table":       true,  // renaming one would rewrite the views, triggers and keys that name it
	"ignore_check_constraints": false,
}

func (o *open) Alter(ctx context.Context, op Op) error {
	if o.heldBy(ctx) != nil {
		return errOutsideHeldTx
	}
	var size int64
	if err := o.Read(ctx, func(ctx context.Context, tx *Tx) error {
		return tx.Raw.QueryRowContext(ctx, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").Scan(&size)
	}); err != nil {
		return err
	}
	wait := o.newWait(ctx)
	defer wait.end()
	// Whoever has the lock may be making the same change.
	wait.grace = time.Duration(size/slowestRebuild) * time.Second
	return o.onExtraConn(wait, func(c *conn) error {
		restore, err := c.setPragmas(alterPragmas)
		defer restore()
		if err != nil {
			return err
		}
		if err := o.lockFile(c); err != nil {
			return err
		}
		defer o.guard.Unlocked()
		wait.acquired()
		if err := o.complete(c, func() error { return op(ctx, &Tx{Queries: sqlitegen.New(c.raw), Raw: c.raw, Now: o.now()}) }); err != nil {
			return err
		}
		return o.guard.Confirm()
	})
}

// Snapshot runs fn in a read transaction on a connection of its own. With no WAL, writes wait for it.
func (db *DB) Snapshot(ctx context.Context, fn func(*sql.Conn) error) error {
	o, err := db.enter()
	if err != nil {
		return err
	}
	wait := o.newWait(ctx)
	defer wait.end()
	return o.onExtraConn(wait, func(c *conn) error {
		if err := c.tryBegin("BEGIN"); err != nil {
			return err
		}
		return o.complete(c, func() error {
			// The first read fixes what the transaction sees.
			if _, err := c.raw.ExecContext(ctx, "SELECT count(*) FROM sqlite_schema"); err != nil {
				return err
			}
			wait.acquired()
			return fn(c.raw)
		})
	})
}

// onExtraConn runs fn on a connection that is neither the writer's nor a reader's, until it is not refused for the lock.
func (o *open) onExtraConn(wait *wait, fn func(*conn) error) error {
	err := wait.retry(func() error {
		c, err := o.connect(wait.ctx)
		if err != nil {
			return err
		}
		defer c.close()
		return fn(c)
	})
	if err != nil && wait.ctx.Err() != nil {
		return wait.ctx.Err()
	}
	return o.explain(err)
}

// complete runs fn in the connection's open transaction, which it commits, or rolls back however fn ends.
func (o *open) complete(c *conn, fn func() error) (err error) {
	err = errGoexit
	defer func() {
		if err != nil {
			c.rollback()
		}
	}()
	if err = recovering(fn); err != nil {
		return err
	}
	return CommitFailed(o.source.Label, c.exec("COMMIT"))
}

// setPragmas returns a func that puts them back, or else keeps the connection from returning to its pool.
func (c *conn) setPragmas(flags map[string]bool) (restore func(), err error) {
	set := func(name string, on bool) error {
		// Not a kept statement: such a PRAGMA acts when it is prepared.
		_, err := c.raw.ExecContext(context.Background(), fmt.Sprintf("PRAGMA %s = %t", name, on))
		return err
	}
	former := map[string]bool{}
	restore = func() {
		for name, on := range former {
			if set(name, on) != nil {
				c.discard()
			}
		}
	}
	for name, on := range flags {
		var was bool
		if err := c.raw.QueryRowContext(context.Background(), "PRAGMA "+name).Scan(&was); err != nil {
			return restore, err
		}
		former[name] = was
		if err := set(name, on); err != nil {
			return restore, err
		}
	}
	return restore, nil
}
