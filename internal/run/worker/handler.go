package worker

import (
	"context"
	"database/sql"
	"errors"

	"github.com/liteboss/liteboss/internal/store"
)

// The causes of a handler's context, beside errs.ErrStopped.
var (
	ErrExpired   = errors.New("the handler ran past its jobs' expiration")
	ErrClaimLost = errors.New("the job is no longer active under this worker's claim")
)

// Handler works a batch. It may give each job a result; an error fails those that have none.
type Handler func(context.Context, *Call) error

// Call is one run of a handler. The slices are parallel.
type Call struct {
	Jobs     []*store.Job
	Contexts []context.Context
	Results  []Result
	// Tx is set for a transactional handler.
	Tx *sql.Tx
}

// Result is what becomes of a job.
type Result struct {
	Verdict Verdict
	Output  []byte
}

// Verdict is how to settle a job.
type Verdict int

// The verdicts.
const (
	Undecided Verdict = iota
	Complete
	Fail
	DeadLetter
)
