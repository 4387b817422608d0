package store

// addition (file): Browse

import (
	"context"
	"time"
)

// JobFilter selects jobs for a person to look through. Zero fields select all.
type JobFilter struct {
	// IDs, unless nil, are a few thousand at most.
	IDs                               []string
	State                             State
	SingletonKey, GroupID, SourceName string
	// Since is the earliest creation.
	Since time.Time
	// Blocked, Deferred and Stranded each need Queued to be set too, and Stranded also needs Blocked.
	Queued, Blocked, Deferred, Stranded bool
	// Postponed selects the jobs that were snoozed, released or suspended.
	Postponed bool
	// Fragment is lower-case ASCII text to look for, ignoring case, in the stored JSON of the payload and the outputs.
	Fragment string
}

// OnlyByState reports whether the filter selects by nothing but a state, if any, and the time.
func (f *JobFilter) OnlyByState() bool {
	return f.IDs == nil && f.SingletonKey+f.GroupID+f.SourceName+f.Fragment == "" && !f.Queued && !f.Postponed
}

// Position is a point in a queue's jobs, newest first. With only a CreatedOn, it is after all the jobs of that instant.
type Position struct {
	CreatedOn time.Time
	ID        string
	// Seq is the job's row number, in an engine that orders by it. It keeps the position of a job that has been deleted.
	Seq int64
}

// FirstPosition is the position before all jobs.
func FirstPosition() Position {
	return Position{CreatedOn: time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)}
}

// BrowsedJob is what a filter has found of a job.
type BrowsedJob struct {
	Position
	State                            State
	Blocking                         bool
	DeadLetter, SourceName, SourceID string
}

// Stretch is the matching jobs from one position to another.
type Stretch struct {
	Jobs []BrowsedJob
	// End is where the next stretch begins, or nil after the last.
	End *Position
}

// Peek is a job's ID, State, Blocking, GroupID, SourceRootID and JSON.
type Peek struct {
	Job
	// Cut is set if the JSON has been left out for its size.
	Cut bool
}

// StateCounts count a queue's stored jobs in the states that a Sample does not tell.
type StateCounts struct{ Retry, Completed, Cancelled, Failed int64 }

// Browsing only reads.
type Browsing interface {
	// BrowseJobs scans about length jobs from a position on, so that no call takes long, and returns those that match.
	BrowseJobs(ctx context.Context, name string, filter *JobFilter, from Position, length int) (Stretch, error)
	// PeekAtJobs leaves out the jobs that do not exist, and the JSON of those that have more than maxBytes of it.
	PeekAtJobs(ctx context.Context, name string, ids []string, maxBytes int) ([]*Peek, error)
	// QueuesWithJob lists the queues that have a job with an id.
	QueuesWithJob(ctx context.Context, id string) ([]string, error)
	CountStates(ctx context.Context, name string) (StateCounts, error)
	// BlockedChildren lists the queued jobs that wait for one of some jobs.
	BlockedChildren(ctx context.Context, name string, ids []string) ([]JobRef, error)
	// GetJobInTheWay returns the id and the state of a job that keeps another from a state, under a policy or in a slot, or "".
	GetJobInTheWay(ctx context.Context, job JobRef, to State) (string, State, error)
}

// JSONOf returns a column in which "" stands for NULL.
func JSONOf(text string) []byte {
	if text == "" {
		return nil
	}
	return []byte(text)
}
