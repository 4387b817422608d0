//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// database is the path of a SQLite file, or a Postgres URL and a schema. Its methods are all that the soak knows of an engine.
type database struct{ Address, Schema string }

func (d database) onPostgres() bool { return d.Schema != "" }

func (d database) engine(busyTimeout time.Duration) queue.Engine {
	if d.onPostgres() {
		return postgres.URL(d.Address, &postgres.Options{Schema: d.Schema, ConnectTimeout: busyTimeout, MaxConnections: 4})
	}
	return sqlite.File(d.Address, &sqlite.Options{BusyTimeout: busyTimeout})
}

// logBytes returns the size of SQLite's write-ahead log.
func (d database) logBytes() int64 {
	info, err := os.Stat(d.Address + "-wal")
	if err != nil {
		return 0
	}
	return info.Size()
}

func (d database) countUnfinished(ctx context.Context, boss *queue.Boss) (int, error) {
	if d.onPostgres() {
		return queryOne[int](ctx, boss, "SELECT count(*) FROM "+d.Schema+".job WHERE state < 'completed'")
	}
	return queryOne[int](ctx, boss,
		"SELECT (SELECT count(*) FROM liteboss_job WHERE state < 2) + (SELECT count(*) FROM liteboss_job WHERE state = 2)")
}

// countReadable returns how many jobs of a queue have a payload or an output that is stored in plain text.
func (d database) countReadable(ctx context.Context, boss *queue.Boss, name string) (int, error) {
	table := "liteboss_job"
	if d.onPostgres() {
		table = d.Schema + ".job"
	}
	return queryOne[int](ctx, boss, "SELECT count(*) FROM "+table+" WHERE name = '"+name+
		`' AND (CAST(data AS TEXT) LIKE '%"Padding"%' OR CAST(output AS TEXT) LIKE '%"Attempt"%')`)
}

// checkIntegrity checks a SQLite file. No Postgres server is killed, so its files are not in question.
func (d database) checkIntegrity(ctx context.Context, boss *queue.Boss) error {
	if d.onPostgres() {
		return nil
	}
	verdict, err := queryOne[string](ctx, boss, "PRAGMA integrity_check")
	if err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("%s fails its integrity check: %s", d.Address, verdict)
}

func queryOne[T any](ctx context.Context, boss *queue.Boss, query string) (value T, err error) {
	tx, err := boss.BeginTx(ctx)
	if err != nil {
		return value, err
	}
	defer func() { _ = tx.Rollback() }()
	err = tx.QueryRowContext(ctx, query).Scan(&value)
	return value, err
}
