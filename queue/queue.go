package queue

// pg-boss (file): manager.js createQueue, updateQueue, getQueues

import (
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/store"
)

// Policy limits how many of a queue's jobs may be in a state. It applies to each singleton key separately.
type Policy string

const (
	// PolicyStandard sets no limit.
	PolicyStandard Policy = "standard"
	// PolicyShort allows one created job.
	PolicyShort Policy = "short"
	// PolicySingleton allows one active job.
	PolicySingleton Policy = "singleton"
	// PolicyStately allows one job in each of created, retry and active. So it can drop a retry: a job that fails while
	// another with its key is in retry fails for good, whatever its RetryLimit.
	PolicyStately Policy = "stately"
	// PolicyExclusive allows one job that is queued or active.
	PolicyExclusive Policy = "exclusive"
	// PolicyKeyStrictFIFO runs a key's jobs one at a time, in order. A job in retry or failed holds up the rest.
	// Every job needs a key. Do not use it for a dead letter queue: a dead letter in it is never fetched.
	PolicyKeyStrictFIFO Policy = "key_strict_fifo"
)

// QueueOptions are the options of [Boss.CreateQueue]. A job takes the queue's settings when it is sent.
type QueueOptions struct { //nolint:revive // pg-boss's name
	// Policy cannot be changed later. Default PolicyStandard.
	Policy Policy
	// Partition gives the queue a table of its own on Postgres. It cannot be changed later.
	Partition bool

	// RetryLimit is the number of attempts after the first. Default 2.
	RetryLimit *int
	// RetryDelay is the wait before a retry. Default none.
	RetryDelay time.Duration
	// RetryBackoff doubles the wait with each retry, with jitter, from RetryDelay or 1 second.
	RetryBackoff bool
	// RetryDelayMax caps the backoff, and needs RetryBackoff. Default no cap.
	RetryDelayMax *time.Duration
	// DeadLetter is the queue that gets a copy of each job that runs out of retries. It must exist. Default none.
	// If it has [PolicyKeyStrictFIFO], the copies are stored but never fetched.
	DeadLetter string

	// ExpireIn is how long an attempt may take before it is failed, at most 14 days. Default 15 minutes.
	ExpireIn time.Duration
	// Heartbeat is how long a worker may be silent before its attempt is failed, at least 10 seconds. Default no limit.
	Heartbeat time.Duration
	// Retention is how long a job may stay queued past its start time before it is deleted. Default 14 days.
	Retention time.Duration
	// DeleteAfter is how long a finished job is kept; 0 is for ever. Default 7 days.
	DeleteAfter *time.Duration

	// WarningQueueSize is the number of queued jobs above which there is a warning. Default Config.WarningQueueSize.
	WarningQueueSize int
	// Notify makes each new job wake the polling workers of processes that set Config.UseListenNotify.
	Notify bool

	// The remaining fields are additions to pg-boss, and off by default. They apply across all processes, but Node's
	// pg-boss ignores them.
	//
	// MaxSize limits the number of queued jobs. A send or a batch that would exceed it returns [ErrQueueFull]. Retries
	// and dead letters are never refused.
	MaxSize int
	// Delay defers each job that is sent without a StartAfter.
	Delay time.Duration
	// Window holds a singleton key's jobs until that key has had no new job for this long, and then frees them together.
	Window time.Duration
	// MaxWait is how long a job may be due without ever starting. After that it is not handed out, and the supervisor fails it.
	MaxWait time.Duration
	// RateLimit bounds how often jobs start. A retry counts.
	RateLimit RateLimit
	// GroupRateLimit is a RateLimit for each [Group] by itself. A group at its limit does not hold up the others, and a
	// job with no group is not limited.
	GroupRateLimit RateLimit
	// MaxActive is the most jobs that may run at once.
	MaxActive int
	// History is how many of each job's latest runs are kept for [Boss.GetHistory], at most 1,000.
	History int
	// Namespace is a path, such as "shop/mail", for [Boss.WorkNamespace] and [Boss.FetchNamespace].
	Namespace string
	// Priority orders the queues of a namespace, highest first.
	Priority int
	// Encrypt stores payloads and outputs encrypted with [Config].Keys. It cannot be changed later.
	Encrypt bool
}

