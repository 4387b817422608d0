package schema

// pg-boss (file): drifter.js computeSchemaDrift

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// DetectDrift compares the schema with its declaration, in a transaction.
//
// pg-boss: contractor.js detectDrift
// pg-boss: drifter.js computeSchemaDrift
func DetectDrift(ctx context.Context, tx *conn.Tx) (*store.SchemaDriftReport, error) {
	report, _, err := compare(ctx, tx)
	return report, err
}

// pg-boss: drifter.js computeEnumDrift
func compare(ctx context.Context, tx *conn.Tx) (_ *store.SchemaDriftReport, live *catalog, _ error) {
	expected, err := listDeclared(ctx, tx)
	if err != nil {
		return nil, nil, err
	}
	namespaces, err := tx.GetNamespaces(ctx, tx.Schema().Name())
	if err != nil {
		return nil, nil, err
	}
	found, err := list(ctx, tx, namespaces.Installed)
	if err != nil {
		return nil, nil, err
	}
	declared, live := expected.catalog(tx.Schema()), found.catalog(tx.Schema())
	c := comparison{SchemaDriftReport: store.NewSchemaDriftReport()}
	if err := c.readExpectations(ctx, tx, declared, live); err != nil {
		return nil, nil, err
	}
	for _, t := range declared.tables {
		c.compareTable(t, live.table(t.name))
	}
	c.compareFunctions(declared, live)
	if len(live.states) > 0 && !slices.Equal(declared.states, live.states) {
		c.EnumDrift = &store.EnumDrift{Name: "job_state", ExpectedValues: declared.states, ActualValues: live.states}
	}
	c.OK = c.OK && c.EnumDrift == nil &&
		len(c.MissingTables)+len(c.Missing)+len(c.Invalid)+len(c.Mismatched)+len(c.MissingFunctions)+len(c.MismatchedFunctions) == 0
	return c.SchemaDriftReport, live, nil
}

type comparison struct {
	*store.SchemaDriftReport
	// builds holds the commands that a migration of pg-boss's has yet to finish.
	builds []string
}

// readExpectations adds the partitioned queues' tables to the declared ones, and reads the builds.
//
// pg-boss: plans.js getManagedQueuePartitions, getIncompleteBamCommands, bamCommandIndexName
func (c *comparison) readExpectations(ctx context.Context, tx *conn.Tx, declared, live *catalog) (err error) {
	if live.table("queue").has("partition", "table_name", "policy") {
		partitions, err := tx.GetPartitions(ctx)
		if err != nil {
			return err
		}
		for _, p := range partitions {
			declared.tables = append(declared.tables, declared.table(store.CommonTable).partitionFor(p.TableName, p.Policy))
		}
	}
	if live.table("bam").has("command", "status") {
		c.builds, err = tx.GetIndexBuilds(ctx)
	}
	return err
}

func (t *table) column(name string) *pggen.GetCatalogColumnsRow {
	return find(t.columns, func(c *pggen.GetCatalogColumnsRow) bool { return c.Name == name })
}

func (t *table) has(columns ...string) bool {
	return t != nil && !slices.ContainsFunc(columns, func(name string) bool { return t.column(name) == nil })
}

// pg-boss: drifter.js computeConstraintDrift
func (c *comparison) compareTable(declared, live *table) {
	if live == nil {
		c.MissingTables = append(c.MissingTables, declared.name)
		c.compareIndexes(declared, &table{})
		return
	}
	c.compareIndexes(declared, live)
	constraints := store.NewConstraintDrift(declared.name)
	if declared.constraints != nil { // a partition's are not declared
		constraints.MissingConstraints = append(constraints.MissingConstraints, without(declared.constraints, live.constraints)...)
		constraints.UnexpectedConstraints = append(constraints.UnexpectedConstraints, without(live.constraints, declared.constraints)...)
	}
	store.AddTableDrift(c.SchemaDriftReport, compareColumns(declared, live), constraints)
}

func without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return slices.Contains(others, item) })
}

