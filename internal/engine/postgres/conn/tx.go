package conn

// engine (file): an operation needs its queries, its time and a note of whom to wake after the commit.

import (
	"context"
	"database/sql"
	"slices"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
)

// Op is an operation. Its context outlasts the caller's: when that ends, the statement is cancelled on the server
// instead. It may run more than once; only its last run is kept.
type Op func(context.Context, *Tx) error

// Runner runs operations: on the database, or in a transaction. Each returns nil if and only if op took effect, unless
// the connection is lost.
type Runner interface {
	// Run is for an op that writes in at most one statement, after which it cannot fail.
	Run(ctx context.Context, op Op) error
	// Transact runs op atomically.
	Transact(ctx context.Context, op Op) error
}

// Scope is the transaction that an operation runs in.
type Scope int

// The scopes.
const (
	NoTransaction Scope = iota
	OwnTransaction
	CallersTransaction
)

// Tx is what an operation runs on.
type Tx struct {
	*pggen.Queries
	// Now is a test clock's time, or NULL for the server's.
	Now   value.Time
	Scope Scope
	// Guard is the queue's stamp as the running send or claim read it. Other calls may change what Stamp returns meanwhile.
	Guard string

	open    *open
	on      pggen.DBTX
	changes []change
}

func (o *open) newTx(on pggen.DBTX, scope Scope) *Tx {
	return &Tx{Queries: pggen.New(statements{DBTX: on, open: o}), Now: o.now(), Scope: scope, open: o, on: on}
}

// Run makes a Tx the Runner of operations nested in its own.
func (t *Tx) Run(ctx context.Context, op Op) error { return explain(op(ctx, t)) }

// Transact implements Runner.
func (t *Tx) Transact(ctx context.Context, op Op) error { return t.Run(ctx, op) }

// Kept returns the queries as statements that stay prepared, for those whose best plan never changes.
func (t *Tx) Kept() *pggen.Queries {
	return pggen.New(statements{DBTX: t.on, open: t.open, keep: true})
}

// Exec runs DDL or settings, which are written for DefaultSchema and may be several statements.
func (t *Tx) Exec(ctx context.Context, text string) error {
	return t.ExecVerbatim(ctx, t.Schema().Qualify(text))
}

// ExecVerbatim is Exec for statements that name the configured schema already.
func (t *Tx) ExecVerbatim(ctx context.Context, text string) error {
	_, err := t.on.ExecContext(ctx, text)
	return err
}

// Schema returns the configured schema.
func (t *Tx) Schema() Schema { return t.open.source.Schema }

// PoolStats returns the counts of the pool for calls, and whether that pool is the engine's own.
//
// pg-boss: db.js poolCounts
func (t *Tx) PoolStats() (stats sql.DBStats, ours bool) {
	return t.open.pools.Calls.Stats(), !t.open.pools.Borrowed
}

// Channel returns the channel that notifications go to.
func (t *Tx) Channel() string { return t.open.channel }

// Notify reaches a queue's listeners in every process, after the commit.
func (t *Tx) Notify(ctx context.Context, name string) error {
	t.Notified(name)
	return t.NotifyQueue(ctx, pggen.NotifyQueueParams{Channel: t.Channel(), Name: name})
}

// Notified is Wake for a statement that has notified the queue itself.
func (t *Tx) Notified(name string) { t.note(change{queue: name, notified: true}) }

// Lock waits for the advisory lock that pg-boss takes for a task.
//
// pg-boss: plans.js locked, advisoryLock
func (t *Tx) Lock(ctx context.Context, task string) error {
	return t.TakeLock(ctx, t.Schema().LockKey(t.open.database, task))
}

// LockIfFree is Lock without the wait.
//
// pg-boss: plans.js tryAdvisoryLock
func (t *Tx) LockIfFree(ctx context.Context, task string) (bool, error) {
	return t.TryLock(ctx, t.Schema().LockKey(t.open.database, task))
}

// Time returns the time that the queries go by.
//
// pg-boss: plans.js getTime
func (t *Tx) Time(ctx context.Context) (value.Time, error) {
	if t.Now.Valid {
		return t.Now, nil
	}
	return t.GetTime(ctx, t.Now)
}

// change is a queue that a transaction touched.
type change struct {
	queue string
	// freed is set if it only made room under a policy or a group's limit.
	freed    bool
	notified bool
}

// Wake tells the queue's workers, after the commit, that there may be a job for them.
func (t *Tx) Wake(name string) { t.note(change{queue: name}) }

// Free is Wake for a change that adds no job, but may free a slot for workers that a limit holds back.
func (t *Tx) Free(name string) { t.note(change{queue: name, freed: true}) }

func (t *Tx) note(c change) {
	if !slices.Contains(t.changes, c) {
		t.changes = append(t.changes, c)
	}
}
