package conn

// engine (file): the application's pool has settings and limits that the engine must neither rely on nor change.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/guard"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// errCacheBusy is a lock wait like any other.
var errCacheBusy = errors.New("another connection has locked the shared cache")

// cachePatience is how long one try for a lock may take. With cache=shared the driver waits for as long as its context lets it.
const cachePatience = 250 * time.Millisecond

// briefly runs one try for a lock on a borrowed pool. After errCacheBusy the try may have worked all the same.
func briefly(try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), cachePatience)
	defer cancel()
	err := try(ctx)
	if err != nil && ctx.Err() != nil {
		return errCacheBusy
	}
	return err
}

// borrow takes a connection of the application's pool, and turns its busy timeout off until it is given back.
func (o *open) borrow(ctx context.Context) (*conn, error) {
	// A new connection would create a file that is missing.
	if err := o.guard.Check(); err != nil {
		return nil, err
	}
	c, err := o.awaitConn(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.suspendTimeout(c.raw); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

// awaitConn is takeConn for a pool whose new connections may wait out their own busy timeout as they open.
func (o *open) awaitConn(ctx context.Context) (*conn, error) {
	type result struct {
		conn *conn
		err  error
	}
	taken, left := make(chan result), make(chan struct{})
	defer close(left)
	go func() {
		c, err := o.takeConn()
		select {
		case taken <- result{c, err}:
		case <-left:
			c.close()
		}
	}()
	select {
	case r := <-taken:
		return r.conn, r.err
	case <-time.After(max(o.source.BusyTimeout, time.Second)):
		return nil, o.timedOut(nil)
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-o.closing:
		return nil, store.NotOpen()
	}
}

// ownerSettings are the settings to restore when a connection goes back to the application.
type ownerSettings struct {
	// ownersTimeout is its busy timeout in milliseconds, while that is suspended.
	ownersTimeout int64
}

// suspendTimeout turns SQLite's own wait for a lock off, so that ours, which heeds contexts and Close, takes its place.
func (l *ownerSettings) suspendTimeout(on sqlitegen.DBTX) error {
	return briefly(func(ctx context.Context) error {
		if err := on.QueryRowContext(ctx, "PRAGMA busy_timeout").Scan(&l.ownersTimeout); err != nil || l.ownersTimeout == 0 {
			return err
		}
		_, err := on.ExecContext(ctx, "PRAGMA busy_timeout = 0")
		return err
	})
}

func (l *ownerSettings) restoreTimeout(on sqlitegen.DBTX) (err error) {
	for try := 0; l.ownersTimeout != 0 && try < 4; try++ {
		if err = briefly(func(ctx context.Context) error {
			_, err := on.ExecContext(ctx, fmt.Sprint("PRAGMA busy_timeout = ", l.ownersTimeout))
			return err
		}); err == nil {
			l.ownersTimeout = 0
		}
	}
	return err
}

// inspectPool finds out what a borrowed pool is open on.
func (o *open) inspectPool(wait *wait) error {
	o.waitsRegardless = strings.HasSuffix(fmt.Sprintf("%T", o.pool.Driver()), ".SQLiteDriver") // mattn, and its forks
	if err := o.requireVersion(wait); err != nil {
		return err
	}
	stale, err := o.findFile(wait)
	if err != nil || !stale {
		return err
	}
	if o.discardIdle(); o.pool.Stats().OpenConnections > 0 {
		return errs.New(nil, errs.CodeFileGone, "the pool is still using a file that has been deleted, moved or replaced: "+
			"close it, and open another")
	}
	_, err = o.findFile(wait)
	return err
}

// The oldest SQLite that can run every query is 3.43, which added octet_length.
const oldestMajor, oldestMinor = 3, 43

func (o *open) requireVersion(wait *wait) error {
	var version string
	if err := wait.retry(func() error {
		c, err := o.connect(wait.ctx)
		if err != nil {
			return err
		}
		defer c.close()
		return briefly(func(ctx context.Context) error {
			return c.raw.QueryRowContext(ctx, "SELECT sqlite_version()").Scan(&version)
		})
	}); err != nil {
		return err
	}
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err == nil && cmp.Or(major-oldestMajor, minor-oldestMinor) >= 0 {
		return nil
	}
	return errs.New(errs.ErrInvalid, "", "the pool's driver has SQLite %s, and liteboss needs %d.%d or later: upgrade the driver, "+
		"or the system's library if it links that", version, oldestMajor, oldestMinor)
}

func (o *open) findFile(wait *wait) (stale bool, err error) {
	o.guard = nil
	err = wait.retry(func() error {
		alone := o.pool.Stats().OpenConnections <= 1
		c, err := o.connect(wait.ctx)
		if err != nil {
			return err
		}
		defer c.close()
		var path string
		if err := briefly(func(ctx context.Context) error {
			return c.raw.QueryRowContext(ctx, "SELECT file FROM pragma_database_list, pragma_schema_version WHERE name = 'main'").Scan(&path)
		}); err != nil {
			return err
		}
		if o.fileless = path == ""; o.fileless {
			return o.requireOneDatabase(wait.ctx, c, alone)
		}
		stale, o.guard, o.borrowedFile = guard.MayBeStale(path), guard.Borrow(path), path
		return nil
	})
	return stale, err
}

// requireOneDatabase fails if a second connection of a pool with no file can lock its database while the first has.
func (o *open) requireOneDatabase(ctx context.Context, first *conn, alone bool) error {
	if o.pool.Stats().MaxOpenConnections == 1 {
		return nil
	}
	second, err := o.connect(ctx)
	if err != nil {
		return err
	}
	defer second.close()
	if err := first.lock(); err != nil {
		return err
	}
	defer first.rollback()
	if err := second.lock(); isBusy(err) {
		return nil
	} else if err != nil {
		return err
	}
	if second.rollback(); alone {
		second.discard() // or the application might get this empty database for its own
	}
	return errs.New(errs.ErrInvalid, "", "each connection of this pool has a database of its own, as with :memory: "+
		"call SetMaxOpenConns(1) on the pool, or use sqlite.Memory")
}

// returnPatience is how long to wait for connections in use. A transaction's connection comes back just after it has ended.
const returnPatience = time.Second

// discardIdle closes a borrowed pool's connections that are idle or soon will be, and has them save a log that is cut off
// from its database.
func (o *open) discardIdle() {
	for began := time.Now(); o.pool.Stats().InUse > 0 && time.Since(began) < returnPatience; {
		time.Sleep(time.Millisecond)
	}
	for left := o.pool.Stats().Idle; left > 0 && o.pool.Stats().Idle > 0; left-- {
		if c, err := o.takeConn(); err == nil {
			o.discardLost(c)
		}
	}
}

func (o *open) discardLost(c *conn) {
	if o.guard.NeedsCheckpoint() {
		c.checkpoint("PASSIVE")
	}
	c.discard()
}
