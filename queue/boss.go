package queue

// pg-boss (file): index.js PgBoss, top-level

import (
	"context"
	"database/sql"
	"slices"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/feature/namespace"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/run/await"
	"github.com/liteboss/liteboss/internal/run/rewind"
	"github.com/liteboss/liteboss/internal/run/supervisor"
	"github.com/liteboss/liteboss/internal/run/timekeeper"
	"github.com/liteboss/liteboss/internal/run/worker"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/telemetry"
)

// Engine is a database for a queue to run on. Packages sqlite, sqlitedb and postgres make them.
type Engine store.Engine

// Boss is a job queue. It is safe for concurrent use.
type Boss struct {
	internals
	*services
	// store is the database or, if joined, the caller's transaction. That is tx, unless it is pgx's.
	store  store.Store
	joined bool
	tx     *sql.Tx
}

type internals = core.Internals

// services are shared by a Boss and those that WithTx makes of it.
type services struct {
	engine     store.Engine
	core       *core.Core
	workers    *worker.Manager
	supervisor *supervisor.Supervisor
	navigator  *supervisor.Navigator
	timekeeper *timekeeper.Timekeeper
	waiters    *await.Waiters
	namespaces *namespace.RoundRobin
	steps      *step.Steps
	middleware []Middleware
	onStopped  func()
	life       lifecycle
}

// New checks config, which may be nil, and returns a Boss. It does no I/O: [Boss.Start] opens the database.
//
// pg-boss: index.js constructor
func New(engine Engine, config *Config) (*Boss, error) {
	config = orDefault(config)
	c, err := config.core()
	if err != nil {
		return nil, err
	}
	keys, err := keyring(config.Keys)
	if err != nil {
		return nil, err
	}
	c.Telemetry = telemetry.New(telemetry.Options(config.OpenTelemetry), c.Queues.All)
	c.Seams, c.HasKeys = newSeams(c, keys), len(config.Keys) > 0
	rewinder, namespaces := rewind.New(c), &namespace.RoundRobin{}
	s := &services{
		engine:     store.Engine(engine),
		core:       c,
		workers:    worker.NewManager(c, namespaces, config.Events.onWIP()),
		supervisor: supervisor.New(c, rewinder),
		navigator:  supervisor.NewNavigator(c, rewinder, config.Events.onFlow()),
		waiters:    await.NewWaiters(c.Life),
		namespaces: namespaces,
		middleware: slices.Clone(config.Middleware),
		onStopped:  config.Events.Stopped,
	}
	db := store.Bind(s.engine, store.Env{
		Clock: c.Clock, Seams: c.Seams, NoMigrate: config.NoMigrate, OnCommit: s.waiters.Poke, OnWarning: c.Announce,
		OnError: func(err error) { c.Report(context.Background(), err) },
		OnChange: func(change store.Change) {
			s.workers.OnChange(change)
			c.Changes.Announce(change.Queue)
		},
	})
	if db == nil {
		return nil, errs.Assert("configuration assert: an engine, such as sqlite.File, is required")
	}
	c.Engine, c.DB = db, c.Seams.Wrap(db)
	c.Join = func(tx store.Store) core.Opaque { return s.join(c.Seams.WrapTx(tx), nil) }
	b := &Boss{internals: core.Hide(c, c.DB), services: s, store: c.DB}
	s.steps, c.OnEnded, c.OnQueues = step.New(b, keys), s.waiters.Ended, s.workers.OnMembersChange
	s.timekeeper = timekeeper.New(c, rewinder, b.sendScheduled)
	return b, nil
}

// BeginTx starts a write transaction on the queue's database, for the application's own statements and [Boss.WithTx].
// It is rolled back if ctx ends. On SQLite it holds the one write lock, so keep it short.
func (b *Boss) BeginTx(ctx context.Context) (*sql.Tx, error) { return b.core.DB.BeginTx(ctx) } // pg-boss: db.js beginTransaction

// WithTx returns a Boss whose data methods join tx, and so take effect only if it commits. A call that fails leaves the
// transaction as it was. Workers and background maintenance never join it. For a pgx.Tx, see postgres.WithTx.
func (b *Boss) WithTx(tx *sql.Tx) *Boss {
	// pg-boss: manager.js assertDb
	return b.join(b.core.DB.WithTx(tx), tx)
}

func (s *services) join(joined store.Store, tx *sql.Tx) *Boss {
	return &Boss{internals: core.Hide(s.core, joined), services: s, store: joined, joined: true, tx: tx}
}

// IsInstalled reports whether the database has the queue's tables.
//
// pg-boss: contractor.js isInstalled
func (b *Boss) IsInstalled(ctx context.Context) (bool, error) { return b.core.DB.IsInstalled(ctx) }

// SchemaVersion returns the version of pg-boss's schema that the tables follow, or [ErrNotFound] if there are none.
//
// pg-boss: contractor.js Contractor.schemaVersion
func (b *Boss) SchemaVersion(ctx context.Context) (int, error) {
	installed, err := b.IsInstalled(ctx)
	if err != nil {
		return 0, err
	}
	if !installed {
		return 0, errs.New(ErrNotFound, "", "%v", store.NotInstalled())
	}
	return b.core.DB.StoredVersion(ctx)
}

// queue returns a queue that must exist. One read in a transaction is not cached, since that may yet roll back.
//
// pg-boss: manager.js getQueueCache
func (b *Boss) queue(ctx context.Context, name string) (*store.Queue, error) {
	if !b.joined {
		return b.core.Queues.Get(ctx, b.store, name)
	}
	if cached := b.core.Queues.Cached(name); cached != nil {
		return cached, nil
	}
	return core.ReadQueue(ctx, b.store, name)
}

// engine: Go has no default arguments.
func orDefault[T any](options *T) *T {
	if options == nil {
		return new(T)
	}
	return options
}
