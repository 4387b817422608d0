package queue

// pg-boss (file): plans.js JOB_COLUMNS_ALL

import (
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/store"
)

// ID is a job's id, a UUID. It is unique within its queue.
type ID string

// State is where a job is in its life.
type State string

// The states of a job. A created or retry job is called queued.
const (
	StateCreated   State = "created"
	StateRetry     State = "retry"
	StateActive    State = "active"
	StateCompleted State = "completed"
	StateCancelled State = "cancelled"
	StateFailed    State = "failed"
)

// Job is a job with a payload of type T. What pg-boss leaves null is the zero value here.
type Job[T any] struct {
	ID ID
	// Name is the job's queue.
	Name string
	Data T
	// Output is what the last attempt returned or failed with, or nil.
	Output json.RawMessage
	// Progress is what [SetProgress] last stored, or nil.
	Progress json.RawMessage

	State    State
	Policy   Policy
	Priority int
	// RetryCount is 0 on the first attempt.
	RetryCount    int
	RetryLimit    int
	RetryDelay    time.Duration
	RetryBackoff  bool
	RetryDelayMax *time.Duration
	ExpireIn      time.Duration
	DeleteAfter   time.Duration
	Heartbeat     time.Duration
	DeadLetter    string

	SingletonKey string
	// SingletonOn is the start of the job's throttling slot.
	SingletonOn time.Time
	GroupID     string
	GroupTier   string
	Labels      Labels

	CreatedOn   time.Time
	StartAfter  time.Time
	StartedOn   time.Time
	HeartbeatOn time.Time
	CompletedOn time.Time
	// KeepUntil is when the job is deleted if it is still queued.
	KeepUntil time.Time

	// Blocked is set while the job waits for PendingDependencies parents in its flow.
	Blocked             bool
	PendingDependencies int
	// Blocking is set on a parent in a flow, until it has completed and its children no longer wait for it.
	Blocking bool

	// The Source fields of a dead letter describe the job that failed.
	SourceName       string
	SourceID         ID
	SourceCreatedOn  time.Time
	SourceRetryCount int
	SourceOutput     json.RawMessage
	// SourceRootID is the first job of a chain of dead letters and redrives.
	SourceRootID ID

	ctx context.Context
	// claimedOn is StartedOn, if the job was active when it was read.
	claimedOn time.Time
}

// Context returns the job's own context while it is in a handler. It ends when the handler's does. In a batch it also
// ends, with [ErrClaimLost], if the worker loses this one job. Outside a handler it never ends.
func (j *Job[T]) Context() context.Context {
	// pg-boss: manager.js #processJobs
	if j.ctx == nil {
		return context.Background()
	}
	return j.ctx
}

func toRawJob(j *store.Job) *Job[json.RawMessage] {
	job := withData(j, json.RawMessage(j.Data))
	if job.Data == nil {
		job.Data = json.RawMessage("null")
	}
	return job
}

// decodeJob fails, and does not panic, whatever the payload and T's own UnmarshalJSON do.
//
// addition: Typed
func decodeJob[T any](j *store.Job) (job *Job[T], err error) {
	defer func() {
		if cause := recover(); cause != nil {
			job, err = nil, errs.New(ErrInvalid, "", "decoding the data of job %s panicked: %s", j.ID, usercode.Describe(cause))
		}
	}()
	if _, raw := any(job).(*Job[json.RawMessage]); raw {
		return any(toRawJob(j)).(*Job[T]), nil
	}
	var zero T
	job = withData(j, zero)
	if j.Data == nil {
		return job, nil
	}
	if err := json.Unmarshal(j.Data, &job.Data); err != nil {
		err = usercode.Cause(err)
		return nil, errs.Wrap(err, ErrInvalid, "", "cannot decode the data of job %s as %T: %v", j.ID, zero, err)
	}
	return job, nil
}

func withData[T any](j *store.Job, data T) *Job[T] {
	var claimedOn time.Time
	if j.State == store.Active {
		claimedOn = j.StartedOn
	}
	return &Job[T]{
		ID: ID(j.ID), Name: j.Name, Data: data, Output: j.Output, Progress: j.Progress,
		State: State(j.State), Policy: Policy(j.Policy), Priority: j.Priority,
		RetryCount: j.RetryCount, RetryLimit: j.RetryLimit,
		RetryDelay: j.RetryDelay, RetryBackoff: j.RetryBackoff, RetryDelayMax: j.RetryDelayMax,
		ExpireIn: j.ExpireIn, DeleteAfter: j.DeleteAfter, Heartbeat: j.Heartbeat, DeadLetter: j.DeadLetter,
		SingletonKey: j.SingletonKey, SingletonOn: j.SingletonOn, GroupID: j.GroupID, GroupTier: j.GroupTier, Labels: j.Labels,
		CreatedOn: j.CreatedOn, StartAfter: j.StartAfter, StartedOn: j.StartedOn,
		HeartbeatOn: j.HeartbeatOn, CompletedOn: j.CompletedOn, KeepUntil: j.KeepUntil,
		Blocked: j.Blocked, PendingDependencies: j.PendingDependencies, Blocking: j.Blocking,
		SourceName: j.SourceName, SourceID: ID(j.SourceID), SourceCreatedOn: j.SourceCreatedOn,
		SourceRetryCount: j.SourceRetryCount, SourceOutput: j.SourceOutput, SourceRootID: ID(j.SourceRootID),
		claimedOn: claimedOn,
	}
}

func toIDs(ids []string) []ID { return column.Mapped(ids, func(id string) ID { return ID(id) }) }
