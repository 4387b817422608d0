// Package conn runs generated queries on a SQLite database. One writer merges concurrent calls into a commit, and
// readers run beside it. The package also waits for the write lock, and polls for other connections' commits.
package conn

// engine (file): SQLite has one writer and many readers, and no server to manage them.

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/guard"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Source opens the pool that a DB runs on.
type Source struct {
	// Label names the database in errors.
	Label string
	// Open returns the pool, and the guard of a file that it has opened itself.
	Open func() (*sql.DB, *guard.Guard, error)
	// Borrowed is set for the caller's pool, whose connections are kept only while in use and which is never closed.
	Borrowed bool
	// Interrupter returns a func that ends a connection's running statement. A borrowed pool has none: with cache=shared,
	// only a context ends its driver's wait.
	Interrupter func(driverConn any) func()
	// WantWAL turns the write-ahead log on.
	WantWAL     bool
	BusyTimeout time.Duration
}

// DB is a database that can be opened and closed any number of times.
type DB struct {
	source   Source
	env      store.Env
	watches  watches
	current  atomic.Pointer[open]
	fairness fairness
	// acquiring holds the callers' transactions whose busy timeout is suspended.
	acquiring sync.Map
	// damage is the last that any call has met since Open.
	damage atomic.Pointer[errs.Error]
}

// open is a DB between Open and Close.
type open struct {
	*DB
	pool  *sql.DB
	guard *guard.Guard
	// fileless is set for a borrowed pool in memory.
	fileless bool
	// borrowedFile is the path of a borrowed pool's file, which on Windows has no guard to know it.
	borrowedFile string
	// waitsRegardless is set for a driver whose wait for a lock heeds no context.
	waitsRegardless bool
	// wal is set when reads can run beside a write.
	wal bool
	// turn orders this process's waits for the write lock, so that the writer and BeginTx starve neither.
	turn chan struct{}
	// readers holds a slot for each read that may run; a nil slot has no connection yet.
	readers chan *conn
	// callerWrite keeps the savepoints of a transaction that goroutines share from interleaving.
	callerWrite chan struct{}
	closing     chan struct{}
	// life ends when Close has waited long enough for the operations that are running.
	life    context.Context
	end     context.CancelCauseFunc
	writer  *writer
	running sync.WaitGroup
}

// Tx is what an operation runs on.
type Tx struct {
	*sqlitegen.Queries
	// Raw runs PRAGMAs and DDL.
	Raw sqlitegen.DBTX
	// Now is the clock's time in microseconds. A write reads it once it has the lock, so times follow commit order.
	Now int64

	statements *kept
	changes    []change
}

// Op is an operation. Its context never ends: it is stopped by having its statements fail. A write may run more than
// once; only its last run is kept. A panic is returned as its error.
type Op func(context.Context, *Tx) error

// Runner runs operations: on the database, or in a transaction.
type Runner interface {
	// Write runs op atomically. It returns nil only if op took effect, and an error only if it did not, except with
	// errs.CodeOutcomeUnknown and errs.CodeFileGone.
	Write(ctx context.Context, op Op) error
	// WriteMerged is Write for an operation that can serve several calls at once.
	WriteMerged(ctx context.Context, share Share) error
	Read(ctx context.Context, op Op) error
}

// Write makes a Tx the Runner of operations nested in its own.
func (t *Tx) Write(ctx context.Context, op Op) error { return op(ctx, t) }

// Read implements Runner.
func (t *Tx) Read(ctx context.Context, op Op) error { return op(ctx, t) }

// New returns a closed DB.
func New(source Source, env store.Env) *DB { return &DB{source: source, env: env} }

// Namespace implements store.Database.
func (db *DB) Namespace() (database, schema string) { return filepath.Base(db.source.Label), "main" }

// File implements store.Database.
//
// addition: Eager
func (db *DB) File() string {
	switch o := db.current.Load(); {
	case o == nil:
		return ""
	case o.guard == nil:
		return o.borrowedFile
	default:
		return o.guard.Resolved()
	}
}

// maxReaders bounds the connections, each with its page cache, that reads keep open.
const maxReaders = 4

// Open connects and runs prepare, before any other caller gets in. On an open DB it only runs prepare.
func (db *DB) Open(ctx context.Context, prepare func(context.Context, Opening) error) error {
	if o := db.current.Load(); o != nil {
		return prepare(ctx, o)
	}
	db.damage.Store(nil)
	pool, guard, err := db.source.Open()
	if err != nil {
		return db.explain(err)
	}
	o := &open{
		DB: db, pool: pool, guard: guard,
		turn: make(chan struct{}, 1), callerWrite: make(chan struct{}, 1), closing: make(chan struct{}),
	}
	o.life, o.end = context.WithCancelCause(context.Background())
	err = o.inspect(ctx)
	o.start()
	if err == nil {
		err = prepare(ctx, o)
	}
	if err != nil {
		return errors.Join(o.explain(err), o.close())
	}
	if o.reserve(); o.guard != nil {
		o.running.Go(o.watchFile)
	}
	db.current.Store(o)
	return nil
}

