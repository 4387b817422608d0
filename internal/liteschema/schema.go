// Package liteschema holds a SQLite file to the schema that queries/sqlite/schema declares.
package liteschema

import (
	"context"
	"database/sql"
	"io/fs"
	"slices"
	"sync"

	_ "modernc.org/sqlite" // the scratch database's driver

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/queries"
)

// object is a table, index or trigger, as SQLite records it.
type object struct{ name, sql string }

// declared has SQLite itself read the declaration, so that it compares with a file's like with like.
var declared = sync.OnceValues(func() ([]object, error) {
	scratch, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	defer scratch.Close()
	scratch.SetMaxOpenConns(1)
	files, err := fs.Glob(queries.SQLiteSchema, "sqlite/schema/*.sql")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		ddl, err := queries.SQLiteSchema.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if _, err := scratch.Exec(string(ddl)); err != nil {
			return nil, err
		}
	}
	return objectsIn(context.Background(), scratch)
})

func objectsIn(ctx context.Context, db sqlitegen.DBTX) ([]object, error) {
	rows, err := db.QueryContext(ctx, `SELECT name, sql FROM sqlite_schema WHERE name GLOB 'liteboss_*' ORDER BY rowid`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var objects []object
	for rows.Next() {
		var found object
		if err := rows.Scan(&found.name, &found.sql); err != nil {
			return nil, err
		}
		objects = append(objects, found)
	}
	return objects, rows.Err()
}

// Status is how a file stands to the declaration.
type Status struct {
	Installed bool
	missing   []object
}

// Current reports whether the file needs no repair.
func (s Status) Current() bool { return len(s.missing) == 0 }

// Inspect compares the file with the declaration.
func Inspect(ctx context.Context, tx *litedb.Tx) (Status, error) {
	want, err := declared()
	if err != nil {
		return Status{}, err
	}
	have, err := objectsIn(ctx, tx.Raw)
	status := Status{Installed: len(have) > 0}
	for _, wanted := range want {
		if !slices.ContainsFunc(have, func(found object) bool { return found.name == wanted.name }) {
			status.missing = append(status.missing, wanted)
		}
	}
	return status, err
}

// Repair creates what the file lacks.
func Repair(ctx context.Context, tx *litedb.Tx) error {
	status, err := Inspect(ctx, tx)
	if err != nil {
		return err
	}
	for _, missing := range status.missing {
		if _, err := tx.Raw.ExecContext(ctx, missing.sql); err != nil {
			return err
		}
	}
	return tx.SeedUpkeep(ctx)
}
