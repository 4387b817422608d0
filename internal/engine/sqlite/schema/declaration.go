package schema

import (
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
)

const prefix = "liteboss_"

// The kinds of thing that a declaration can retire. The first three are also sqlite_schema's types.
const (
	kindTable      = "table"
	kindIndex      = "index"
	kindTrigger    = "trigger"
	kindColumn     = "column"
	kindConstraint = "constraint"
)

// object is a row of sqlite_schema, with its names folded.
type object struct{ kind, name, table, sql string }

// catalog lists objects in the order of their creation.
type catalog []object

// readCatalog returns whatever has the prefix, or is attached to something that has it.
func readCatalog(ctx context.Context, db sqlitegen.DBTX) (catalog, error) {
	rows, err := queryText(ctx, db, `SELECT type, lower(name), lower(tbl_name), sql FROM sqlite_schema
		WHERE sql IS NOT NULL AND (lower(name) GLOB ?1 OR lower(tbl_name) GLOB ?1) ORDER BY rowid`, prefix+"*")
	var objects catalog
	for _, row := range rows {
		objects = append(objects, object{kind: row[0], name: row[1], table: row[2], sql: row[3]})
	}
	return objects, err
}

// namesake returns the object that holds the name of o. Triggers have their own names; all else shares one set.
func (c catalog) namesake(o object) (object, bool) {
	i := slices.IndexFunc(c, func(other object) bool {
		return other.name == o.name && (other.kind == kindTrigger) == (o.kind == kindTrigger)
	})
	if i < 0 {
		return object{}, false
	}
	return c[i], true
}

func (c catalog) table(name string) (object, bool) {
	found, ok := c.namesake(object{kind: kindTable, name: name})
	return found, ok && found.kind == kindTable
}

// declaration is the schema that a file should have.
type declaration struct {
	objects catalog
	retired map[retirement]bool
}

// retirement names something to drop. The name of a column or a constraint is table.name.
type retirement struct{ kind, name string }

var (
	retiredLine = regexp.MustCompile(`(?m)^-- retired:(.*)$`)
	retiredName = regexp.MustCompile(`^(?:(?:table|index|trigger) ` + prefix + `\w+|(?:column|constraint) ` + prefix + `\w+\.\w+)$`)
)

// declare reads the files into the catalog that SQLite would make of them.
func declare(files fs.FS, pattern string) (*declaration, error) {
	paths, err := fs.Glob(files, pattern)
	if err != nil {
		return nil, err
	}
	d := &declaration{retired: map[retirement]bool{}}
	for _, path := range paths {
		ddl, err := fs.ReadFile(files, path)
		if err == nil {
			err = d.readObjects(string(ddl))
		}
		if err == nil {
			err = d.readRetired(string(ddl))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return d, d.check()
}

func (d *declaration) readObjects(ddl string) error {
	for _, statement := range tokenize(ddl).statements() {
		at := 1
		if statement.is(at, "unique") {
			at++
		}
		if !statement.is(0, "create") || !statement.is(at, kindTable, kindIndex, kindTrigger) || len(statement) < at+4 {
			return fmt.Errorf("%q is not a table, index or trigger", statement)
		}
		o := object{kind: statement[at].key, name: statement[at+1].name(), sql: statement.String()}
		if o.table = o.name; o.kind != kindTable {
			o.table = statement[min(statement.find("on")+1, len(statement)-1)].name()
		}
		if !strings.HasPrefix(o.name, prefix) {
			return fmt.Errorf("%s is not a name that starts with %s", o.name, prefix)
		}
		d.objects = append(d.objects, o)
	}
	return nil
}

func (d *declaration) readRetired(ddl string) error {
	for _, match := range retiredLine.FindAllStringSubmatch(ddl, -1) {
		line := fold(strings.TrimSpace(match[1]))
		if !retiredName.MatchString(line) {
			return fmt.Errorf("cannot retire %q: name a table, index or trigger, or a column or constraint as table.name", line)
		}
		kind, name, _ := strings.Cut(line, " ")
		d.retired[retirement{kind, name}] = true
	}
	return nil
}

// check refuses a declaration that a repair could never satisfy.
func (d *declaration) check() error {
	var live []retirement
	for _, o := range d.objects {
		live = append(live, retirement{o.kind, o.name})
		if o.kind != kindTable {
			continue
		}
		t := parseTable(o)
		for _, c := range t.columns {
			live = append(live, retirement{kindColumn, t.name + "." + c.name})
		}
		for _, c := range t.constraints {
			live = append(live, retirement{kindConstraint, t.name + "." + c.name})
		}
	}
	for _, r := range live {
		if d.retired[r] {
			return fmt.Errorf("%s %s is both declared and retired", r.kind, r.name)
		}
	}
	return nil
}

// owns reports whether a table is, or once was, declared.
func (d *declaration) owns(table string) bool {
	_, declared := d.objects.table(table)
	return declared || d.retired[retirement{kindTable, table}]
}

// queryText returns every row of a query, with each value as text.
func queryText(ctx context.Context, db sqlitegen.DBTX, query string, args ...any) ([][]string, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	var all [][]string
	for rows.Next() {
		row, targets := make([]string, len(columns)), make([]any, len(columns))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
