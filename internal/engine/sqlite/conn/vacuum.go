package conn

// addition (file): Compact

import (
	"context"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// Vacuum rewrites the database without its free pages, and empties the log that they went through.
func (db *DB) Vacuum(ctx context.Context) error {
	o, err := db.enter()
	if err != nil {
		return err
	}
	wait := o.newWait(ctx)
	defer wait.end()
	return o.onExtraConn(wait, func(c *conn) error {
		if err := o.guard.Check(); err != nil {
			return err
		}
		if err := c.vacuum(ctx); err != nil {
			if o.wal && ctx.Err() != nil {
				_ = o.emptyLog(ctx, c) // one try, for the pages that it has written in vain
			}
			return err
		}
		wait.acquired()
		if err := o.guard.Confirm(); err != nil || !o.wal {
			return err
		}
		return o.emptyLog(ctx, c)
	})
}

// vacuum keeps its copy of the database in a file, since that may not fit in memory.
func (c *conn) vacuum(ctx context.Context) error {
	var tempStore int
	if err := c.raw.QueryRowContext(ctx, "PRAGMA temp_store").Scan(&tempStore); err != nil {
		return err
	}
	if _, err := c.raw.ExecContext(ctx, "PRAGMA temp_store = FILE"); err != nil {
		return err
	}
	_, err := c.raw.ExecContext(ctx, "VACUUM")
	if _, restoreErr := c.raw.ExecContext(context.Background(), fmt.Sprint("PRAGMA temp_store = ", tempStore)); restoreErr != nil {
		c.discard()
	}
	return err
}

// emptyLog is what makes the file shrink. Each try holds up other writers for no longer than readPatience.
func (o *open) emptyLog(ctx context.Context, c *conn) error {
	for began := time.Now(); time.Since(began) < o.source.BusyTimeout; {
		if err := c.setBusyTimeout(readPatience); err != nil {
			return err
		}
		done, _, _ := c.checkpoint("TRUNCATE")
		if err := c.setBusyTimeout(0); done || err != nil {
			return err
		}
		select {
		case <-time.After(readPatience):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return errs.New(errs.ErrBusy, errs.CodeLockNotAvailable, "%s has been rewritten, but shrinks only once a long read or write of another connection has ended", o.source.Label)
}
