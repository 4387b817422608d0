package queue

import (
	"context"

	"github.com/liteboss/liteboss/internal/store"
)

// SchemaDriftReport is how a database differs from the schema that its engine declares. It has pg-boss's fields, and
// marshals to pg-boss's JSON. On SQLite, OK is set exactly when [Boss.Start] has nothing to repair.
type SchemaDriftReport = store.SchemaDriftReport

// The parts of a [SchemaDriftReport].
type (
	// ManagedIndex is an index as it is declared.
	ManagedIndex = store.ManagedIndex
	// InvalidIndex is an index whose build was interrupted.
	InvalidIndex = store.InvalidIndex
	// ExtraIndex is an index that is not declared. It is not drift.
	ExtraIndex = store.ExtraIndex
	// MismatchedIndex is an index that differs from its declaration.
	MismatchedIndex = store.MismatchedIndex
	// ManagedFunction is a function or a trigger as it is declared.
	ManagedFunction = store.ManagedFunction
	// MismatchedFunction is a function or a trigger that differs from its declaration.
	MismatchedFunction = store.MismatchedFunction
	// TableColumnDrift is how a table's columns differ from their declaration.
	TableColumnDrift = store.TableColumnDrift
	// ColumnMismatch is a column's default, type or NOT NULL, as declared and as found.
	ColumnMismatch[T string | bool] = store.ColumnMismatch[T]
	// ConstraintDrift is how a table's keys and checks differ from their declaration.
	ConstraintDrift = store.ConstraintDrift
	// EnumDrift is how the values of an enum differ from their declaration.
	EnumDrift = store.EnumDrift
)

// DetectSchemaDrift compares the database with the declared schema, and repairs nothing.
//
// pg-boss: index.js detectSchemaDrift
func (b *Boss) DetectSchemaDrift(ctx context.Context) (*SchemaDriftReport, error) {
	return b.core.DB.DetectDrift(ctx)
}

// DetectSchemaDrift is [Boss.DetectSchemaDrift] with no Start, which would repair the database first. It creates
// nothing: a database that does not exist is an error.
func DetectSchemaDrift(ctx context.Context, engine Engine) (report *SchemaDriftReport, err error) {
	err = store.AsFound(ctx, store.Engine(engine), func(db store.Database) (err error) {
		report, err = db.DetectDrift(ctx)
		return err
	})
	return report, err
}
