package store

import (
	"context"
	"time"
)

// Outcomes count the jobs that have left a queue.
type Outcomes struct {
	Completed, Failed int64
	// Dropped are those that were cancelled, or deleted before they finished.
	Dropped int64
}

// Sample is a queue at one instant.
type Sample struct {
	At                               time.Time
	Paused                           bool
	Ready, Deferred, Blocked, Active int
	// Outcomes include the jobs that have since been deleted.
	Outcomes
	// Head is the ready job that has been due for longest, or nil.
	Head *Head
}

// Head is the ready job that has been due for longest.
type Head struct {
	ID    string
	DueOn time.Time
	// Outranked is set if a job of a higher priority is ready or active.
	Outranked bool
}

// Sampling measures queues live. A queue's ledger holds the outcomes up to some time, and those of later jobs that have
// been deleted; the rest are counted in the job table. So sends and completions keep no counter.
type Sampling interface {
	// Sample returns nil if there is no such queue.
	Sample(ctx context.Context, name string) (*Sample, error)
	// AdvanceLedger moves the ledger's time up to CountLag ago, which keeps Sample quick.
	AdvanceLedger(ctx context.Context, name string) error
	// CountSince counts among the jobs that are stored now.
	CountSince(ctx context.Context, name string, since time.Time) (Traffic, error)
}

// Traffic counts the jobs that have arrived, completed and failed.
type Traffic struct{ Arrived, Completed, Failed int64 }
