package store

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// Gauges are a queue's counts at one moment.
type Gauges struct{ Deferred, Queued, Ready, Active, Failed, Total int }

// Deltas count the jobs that were created, completed or failed for good in a window.
type Deltas struct{ Created, Completed, Failed int }

// Throughput is what moved through a queue in a window. The zero value was never counted.
type Throughput struct {
	Deltas Deltas
	// Delta is the window's length, or nil for a pass that had no window to count. DeltaOn is its end.
	Delta             *time.Duration
	DeltaOn           time.Time
	WaitBins, RunBins []int
	ReadyOldest       *time.Duration
}

// Snapshot is a row of a queue's history.
type Snapshot struct {
	ID         string
	CapturedOn time.Time
	Gauges     Gauges
	Throughput
}

// Window is the time from Start up to, but not including, End.
type Window struct{ Start, End time.Time }

// HistoryPage selects snapshots by a time, newest first. Both ends are set, and inclusive.
type HistoryPage struct {
	From, To time.Time
	// BeforeID bounds the ids of the snapshots that lie exactly at To.
	BeforeID string
	Limit    int
}

// NoQueueToCount is the error of GetCachedCounts, to which pg-boss gives no code.
//
// pg-boss: manager.js getQueueStats
func NoQueueToCount(name string) error {
	return errs.New(errs.ErrQueueNotFound, "", "%v", errs.QueueNotFound(name))
}

// Measuring reads a queue's throughput from its jobs.
type Measuring interface {
	CountMovedJobs(ctx context.Context, name string, window Window) (Deltas, error)
	// EachTiming calls visit for each job that was started, and completed or failed in the window.
	EachTiming(ctx context.Context, name string, window Window, visit func(waited, ran time.Duration)) error
	// OldestReadyAge returns how long the first of the ready jobs has been ready, or 0.
	OldestReadyAge(ctx context.Context, name string) (time.Duration, error)
}

// History keeps the snapshots of queues.
type History interface {
	// GetCachedCounts returns the gauges on a queue's row and their age. CapturedOn is zero if it was never counted.
	GetCachedCounts(ctx context.Context, name string) (Snapshot, time.Duration, error)
	// RecordThroughput puts counted on the queue's row, and adds the row's counts to the history. It does neither
	// unless the row's last window still ends at lastDeltaOn, so that no window is recorded twice.
	RecordThroughput(ctx context.Context, name string, lastDeltaOn time.Time, counted *Throughput) error
	// GetRecentDeltas lists the counted snapshots captured since a time, by DeltaOn, with no gauges or histograms.
	GetRecentDeltas(ctx context.Context, name string, since time.Time) ([]Snapshot, error)
	// RaiseDeltas stores each of a snapshot's deltas that is higher than the stored one.
	RaiseDeltas(ctx context.Context, snapshot *Snapshot) error

	// GetSnapshots lists whole snapshots by CapturedOn. It has one page only, and ignores BeforeID.
	GetSnapshots(ctx context.Context, name string, page HistoryPage) ([]Snapshot, error)
	// GetGauges lists snapshots by CapturedOn, without their throughput.
	GetGauges(ctx context.Context, name string, page HistoryPage) ([]Snapshot, error)
	// GetThroughputs lists the counted snapshots by DeltaOn.
	GetThroughputs(ctx context.Context, name string, page HistoryPage) ([]Snapshot, error)
	// GetHistoryExtent returns the first and last CapturedOn, which are equal if there is no history.
	GetHistoryExtent(ctx context.Context, name string) (first, last time.Time, err error)
	// DeleteOldSnapshots keeps the snapshots of today, in UTC, and of that many days before it.
	DeleteOldSnapshots(ctx context.Context, days int) error
}