func (o *QueueOptions) given() attorney.QueueOptions {
	controls := (&UpdateQueueOptions{
		MaxSize: unlessZero(o.MaxSize), Delay: unlessZero(o.Delay), Window: unlessZero(o.Window), MaxWait: unlessZero(o.MaxWait),
		RateLimit: unlessZero(o.RateLimit), Namespace: unlessZero(o.Namespace), Priority: unlessZero(o.Priority),
		GroupRateLimit: unlessZero(o.GroupRateLimit), MaxActive: unlessZero(o.MaxActive), History: unlessZero(o.History),
	}).controls()
	controls.Encrypt = attorney.Bool(o.Encrypt)
	return attorney.QueueOptions{
		Policy: store.Policy(o.Policy), Partition: attorney.Bool(o.Partition), Controls: controls,
		WarningQueueSize: attorney.IntAt(&o.WarningQueueSize), Notify: attorney.BoolAt(&o.Notify),
		Settings: settings(o.RetryLimit, &o.RetryDelay, &o.RetryBackoff, o.RetryDelayMax, o.ExpireIn, o.Retention, o.DeleteAfter, o.Heartbeat, o.DeadLetter),
	}
}

// addition: Seams
func unlessZero[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

// UpdateQueueOptions are the changes that [Boss.UpdateQueue] makes. The fields are those of [QueueOptions], and
// a zero one changes nothing.
type UpdateQueueOptions struct {
	RetryLimit       *int
	RetryDelay       *time.Duration
	RetryBackoff     *bool
	RetryDelayMax    *time.Duration
	DeadLetter       string
	ExpireIn         time.Duration
	Heartbeat        time.Duration
	Retention        time.Duration
	DeleteAfter      *time.Duration
	WarningQueueSize *int
	Notify           *bool

	// A pointer to zero turns one of these off. Except for Delay and Window, a change also applies to the jobs that are
	// already queued.
	MaxSize        *int
	Delay          *time.Duration
	Window         *time.Duration
	MaxWait        *time.Duration
	RateLimit      *RateLimit
	Namespace      *string
	Priority       *int
	GroupRateLimit *RateLimit
	MaxActive      *int
	History        *int

	// These remove a setting.
	ClearRetryDelayMax bool
	ClearHeartbeat     bool
	ClearDeadLetter    bool
}

func (o *UpdateQueueOptions) given() attorney.QueueOptions {
	given := attorney.QueueOptions{
		WarningQueueSize: attorney.IntAt(o.WarningQueueSize), Notify: attorney.BoolAt(o.Notify), Controls: o.controls(),
		Settings: settings(o.RetryLimit, o.RetryDelay, o.RetryBackoff, o.RetryDelayMax, o.ExpireIn, o.Retention, o.DeleteAfter, o.Heartbeat, o.DeadLetter),
	}
	given.Clear(o.ClearRetryDelayMax, o.ClearHeartbeat, o.ClearDeadLetter)
	return given
}

// controls returns the options that liteboss adds to pg-boss's. A zero removes its setting.
//
// addition: Seams
func (o *UpdateQueueOptions) controls() attorney.Controls {
	given := attorney.Controls{
		MaxSize: attorney.IntAt(o.MaxSize), Delay: attorney.SecondsAt(o.Delay), Window: attorney.SecondsAt(o.Window),
		MaxWait: attorney.SecondsAt(o.MaxWait), QueuePriority: attorney.IntAt(o.Priority),
		MaxActive: attorney.IntAt(o.MaxActive), History: attorney.IntAt(o.History),
	}
	for _, limit := range []*attorney.Number{&given.MaxSize, &given.MaxWait, &given.MaxActive} {
		limit.Null = limit.Given && limit.Value == 0
	}
	given.RateLimit, given.ClearRateLimit = o.RateLimit.given()
	given.GroupRateLimit, given.ClearGroupRateLimit = o.GroupRateLimit.given()
	if path := o.Namespace; path != nil {
		if given.ClearNamespace = *path == ""; !given.ClearNamespace {
			given.Namespace = path
		}
	}
	return given
}

// Queue is a queue's settings, as in [QueueOptions], and its counts.
type Queue struct {
	Name      string
	Policy    Policy
	Partition bool
	// Table is the table that holds the queue's jobs on Postgres.
	Table            string
	DeadLetter       string
	Notify           bool
	WarningQueueSize int
	RetryLimit       int
	RetryDelay       time.Duration
	RetryBackoff     bool
	RetryDelayMax    *time.Duration
	ExpireIn         time.Duration
	Retention        time.Duration
	DeleteAfter      time.Duration
	Heartbeat        time.Duration
	Paused           bool
	PausedOn         time.Time
	CreatedOn        time.Time
	UpdatedOn        time.Time

	MaxSize                int
	Delay, Window, MaxWait time.Duration
	RateLimit              RateLimit
	GroupRateLimit         RateLimit
	MaxActive, History     int
	Namespace              string
	Priority               int
	Encrypt                bool

	// The counts are as of the last monitoring pass. The queued jobs are ready, deferred or blocked.
	QueuedCount, ReadyCount, DeferredCount, BlockedCount int
	ActiveCount, FailedCount, TotalCount                 int
	// SingletonsActive are the keys of a singleton or stately queue's active jobs, with "" for a job with none.
	SingletonsActive []string

	// The remaining fields are set only with Config.PersistQueueStats.
	//
	// The deltas count the jobs created, completed and failed in the period of length Delta that ended at DeltaOn.
	CreatedDelta, CompletedDelta, FailedDelta int
	Delta                                     *time.Duration
	DeltaOn                                   time.Time
	// WaitBins and RunBins are histograms of how long that period's jobs waited and ran.
	WaitBins, RunBins []int
	// ReadyOldest is how long the oldest ready job had been waiting.
	ReadyOldest *time.Duration
}

func toQueue(q *store.Queue, c store.Controls) *Queue {
	return &Queue{
		Name: q.Name, Policy: Policy(q.Policy), Partition: q.Partition, Table: q.Table, DeadLetter: q.DeadLetter,
		Notify: q.Notify, WarningQueueSize: q.WarningQueueSize,
		RetryLimit: q.RetryLimit, RetryDelay: q.RetryDelay, RetryBackoff: q.RetryBackoff, RetryDelayMax: q.RetryDelayMax,
		ExpireIn: q.ExpireIn, Retention: q.Retention, DeleteAfter: q.DeleteAfter, Heartbeat: q.Heartbeat,
		Paused: q.Paused, PausedOn: q.PausedOn, CreatedOn: q.CreatedOn, UpdatedOn: q.UpdatedOn,
		MaxSize: c.MaxSize, Delay: c.Delay, Window: c.Window, MaxWait: c.MaxWait, RateLimit: RateLimit(c.RateLimit),
		Namespace: c.Namespace, Priority: c.Priority, Encrypt: c.Encrypt,
		GroupRateLimit: RateLimit(c.GroupRateLimit), MaxActive: c.MaxActive, History: c.History,
		QueuedCount: q.QueuedCount, ReadyCount: q.ReadyCount, DeferredCount: q.DeferredCount, BlockedCount: q.BlockedCount,
		ActiveCount: q.ActiveCount, FailedCount: q.FailedCount, TotalCount: q.TotalCount, SingletonsActive: q.SingletonsActive,
		CreatedDelta: q.CreatedDelta, CompletedDelta: q.CompletedDelta, FailedDelta: q.FailedDelta, Delta: q.Delta, DeltaOn: q.DeltaOn,
		WaitBins: q.WaitBins, RunBins: q.RunBins, ReadyOldest: q.ReadyOldest,
	}
}
