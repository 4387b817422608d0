package schema

// addition (file): NewerSchema

import (
	"context"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// checkUsable refuses a schema of a later version that lacks, or has changed, something that the queries rest on.
func checkUsable(ctx context.Context, tx *conn.Tx, version int64) error {
	report, live, err := compare(ctx, tx)
	if err != nil {
		return err
	}
	if obstacles := obstaclesIn(report, live); len(obstacles) > 0 {
		return errs.New(nil, "", "schema %s is at version %d, and liteboss cannot run on it, since these are not as in version %d: %s. Upgrade liteboss",
			tx.Schema(), version, store.SchemaVersion, strings.Join(obstacles, ", "))
	}
	return nil
}

// calledFunctions are those that the queries call. Their bodies are the schema's business.
var calledFunctions = []string{"job_now", "create_queue", "delete_queue"}

func obstaclesIn(report *store.SchemaDriftReport, live *catalog) (found []string) {
	for _, name := range report.MissingTables {
		found = append(found, "table "+name)
	}
	for _, drift := range report.ColumnDrift {
		for _, name := range unusableColumns(drift, live.table(drift.Table)) {
			found = append(found, "column "+drift.Table+"."+name)
		}
	}
	for _, drift := range report.ConstraintDrift {
		for _, definition := range drift.MissingConstraints {
			found = append(found, definition+" of "+drift.Table)
		}
	}
	for _, index := range report.Missing {
		found = append(found, "index "+index.Name)
	}
	// Other indexes only decide how fast a query is.
	for _, index := range report.Mismatched {
		if strings.HasPrefix(index.Definition, "CREATE UNIQUE ") {
			found = append(found, "index "+index.Name)
		}
	}
	for _, function := range report.MissingFunctions {
		if slices.Contains(calledFunctions, function.Name) {
			found = append(found, "function "+function.Name)
		}
	}
	if report.EnumDrift != nil {
		found = append(found, "the values of job_state")
	}
	return found
}

// unusableColumns lists those that we cannot read, and those that need a value which we do not give.
func unusableColumns(drift store.TableColumnDrift, live *table) []string {
	names := slices.Clone(drift.MissingColumns)
	for _, mismatch := range drift.TypeMismatches {
		names = append(names, mismatch.Column)
	}
	for _, mismatch := range drift.NullabilityMismatches {
		names = append(names, mismatch.Column)
	}
	leftOut := slices.Clone(drift.UnexpectedColumns)
	for _, mismatch := range drift.DefaultMismatches {
		leftOut = append(leftOut, mismatch.Column)
	}
	for _, name := range leftOut {
		if column := live.column(name); column.NotNull && column.DefaultValue == "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
