package queue

import (
	"context"
	"errors"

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