// pg-boss: drifter.js computeColumnDrift
func compareColumns(declared, live *table) store.TableColumnDrift {
	drift := store.NewTableColumnDrift(declared.name)
	for _, want := range declared.columns {
		got := live.column(want.Name)
		if got == nil {
			drift.MissingColumns = append(drift.MissingColumns, want.Name)
			continue
		}
		drift.DefaultMismatches = noteMismatch(drift.DefaultMismatches, want.Name, want.DefaultValue, got.DefaultValue)
		drift.TypeMismatches = noteMismatch(drift.TypeMismatches, want.Name, want.Type, got.Type)
		drift.NullabilityMismatches = noteMismatch(drift.NullabilityMismatches, want.Name, want.NotNull, got.NotNull)
	}
	for _, got := range live.columns {
		if !declared.has(got.Name) {
			drift.UnexpectedColumns = append(drift.UnexpectedColumns, got.Name)
		}
	}
	return drift
}

func noteMismatch[T string | bool](list []store.ColumnMismatch[T], column string, want, got T) []store.ColumnMismatch[T] {
	if want == got {
		return list
	}
	return append(list, store.ColumnMismatch[T]{Column: column, Expected: want, Actual: got})
}

func (c *comparison) compareIndexes(declared, live *table) {
	named := func(name string) func(index) bool { return func(i index) bool { return i.Name == name } }
	for _, want := range declared.indexes {
		building := slices.ContainsFunc(c.builds, func(command string) bool {
			return strings.Contains(command, "CREATE ") && slices.Contains(strings.Fields(strings.ReplaceAll(command, `"`, "")), want.Name)
		})
		switch place := slices.IndexFunc(live.indexes, named(want.Name)); {
		case place < 0 && building:
			c.Building = append(c.Building, want.ManagedIndex)
		case place < 0:
			c.Missing = append(c.Missing, want.ManagedIndex)
		case !live.indexes[place].valid:
			c.Invalid = append(c.Invalid, store.InvalidIndex{ManagedIndex: want.ManagedIndex, Building: building})
		default:
			c.compareIndex(want, live.indexes[place])
		}
	}
	for _, got := range live.indexes {
		if !slices.ContainsFunc(declared.indexes, named(got.Name)) {
			c.ExtraIndexes = append(c.ExtraIndexes, store.ExtraIndex{Name: got.Name, Table: got.Table})
		}
	}
}

func (c *comparison) compareIndex(want, got index) {
	var differs []string
	for _, part := range []struct {
		name string
		same bool
	}{
		{"keys", want.Keys == got.Keys},
		{"include", want.Include == got.Include},
		{"predicate", want.Predicate == got.Predicate},
		{"unique", want.unique == got.unique},
	} {
		if !part.same {
			differs = append(differs, part.name)
		}
	}
	if differs != nil {
		c.Mismatched = append(c.Mismatched, store.MismatchedIndex{
			ManagedIndex: want.ManagedIndex, Differs: differs, ActualDefinition: got.Definition,
			ExpectedKeys: want.Keys, ExpectedInclude: want.Include, ExpectedPredicate: want.Predicate,
			ActualKeys: got.Keys, ActualInclude: got.Include, ActualPredicate: got.Predicate,
		})
	}
}

// pgBossBodies holds the hash of each function's body as pg-boss installs it, which is as good as ours.
var pgBossBodies = map[string]string{
	"create_queue":        "08a4a43b2d1c4fc3",
	"delete_queue":        "cad7e673b5a66bab",
	"job_now":             "2ae0321c9c373b22",
	"job_table_format":    "4dbad0fe31fd77f4",
	"job_table_run":       "915de6d47747c4c8",
	"job_table_run_async": "a58fa670628cea27",
}

func hashOf(body string) string {
	sum := sha256.Sum256([]byte(body))
	return hex.EncodeToString(sum[:8])
}

// pg-boss: drifter.js computeFunctionDrift
func (c *comparison) compareFunctions(declared, live *catalog) {
	for _, want := range declared.functions {
		managed := store.ManagedFunction{Name: want.Name, ExpectedBody: want.Body, Definition: want.Definition}
		switch got := find(live.functions, func(f *pggen.GetCatalogFunctionsRow) bool { return f.Name == want.Name }); {
		case got == nil:
			c.MissingFunctions = append(c.MissingFunctions, managed)
		case got.Body != want.Body && hashOf(got.Body) != pgBossBodies[want.Name]:
			c.MismatchedFunctions = append(c.MismatchedFunctions,
				store.MismatchedFunction{ManagedFunction: managed, ActualBody: got.Body, ActualDefinition: got.Definition})
		}
	}
}
