package queue

import (
	"context"
	"errors"

	"github.com/liteboss/liteboss/internal/store"
)

// SchemaDriftReport is how a database differs from the schema that its engine declares. It has pg-boss's fields, and
// marshals to pg-boss's JSON. On SQLite, OK is set exactly when [Boss.Start] has nothing to repair. Most of the other
// fields are lists:
//
//   - MissingTables and Retired, of strings
//   - Missing and Building, of [ManagedIndex]
//   - Invalid, of [InvalidIndex]; ExtraIndexes, of [ExtraIndex]; Mismatched, of [MismatchedIndex]
//   - MissingFunctions, of [ManagedFunction]; MismatchedFunctions, of [MismatchedFunction]
//   - ColumnDrift, of [TableColumnDrift]; ConstraintDrift, of [ConstraintDrift]
//
// EnumDrift is nil unless Postgres's job states differ.
type SchemaDriftReport = store.SchemaDriftReport

// The parts of a [SchemaDriftReport].
type (
	// ManagedIndex is an index as it is declared: Name, Table, Keys, Include, Predicate and Definition.
	ManagedIndex = store.ManagedIndex
	// InvalidIndex is a ManagedIndex whose build was interrupted. Building is set if it is being built again.
	InvalidIndex = store.InvalidIndex
	// ExtraIndex is the Name and Table of an index that is not declared. It is not drift.
	ExtraIndex = store.ExtraIndex
	// MismatchedIndex is a ManagedIndex that the database defines differently. Differs names the parts, and pairs such
	// as ExpectedKeys and ActualKeys show them.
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

// DetectSchemaDrift compares the database with the declared schema, and repairs nothing. To see the drift that
// [Boss.Start] would repair, call it before Start: the database must then exist, and is opened for this call alone.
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
