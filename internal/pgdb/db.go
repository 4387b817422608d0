// Package pgdb runs generated queries on Postgres: in the configured schema, with an outcome that is known even when
// the caller's context ends, merged with concurrent calls where they ask for it, and with a watch on other processes.
package pgdb

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/pgvalue"
	"github.com/liteboss/liteboss/internal/store"
)

// Pools are what a DB runs on.
type Pools struct {
	// Calls runs the queue's own statements, and Transactions those of BeginTx. Where the two are apart, handlers that
	// hold every transaction cannot starve their own heartbeats.
	Calls, Transactions *sql.DB
	// Borrowed is set for the caller's pool, which is never closed or configured.
	Borrowed bool
}

// OpenPool returns a pool that keeps up to size connections.
func OpenPool(config *pgx.ConnConfig, size int) *sql.DB {
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	pool.SetConnMaxIdleTime(time.Minute)
	return pool
}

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
	// replans is set if the driver would prepare each statement, but can be told not to.
	replans bool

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
func New(source Source, env store.Env) *DB {
	return &DB{source: source, env: env, channel: source.Schema.Channel()}
}

// Schema returns the configured schema.
func (db *DB) Schema() Schema { return db.source.Schema }

// Namespace implements store.Database.
func (db *DB) Namespace() (database, schema string) {
	if o := db.current.Load(); o != nil {
		database = o.database
	}
	return database, db.source.Schema.Name()
}

// Open connects and runs prepare, before any other caller gets in. On an open DB it only runs prepare.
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

func (o *open) identify(ctx context.Context) error {
	config, err := o.readConfig(ctx)
	if err != nil {
		return err
	}
	o.replans = config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement && config.DescriptionCacheCapacity > 0
	return o.Run(ctx, func(ctx context.Context, tx *Tx) error {
		row, err := tx.DescribeDatabase(ctx, o.source.Schema.Name())
		o.database = row.Database
		return err
	})
}

// readConfig returns a copy of the settings of one of the pool's connections.
func (o *open) readConfig(ctx context.Context) (*pgx.ConnConfig, error) {
	conn, driven, err := o.connect(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	config := driven.Config()
	config.OnNotification = nil // the pooled connection's own
	o.config.Store(config.Copy())
	return config, nil
}

// connect takes a connection from the pool, and returns it with the driver's, which is valid until it is closed.
func (o *open) connect(ctx context.Context) (conn *sql.Conn, driven *pgx.Conn, err error) {
	waiting, cancel := context.WithTimeout(ctx, o.source.ConnectTimeout)
	defer cancel()
	switch conn, err = o.pools.Calls.Conn(waiting); {
	case err != nil && ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case err != nil && waiting.Err() != nil:
		return nil, nil, fault.Wrap(nil, fault.ErrBusy, codeCannotConnect,
			"no connection to Postgres within %v: the server is out of reach, or every connection of the pool is in use", o.source.ConnectTimeout)
	case err != nil:
		return nil, nil, explainConnecting(err)
	}
	if err = conn.Raw(func(raw any) error {
		if ours, ok := raw.(*stdlib.Conn); ok {
			driven = ours.Conn()
			return nil
		}
		return fault.New(fault.ErrInvalid, "", "the pool's connections are %T: open it with github.com/jackc/pgx/v5/stdlib", raw)
	}); err != nil {
		conn.Close()
		return nil, nil, err
	}
	return conn, driven, nil
}

// Close waits for the calls that are running, and interrupts those that take long.
func (db *DB) Close() error {
	if o := db.current.Swap(nil); o != nil {
		return o.close()
	}
	return nil
}

func (o *open) close() error {
	o.admission.Lock()
	o.beginClose()
	o.admission.Unlock()
	defer o.beginAbandon()
	defer time.AfterFunc(patience, o.beginAbandon).Stop()
	o.running.Wait()
	if o.pools.Borrowed {
		return nil
	}
	// A pool reports the connections that it could not end politely, which are gone all the same.
	_, _ = o.pools.Calls.Close(), o.pools.Transactions.Close()
	return nil
}

// admit counts one more piece of work for Close to wait for, unless it has begun.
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
func (db *DB) Run(ctx context.Context, op Op) error {
	o, err := db.opened()
	if err != nil {
		return err
	}
	return o.Run(ctx, op)
}

// Transact implements Runner.
func (db *DB) Transact(ctx context.Context, op Op) error {
	o, err := db.opened()
	if err != nil {
		return err
	}
	return o.Transact(ctx, op)
}

// now returns the time that queries take in place of the server's, or NULL.
func (db *DB) now() pgvalue.Time {
	if _, system := db.env.Clock.(clock.System); system {
		return pgvalue.Time{}
	}
	return pgvalue.At(db.env.Clock.Now())
}

// statements is the wrapper that puts the schema's name into each statement. A search_path would do the same, but
// would change a borrowed pool under its owner.
type statements struct {
	pggen.DBTX
	*open
	// keep leaves statements prepared. Without it each is planned for its arguments: a kept plan that was made while a
	// table was small goes on reading all of it as it grows.
	keep bool
}

func (s statements) ready(query string, args []any) (string, []any) {
	text, cached := s.qualified.Load(query)
	if !cached {
		text, _ = s.qualified.LoadOrStore(query, s.source.Schema.Qualify(query))
	}
	if s.replans && !s.keep {
		args = append([]any{pgx.QueryExecModeCacheDescribe}, args...)
	}
	return text.(string), args
}

func (s statements) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	query, args = s.ready(query, args)
	return s.DBTX.ExecContext(ctx, query, args...)
}

func (s statements) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	query, args = s.ready(query, args)
	return s.DBTX.QueryContext(ctx, query, args...)
}

func (s statements) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	query, args = s.ready(query, args)
	return s.DBTX.QueryRowContext(ctx, query, args...)
}
