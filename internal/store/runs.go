package store

// addition (file): History

import (
	"context"
	"time"
)

// Outcome is how a run of a job ended.
type Outcome string

// The outcomes.
const (
	OutcomeCompleted Outcome = "completed"
	OutcomeRetry     Outcome = "retry"
	OutcomeFailed    Outcome = "failed"
	OutcomeSnoozed   Outcome = "snoozed"
	OutcomeSuspended Outcome = "suspended"
	OutcomeReleased  Outcome = "released"
	OutcomeCancelled Outcome = "cancelled"
)

// Run is an entry of a job's history.
type Run struct {
	Number             int64
	RetryCount         int
	Outcome            Outcome
	StartedOn, EndedOn time.Time
	Output             []byte
	Instance           string
}

// Runs reads the histories of jobs.
type Runs interface {
	// GetRuns lists, oldest first and after a number, those that are among a job's latest keep runs.
	GetRuns(ctx context.Context, job *Job, keep int, after int64, limit int) ([]Run, error)
}
