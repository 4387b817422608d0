package queue

import (
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/run/worker"
)

// Error is a refusal or a failure, with pg-boss's message on every engine. It matches the sentinel for its kind, if
// there is one, with errors.Is, and unwraps to the driver's error if there was one. Its fields are:
//   - Message, which is also its text.
//   - Code: a SQLSTATE, "PGBOSS_QUEUE_NOT_FOUND", "ERR_ASSERTION", an addition's code that starts "LITEBOSS_", or "".
//   - Hint, which says what to do in terms of the Go API, or is "".
type Error = errs.Error

// Sentinels for errors.Is.
var (
	// ErrInvalid is an argument or an option that is refused.
	ErrInvalid = errs.ErrInvalid
	// ErrNotFound stands for pg-boss's null: there is no such queue, job or schedule to get.
	ErrNotFound = errs.ErrNotFound
	// ErrQueueNotFound is a call that needs a queue that does not exist.
	ErrQueueNotFound = errs.ErrQueueNotFound
	// ErrConflict is a change that clashes with what is stored, such as one that breaks a queue's policy, or deleting a
	// queue that is another's dead letter queue.
	ErrConflict = errs.ErrConflict
	// ErrBusy is a call that timed out waiting for a lock or, on Postgres, for a connection. It changed nothing.
	ErrBusy = errs.ErrBusy
	// ErrStopped is a call before Start or after Stop. It is also the context.Cause when Stop cancels a handler.
	ErrStopped = errs.ErrStopped
	// ErrUnsupportedStartAfter is a start time that Postgres can read and this package cannot.
	ErrUnsupportedStartAfter = errs.ErrUnsupportedStartAfter
)

// Sentinels of the additions to pg-boss.
var (
	// ErrQueueFull is a send that would exceed [QueueOptions].MaxSize. It stored nothing.
	ErrQueueFull = errs.ErrQueueFull
	// ErrEncryption is a key that [Config].Keys lacks, or ciphertext that has been altered or moved.
	ErrEncryption = errs.ErrEncryption
	// ErrJobFailed and ErrJobCancelled are returned by [Boss.Await] and [Boss.Request] for a job that ended that way.
	ErrJobFailed    = errs.ErrJobFailed
	ErrJobCancelled = errs.ErrJobCancelled
	// ErrSuspended is a [Sleep], [WaitFor] or [Gather] that has to wait. Return it from the handler, which runs again later.
	ErrSuspended = step.ErrSuspended
	// ErrWaitTimeout is a [WaitFor] whose signal did not come in time.
	ErrWaitTimeout = errs.ErrWaitTimeout
)

// Reasons why a handler's context ended, as context.Cause returns them. [ErrStopped] is another.
var (
	// ErrExpired means that the handler ran past its jobs' expiration, and they have been failed.
	ErrExpired = worker.ErrExpired
	// ErrClaimLost means that a heartbeat, or [Config].Eager, found that the job has been completed, failed, cancelled,
	// deleted or taken by another worker.
	ErrClaimLost = worker.ErrClaimLost
)
