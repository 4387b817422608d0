package store

// engine (file): SQLite has no foreign keys here, so Go words their errors as Postgres does.

import "github.com/liteboss/liteboss/internal/errs"

// MissingReference is Postgres's refusal of a row that names a queue that does not exist.
func MissingReference(table, constraint string) error {
	return errs.SQLState(errs.CodeForeignKey,
		`insert or update on table "%s" violates foreign key constraint "%s"`, table, constraint)
}

// StillReferenced is Postgres's refusal to delete a dead letter queue that is in use.
func StillReferenced(table, constraint string) error {
	return errs.New(errs.ErrConflict, errs.CodeForeignKey,
		`update or delete on table "queue" violates foreign key constraint "%s" on table "%s"`, constraint, table)
}

// MissingDeadLetter refuses a new job whose dead letter queue does not exist.
//
// pg-boss: manager.js #rethrowInsertError
func MissingDeadLetter(name string) error {
	return errs.New(errs.ErrQueueNotFound, "", "Dead letter queue %s does not exist", name)
}
