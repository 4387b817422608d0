package queue

import (
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/run/worker"
)

// Error is a refusal or a failure in pg-boss's words, the same on every engine. It has three fields: Message, which is
// also its text; Code, which is a SQLSTATE, "PGBOSS_QUEUE_NOT_FOUND", "ERR_ASSERTION" or empty; and Hint, which says what
// to do in Go's terms, or is empty. It matches one of the sentinels with errors.Is, and unwraps to the driver's error if
// there was one.
type Error = errs.Error

// Sentinels for errors.Is.
var (
	// ErrInvalid is an argument or an option that is refused.
	ErrInvalid = errs.ErrInvalid
	// ErrNotFound stands for pg-boss's null: there is no such queue, job or schedule to get.
	ErrNotFound = errs.ErrNotFound
	// ErrQueueNotFound is a call that needs a queue that does not exist.
	ErrQueueNotFound = errs.ErrQueueNotFound
	// ErrConflict is a change that a queue's policy, or another queue's use of it, has no room for.
	ErrConflict = errs.ErrConflict
	// ErrBusy is a write that could not get the lock. It did not happen.
	ErrBusy = errs.ErrBusy
	// ErrStopped is a call before Start or after Stop. It is also the cause of a handler's context that Stop ended.
	ErrStopped = errs.ErrStopped
	// ErrUnsupportedStartAfter is a start time that Postgres can read and this package cannot.
	ErrUnsupportedStartAfter = errs.ErrUnsupportedStartAfter
)

// Sentinels of the additions to pg-boss.
var (
	// ErrQueueFull is a send past [QueueOptions].MaxSize. It stored nothing.
	ErrQueueFull = errs.ErrQueueFull
	// ErrEncryption is a key that [Config].Keys lacks, or ciphertext that has been altered or moved.
	ErrEncryption = errs.ErrEncryption
	// ErrJobFailed and ErrJobCancelled are how a job that was awaited can end.
	ErrJobFailed    = errs.ErrJobFailed
	ErrJobCancelled = errs.ErrJobCancelled
	// ErrSuspended is a [Sleep], [WaitFor] or [Gather] that has to wait. Return it from the handler, which runs again later.
	ErrSuspended = step.ErrSuspended
	// ErrWaitTimeout is a [WaitFor] whose signal did not come in time.
	ErrWaitTimeout = errs.ErrWaitTimeout
)

// Causes of a handler's context, for context.Cause, beside [ErrStopped].
var (
	// ErrExpired means that the handler ran past its jobs' expiration, and they have been failed.
	ErrExpired = worker.ErrExpired
	// ErrClaimLost means that a heartbeat, or [Config].Eager, found the job cancelled, deleted, failed or with another worker.
	ErrClaimLost = worker.ErrClaimLost
)
