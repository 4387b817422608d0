// Package sqlite runs a queue on SQLite: in a file, in memory, or on a pool that the application already has.
//
// Any number of processes on one machine may share a file; a network file system cannot. The tables are STRICT and
// start with liteboss_, so they can live in the application's own database.
package sqlite

// engine (file): SQLite is opened by a path, in memory or on the application's pool, with settings that make a commit durable.

import (
	"cmp"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/engine/sqlite/builtin"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/engine/sqlite/guard"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/internal/sqlitestore"
)

// Synchronous is how soon a commit reaches the disk.
type Synchronous string

const (
	// Full syncs every commit: an acknowledged job survives a power cut. On macOS it has the drive empty its own
	// cache too (F_FULLFSYNC), which is much slower than that system's plain sync.
	Full Synchronous = "FULL"
	// Normal is faster. A crash of the program loses nothing, but a power cut may lose the last commits.
	Normal Synchronous = "NORMAL"
)

// Options tune the engine. A nil *Options means the defaults.
type Options struct {
	// Synchronous defaults to Full. It applies to File alone: a borrowed pool keeps its own PRAGMAs.
	Synchronous Synchronous
	// BusyTimeout is how long a call waits for the write lock before it fails with queue.ErrBusy. Default 10 seconds.
	BusyTimeout time.Duration
}

// File returns the engine for the database at path, which Start creates if it is missing, unless NoMigrate is set.
// Its folder must exist. The path is taken as it is, never as a URI.
//
// The process must not open the file through a second copy of SQLite, such as mattn/go-sqlite3: the two cannot see each
// other's locks, and would damage it. Pass that driver's pool to [DB] instead. On Linux, Start refuses a file that is
// open that way, and a running queue stops using a file that becomes so. Where the system cannot tell, Start raises a
// warning.
//
// If the file or its write-ahead log is deleted, moved or replaced, every call fails with the code 58P01 until Stop and Start.
func File(path string, options *Options) queue.Engine {
	absolute, pathErr := absolutePath(path)
	return engine(options, func(env store.Env, options Options) conn.Source {
		file := guard.File{
			Own: builtin.Driver{}, Label: path, Path: absolute, Create: !env.NoMigrate, Pragmas: pragmas(options.Synchronous),
			CommitFailed: func(err error) error { return conn.CommitFailed(path, err) },
		}
		return conn.Source{Label: path, WantWAL: !env.NoMigrate, Interrupter: builtin.Interrupter, Open: func() (*sql.DB, *guard.Guard, error) {
			if pathErr != nil {
				return nil, nil, pathErr
			}
			if name := guard.UnwatchedDriver(file.Own); name != "" {
				env.OnWarning(secondCopyWarning(path, name))
			}
			pool, guard := file.Open()
			pool.SetMaxIdleConns(idleConnections)
			return pool, guard, nil
		}}
	})
}

func secondCopyWarning(path, driverName string) store.Warning {
	data, _ := json.Marshal(map[string]string{"path": path, "driver": driverName}) // only strings
	return store.Warning{Type: "second_sqlite", Data: data, Message: fmt.Sprintf(
		"the driver %q may be a second copy of SQLite, and this system cannot tell whether it has %s open. "+
			"If it has, the two will damage the file: lend the application's pool to sqlite.DB or sqlitedb.New instead", driverName, path)}
}

func absolutePath(path string) (string, error) {
	if path == "" || path == ":memory:" || strings.ContainsRune(path, 0) {
		return "", errs.New(errs.ErrInvalid, "", "%q is not the path of a file: for a queue in memory, use sqlite.Memory", path)
	}
	return filepath.Abs(path)
}

// Memory returns the engine for a new database in memory, of at most 1 GiB. The data outlives Stop, and is shared by
// every Boss that is given this Engine. It is freed when they and the Engine have been garbage collected.
func Memory(options *Options) queue.Engine {
	memory := &memory{uri: guard.URI("liteboss-"+store.NewID(), url.Values{"vfs": {"memdb"}, "_pragma": pragmas(Normal)})}
	return engine(options, func(store.Env, Options) conn.Source {
		return conn.Source{Label: "the database in memory", Interrupter: builtin.Interrupter, Open: memory.open}
	})
}

// DB returns the engine for the caller's own pool, which the caller closes after Stop. It is the same as sqlitedb.New,
// which documents what the pool needs. A program with another driver should call that instead, since this package links
// modernc.org/sqlite.
func DB(db *sql.DB, options *Options) queue.Engine {
	return engine(options, func(store.Env, Options) conn.Source { return sqlitestore.Borrowed("sqlite.DB", db) })
}

func engine(given *Options, sourceFor func(store.Env, Options) conn.Source) queue.Engine {
	options := *cmp.Or(given, &Options{})
	options.Synchronous = cmp.Or(options.Synchronous, Full)
	var refusal error
	if options.Synchronous != Full && options.Synchronous != Normal {
		refusal = errs.New(errs.ErrInvalid, "", "Synchronous is %q: use sqlite.Full or sqlite.Normal", options.Synchronous)
	}
	return queue.Engine(sqlitestore.Engine(options.BusyTimeout, refusal, func(env store.Env) conn.Source { return sourceFor(env, options) }))
}

func pragmas(synchronous Synchronous) []string {
	return []string{
		"synchronous(" + string(synchronous) + ")",
		// On macOS a plain sync leaves the data in the drive's cache. Other systems ignore these two.
		fmt.Sprintf("fullfsync(%t)", synchronous == Full),
		"checkpoint_fullfsync(ON)", // or a power cut could damage the file, whatever commits it may lose
		"foreign_keys(ON)",         // for the application's tables, which it may reach through BeginTx
		"temp_store(MEMORY)",
		fmt.Sprintf("journal_size_limit(%d)", conn.LogLimit), // a WAL that grew behind a long read shrinks back to this
	}
}

const idleConnections = 4

// memory is a database that exists while any connection to it does.
type memory struct {
	uri  string
	once sync.Once
	err  error
}

func (m *memory) open() (*sql.DB, *guard.Guard, error) {
	m.once.Do(func() {
		var keeper driver.Conn
		if keeper, m.err = (builtin.Driver{}).Open(m.uri); m.err == nil {
			runtime.AddCleanup(m, func(keeper driver.Conn) { keeper.Close() }, keeper)
		}
	})
	if m.err != nil {
		return nil, nil, m.err
	}
	pool, err := builtin.Pool(m.uri)
	if err == nil {
		pool.SetMaxIdleConns(idleConnections)
	}
	return pool, nil, err
}
