package schema

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
)

// dependents are the views, triggers and foreign keys that are broken. SQLite lets a rebuild break them in silence.
type dependents map[string]breakage

type breakage struct {
	// extent is the number of broken references, or unusable.
	extent int
	reason string
}

const unusable = math.MaxInt

// noWorseThan fails if a repair has broken something. What was already broken is left to the application.
func (d dependents) noWorseThan(before dependents) error {
	for _, subject := range slices.Sorted(maps.Keys(d)) {
		if d[subject].extent > before[subject].extent {
			return cannotRepair(nil, "it would break %s: %s", subject, d[subject].reason)
		}
	}
	return nil
}

func examineDependents(ctx context.Context, db sqlitegen.DBTX) (dependents, error) {
	d := dependents{}
	for _, kind := range []struct {
		subject, list string
		examine       func(context.Context, sqlitegen.DBTX, string) (breakage, error)
	}{
		{"view %s", `SELECT name FROM sqlite_schema WHERE type = 'view'`, examineView},
		{"a trigger on %s", `SELECT DISTINCT lower(tbl_name) FROM sqlite_schema WHERE type = 'trigger'`, examineTriggers},
		{"a foreign key of %s", `SELECT DISTINCT s.name FROM sqlite_schema s, pragma_foreign_key_list(s.name) k
			WHERE s.type = 'table' AND lower(k."table") GLOB '` + prefix + `*'`, examineForeignKeys},
	} {
		rows, err := queryText(ctx, db, kind.list)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			found, err := kind.examine(ctx, db, row[0])
			if refused(err) {
				found = breakage{unusable, err.Error()}
			} else if err != nil {
				return nil, err
			}
			d[fmt.Sprintf(kind.subject, row[0])] = found
		}
	}
	return d, nil
}

func examineView(ctx context.Context, db sqlitegen.DBTX, view string) (breakage, error) {
	return breakage{}, compile(ctx, db, "SELECT * FROM "+quote(view))
}

// examineTriggers counts the kinds of write that do not compile, since a write compiles the triggers that it fires.
func examineTriggers(ctx context.Context, db sqlitegen.DBTX, table string) (breakage, error) {
	columns, err := queryText(ctx, db, "SELECT name FROM pragma_table_info(?)", table)
	if err != nil {
		return breakage{}, err
	}
	var assignments []string
	for _, column := range columns {
		assignments = append(assignments, quote(column[0])+" = NULL")
	}
	var found breakage
	for _, write := range []string{
		"INSERT INTO " + quote(table) + " DEFAULT VALUES",
		"UPDATE " + quote(table) + " SET " + strings.Join(assignments, ", "),
		"DELETE FROM " + quote(table),
	} {
		if err := compile(ctx, db, write); refused(err) {
			found = breakage{found.extent + 1, err.Error()}
		} else if err != nil {
			return breakage{}, err
		}
	}
	return found, nil
}

func examineForeignKeys(ctx context.Context, db sqlitegen.DBTX, table string) (breakage, error) {
	var rows, tables int
	err := db.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM pragma_foreign_key_check(?1)),
		(SELECT count(*) FROM pragma_foreign_key_list(?1) WHERE lower("table") NOT IN (SELECT lower(name) FROM sqlite_schema))`,
		table).Scan(&rows, &tables)
	return breakage{rows + tables, "it would refer to a row or a table that does not exist"}, err
}

func compile(ctx context.Context, db sqlitegen.DBTX, statement string) error {
	_, err := db.ExecContext(ctx, "EXPLAIN "+statement)
	return err
}
