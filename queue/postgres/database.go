package postgres

// engine (file): the store's boundary runs each operation on the pool or in a transaction.

import (
	"context"
	"database/sql"
	"sync"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/schema"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// database implements store.Database.
type database struct {
	*conn.DB
	tables
	options Options
}

// tables implements store.Store, on the database or in a transaction.
type tables struct {
	on conn.Runner
	// merge is nil in a transaction.
	merge *mergers
	env   *store.Env
	// depths has, for a queue whose keys or groups come in runs, how far a merged claim has to look ahead.
	depths    *sync.Map
	shortcuts *store.Shortcuts
}

func newTables(on conn.Runner, env store.Env) tables {
	return tables{on, newMergers(env.Strategy), &env, new(sync.Map), new(store.Shortcuts)}
}

func (t tables) in(on conn.Runner) tables {
	return tables{on: on, env: t.env, depths: t.depths, shortcuts: t.shortcuts}
}

// pg-boss: contractor.js start
func (d *database) Open(ctx context.Context) error {
	return d.DB.Open(ctx, func(ctx context.Context, on conn.Runner) error {
		if d.env.AsFound {
			return nil
		}
		installed, err := run(ctx, d.in(on), schema.IsInstalled)
		if err == nil && !installed {
			err = d.install(ctx, on)
		}
		if err != nil {
			return err
		}
		err = on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
			return schema.CheckVersion(ctx, tx, d.options.AllowNewerSchema)
		})
		if err == nil && !d.env.NoMigrate {
			err = schema.InstallAdditions(ctx, on)
		}
		if err != nil {
			return err
		}
		return d.warnOfGaps(ctx, d.in(on))
	})
}

// warnOfGaps tells what the schema, or the role's rights, leave unenforced.
//
// addition: Health
func (d *database) warnOfGaps(ctx context.Context, t tables) error {
	warn := func(kind queue.WarningType, message string) {
		d.env.OnWarning(core.NewWarning(string(kind), message, core.Fields{"type": kind, "schema": d.Schema()}))
	}
	summaries, err := run(ctx, t, schema.BamStatus)
	if err != nil && conn.Refusal(err) == nil { // nothing else needs that table, or a right to it
		return err
	}
	if builds := store.UnfinishedBuilds(summaries); builds != "" {
		warn(queue.WarningIndexBuildsPending, "A migration of pg-boss's has index builds left: "+builds+". "+store.FinishBuildsAdvice)
	}
	rights, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) (conn.Rights, error) { return tx.Rights(ctx) })
	if rights.Installed && !rights.Readable {
		warn(queue.WarningAdditionsUnavailable, "This role may not read the liteboss_ tables, so like Node's pg-boss it honours no addition, "+
			"not even Encrypt. Start liteboss once as their owner, which gives them the job table's grants")
	}
	return err
}

// pg-boss: contractor.js start
func (d *database) install(ctx context.Context, on conn.Runner) error {
	if d.env.NoMigrate {
		return store.NotInstalled()
	}
	if !d.options.AllowSchemaCaseVariant {
		if err := on.Run(ctx, schema.CheckCase); err != nil {
			return err
		}
	}
	return on.Transact(ctx, schema.Install)
}

// pg-boss: contractor.js isInstalled
func (d *database) IsInstalled(ctx context.Context) (bool, error) {
	return run(ctx, d.tables, schema.IsInstalled)
}

// pg-boss: contractor.js Contractor.schemaVersion
func (d *database) StoredVersion(ctx context.Context) (int, error) {
	return run(ctx, d.tables, func(ctx context.Context, tx *conn.Tx) (int, error) {
		version, err := tx.GetVersion(ctx)
		return int(version), err
	})
}

// Health fails inside its operation, as a write would, so that the pool looks for a server that takes writes.
//
// addition: Health
func (d *database) Health(ctx context.Context) error {
	if err := store.Ping(ctx, d); err != nil {
		return err
	}
	return d.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		readOnly, err := tx.IsReadOnly(ctx)
		if readOnly {
			return errs.New(nil, errs.CodeReadOnly, "the Postgres server is read-only")
		}
		return err
	})
}

// pg-boss: contractor.js detectDrift
func (d *database) DetectDrift(ctx context.Context) (*store.SchemaDriftReport, error) {
	return transact(ctx, d.tables, schema.DetectDrift)
}

// pg-boss: index.js getBamStatus
func (d *database) BamStatus(ctx context.Context) ([]store.BamStatusSummary, error) {
	return run(ctx, d.tables, schema.BamStatus)
}

// File is empty, since the processes may share no machine.
//
// addition: Eager
func (*database) File() string { return "" }

func (d *database) WithTx(tx *sql.Tx) store.Store { return d.in(d.In(tx)) }

// pg-boss: manager.js ensureTransaction
func (t tables) Atomic(ctx context.Context, fn func(context.Context, store.Store) error) error {
	return missingQueue("", t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error { return fn(ctx, t.in(tx)) }))
}

// run is conn.Runner's Run for an operation with a result.
func run[T any](ctx context.Context, t tables, op func(context.Context, *conn.Tx) (T, error)) (T, error) {
	return store.Returning(ctx, t.on.Run, op)
}

// paced makes a frequent read of some rows one that may stay prepared.
func paced[T any](name string, rows int, op func(context.Context, *conn.Tx) (T, error)) func(context.Context, *conn.Tx) (T, error) {
	return func(ctx context.Context, tx *conn.Tx) (T, error) {
		return conn.Paced(ctx, tx, name, rows, func(ctx context.Context) (T, error) { return op(ctx, tx) })
	}
}

// transact is conn.Runner's Transact for an operation with a result.
func transact[T any](ctx context.Context, t tables, op func(context.Context, *conn.Tx) (T, error)) (T, error) {
	return store.Returning(ctx, t.on.Transact, op)
}

// lockTables takes pg-boss's lock for a task on each table that holds one of the queues.
//
// pg-boss: plans.js locked
func lockTables(ctx context.Context, tx *conn.Tx, task string, names ...string) error {
	tables, err := tx.GetQueueTables(ctx, value.List(names))
	for _, table := range tables {
		if err == nil {
			err = tx.Lock(ctx, table+task)
		}
	}
	return err
}

// requireQueue returns missing if there is no such queue. In a transaction it stands in for the jobs' foreign keys,
// which would object only at the commit.
//
// engine: the jobs' foreign keys are deferred, and a call in a transaction has to fail by itself.
func requireQueue(ctx context.Context, tx *conn.Tx, name string, missing error) error {
	tables, err := tx.GetQueueTables(ctx, value.List([]string{name}))
	if err == nil && len(tables) == 0 {
		return missing
	}
	return err
}

// checkReferences has the jobs' foreign keys checked now, in a caller's transaction: Postgres alters no table on which
// a check is pending.
//
// engine: the jobs' foreign keys are deferred, and a call in a transaction has to fail by itself.
func checkReferences(ctx context.Context, tx *conn.Tx) error {
	if tx.Scope != conn.CallersTransaction {
		return nil
	}
	return tx.Exec(ctx, "SET CONSTRAINTS pgboss.q_fkey, pgboss.dlq_fkey IMMEDIATE")
}
