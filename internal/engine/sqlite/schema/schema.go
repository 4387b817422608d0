// Package schema keeps a SQLite file in line with the schema that queries/sqlite/schema declares. It compares the two
// by meaning, keeps whatever it does not know, and drops only what the declaration retires. docs/schema.md has the
// rules.
package schema

// engine (package): SQLite's catalog is SQL text, and its tables are rebuilt to a declaration in place of migrations.

import (
	"context"
	"slices"
	"sync"

	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queries"
)

const upkeepTable = prefix + "upkeep"

var declared = sync.OnceValues(func() (*declaration, error) { return declare(queries.SQLiteSchema, "sqlite/schema/*.sql") })

// Status is how a file compares with the declaration.
type Status struct {
	// Installed is set if the file has any of the declared tables.
	Installed bool
	// Drift is OK exactly when Repair would change nothing.
	Drift *store.SchemaDriftReport
}

// Inspect compares the file with the declaration. It reads the catalog and one row, whatever the file's size.
func Inspect(ctx context.Context, tx *conn.Tx) (Status, error) {
	p, err := inspect(ctx, tx)
	if err != nil {
		return Status{}, err
	}
	return Status{Installed: p.installed, Drift: p.report}, nil
}

func inspect(ctx context.Context, tx *conn.Tx) (*plan, error) {
	want, err := declared()
	if err != nil {
		return nil, err
	}
	found, err := readCatalog(ctx, tx.Raw)
	if err != nil {
		return nil, err
	}
	p := want.compare(found)
	if slices.Contains(p.report.MissingTables, upkeepTable) {
		return p, nil
	}
	// Without its row no process could claim a pass, and schedules and flows would stop in silence.
	rows, err := tx.CountUpkeep(ctx)
	if err == nil && rows == 0 {
		drift := store.NewConstraintDrift(upkeepTable)
		drift.MissingConstraints = []string{"its one row"}
		store.AddTableDrift(p.report, store.TableColumnDrift{}, drift)
	}
	return p, err
}

// Repair brings the file to the declaration. It must run in conn's Alter.
func Repair(ctx context.Context, tx *conn.Tx) error {
	// Another process may have done it while this one waited for the lock.
	p, err := inspect(ctx, tx)
	if err != nil || p.report.OK {
		return err
	}
	if err := p.apply(ctx, tx.Raw); err != nil {
		return err
	}
	if err := tx.DeleteOrphanPayloads(ctx); err != nil {
		return err
	}
	return tx.SeedUpkeep(ctx)
}
