// Package sqlite runs a queue on SQLite: in a file, in memory, or on a pool that the application already has.
//
// Any number of processes on one machine may share a file; a network file system cannot. The tables are STRICT and
// start with liteboss_, so they can live in the application's own database.
package sqlite

import (
	"cmp"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	modernc "modernc.org/sqlite"

	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// Synchronous is how soon a commit reaches the disk.
type Synchronous string

const (
	// Full syncs every commit: an acknowledged job survives a power cut.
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
func File(path string, options *Options) queue.Engine {
	absolute, pathErr := absolutePath(path)
	return engine(options, func(env store.Env, options Options) litedb.Source {
		settings := url.Values{"_pragma": pragmas(options.Synchronous)}
		if env.NoMigrate {
			settings.Set("mode", "rw")
		}
		return litedb.Source{Label: path, WantWAL: !env.NoMigrate, Open: func() (*sql.DB, error) {
			if pathErr != nil {
				return nil, pathErr
			}
			return openPool(uri(absolute, settings))
		}}
	})
}

func absolutePath(path string) (string, error) {
	if path == "" || path == ":memory:" || strings.ContainsRune(path, 0) {
		return "", fault.New(fault.ErrInvalid, "", "%q is not the path of a file: for a queue in memory, use sqlite.Memory", path)
	}
	return filepath.Abs(path)
}

// Memory returns the engine for a new database in memory, of at most 1 GiB. The data outlives Stop, and is shared by
// every queue that is given this Engine; it goes when they and the Engine are garbage.
func Memory(options *Options) queue.Engine {
	memory := &memory{uri: uri("liteboss-"+store.NewID(), url.Values{"vfs": {"memdb"}, "_pragma": pragmas(Normal)})}
	return engine(options, func(store.Env, Options) litedb.Source {
		return litedb.Source{Label: "the database in memory", Open: memory.open}
	})
}

// DB returns the engine for a pool that the caller opened with modernc.org/sqlite, and closes after Stop. The pool's
// PRAGMAs decide durability. Any pool works, also one of a single connection; give it journal_mode(WAL) and a
// busy_timeout so that the application's own statements wait for the queue's instead of failing.
func DB(db *sql.DB, options *Options) queue.Engine {
	return engine(options, func(store.Env, Options) litedb.Source {
		return litedb.Source{Label: "the database", Borrowed: true, Open: func() (*sql.DB, error) {
			if db == nil {
				return nil, fault.New(fault.ErrInvalid, "", "sqlite.DB was given a nil pool")
			}
			return db, nil
		}}
	})
}

func engine(given *Options, sourceFor func(store.Env, Options) litedb.Source) queue.Engine {
	options := *cmp.Or(given, &Options{})
	options.Synchronous = cmp.Or(options.Synchronous, Full)
	return queue.Engine(store.NewEngine(func(env store.Env) store.Database {
		source := sourceFor(env, options)
		source.BusyTimeout = cmp.Or(options.BusyTimeout, 10*time.Second)
		if err := options.check(); err != nil {
			source.Open = func() (*sql.DB, error) { return nil, err }
		}
		return newDatabase(source, env)
	}))
}

func (o Options) check() error {
	if o.Synchronous != Full && o.Synchronous != Normal {
		return fault.New(fault.ErrInvalid, "", "Synchronous is %q: use sqlite.Full or sqlite.Normal", o.Synchronous)
	}
	if o.BusyTimeout != 0 && o.BusyTimeout < time.Millisecond {
		return fault.New(fault.ErrInvalid, "", "BusyTimeout is %v: it must be at least a millisecond", o.BusyTimeout)
	}
	return nil
}

func pragmas(synchronous Synchronous) []string {
	return []string{
		"synchronous(" + string(synchronous) + ")",
		"foreign_keys(ON)", // for the application's tables, which it may reach through BeginTx
		"temp_store(MEMORY)",
		fmt.Sprintf("journal_size_limit(%d)", litedb.LogLimit), // a WAL that grew behind a long read shrinks back to this
	}
}

func uri(path string, settings url.Values) string {
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: settings.Encode()}).String()
}

func openPool(uri string) (*sql.DB, error) {
	pool, err := sql.Open("sqlite", uri)
	if err == nil {
		pool.SetMaxIdleConns(4)
	}
	return pool, err
}

// memory is a database that exists while any connection to it does.
type memory struct {
	uri  string
	once sync.Once
	err  error
}

func (m *memory) open() (*sql.DB, error) {
	m.once.Do(func() {
		var keeper driver.Conn
		if keeper, m.err = new(modernc.Driver).Open(m.uri); m.err == nil {
			runtime.AddCleanup(m, func(keeper driver.Conn) { keeper.Close() }, keeper)
		}
	})
	if m.err != nil {
		return nil, m.err
	}
	return openPool(m.uri)
}
