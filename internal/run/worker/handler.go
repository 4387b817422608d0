package worker

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
)

// The causes of a handler's context, beside errs.ErrStopped.
var (
	ErrExpired   = errors.New("the handler ran past its jobs' expiration")
	ErrClaimLost = errs.ErrClaimLost
)

// Handler works a batch. It may give each job a result; an error fails those that have none.
type Handler func(context.Context, *Call) error

// Call is one run of a handler. The slices are parallel.
type Call struct {
	Jobs     []*store.Job
	Contexts []context.Context
	Results  []Result
	// Tx is set for a transactional handler.
	Tx    *sql.Tx
	Steps *step.Batch
}

// JobContext returns the context of the job at an index, by which its steps find it.
//
// addition: Steps
func (c *Call) JobContext(place int) context.Context {
	return c.Steps.JobContext(c.Contexts[place], place)
}

// Result is what becomes of a job.
type Result struct {
	Verdict Verdict
	Output  []byte
	// Delay is the wait of a snooze, or one that a failure names for its retry.
	Delay *time.Duration
	// Err is why the job failed or was released, if an error says so. Undecoded is set if its payload did not decode.
	Err       error
	Undecoded bool
	// Directed is set if an error asked for the verdict.
	Directed bool
}

// Verdict is how to settle a job.
type Verdict int

// The verdicts.
const (
	Undecided Verdict = iota
	Complete
	Fail
	DeadLetter
	Snooze
	Release
	Suspend
)

// addition: Snooze
func (v Verdict) fails() bool { return v == Fail || v == DeadLetter }

// ResultOf returns what a handler's error asks for, which is a failure unless it has a directive.
//
// addition: Snooze
func ResultOf(err error) Result {
	failure := usercode.Read(err)
	result := Result{Verdict: Fail, Err: failure, Directed: hasDirective(failure)}
	switch directive := failure.Directive; directive.Kind {
	case errs.Snooze:
		return Result{Verdict: Snooze, Delay: &directive.Delay, Directed: true}
	case errs.RetryAfter:
		result.Delay = &directive.Delay
	case errs.Permanent:
		result.Verdict = DeadLetter
	case errs.NoDirective:
	}
	result.Output = core.Failure(failure)
	return result
}

// addition: Snooze
func hasDirective(err error) bool {
	return err != nil && usercode.Read(err).Directive.Kind != errs.NoDirective
}
