package conn

// engine (file): SQLite's errors become the library's.

import (
	"errors"

	"github.com/liteboss/liteboss/internal/engine/sqlite/result"
	"github.com/liteboss/liteboss/internal/errs"
)

// isBusy reports whether trying again may get the lock.
func isBusy(err error) bool {
	if err == nil {
		return false
	}
	code := result.Of(err)
	return code.Primary() == result.Busy && code != result.BusySnapshot ||
		code == result.Protocol || // a frozen process holds one of the log's locks
		code.Primary() == result.Locked || errors.Is(err, errPoolBusy) || errors.Is(err, errCacheBusy)
}

func (db *DB) timedOut(cause error) error {
	return errs.Wrap(cause, errs.ErrBusy, errs.CodeLockNotAvailable,
		"%s stayed locked for %v: another transaction is open, in this process or another. "+
			"Calls made inside a transaction must go through WithTx", db.source.Label, db.source.BusyTimeout)
}

// failures are the ways in which a file can fail, with the SQLSTATE that Postgres gives the like.
var failures = map[result.Code]struct{ code, text string }{
	result.Full:       {errs.CodeDiskFull, "cannot grow: the disk is full"},
	result.ReadOnly:   {errs.CodeReadOnly, "is read-only"},
	result.IOError:    {errs.CodeIO, "could not be read or written"},
	result.CannotOpen: {errs.CodeIO, "cannot be opened: check that its folder exists and is writable"},
	result.Corrupt:    {errs.CodeCorrupt, "is damaged: restore a backup"},
	result.NotADB:     {errs.CodeCorrupt, "is not a SQLite database"},
	result.TooBig:     {errs.CodeLimitExceeded, "cannot hold a value this large"},
}

// explain gives a driver's error a message that names the database and the cause.
func (db *DB) explain(err error) error {
	if err == nil {
		return nil
	}
	if _, explained := errors.AsType[*errs.Error](err); explained {
		return err
	}
	if result.Of(err) == result.BusySnapshot {
		return errs.Wrap(err, errs.ErrBusy, errs.CodeLockNotAvailable,
			"this transaction read from %s before another one wrote, so it can no longer write: "+
				"start it with Boss.BeginTx, which takes the write lock first", db.source.Label)
	}
	if failure, ok := failures[result.Of(err).Primary()]; ok {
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
	if _, ofStorage := failures[result.Of(err).Primary()]; ofStorage && errs.Code(err) == "" {
		if lost := o.guard.Check(); lost != nil {
			return lost
		}
	}
	return o.DB.explain(err)
}

// CommitFailed words the error of a COMMIT that may yet take effect, and returns any other as it is. A commit that
// reached the log before a sync failed is undone in memory, but recovery after a crash finds it.
func CommitFailed(label string, err error) error {
	code := result.Of(err)
	// A write that fails leaves the commit's record unfinished.
	if code == result.IOErrorWrite || code.Primary() != result.IOError && code.Primary() != result.NoMemory {
		return err
	}
	return errs.Wrap(err, nil, errs.CodeOutcomeUnknown,
		"the disk failed while %s was committing, so the outcome is unknown: the write may or may not be stored (%v)", label, err)
}
