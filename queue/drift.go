package queue

import (
	"context"
	"errors"

	"github.com/liteboss/liteboss/internal/store"
)

// SchemaDriftReport is how a database differs from the schema that its engine declares. It has pg-boss's fields, and
// marshals to pg-boss's JSON. On SQLite, OK is set exactly when [Boss.Start] has nothing to repair. The others are lists:
//
//   - MissingTables and Retired, of strings
//   - Missing and Building, of [ManagedIndex]; Invalid, ExtraIndexes and Mismatched, of the types of those names
//   - MissingFunctions, of [ManagedFunction], and MismatchedFunctions
//   - ColumnDrift, of [TableColumnDrift], and ConstraintDrift
//
// EnumDrift is nil unless Postgres's job states differ.
type SchemaDriftReport = store.SchemaDriftReport

// The parts of a [SchemaDriftReport].
type (
	// ManagedIndex is an index as it is declared: Name, Table, Keys, Include, Predicate and Definition.
	ManagedIndex = store.ManagedIndex
	// InvalidIndex is a ManagedIndex whose build was interrupted, and whether it is Building again.
	InvalidIndex = store.InvalidIndex
	// ExtraIndex is the Name and Table of an index that is not declared. It is not drift.
	ExtraIndex = store.ExtraIndex
	// MismatchedIndex is a ManagedIndex, what Differs, and the Expected and Actual form of each part.
	MismatchedIndex = store.MismatchedIndex
	// ManagedFunction is a function or a trigger as it is declared: Name, ExpectedBody and Definition.
	ManagedFunction = store.ManagedFunction
	// MismatchedFunction is a ManagedFunction with its ActualBody and ActualDefinition.
	MismatchedFunction = store.MismatchedFunction
	// TableColumnDrift is a Table's MissingColumns, UnexpectedColumns, DefaultMismatches, TypeMismatches and NullabilityMismatches.
	TableColumnDrift = store.TableColumnDrift
	// ColumnMismatch is a column's default, type or NOT NULL, as declared and as found.
	ColumnMismatch[T string | bool] = store.ColumnMismatch[T]
	// ConstraintDrift is how a table's keys and checks differ from their declaration.
	ConstraintDrift = store.ConstraintDrift
	// EnumDrift is how the values of an enum differ from their declaration.
	EnumDrift = store.EnumDrift
)

// DetectSchemaDrift compares the database with the declared schema, and repairs nothing. It also works before
// [Boss.Start], which would repair it: the database must then exist, and is open for this call alone.
//
// pg-boss: index.js detectSchemaDrift
func (b *Boss) DetectSchemaDrift(ctx context.Context) (report *SchemaDriftReport, err error) {
	detect := func(db store.Database) (err error) {
		report, err = db.DetectDrift(ctx)
		return err
	}
	if err = detect(b.core.DB); errors.Is(err, ErrStopped) {
		err = store.AsFound(ctx, b.engine, detect)
	}
	return report, err
}
