package conn

// engine (file): SQLite's errors become the library's.

import (
	"errors"
	"reflect"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/liteboss/liteboss/internal/errs"
)

type codedError interface {
	error
	Code() int
}

// Code returns the extended result code of the driver's error in err, or 0.
func Code(err error) int {
	if coded, ok := errors.AsType[codedError](err); ok {
		return coded.Code()
	}
	// mattn/go-sqlite3 has it in a field.
	for ; err != nil; err = errors.Unwrap(err) {
		if value := reflect.ValueOf(err); value.Kind() == reflect.Struct {
			if code := value.FieldByName("ExtendedCode"); code.CanInt() {
				return int(code.Int())
			}
		}
	}
	return 0
}

// isBusy reports whether trying again may get the lock.
func isBusy(err error) bool {
	if err == nil {
		return false
	}
	code := Code(err)
	return code&0xff == sqlite3.SQLITE_BUSY && code != sqlite3.SQLITE_BUSY_SNAPSHOT ||
		code == sqlite3.SQLITE_PROTOCOL || // a frozen process holds one of the log's locks
		code&0xff == sqlite3.SQLITE_LOCKED || errors.Is(err, errPoolBusy) || errors.Is(err, errCacheBusy)
}

func (db *DB) timedOut(cause error) error {
	return errs.Wrap(cause, errs.ErrBusy, errs.CodeLockNotAvailable,
		"%s stayed locked for %v: another transaction is open, in this process or another. "+
			"Calls made inside a transaction must go through WithTx", db.source.Label, db.source.BusyTimeout)
}

// failures are the ways in which a file can fail, with the SQLSTATE that Postgres gives the like.
var failures = map[int]struct{ code, text string }{
	sqlite3.SQLITE_FULL:     {errs.CodeDiskFull, "cannot grow: the disk is full"},
	sqlite3.SQLITE_READONLY: {errs.CodeReadOnly, "is read-only"},
	sqlite3.SQLITE_IOERR:    {errs.CodeIO, "could not be read or written"},
	sqlite3.SQLITE_CANTOPEN: {errs.CodeIO, "cannot be opened: check that its folder exists and is writable"},
	sqlite3.SQLITE_CORRUPT:  {errs.CodeCorrupt, "is damaged: restore a backup"},
	sqlite3.SQLITE_NOTADB:   {errs.CodeCorrupt, "is not a SQLite database"},
	sqlite3.SQLITE_TOOBIG:   {errs.CodeLimitExceeded, "cannot hold a value this large"},
}

// explain gives a driver's error a message that names the database and the cause.
func (db *DB) explain(err error) error {
	if err == nil {
		return nil
	}
	if _, explained := errors.AsType[*errs.Error](err); explained {
		return err
	}
	if Code(err) == sqlite3.SQLITE_BUSY_SNAPSHOT {
		return errs.Wrap(err, errs.ErrBusy, errs.CodeLockNotAvailable,
			"this transaction read from %s before another one wrote, so it can no longer write: "+
				"start it with Boss.BeginTx, which takes the write lock first", db.source.Label)
	}
	if failure, ok := failures[Code(err)&0xff]; ok {
		explained := errs.Wrap(err, errs.KindOf(failure.code), failure.code, "%s %s (%v)", db.source.Label, failure.text, err)
		if failure.code == errs.CodeCorrupt {
			db.damage.Store(explained)
		}
		return explained
	}
	return err
}

// explain blames a failure of the storage on the loss of the file, if it is lost.
func (o *open) explain(err error) error {
	if _, ofStorage := failures[Code(err)&0xff]; ofStorage && errs.Code(err) == "" {
		if lost := o.guard.Check(); lost != nil {
			return lost
		}
	}
	return o.DB.explain(err)
}

// CommitFailed words the error of a COMMIT that may yet take effect, and returns any other as it is. A commit that
// reached the log before a sync failed is undone in memory, but recovery after a crash finds it.
func CommitFailed(label string, err error) error {
	code := Code(err)
	// A write that fails leaves the commit's record unfinished.
	if code == sqlite3.SQLITE_IOERR_WRITE || code&0xff != sqlite3.SQLITE_IOERR && code&0xff != sqlite3.SQLITE_NOMEM {
		return err
	}
	return errs.Wrap(err, nil, errs.CodeOutcomeUnknown,
		"the disk failed while %s was committing, so the outcome is unknown: the write may or may not be stored (%v)", label, err)
}
