// Package conn runs generated queries on Postgres, in the configured schema. It learns each call's outcome even if the
// caller's context ends, merges concurrent calls that ask for it, and watches for other processes' changes.
package conn

// engine (file): database/sql runs the generated queries, in the configured schema, and Close has to wait for them.

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// Source opens a DB's pools.
type Source struct {
	Open   func() (Pools, error)
	Schema Schema
	// ConnectTimeout bounds the wait for a connection, and ListenHeartbeat is the time between checks of the one that listens.
	ConnectTimeout, ListenHeartbeat time.Duration
}

// DB is a database that can be opened and closed any number of times.
type DB struct {
	source  Source
	env     store.Env
	channel string
	// qualified caches each generated query, moved to the schema.
	qualified sync.Map
	watches   watches
	current   atomic.Pointer[open]
}

// open is a DB between Open and Close.
type open struct {
	*DB
	pools    Pools
	database string
	// config is how the pool last connected, for the connections that are kept out of it.
	config atomic.Pointer[pgx.ConnConfig]
	// replan is the mode that keeps the driver from preparing a statement, or 0 to leave it its own.
	replan pgx.QueryExecMode
	reads  yardsticks[string]
	// pooled is set behind a pooler, which may give each transaction another session.
	pooled bool
	// strict is set if sessions default to an isolation above read committed.
	strict atomic.Bool
	// deaf is set while notifications cannot be heard.
	deaf     atomic.Bool
	reviving atomic.Bool

	// closing ends the background work, and abandoning the calls that outstay Close.
	closing, abandoning      context.Context
	beginClose, beginAbandon context.CancelFunc
	admission                sync.RWMutex
	running                  sync.WaitGroup

	listening, polling sync.Once
	listened           chan struct{}
	// catchUps takes a channel for the listener to close once it has heard all that is committed.
	catchUps chan chan struct{}
	hurried  chan struct{}

	additions      additions
	newCommitWatch chan struct{}
}

// New returns a closed DB.
//
// pg-boss: db.js constructor
func New(source Source, env store.Env) *DB {
	return &DB{source: source, env: env, channel: source.Schema.Channel()}
}

// Schema returns the configured schema.
func (db *DB) Schema() Schema { return db.source.Schema }

// Namespace implements store.Database.
//
// pg-boss: plans.js currentDatabase
func (db *DB) Namespace() (database, schema string) {
	if o := db.current.Load(); o != nil {
		database = o.database
	}
	return database, db.source.Schema.Name()
}

// Open connects and runs prepare, before any other caller gets in. On an open DB it only runs prepare.
//
// pg-boss: db.js open
func (db *DB) Open(ctx context.Context, prepare func(context.Context, Runner) error) error {
	if o := db.current.Load(); o != nil {
		return prepare(ctx, o)
	}
	pools, err := db.source.Open()
	if err != nil {
		return err
	}
	o := &open{DB: db, pools: pools, listened: make(chan struct{}), catchUps: make(chan chan struct{}), hurried: make(chan struct{}, 1)}
	o.newCommitWatch = make(chan struct{}, 1)
	o.closing, o.beginClose = context.WithCancel(context.Background())
	o.abandoning, o.beginAbandon = context.WithCancel(context.Background())
	if err = o.identify(ctx); err == nil {
		err = prepare(ctx, o)
	}
	if err != nil {
		return errors.Join(err, o.close())
	}
	db.current.Store(o)
	return nil
}

// linger is how long Close lets calls run.
const linger = time.Second

// Close waits for the calls that are running, and interrupts those that take long. It takes at most linger and patience.
//
// pg-boss: db.js close
func (db *DB) Close() error {
	if o := db.current.Swap(nil); o != nil {
		return o.close()
	}
	return nil
}

// pg-boss: db.js close
func (o *open) close() error {
	o.admission.Lock()
	o.beginClose()
	o.admission.Unlock()
	defer o.beginAbandon()
	defer time.AfterFunc(linger, o.beginAbandon).Stop()
	o.running.Wait()
	o.pools.close()
	return nil
}

// admit counts one more piece of work for Close to wait for. It reports false if Close has begun.
func (o *open) admit() bool {
	o.admission.RLock()
	defer o.admission.RUnlock()
	if o.closing.Err() != nil {
		return false
	}
	o.running.Add(1)
	return true
}

func (o *open) background(work func()) {
	if o.admit() {
		go func() {
			defer o.running.Done()
			work()
		}()
	}
}

func (db *DB) opened() (*open, error) {
	if o := db.current.Load(); o != nil {
		return o, nil
	}
	return nil, store.NotOpen()
}

// Run implements Runner.
//
// pg-boss: db.js executeSql
func (db *DB) Run(ctx context.Context, op Op) error {
	o, err := db.opened()
	if err != nil {
		return err
	}
	return o.Run(ctx, op)
}

// Transact implements Runner.
//
// pg-boss: db.js withTransaction
func (db *DB) Transact(ctx context.Context, op Op) error {
	o, err := db.opened()
	if err != nil {
		return err
	}
	return o.Transact(ctx, op)
}

// now returns the time that queries take in place of the server's, or NULL.
func (db *DB) now() value.Time {
	if _, system := db.env.Clock.(clock.System); system {
		return value.Time{}
	}
	return value.At(db.env.Clock.Now())
}

// statements is the wrapper that puts the schema's name into each statement. A search_path would do the same, but
// would change a borrowed pool under its owner.
type statements struct {
	pggen.DBTX
	*open
	// keep leaves statements prepared, as keepPrepared does. Otherwise each is planned for its arguments: a kept plan that
	// was made while a table was small goes on reading all of it as it grows.
	keep bool
}

func (s statements) ready(ctx context.Context, query string, args []any) (string, []any) {
	text, cached := s.qualified.Load(query)
	if !cached {
		text, _ = s.qualified.LoadOrStore(query, s.source.Schema.Qualify(query))
	}
	if s.replan != 0 && (s.pooled || !s.keep && ctx.Value(keepPrepared{}) != true) {
		args = append([]any{s.replan}, args...)
	}
	return text.(string), args
}

func (s statements) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	query, args = s.ready(ctx, query, args)
	return s.DBTX.ExecContext(ctx, query, args...)
}

func (s statements) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	query, args = s.ready(ctx, query, args)
	return s.DBTX.QueryContext(ctx, query, args...)
}

func (s statements) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	query, args = s.ready(ctx, query, args)
	return s.DBTX.QueryRowContext(ctx, query, args...)
}
