package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// Policy limits how many jobs of a queue, or of a singleton key, may be in a state.
//
// pg-boss: plans.js QUEUE_POLICIES
type Policy string

// The policies.
const (
	Standard      Policy = "standard"
	Short         Policy = "short"
	Singleton     Policy = "singleton"
	Stately       Policy = "stately"
	Exclusive     Policy = "exclusive"
	KeyStrictFIFO Policy = "key_strict_fifo"
)

// CommonTable is pg-boss's table for the jobs of all queues that are not partitioned.
//
// pg-boss: plans.js COMMON_JOB_TABLE
const CommonTable = "job_common"

// TableOf returns the name of pg-boss's table for a queue.
//
// pg-boss: plans.js createQueueFunction
func TableOf(name string, partition bool) string {
	if !partition {
		return CommonTable
	}
	sum := sha256.Sum224([]byte(name))
	return "j" + hex.EncodeToString(sum[:])
}

// Queue is a stored queue. queue.Queue documents the fields.
type Queue struct {
	StoredSettings
	Name             string
	Policy           Policy
	Partition        bool
	Table            string
	Notify           bool
	WarningQueueSize int
	Retention        time.Duration
	Paused           bool
	PausedOn         time.Time
	CreatedOn        time.Time
	UpdatedOn        time.Time

	QueuedCount, ReadyCount, DeferredCount, BlockedCount int
	ActiveCount, FailedCount, TotalCount                 int
	SingletonsActive                                     []string

	CreatedDelta, CompletedDelta, FailedDelta int
	Delta                                     *time.Duration
	DeltaOn                                   time.Time
	WaitBins, RunBins                         []int
	ReadyOldest                               *time.Duration
}

// QueueSettings create or change a queue. Policy and Partition count only at creation.
// Their JSON is what create_queue reads on Postgres, whether that function is ours or pg-boss's.
type QueueSettings struct {
	Settings
	Policy           Policy `json:"policy"`
	Partition        bool   `json:"partition"`
	WarningQueueSize *int64 `json:"warningQueueSize"`
	Notify           *bool  `json:"notify"`
	// The engines leave Controls to Seams.Wrap.
	Controls ControlChanges `json:"-"`
}

// Referrer is a queue that names another as its dead letter queue, or has a job that does.
type Referrer struct {
	Name  string
	ByJob bool
}

// NoLimit as a limit returns every row.
const NoLimit = 1<<31 - 1

// Queues keeps the queues.
type Queues interface {
	// CreateQueue leaves an existing queue as it is.
	CreateQueue(ctx context.Context, name string, settings *QueueSettings) error
	UpdateQueue(ctx context.Context, name string, settings *QueueSettings) error
	// DeleteQueue takes the queue's jobs, schedules and subscriptions with it.
	DeleteQueue(ctx context.Context, name string) error
	// GetQueues lists the named queues or, with no names, all.
	GetQueues(ctx context.Context, names []string, after string, limit int) ([]*Queue, error)
	// GetDeadLetterReferrer returns nil if there is none.
	GetDeadLetterReferrer(ctx context.Context, name string) (*Referrer, error)
	PauseQueue(ctx context.Context, name string) error
	// ResumeQueue also notifies a queue that has Notify set.
	ResumeQueue(ctx context.Context, name string) error
}

// Subscription is a queue's interest in an event. It converts to queue.Subscription.
type Subscription struct {
	Event, Name          string
	CreatedOn, UpdatedOn time.Time
}

// Subscriptions keeps which queues get which events.
type Subscriptions interface {
	Subscribe(ctx context.Context, event, name string) error
	Unsubscribe(ctx context.Context, event, name string) error
	// GetSubscriptions lists one event's subscriptions or, with "", all.
	GetSubscriptions(ctx context.Context, event string, after Subscription, limit int) ([]Subscription, error)
}