func (o *open) inspect(ctx context.Context) error {
	wait := o.newWait(ctx)
	defer wait.end()
	if o.source.Borrowed {
		if err := o.inspectPool(wait); err != nil {
			return err
		}
	}
	return o.readJournalMode(wait)
}

func (o *open) readJournalMode(wait *wait) error {
	pragma := "PRAGMA journal_mode"
	if o.source.WantWAL {
		pragma += " = WAL"
	}
	return wait.retry(func() error {
		c, err := o.connect(wait.ctx)
		if err != nil {
			return err
		}
		defer c.close()
		var mode string
		if err := briefly(func(ctx context.Context) error { return c.raw.QueryRowContext(ctx, pragma).Scan(&mode) }); err != nil {
			return err
		}
		o.wal = mode == "wal"
		return c.raw.Raw(guard.PinLogs)
	})
}

func (o *open) start() {
	// With no WAL, reads and writes take turns on one slot.
	slots := 1
	if o.wal {
		slots = maxReaders
	}
	o.readers = make(chan *conn, slots)
	for range slots {
		o.readers <- nil
	}
	o.writer = newWriter(o)
	o.running.Go(o.writer.run)
}

// Close refuses the operations that are waiting, and interrupts those that do not soon end. It leaves a transaction
// to its caller.
func (db *DB) Close() error {
	if o := db.current.Swap(nil); o != nil {
		return db.explain(o.close())
	}
	return nil
}

func (o *open) close() error {
	close(o.closing)
	defer time.AfterFunc(overtime, func() { o.end(store.NotOpen()) }).Stop()
	defer o.end(store.NotOpen())
	closed := make(chan error, 1)
	go func() { closed <- o.closeConnections() }()
	select {
	case err := <-closed:
		return err
	case <-time.After(closeTime):
		return nil // only the disk can take so long, and all that was acknowledged is on it
	}
}

func (o *open) closeConnections() error {
	o.running.Wait()
	for range cap(o.readers) {
		(<-o.readers).close()
	}
	if !o.source.Borrowed {
		defer o.guard.DropReserve()
		return o.pool.Close()
	}
	if o.guard.Check() != nil {
		o.discardIdle() // so that the next Open gets what is at the path
	}
	return nil
}

func (db *DB) enter() (*open, error) {
	if o := db.current.Load(); o != nil {
		return o, nil
	}
	return nil, store.NotOpen()
}

// HasOneConnection reports whether the database is open on a pool that is limited to one.
func (db *DB) HasOneConnection() bool {
	o := db.current.Load()
	return o != nil && o.pool.Stats().MaxOpenConnections == 1
}

// Write implements Runner.
func (db *DB) Write(ctx context.Context, op Op) error {
	o, err := db.enter()
	if err != nil {
		return err
	}
	return o.Write(ctx, op)
}

// Read implements Runner.
func (db *DB) Read(ctx context.Context, op Op) error {
	o, err := db.enter()
	if err != nil {
		return err
	}
	return o.Read(ctx, op)
}

func (o *open) Read(ctx context.Context, op Op) error {
	// A read that could only wait for the caller's own transaction joins it.
	if tx := o.heldBy(ctx); tx != nil && (!o.wal || o.HasOneConnection()) {
		return o.In(tx).Read(ctx, op)
	}
	if err := o.guard.Lost(); err != nil {
		return err
	}
	stop, release := o.untilClosed(ctx)
	defer release()
	if o.fileless {
		// With cache=shared a read waits inside the driver, where it cannot be told from one that is running.
		stop, release = context.WithTimeoutCause(stop, max(o.source.BusyTimeout, overtime), o.timedOut(nil))
		defer release()
	}
	wait := o.newWait(ctx)
	defer wait.end()
	return o.explain(wait.retry(func() error {
		c, err := o.takeReader(ctx)
		if err != nil {
			return err
		}
		defer o.returnReader(c)
		return c.runUntil(stop, func() error { return op(context.Background(), c.begin(o.now())) })
	}))
}

func (o *open) takeReader(ctx context.Context) (*conn, error) {
	select {
	case c := <-o.readers:
		if c != nil {
			return c, nil
		}
		c, err := o.connect(ctx)
		if err != nil {
			o.readers <- nil
		}
		return c, err
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-o.closing:
		return nil, store.NotOpen()
	}
}

func (o *open) returnReader(c *conn) {
	if o.source.Borrowed {
		c.close()
		c = nil
	}
	o.readers <- c
}

func (db *DB) now() int64 { return db.env.Clock.Now().UnixMicro() }
