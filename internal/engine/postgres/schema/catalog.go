package schema

// pg-boss (file): contractor.js detectDrift

import (
	"context"
	"regexp"
	"slices"
	"strings"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// catalog is a schema's objects as Postgres prints them, with no schema's name.
type catalog struct {
	tables    []*table
	functions []*pggen.GetCatalogFunctionsRow
	states    []string
}

type table struct {
	name        string
	columns     []*pggen.GetCatalogColumnsRow
	constraints []string
	indexes     []index
}

type index struct {
	store.ManagedIndex
	valid, unique bool
}

func (c *catalog) table(name string) *table {
	return find(c.tables, func(t *table) bool { return t.name == name })
}

func find[T any](list []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i]
	}
	return nil
}

// listing is a schema's objects as the server lists them.
type listing struct {
	Columns     []*pggen.GetCatalogColumnsRow
	Constraints []*pggen.GetCatalogConstraintsRow
	Indexes     []*pggen.GetCatalogIndexesRow
	Functions   []*pggen.GetCatalogFunctionsRow
	States      []string
}

// list reads the schema with an oid.
//
// pg-boss: drifter.js getSchemaTables, getSchemaColumns, getSchemaConstraints, getSchemaIndexes, getSchemaFunctions, getEnumDefinition
func list(ctx context.Context, tx *conn.Tx, namespace int64) (l listing, err error) {
	if l.Columns, err = tx.GetCatalogColumns(ctx, namespace); err != nil {
		return l, err
	}
	if l.Constraints, err = tx.GetCatalogConstraints(ctx, namespace); err != nil {
		return l, err
	}
	if l.Indexes, err = tx.GetCatalogIndexes(ctx, namespace); err != nil {
		return l, err
	}
	if l.Functions, err = tx.GetCatalogFunctions(ctx, namespace); err != nil {
		return l, err
	}
	l.States, err = tx.GetCatalogStates(ctx, namespace)
	return l, err
}

// catalog takes over the listing's rows. Definitions are written for schema, so that they can be run.
func (l listing) catalog(schema conn.Schema) *catalog {
	name := regexp.QuoteMeta(schema.Name())
	own := regexp.MustCompile(`(?:"` + name + `"|\b(?i:` + name + `)|\bpg_temp(?:_\d+)?)\.`)
	bare := func(text string) string { return own.ReplaceAllLiteralString(text, "") }
	runnable := func(text string) string {
		qualifier := string(conn.Spell(schema.Name())) + "."
		// Postgres prints a temporary type with no schema.
		return strings.ReplaceAll(own.ReplaceAllLiteralString(text, qualifier), "::job_state", "::"+qualifier+"job_state")
	}

	c := &catalog{functions: l.Functions, states: l.States}
	for _, column := range l.Columns {
		if c.table(column.TableName) == nil {
			c.tables = append(c.tables, &table{name: column.TableName})
		}
		column.Type, column.DefaultValue = bare(column.Type), bare(column.DefaultValue)
		t := c.tables[len(c.tables)-1]
		t.columns = append(t.columns, column)
	}
	for _, constraint := range l.Constraints {
		if t := c.table(constraint.TableName); t != nil {
			t.constraints = append(t.constraints, bare(constraint.Definition))
		}
	}
	for _, row := range l.Indexes {
		if t := c.table(row.TableName); t != nil {
			t.indexes = append(t.indexes, readIndex(row, bare(row.Definition), runnable(row.Definition)))
		}
	}
	for _, function := range c.functions {
		function.Body, function.Definition = strings.Join(strings.Fields(bare(function.Body)), " "), runnable(function.Definition)
	}
	return c
}

var (
	cast       = regexp.MustCompile(`::\w+`)
	indexParts = regexp.MustCompile(` USING \w+ \((.*?)\)(?: INCLUDE \((.*?)\))?(?: NULLS NOT DISTINCT)?(?: WITH \(.*?\))?(?: WHERE \(?(.*?)\)?)?$`)
)

// pg-boss: drifter.js indexKeysRaw, indexIncludeRaw, indexPredicateRaw, displayIndexDefinition
func readIndex(row *pggen.GetCatalogIndexesRow, bare, runnable string) index {
	i := index{valid: row.Valid, unique: strings.HasPrefix(bare, "CREATE UNIQUE ")}
	i.Name, i.Table, i.Definition = row.Name, row.TableName, strings.Replace(runnable, " ON ONLY ", " ON ", 1)
	if parts := indexParts.FindStringSubmatch(cast.ReplaceAllString(bare, "")); parts != nil {
		i.Keys, i.Include, i.Predicate = parts[1], parts[2], parts[3]
	}
	return i
}

var onlyForPolicy = regexp.MustCompile(`policy = '(\w+)'`)

// partitionFor returns the table that create_queue makes of the common one for a queue of a policy.
//
// pg-boss: plans.js expectedManagedIndexes
func (t *table) partitionFor(name, policy string) *table {
	partition := &table{name: name, columns: t.columns}
	for _, i := range t.indexes {
		if match := onlyForPolicy.FindStringSubmatch(i.Predicate); match == nil || match[1] == policy {
			i.Name, i.Table = strings.Replace(i.Name, t.name, name, 1), name
			i.Definition = strings.NewReplacer(" "+t.name+"_i", " "+name+"_i", "."+t.name+" ", "."+name+" ").Replace(i.Definition)
			partition.indexes = append(partition.indexes, i)
		}
	}
	return partition
}
