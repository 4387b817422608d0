// Package enginetest makes databases for tests, so that one suite runs on every engine.
package enginetest

import (
	"database/sql"
	"net/url"
	"path/filepath"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// Database is a new, empty database.
type Database struct {
	// Engine returns an engine on it, as each process that shares it would have.
	Engine func() queue.Engine
	// OneWriter is set where an open write transaction holds up every other write.
	OneWriter bool
}

// Factory makes one kind of database, and checks it when the test ends.
type Factory struct {
	Name string
	New  func(testing.TB) Database
}

// Factories returns every way of running a queue: on Postgres if pgtest has a server, and otherwise on SQLite.
func Factories() []Factory {
	if Driver() != "" {
		return []Factory{onDriver(Driver())}
	}
	if pgtest.Available() {
		return forced(onPostgres())
	}
	return forced(OnSQLite())
}

// OnSQLite returns the ways of running on SQLite: a file, memory, and two borrowed pools.
func OnSQLite() []Factory {
	return []Factory{
		{"file", func(t testing.TB) Database {
			path := TempFile(t)
			return Database{OneWriter: true, Engine: func() queue.Engine { return sqlite.File(path, nil) }}
		}},
		{"memory", func(testing.TB) Database {
			engine := sqlite.Memory(nil)
			return Database{OneWriter: true, Engine: func() queue.Engine { return engine }}
		}},
		{"borrowed", func(t testing.TB) Database { return borrowed(t, 0) }},
		{"borrowed-one-connection", func(t testing.TB) Database { return borrowed(t, 1) }},
	}
}

// borrowed is a pool at its driver's default settings: no WAL, no busy timeout, no foreign keys. It only
// skips the syncs, which no test of behaviour can see.
func borrowed(t testing.TB, maxConnections int) Database {
	pool := Open(t, TempFile(t), "synchronous(OFF)")
	pool.SetMaxOpenConns(maxConnections)
	return Database{OneWriter: true, Engine: func() queue.Engine { return sqlite.DB(pool, nil) }}
}

// Each runs test on a new database of every kind. Tests may be parallel, so it is for their package's TestMain to look
// for goroutines that they leave behind.
func Each(t *testing.T, test func(*testing.T, Database)) {
	t.Helper()
	factories := Factories()
	if testing.Short() && len(factories) > 1 {
		factories = append(factories[:1], Factory{"others", func(t testing.TB) Database {
			t.Skip("-short runs on the first kind of database alone")
			return Database{}
		}})
	}
	Among(t, factories, test)
}

// Among is Each for some kinds.
func Among(t *testing.T, factories []Factory, test func(*testing.T, Database)) {
	t.Helper()
	for _, factory := range factories {
		t.Run(factory.Name, func(t *testing.T) { test(t, factory.New(t)) })
	}
}

// TempFile returns the path for a SQLite file, which must pass its integrity check when the test ends.
func TempFile(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "jobs.db")
	t.Cleanup(func() { CheckIntegrity(t, path) })
	return path
}

// Open returns a pool on a SQLite file, with the given PRAGMAs, and closes it when the test ends.
func Open(t testing.TB, path string, pragmas ...string) *sql.DB {
	t.Helper()
	pool := open(t, path, pragmas)
	t.Cleanup(func() { pool.Close() })
	return pool
}

func open(t testing.TB, path string, pragmas []string) *sql.DB {
	t.Helper()
	uri := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: url.Values{"_pragma": pragmas}.Encode()}
	pool, err := sql.Open("sqlite", uri.String())
	if err != nil {
		t.Fatal(err)
	}
	return pool
}

// CheckIntegrity fails the test if SQLite finds fault with a file.
func CheckIntegrity(t testing.TB, path string) {
	t.Helper()
	pool := open(t, path, []string{"busy_timeout(10000)"})
	defer pool.Close()
	var verdict string
	if err := pool.QueryRow("PRAGMA integrity_check").Scan(&verdict); err != nil || verdict != "ok" {
		t.Errorf("integrity of %s: %q, %v", path, verdict, err)
	}
}
