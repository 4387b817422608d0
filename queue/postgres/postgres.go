// Package postgres runs a queue on PostgreSQL 13 or later, in the tables of pg-boss 12.40.0. Any number of processes on
// any number of machines may share them, in Go and in Node.
//
// Start installs the schema if it is missing, and never alters pg-boss's objects in an existing one. Times come from
// the server's clock, unless the Boss is given a test clock.
package postgres

// pg-boss (file): db.js constructor, open

import (
	"cmp"
	"database/sql"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// Options tune the engine. A nil *Options means the defaults.
type Options struct {
	// Schema is where the tables are, spelled as for pg-boss: bare, or in double quotes to keep its case and
	// punctuation. Processes that share it must spell it alike. Default "pgboss".
	Schema string
	// AllowSchemaCaseVariant lets Start install beside an installation whose schema differs only in case.
	AllowSchemaCaseVariant bool
	// AllowNewerSchema lets Start run on a schema that a later pg-boss has migrated, if the drift check finds every
	// table, column, index and function that liteboss uses.
	AllowNewerSchema bool
	// MaxConnections is the size of each of two pools: one for the queue's calls, and one for BeginTx and transactional
	// handlers. One more connection listens for notifications. It applies to URL alone. Default 10.
	MaxConnections int
	// ConnectTimeout is how long a call waits for a connection before it fails with queue.ErrBusy. It is also how long
	// a call waits for an answer before it checks that the server is still working on it. Default 10 seconds.
	ConnectTimeout time.Duration
	// ListenHeartbeat is how long the listening connection may be silent before it is checked. Default 10 seconds.
	ListenHeartbeat time.Duration
}

// URL returns the engine for the database at url, such as postgres://user:password@host/database. It takes whatever
// pgx does: also keyword=value pairs, and the PG environment variables for what is left out.
func URL(url string, options *Options) queue.Engine {
	return engine(options, func(options Options) (conn.Pools, error) {
		config, err := pgx.ParseConfig(url)
		if err != nil {
			return conn.Pools{}, errs.Wrap(err, errs.ErrInvalid, "", "%v", err)
		}
		// The hosts share the time, so that one that is silent leaves some for the next.
		config.ConnectTimeout = cmp.Or(config.ConnectTimeout, options.ConnectTimeout/time.Duration(countHosts(config)))
		config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "liteboss")
		config.RuntimeParams["client_encoding"] = "UTF8"
		return conn.OpenPools(config, options.MaxConnections), nil
	})
}

// engine: pgx gives each host of a URL the whole timeout.
func countHosts(config *pgx.ConnConfig) int {
	hosts := map[string]bool{fmt.Sprint(config.Host, ":", config.Port): true}
	for _, fallback := range config.Fallbacks {
		hosts[fmt.Sprint(fallback.Host, ":", fallback.Port)] = true
	}
	return len(hosts)
}

// DB returns the engine for the caller's own pool, which the caller closes after Stop. Its driver must be
// github.com/jackc/pgx/v5/stdlib, which otelsql may wrap. The engine changes no setting of the pool or of its sessions.
// Give the pool more connections than there are transactional workers, and let it keep them idle. To listen for
// notifications, the engine opens one more connection with the same settings.
func DB(db *sql.DB, options *Options) queue.Engine {
	// pg-boss: index.js getDb
	return engine(options, func(Options) (conn.Pools, error) {
		if db == nil {
			return conn.Pools{}, errs.New(errs.ErrInvalid, "", "postgres.DB was given a nil pool")
		}
		return conn.Pools{Calls: db, Transactions: db, Borrowed: true}, nil
	})
}

// Pool is [DB] for a pool of pgx's own. The queue holds a connection only for the length of a call or a transaction.
// BeginTx and transactional handlers always leave one connection free for the queue's other calls, so give the pool
// more connections than there are transactional workers. pgx's default may be as low as 4.
func Pool(pool *pgxpool.Pool, options *Options) queue.Engine {
	// pg-boss: index.js getDb
	return engine(options, func(Options) (conn.Pools, error) {
		if pool == nil {
			return conn.Pools{}, errs.New(errs.ErrInvalid, "", "postgres.Pool was given a nil pool")
		}
		return conn.BorrowPgx(pool), nil
	})
}

// WithTx is [queue.Boss.WithTx] for a transaction of pgx's own, on the queue's database. A call that fails, or whose
// context ends, leaves the transaction as it was. The Boss may be on [URL], [DB] or [Pool].
func WithTx(boss *queue.Boss, tx pgx.Tx) *queue.Boss {
	// pg-boss: manager.js assertDb
	c := core.Of(boss)
	if d, ok := c.Engine.(*database); ok {
		return c.Join(d.in(d.InPgx(tx))).(*queue.Boss)
	}
	refusing := conn.Refusing{Err: errs.New(errs.ErrInvalid, "", "postgres.WithTx was given a Boss that is not on Postgres")}
	return c.Join(newTables(refusing, store.Unattended(true, true)).in(refusing)).(*queue.Boss)
}

// pg-boss: attorney.js applySchemaConfig
func engine(given *Options, open func(Options) (conn.Pools, error)) queue.Engine {
	options := *cmp.Or(given, &Options{})
	options.Schema = cmp.Or(options.Schema, string(conn.DefaultSchema))
	options.MaxConnections = cmp.Or(options.MaxConnections, 10)
	options.ConnectTimeout = cmp.Or(options.ConnectTimeout, 10*time.Second)
	options.ListenHeartbeat = cmp.Or(options.ListenHeartbeat, 10*time.Second)
	source := conn.Source{
		Schema: conn.Schema(options.Schema), ConnectTimeout: options.ConnectTimeout, ListenHeartbeat: options.ListenHeartbeat,
		Open: func() (conn.Pools, error) {
			if err := options.check(); err != nil {
				return conn.Pools{}, err
			}
			return open(options)
		},
	}
	return queue.Engine(store.NewEngine(func(env store.Env) store.Database {
		db := conn.New(source, env)
		return &database{DB: db, tables: newTables(db, env), options: options}
	}))
}

func (o Options) check() error {
	switch {
	case o.MaxConnections < 1:
		return errs.New(errs.ErrInvalid, "", "MaxConnections is %d: it must be at least 1", o.MaxConnections)
	case o.ConnectTimeout < time.Millisecond:
		return errs.New(errs.ErrInvalid, "", "ConnectTimeout is %v: it must be at least a millisecond", o.ConnectTimeout)
	case o.ListenHeartbeat < time.Millisecond:
		return errs.New(errs.ErrInvalid, "", "ListenHeartbeat is %v: it must be at least a millisecond", o.ListenHeartbeat)
	}
	return conn.Schema(o.Schema).Check()
}
