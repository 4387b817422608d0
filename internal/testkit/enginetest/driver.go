package enginetest

import (
	"context"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlitedb"
)

// DriverVariable names the one driver that [Factories] and the parity scenarios run on: Pgx, or a SQLite driver that is
// registered with database/sql. `make drivers` links each, and sets it to each in turn.
const DriverVariable = "LITEBOSS_TEST_DRIVER"

// Pgx stands for a pool and transactions of pgx's own.
const Pgx = "pgx"

// Driver returns the driver that the environment names, or "".
func Driver() string { return os.Getenv(DriverVariable) }

// OpenWith returns a driver's pool on a SQLite file, as an application would set it up, and closes it when the test ends.
// It only skips the syncs.
func OpenWith(t testing.TB, driver, path string) *sql.DB {
	t.Helper()
	settings := url.Values{"_pragma": {"busy_timeout(10000)", "journal_mode(WAL)", "synchronous(OFF)"}}
	if driver == "mattn" {
		settings = url.Values{"_busy_timeout": {"10000"}, "_journal_mode": {"WAL"}, "_sync": {"OFF"}}
	}
	pool, err := sql.Open(driver, (&url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: settings.Encode()}).String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { pool.Close() })
	return pool
}

// OpenPgx returns a pool of pgx's, and closes it when the test ends. configure may be nil.
func OpenPgx(t testing.TB, url string, configure func(*pgxpool.Config)) *pgxpool.Pool {
	t.Helper()
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		t.Fatal(err)
	}
	if config.MaxConns = 16; configure != nil {
		configure(config)
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(t.Context()), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

func onDriver(driver string) Factory {
	return Factory{driver, func(t testing.TB) Database {
		if driver == Pgx {
			options := &postgres.Options{Schema: pgtest.Schema(t)}
			pool := OpenPgx(t, pgtest.URL(t), nil)
			return Database{Engine: func() queue.Engine { return postgres.Pool(pool, options) }}
		}
		pool := OpenWith(t, driver, TempFile(t))
		return Database{OneWriter: true, Engine: func() queue.Engine { return sqlitedb.New(pool, nil) }}
	}}
}
