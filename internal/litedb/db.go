// Package litedb runs generated queries on a SQLite database: one writer that merges concurrent calls into a commit,
// readers beside it, waits for the lock, and a watch on other connections' commits.
package litedb

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/store"
)

// Source opens the pool that a DB runs on.
type Source struct {
	// Label names the database in errors.
	Label string
	Open  func() (*sql.DB, error)
	// Borrowed is set for the caller's pool, whose connections are kept only while in use and which is never closed.
	Borrowed bool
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
	courtesy courtesy
}

// open is a DB between Open and Close.
type open struct {
	*DB
	pool *sql.DB
	// wal is set when reads can run beside a write.
	wal bool
	// turn orders this process's waits for the write lock, so that the writer and BeginTx starve neither.
	turn chan struct{}
	// readers holds a slot for each read that may run; a nil slot has no connection yet.
	readers chan *conn
	// callerWrite keeps the savepoints of a transaction that goroutines share from interleaving.
	callerWrite chan struct{}
	closing     chan struct{}
	writer      *writer
	running     sync.WaitGroup
}

// Tx is what an operation runs on.
type Tx struct {
	*sqlitegen.Queries
	// Raw runs PRAGMAs and DDL.
	Raw sqlitegen.DBTX
	// Now is the clock's time in microseconds. A write reads it once it has the lock, so times follow commit order.
	Now int64

	changes []change
}

// Op is an operation. Its context never ends, since the driver answers an interrupted write by rolling back the whole
// transaction, or by committing it all the same. A write may run more than once; only its last run is kept.
type Op func(context.Context, *Tx) error

// Runner runs operations: on the database, or in a transaction.
type Runner interface {
	// Write runs op atomically. It returns nil if and only if op took effect.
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

// maxReaders bounds the connections, each with its page cache, that reads keep open.
const maxReaders = 4

// Open connects and runs prepare, before any other caller gets in. On an open DB it only runs prepare.
func (db *DB) Open(ctx context.Context, prepare func(context.Context, Opening) error) error {
	if o := db.current.Load(); o != nil {
		return prepare(ctx, o)
	}
	pool, err := db.source.Open()
	if err != nil {
		return db.explain(err)
	}
	o := &open{
		DB: db, pool: pool,
		turn: make(chan struct{}, 1), callerWrite: make(chan struct{}, 1), closing: make(chan struct{}),
	}
	err = o.readJournalMode(ctx)
	o.start()
	if err == nil {
		err = prepare(ctx, o)
	}
	if err != nil {
		return errors.Join(db.explain(err), o.close())
	}
	db.current.Store(o)
	return nil
}

func (o *open) readJournalMode(ctx context.Context) error {
	pragma := "PRAGMA journal_mode"
	if o.source.WantWAL {
		pragma += " = WAL"
	}
	wait := o.newWait(ctx)
	defer wait.end()
	return wait.retry(func() error {
		c, err := o.connect()
		if err != nil {
			return err
		}
		defer c.close()
		var mode string
		err = c.raw.QueryRowContext(context.Background(), pragma).Scan(&mode)
		o.wal = mode == "wal"
		return err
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

// Close waits for the operations that are running, and refuses those that are waiting.
func (db *DB) Close() error {
	if o := db.current.Swap(nil); o != nil {
		return db.explain(o.close())
	}
	return nil
}

func (o *open) close() error {
	close(o.closing)
	o.running.Wait()
	for range cap(o.readers) {
		(<-o.readers).close()
	}
	if o.source.Borrowed {
		return nil
	}
	return o.pool.Close()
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
	wait := o.newWait(ctx)
	defer wait.end()
	return o.explain(wait.retry(func() error {
		c, err := o.takeReader(ctx)
		if err != nil {
			return err
		}
		defer o.returnReader(c)
		return op(context.Background(), c.begin(o.now()))
	}))
}

func (o *open) takeReader(ctx context.Context) (*conn, error) {
	select {
	case c := <-o.readers:
		if c != nil {
			return c, nil
		}
		c, err := o.connect()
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
