// Package store is the boundary between the shared code and an engine: small interfaces in domain types.
// Arguments arrive validated, ids canonical and JSON normalized. Errors leave in pg-boss's words.
package store

// engine (file): there are two engines, which the queue and the tools open through one boundary.

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/errs"
)

// PgBossVersion is the pg-boss that plans/ pins.
const PgBossVersion = "12.40.0"

// SchemaVersion is the version of pg-boss's schema that the engines follow.
//
// pg-boss: package.json pgboss
const SchemaVersion = 48

// Store is everything that can run in a transaction.
type Store interface {
	Queues
	Sending
	Fetching
	Surveying
	Settling
	Finding
	Redriving
	Flows
	Subscriptions
	Schedules
	ScheduleMarks
	Upkeep
	Rewinding
	Counts
	Measuring
	History
	Warnings
	Instances
	Featuring
	Sampling
	Troubles
	Browsing
	Runs
	ClaimLog
	EagerInstances

	// Atomic runs fn in one transaction. It may run fn more than once, and keeps only the last run.
	Atomic(ctx context.Context, fn func(context.Context, Store) error) error
}

// Overstay is the longest that a call of a Database goes on after its context has ended, and that Close takes.
const Overstay = 5 * time.Second

// Database is an engine's store and its connection. It outlives Open and Close; while closed, its methods return NotOpen.
type Database interface {
	Store
	Connection
}

// Connection is what a database has beside its store.
type Connection interface {
	// Open connects, and installs or checks the schema.
	Open(ctx context.Context) error
	Close() error
	// Namespace names the open database and the schema in it, for telemetry.
	Namespace() (database, schema string)
	// File returns the path beside which all the processes that share the open database can keep a file, or "".
	File() string
	IsInstalled(ctx context.Context) (bool, error)
	// StoredVersion returns the version of pg-boss's schema that an installed database is at.
	StoredVersion(ctx context.Context) (int, error)
	// Health returns why the database cannot be relied on to store a job, or nil. It changes nothing.
	Health(ctx context.Context) error
	// DetectDrift compares the database with the declared schema, and changes nothing.
	DetectDrift(ctx context.Context) (*SchemaDriftReport, error)
	// BamStatus counts the commands that pg-boss's migrations have left to run in the background.
	BamStatus(ctx context.Context) ([]BamStatusSummary, error)

	// BeginTx starts a write transaction, which ctx ending rolls back.
	BeginTx(ctx context.Context) (*sql.Tx, error)
	// WithTx returns the store that joins tx.
	WithTx(tx *sql.Tx) Store
	// LimitTx makes the server end tx once it has been idle for longer than limit, as it would be if this process froze.
	LimitTx(ctx context.Context, tx *sql.Tx, limit time.Duration) error
	// Holding returns a context for code that runs while tx is open, so that a call that could only wait for tx
	// to end can fail at once.
	Holding(ctx context.Context, tx *sql.Tx) (held context.Context, release func())

	// Watch calls Env.OnChange when any process changes a queue. Unless the worker is continuous, only notifications matter.
	Watch(ctx context.Context, name string, continuous bool) (unwatch func())
	// WatchCommits calls Env.OnCommit soon after any process commits.
	WatchCommits() (unwatch func())
	// Deaf reports whether notifications are being missed.
	Deaf() bool
}

// Env is what an engine needs from the Boss that it serves. Only tests set Strategy.
type Env struct {
	Clock     clock.Clock
	Seams     *Seams
	Strategy  Strategy
	NoMigrate bool
	// AsFound, together with NoMigrate, makes Open accept any schema or none.
	AsFound bool
	// OnChange is called after a commit. It must not block.
	OnChange func(Change)
	// OnCommit is called while commits are watched. It must not block.
	OnCommit func()
	// OnWarning is called for trouble that the engine works around.
	OnWarning func(Warning)
	// OnError is called for a failure that the engine finds by itself, or that concerns more than the call that met it.
	OnError func(error)
}

// Unattended returns the Env of a database that a tool opens with no Boss, and so with no listeners.
func Unattended(noMigrate, asFound bool) Env {
	return Env{
		Clock: clock.System{}, Seams: NewSeams(clock.System{}), NoMigrate: noMigrate, AsFound: asFound,
		OnChange: func(Change) {}, OnCommit: func() {}, OnWarning: func(Warning) {}, OnError: func(error) {},
	}
}

// Change tells that a queue may have a job to fetch.
type Change struct {
	Queue string
	// Notified is set when it is one of pg-boss's notifications.
	Notified bool
}

// Engine is a database that is not yet connected.
type Engine struct{ bind func(Env) Database }

// NewEngine wraps an engine's constructor.
func NewEngine(bind func(Env) Database) Engine { return Engine{bind} }

// Bind returns the engine's database, still closed, or nil for the zero Engine.
func Bind(engine Engine, env Env) Database {
	if engine.bind == nil {
		return nil
	}
	return engine.bind(env)
}

// RequireInstalled fails unless an engine's database has the queue's tables. It creates and repairs nothing.
func RequireInstalled(ctx context.Context, engine Engine) error {
	return AsFound(ctx, engine, func(db Database) error {
		installed, err := db.IsInstalled(ctx)
		if err == nil && !installed {
			database, schema := db.Namespace()
			return errs.New(errs.ErrNotFound, "", "no queue is installed in schema %s of %s", schema, database)
		}
		return err
	})
}

// AsFound runs fn on an engine's database, which it opens without creating, checking or repairing anything.
func AsFound(ctx context.Context, engine Engine, fn func(Database) error) error {
	db := Bind(engine, Unattended(true, true))
	if db == nil {
		return errs.New(errs.ErrInvalid, "", "an engine, such as sqlite.File, is required")
	}
	if err := db.Open(ctx); err != nil {
		return err
	}
	err := fn(db)
	if closeErr := db.Close(); closeErr != nil {
		return errors.Join(err, closeErr)
	}
	return err
}

// NotOpen is the error of a call before Start or after Stop.
//
// pg-boss: manager.js assertDb
func NotOpen() error {
	return errs.New(errs.ErrStopped, errs.CodeAssertion,
		"Database not opened. Call start() before using pg-boss, or again after stop().")
}

// Ping fails unless a database answers, and has the queue's tables.
//
// addition: Health
func Ping(ctx context.Context, db Connection) error {
	installed, err := db.IsInstalled(ctx)
	if err == nil && !installed {
		return NotInstalled()
	}
	return err
}

// NotInstalled is the error of opening an empty database with NoMigrate.
//
// pg-boss: contractor.js check
func NotInstalled() error {
	return errs.New(nil, "", "pg-boss is not installed")
}
