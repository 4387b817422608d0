// Package sqlitedb runs a queue on the application's own SQLite pool, whatever its driver. It links and registers no
// driver, whereas package sqlite brings in modernc.org/sqlite. The two have the same engine, and the same tables.
//
// It is tested with mattn/go-sqlite3, ncruces/go-sqlite3, glebarez/go-sqlite (GORM's pure-Go driver) and modernc.org/sqlite.
package sqlitedb

// engine (file): two copies of SQLite in one process cannot share a file, and some cannot be linked together.

import (
	"cmp"
	"database/sql"
	"time"

	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/internal/sqlitestore"
)

// Options tune the engine. A nil *Options means the defaults.
type Options struct {
	// BusyTimeout is how long a call waits for the write lock before it fails with queue.ErrBusy. Default 10 seconds.
	BusyTimeout time.Duration
}

// New returns the engine for the caller's own pool, which the caller closes after Stop. Start refuses a SQLite older than 3.43.
//
// The pool's PRAGMAs decide durability: with WAL, only synchronous = FULL keeps every job through a power cut, and
// mattn/go-sqlite3 sets NORMAL. Give the pool WAL and a busy timeout, so that the application's own statements wait for
// the queue's instead of failing. A pool of one connection works, and is required for :memory:.
func New(db *sql.DB, options *Options) queue.Engine {
	source := sqlitestore.Borrowed("sqlitedb.New", db)
	return queue.Engine(sqlitestore.Engine(cmp.Or(options, &Options{}).BusyTimeout, nil, func(store.Env) conn.Source { return source }))
}
