package store

// addition (file): ClockSteps

import (
	"context"
	"time"
)

// Stamp is the latest of some stored times at which things happened, beside the database's time now.
type Stamp struct{ Latest, Now time.Time }

// Ahead returns how far the stamp lies in the future.
func (s Stamp) Ahead() time.Duration { return s.Latest.Sub(s.Now) }

// SentJob is when an unfinished job was sent, and when it may start.
type SentJob struct {
	ID                    string
	CreatedOn, StartAfter time.Time
}

// Redated is a job as it was read, and the times that it is to have.
type Redated struct {
	SentJob
	NewCreatedOn, NewStartAfter time.Time
}

// Rewinding finds the stored times that a clock has stepped back from, and moves them to the present.
type Rewinding interface {
	// PassStamp covers the cron and flow passes, the schedules' cursors and the instances' heartbeats.
	PassStamp(ctx context.Context) (Stamp, error)
	// RewindPasses rewinds those. With resend, it forgets which future occurrences have been sent.
	RewindPasses(ctx context.Context, resend bool) error

	// QueueStamps covers each queue's upkeep and unfinished jobs.
	QueueStamps(ctx context.Context, names []string) (map[string]Stamp, error)
	// RewindQueue rewinds a queue's claims, statistics, ledger and windows.
	RewindQueue(ctx context.Context, name string) error
	// RewindStarted rewinds its active jobs, and the retries and children of flows that a clock reading up to latest made due.
	RewindStarted(ctx context.Context, name string, latest time.Time) error
	// JobsSentAfter lists its unfinished jobs that were created after a time, oldest first.
	JobsSentAfter(ctx context.Context, name string, after time.Time, limit int) ([]SentJob, error)
	// RedateJobs leaves alone the start of a job whose start has changed since it was read.
	RedateJobs(ctx context.Context, name string, jobs []Redated) error
}
