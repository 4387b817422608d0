// Package errs holds the one error type that every layer returns: pg-boss's message and code,
// and a kind for errors.Is.
package errs

// engine (file): Go has no exceptions, so an error carries pg-boss's message and code, and a kind for errors.Is.

import (
	"errors"
	"fmt"
	"strings"
)

// The kinds. Package queue exports and documents them.
var (
	ErrInvalid               = errors.New("invalid argument")
	ErrNotFound              = errors.New("not found")
	ErrQueueNotFound         = errors.New("queue not found")
	ErrConflict              = errors.New("conflict")
	ErrBusy                  = errors.New("database is busy")
	ErrStopped               = errors.New("stopped")
	ErrUnsupportedStartAfter = errors.New("unsupported start time")
	ErrQueueFull             = errors.New("queue is full")
	ErrEncryption            = errors.New("cannot encrypt or decrypt")
	ErrJobFailed             = errors.New("job failed")
	ErrJobCancelled          = errors.New("job was cancelled")
	ErrClaimLost             = errors.New("the job is no longer active under this worker's claim")
	ErrWaitTimeout           = errors.New("no signal came in time")
)

// Codes that pg-boss reports: its own, Node's for a failed assertion, and Postgres's SQLSTATEs.
const (
	CodeAssertion        = "ERR_ASSERTION"
	CodeQueueNotFound    = "PGBOSS_QUEUE_NOT_FOUND"
	CodeOutOfRange       = "22003"
	CodeDivisionByZero   = "22012"
	CodeBadEncoding      = "22021"
	CodeBadText          = "22P02"
	CodeBadEscape        = "22P05"
	CodeForeignKey       = "23503"
	CodeUnique           = "23505"
	CodeCheck            = "23514"
	CodeLimitExceeded    = "54000"
	CodeLockNotAvailable = "55P03"

	CodeOutcomeUnknown     = "08007"
	CodeTimeOutOfRange     = "22008"
	CodeReadOnly           = "25006"
	CodeTransactionAborted = "25P02"
	CodeDiskFull           = "53100"
	CodeTooManyConnections = "53300"
	CodeFileInUse          = "55006"
	CodeIO                 = "58030"
	CodeFileGone           = "58P01"
	CodeInternal           = "XX000"
	CodeCorrupt            = "XX001"
)

// Codes of the additions.
const (
	CodeQueueFull     = "LITEBOSS_QUEUE_FULL"
	CodeKeyMissing    = "LITEBOSS_KEY_MISSING"
	CodeBadCiphertext = "LITEBOSS_BAD_CIPHERTEXT"
	CodeJobFailed     = "LITEBOSS_JOB_FAILED"
	CodeJobCancelled  = "LITEBOSS_JOB_CANCELLED"
	CodeJobNotFound   = "LITEBOSS_JOB_NOT_FOUND"
	CodeJobRefused    = "LITEBOSS_JOB_REFUSED"
	CodeTimeout       = "LITEBOSS_TIMEOUT"
	CodeJobFinished   = "LITEBOSS_JOB_FINISHED"
	CodeSuspended     = "LITEBOSS_SUSPENDED"
)

// Error is a refusal or failure in pg-boss's words.
type Error struct {
	// Message is pg-boss's message, with no prefix.
	Message string
	// Code is pg-boss's code, or "" where it has none.
	Code string
	// Hint says what to do about it in Go's terms, or is "". Its wording may change.
	Hint string

	kind  error
	cause error
}

// New returns an error of a kind, which may be nil, with pg-boss's code and message.
func New(kind error, code, format string, args ...any) *Error {
	message := fmt.Sprintf(format, args...)
	return &Error{Message: message, Code: code, Hint: hintFor(format, message, args), kind: kind}
}

// Wrap is New for an error that a driver's error caused.
func Wrap(cause, kind error, code, format string, args ...any) *Error {
	err := New(kind, code, format, args...)
	err.cause = cause
	return err
}

// Assert returns what a failed assertion in pg-boss throws.
func Assert(format string, args ...any) *Error {
	return New(ErrInvalid, CodeAssertion, format, args...)
}

// SQLState returns what Postgres raises, with the kind that the code's class implies.
func SQLState(code, format string, args ...any) *Error {
	return New(KindOf(code), code, format, args...)
}

// KindOf returns the kind of a SQLSTATE, or nil.
func KindOf(code string) error {
	switch {
	case code == CodeUnique:
		return ErrConflict
	case code == CodeForeignKey:
		return ErrQueueNotFound
	case code == CodeLockNotAvailable:
		return ErrBusy
	case code == CodeCheck, strings.HasPrefix(code, "22"), strings.HasPrefix(code, "54"):
		return ErrInvalid
	}
	return nil
}

// QueueNotFound returns pg-boss's error for a queue that does not exist.
//
// pg-boss: manager.js QUEUE_NOT_FOUND
func QueueNotFound(name string) *Error {
	return New(ErrQueueNotFound, CodeQueueNotFound, "Queue %s does not exist", name)
}

// JobNotFound returns the error of an addition's call that needs a job.
//
// addition: Steps, History
func JobNotFound(name, id string) error {
	return New(ErrNotFound, CodeJobNotFound, "Job %s not found in queue %s", id, name)
}

// Code returns the code of the first Error in err's chain, or "".
func Code(err error) string {
	if found, ok := errors.AsType[*Error](err); ok {
		return found.Code
	}
	return ""
}

// Transient reports whether a call that failed with err may work later with no change to it: the lock, the disk
// or the connection was at fault.
//
// pg-boss: tools.js isConnectionError
func Transient(err error) bool {
	code := Code(err)
	return errors.Is(err, ErrBusy) || code == CodeDiskFull || code == CodeIO || code == CodeReadOnly ||
		code == CodeTooManyConnections || strings.HasPrefix(code, "08") || strings.HasPrefix(code, "57P0")
}

// OfStorage reports whether err is a failure of the disk or the file, which will affect every other call too.
//
// addition: LastingErrors
func OfStorage(err error) bool {
	code := Code(err)
	return code == CodeDiskFull || code == CodeIO || code == CodeReadOnly || code == CodeCorrupt ||
		code == CodeFileGone || code == CodeFileInUse
}

func (e *Error) Error() string { return e.Message }

// Is reports whether target is the error's kind.
func (e *Error) Is(target error) bool { return e.kind != nil && target == e.kind }

// Unwrap returns the driver's error, if one caused this.
func (e *Error) Unwrap() error { return e.cause }

// Lasting reports whether err will come again until someone mends its cause: the storage, or a missing key.
//
// addition: LastingErrors
func Lasting(err error) bool { return OfStorage(err) || Code(err) == CodeKeyMissing }
