//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// database is the path of a SQLite file. Its methods are all that the soak knows of an engine.
type database string

func (d database) engine(busyTimeout time.Duration) queue.Engine {
	return sqlite.File(string(d), &sqlite.Options{BusyTimeout: busyTimeout})
}

// logBytes returns the size of the write-ahead log.
func (d database) logBytes() int64 {
	info, err := os.Stat(string(d) + "-wal")
	if err != nil {
		return 0
	}
	return info.Size()
}

func (database) countUnfinished(ctx context.Context, boss *queue.Boss) (int, error) {
	return queryOne[int](ctx, boss,
		"SELECT (SELECT count(*) FROM liteboss_job WHERE state < 2) + (SELECT count(*) FROM liteboss_job WHERE state = 2)")
}

func (d database) checkIntegrity(ctx context.Context, boss *queue.Boss) error {
	verdict, err := queryOne[string](ctx, boss, "PRAGMA integrity_check")
	if err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("%s fails its integrity check: %s", d, verdict)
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
