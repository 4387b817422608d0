package sqlitestore

// engine (file): a SQLite database is a file, memory or the application's pool.

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/engine/sqlite/guard"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Engine returns the engine on a source. A busyTimeout of 0 means the default. If refusal is set, Start fails with it.
func Engine(busyTimeout time.Duration, refusal error, sourceFor func(store.Env) conn.Source) store.Engine {
	if refusal == nil && busyTimeout != 0 && busyTimeout < time.Millisecond {
		refusal = errs.New(errs.ErrInvalid, "", "BusyTimeout is %v: it must be at least a millisecond", busyTimeout)
	}
	return store.NewEngine(func(env store.Env) store.Database {
		source := sourceFor(env)
		source.BusyTimeout = cmp.Or(busyTimeout, 10*time.Second)
		if refusal != nil {
			source.Open = func() (*sql.DB, *guard.Guard, error) { return nil, nil, refusal }
		}
		db := conn.New(source, env)
		return &database{DB: db, tables: tables{db, &env, new(backlogs)}, label: source.Label}
	})
}

// Borrowed returns the source for the pool that the application gave a constructor.
func Borrowed(constructor string, db *sql.DB) conn.Source {
	return conn.Source{Label: "the database", Borrowed: true, Open: func() (*sql.DB, *guard.Guard, error) {
		if db == nil {
			return nil, nil, errs.New(errs.ErrInvalid, "", "%s was given a nil pool", constructor)
		}
		return db, nil, nil
	}}
}

// AsFound runs fn on the connections of an engine's database, which it opens as store.AsFound does. label names it in errors.
//
// addition: Backup
func AsFound(ctx context.Context, engine store.Engine, fn func(db *conn.DB, label string) error) error {
	return store.AsFound(ctx, engine, func(opened store.Database) error {
		d, ok := opened.(*database)
		if !ok {
			return errs.New(errs.ErrInvalid, "", "the engine is not one of package sqlite")
		}
		return fn(d.DB, d.label)
	})
}
