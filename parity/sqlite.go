package parity

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// How the SQLite schema spells what pg-boss's has types for.
var (
	sqliteStates = []string{"created", "retry", "active", "completed", "cancelled", "failed"}
	sqliteFlags  = []string{"retry_backoff", "blocked", "blocking", "upsert_by_key", "notify", "partition"}
	sqliteJSON   = []string{"data", "options", "output", "source_output", "trace_context", "wait_bins", "run_bins", "ready_history", "singletons_active"}
	// sqliteNames gives pg-boss's name for a column, or "" for one that only the engine has.
	sqliteNames = map[string]string{"partitioned": "partition", "whole_data": "data", "seq": "", "deferred": "", "notify_count": ""}
)

// selectJobs puts whole_data last, where it replaces data.
const selectJobs = `SELECT job.*, COALESCE(job.data, payload.data) AS whole_data
	FROM liteboss_job AS job LEFT JOIN liteboss_payload AS payload USING (seq)`

// SQLite is a [Database] on any of package sqlite's engines. It reads through an idle instance of its own, which is
// the only way into a database in memory.
type SQLite struct {
	engine queue.Engine
	reader *queue.Boss
}

// NewSQLite returns the database of an engine.
func NewSQLite(engine queue.Engine) *SQLite { return &SQLite{engine: engine} }

// Engine implements [Database].
func (d *SQLite) Engine() queue.Engine { return d.engine }

// Close fails if SQLite finds the database damaged.
func (d *SQLite) Close() error {
	if d.reader == nil {
		return nil
	}
	ctx := context.Background()
	return errors.Join(d.inTx(ctx, func(tx *sql.Tx) error {
		var verdict string
		if err := tx.QueryRowContext(ctx, "PRAGMA integrity_check").Scan(&verdict); err != nil || verdict == "ok" {
			return err
		}
		return errors.New(verdict)
	}), d.reader.Stop(ctx, nil))
}

// inTx runs fn unless there are no tables yet.
func (d *SQLite) inTx(ctx context.Context, fn func(*sql.Tx) error) error {
	if d.reader == nil {
		reader, err := queue.New(d.engine, &queue.Config{NoMigrate: true, NoSupervise: true, NoSchedule: true, NoRegisterInstance: true})
		if err == nil {
			err = reader.Start(ctx, nil)
		}
		if err != nil && err.Error() == store.NotInstalled().Error() {
			return nil
		} else if err != nil {
			return err
		}
		d.reader = reader
	}
	tx, err := d.reader.BeginTx(ctx)
	if err != nil {
		return err
	}
	if err := fn(tx); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

// Postpone implements [Database].
func (d *SQLite) Postpone(ctx context.Context, name, id string, start time.Time) error {
	return d.inTx(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE liteboss_job SET start_after = ?3, keep_until = ?3 + keep_until - start_after
			WHERE name = ?1 AND id = ?2`, name, id, start.UnixMicro())
		return err
	})
}

// Crash implements [Database].
func (d *SQLite) Crash(ctx context.Context, pid *int) error {
	return d.inTx(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE liteboss_instance SET stopped_on = NULL, pid = COALESCE(?1, pid)
			WHERE started_on = (SELECT max(started_on) FROM liteboss_instance)`, pid)
		return err
	})
}

// Rows implements [Database].
func (d *SQLite) Rows(ctx context.Context) (map[string][]Row, error) {
	all := map[string][]Row{}
	return all, d.inTx(ctx, func(tx *sql.Tx) (err error) {
		for table := range primaryKeys {
			query := "SELECT * FROM liteboss_" + table
			if table == "job" {
				query = selectJobs
			}
			if all[table], err = selectRows(ctx, tx, query); err != nil {
				return err
			}
		}
		return nil
	})
}

func selectRows(ctx context.Context, tx *sql.Tx, query string) ([]Row, error) {
	cursor, err := tx.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer cursor.Close()
	columns, err := cursor.Columns()
	if err != nil {
		return nil, err
	}
	values := make([]any, len(columns))
	for i := range values {
		values[i] = new(any)
	}
	var rows []Row
	for cursor.Next() {
		if err := cursor.Scan(values...); err != nil {
			return nil, err
		}
		row := Row{}
		for i, column := range columns {
			if name, renamed := sqliteNames[column]; renamed {
				column = name
			}
			if row[column], err = asPostgres(column, *values[i].(*any)); err != nil {
				return nil, err
			}
		}
		delete(row, "")
		rows = append(rows, row)
	}
	return rows, cursor.Err()
}

// asPostgres returns a SQLite value as to_jsonb gives the same column of pg-boss's.
func asPostgres(column string, value any) (any, error) {
	if text, ok := value.(string); ok && slices.Contains(sqliteJSON, column) {
		var decoded any
		err := json.Unmarshal([]byte(text), &decoded)
		return decoded, err
	}
	n, ok := value.(int64)
	switch {
	case !ok:
		return value, nil
	case isTimeColumn(column):
		return time.UnixMicro(n).UTC().Format("2006-01-02T15:04:05.999999-07:00"), nil
	case column == "state":
		return sqliteStates[n], nil
	case column == "upsert_by_key" && n == 0:
		return nil, nil
	case slices.Contains(sqliteFlags, column):
		return n != 0, nil
	}
	return float64(n), nil
}
