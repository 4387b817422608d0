package conn

// engine (file): a SQLite file can be deleted or replaced, or fill its disk.

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

const (
	// fileLookInterval is how soon an idle process notices that its file is lost.
	fileLookInterval = time.Second
	// reminderInterval is how often a loss is reported, and a spent reserve made again.
	reminderInterval = time.Minute
	// probeTime is how long Health waits for the write lock. A database that is locked is not unhealthy.
	probeTime = 100 * time.Millisecond
)

// watchFile reports the loss of the file, whether or not a call meets it.
func (o *open) watchFile() {
	look, remind := time.NewTicker(fileLookInterval), time.NewTicker(reminderInterval)
	defer look.Stop()
	defer remind.Stop()
	for noticed := o.guard.Noticed(); ; {
		select {
		case <-look.C:
			if o.guard.Check() != nil && noticed == nil {
				signal(o.writer.fileLost) // for connections that were in use
			}
		case <-noticed:
			noticed = nil
			signal(o.writer.fileLost)
			o.env.OnError(o.guard.Lost())
		case <-remind.C:
			if o.reserve(); noticed == nil {
				o.env.OnError(o.guard.Lost())
			}
		case <-o.closing:
			return
		}
	}
}

// leaveLostFile closes the idle connections to a file that is lost, which saves what its log holds.
func (w *writer) leaveLostFile() {
	if w.guard.Lost() == nil {
		return
	}
	if !w.source.Borrowed {
		w.closeIdle()
		return
	}
	if w.conn == nil && !w.leftFile && w.pool.Stats().Idle > 0 {
		w.conn, _ = w.takeConn()
	}
	if w.conn != nil && w.guard.NeedsCheckpoint() {
		_, pages, copied := w.conn.checkpoint("PASSIVE")
		w.leftFile = pages == copied
	}
	w.yieldConn()
}

// Health returns why the database cannot store a job, or nil. It changes nothing.
func (db *DB) Health(ctx context.Context) error {
	o, err := db.enter()
	if err != nil {
		return err
	}
	if err := o.guard.Check(); err != nil {
		return err
	}
	if damage := db.damage.Load(); damage != nil {
		return damage
	}
	probe, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	err = o.Write(probe, func(ctx context.Context, tx *Tx) error { return tx.TakeWriteLock(ctx) })
	if errs.OfStorage(err) {
		return err
	}
	return nil
}

func (o *open) reserve() {
	if o.wal && !o.env.AsFound {
		o.guard.Reserve()
	}
}

// Freeing runs a delete of at most limit rows. If the disk is full, it makes room and retries with fewer and fewer rows.
func (db *DB) Freeing(ctx context.Context, limit int, remove func(limit int) error) error {
	o, err := db.enter()
	if err != nil {
		return err
	}
	err = remove(limit)
	// A limit on the size of files is an I/O error to SQLite.
	for ; limit > 0 && (errs.Code(err) == errs.CodeDiskFull || errs.Code(err) == errs.CodeIO); limit /= 4 {
		if o.makeRoom(ctx) != nil {
			return err
		}
		err = remove(limit)
	}
	if err == nil && o.guard.IsShortOfSpace() {
		_ = o.makeRoom(ctx) // so that the next send finds the log empty
	}
	return err
}

// makeRoom spends the reserve on emptying the log, and sets aside what it can again.
func (o *open) makeRoom(ctx context.Context) error {
	if !o.wal {
		return nil // a smaller delete needs a smaller journal
	}
	wait := o.newWait(ctx)
	defer wait.end()
	if err := wait.queue(); err != nil {
		return err
	}
	return o.onExtraConn(wait, func(c *conn) error {
		o.guard.SpendReserve()
		defer o.reserve()
		if err := c.setBusyTimeout(readPatience); err != nil {
			return err
		}
		c.checkpoint("TRUNCATE")
		return c.setBusyTimeout(0)
	})
}
