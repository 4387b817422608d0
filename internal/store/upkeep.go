package store

import (
	"context"
	"encoding/json"
	"time"
)

// CountLag is how far behind the present the counted windows end, so that slow commits still fall inside them.
//
// pg-boss: plans.js DELTA_LAG_SECONDS
const CountLag = 10 * time.Second

// Monitored is a queue whose monitoring pass this process has claimed.
type Monitored struct {
	Name             string
	PausedOn         time.Time
	QueuedCount      int
	WarningQueueSize int
}

// Expiry is a reason to fail an active job.
type Expiry int

// The reasons.
const (
	TimedOut Expiry = iota
	HeartbeatLost
)

// Sweep is a kind of bulk delete.
type Sweep int

// The kinds.
const (
	// SweepLapsed deletes the jobs that are past their retention.
	SweepLapsed Sweep = iota
	SweepQueued
	SweepStored
	SweepAll
)

// Swept is the result of one batch of a bulk delete.
type Swept struct {
	// Cursor is where the next batch starts, or "" at the end.
	Cursor string
	// Deleted counts the jobs removed, and DeletedRetained those of them in the queue's retained count.
	Deleted, DeletedRetained int
	// Unrun counts the removed jobs that had never run, and Unretried those that were waiting for a retry.
	Unrun, Unretried int
	// Retained counts the completed and cancelled jobs that stay. Only SweepLapsed sets it.
	Retained int
}

// Side is one end of a dependency.
type Side int

// The ends.
const (
	ChildSide Side = iota
	ParentSide
)

// Upkeep is the supervisor's work. A claim succeeds for one process in each interval.
type Upkeep interface {
	Now(ctx context.Context) (time.Time, error)
	ClaimMonitoring(ctx context.Context, names []string, interval time.Duration) ([]Monitored, error)
	ClaimMaintenance(ctx context.Context, names []string, interval time.Duration) (claimed []string, on time.Time, err error)
	ReleaseMaintenance(ctx context.Context, names []string, claimedOn time.Time) error
	ClaimFlow(ctx context.Context, interval time.Duration) (bool, error)

	// ExpireJobs fails up to limit jobs with output, and returns where that has left them.
	ExpireJobs(ctx context.Context, names []string, reason Expiry, output []byte, limit int) ([]Ended, error)
	// SweepJobs deletes among the next batch of jobs after a cursor. Retained counts those finished by retainedBefore.
	SweepJobs(ctx context.Context, name string, sweep Sweep, after string, retainedBefore time.Time) (Swept, error)
	// SweepDependencies deletes, among the next batch, those whose job on one side is gone.
	SweepDependencies(ctx context.Context, name string, side Side, after string) (cursor string, err error)
	// TruncateJobs deletes all jobs of a partitioned queue or, with "", of every queue, and zeroes the counts.
	TruncateJobs(ctx context.Context, name string) error
}

// Counts keeps the counts on a queue's row.
type Counts interface {
	// CacheCounts counts a queue's jobs and stores the result. A monitoring pass also adds to the ready history.
	// It returns the number of queued jobs.
	CacheCounts(ctx context.Context, name string, monitoring bool) (queued int, err error)
	// AnalyzeBacklog renews the statistics that the engine plans its queries by, if they miss most of a queue's queued jobs.
	AnalyzeBacklog(ctx context.Context, name string, queued int) error
	SetRetainedCount(ctx context.Context, name string, retained int, on time.Time) error
	ReduceRetainedCount(ctx context.Context, name string, retained, deleted int) error
}

// Warning is something that an operator should look at. It has an ID and a time once it is stored.
type Warning struct {
	ID        string
	Type      string
	Message   string
	Data      json.RawMessage
	CreatedOn time.Time
}

// Warnings keeps the stored warnings.
type Warnings interface {
	InsertWarning(ctx context.Context, warning Warning) error
	// GetWarnings lists those of a type or, with "", all, newest first.
	GetWarnings(ctx context.Context, kind, after string, limit int) ([]Warning, error)
	WarningExists(ctx context.Context, id string) (bool, error)
	DeleteOldWarnings(ctx context.Context, days int) error
}
