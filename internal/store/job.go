package store

import (
	"bytes"
	"cmp"
	"context"
	"reflect"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/internal/pgcompat/starttime"
)

// State is where a job is in its life.
//
// pg-boss: plans.js JOB_STATES
type State string

// The states, in pg-boss's order.
const (
	Created   State = "created"
	Retry     State = "retry"
	Active    State = "active"
	Completed State = "completed"
	Cancelled State = "cancelled"
	Failed    State = "failed"
)

// States are a job's states, in the order of its life.
var States = []State{Created, Retry, Active, Completed, Cancelled, Failed}

// Job is a stored job. NULL is the zero value, except where a pointer keeps the two apart.
type Job struct {
	StoredSettings
	ID, Name                           string
	Data, Output                       []byte
	State                              State
	Policy                             Policy
	Priority                           int
	SingletonKey, GroupID, GroupTier   string
	RetryCount                         int
	StartAfter, SingletonOn, KeepUntil time.Time
	CreatedOn, StartedOn               time.Time
	HeartbeatOn, CompletedOn           time.Time
	Blocked, Blocking                  bool
	PendingDependencies                int
	SourceName, SourceID, SourceRootID string
	SourceCreatedOn                    time.Time
	SourceRetryCount                   int
	SourceOutput, TraceContext         []byte

	// Features fill in the rest.

	Labels Labels
	// Secret is set if what is stored on the job has to be encrypted.
	Secret bool
	// Unreadable is why its JSON could not be decrypted, and was left out.
	Unreadable error
	// Followed is set on a claimed job if a feature of its queue must be told when the attempt ends.
	Followed bool
	Progress []byte
	// Stepless is set on a claimed job that is known to have no stored steps.
	Stepless bool
}

// RootID returns the id of the first job in this one's chain of dead letters and redrives.
//
// pg-boss: plans.js failJobsBody
func (j *Job) RootID() string { return cmp.Or(j.SourceRootID, j.ID) }

// Labels are a job's pairs of key and value.
type Labels = map[string]string

// NewJob is a job to insert.
type NewJob struct {
	Settings
	ID                 string
	Data, TraceContext []byte
	Priority           int64
	Start              starttime.Start
	SingletonKey       string
	// SingletonSlot is the slot's width in seconds, or 0. SingletonOffset shifts the time that picks the slot.
	SingletonSlot, SingletonOffset int64
	GroupID, GroupTier             string
	PendingDependencies            int64
	Blocking, UpsertByKey          bool

	// The rest is for features.

	Labels Labels
	// NamedID and NamedStart are set if the sender chose them.
	NamedID, NamedStart bool
}

// SameOptions reports whether, to an engine, two jobs differ at most in their ids and payloads.
//
// engine: jobs that are alike share a statement, for speed.
func (j *NewJob) SameOptions(other *NewJob) bool {
	return j.SingletonKey == other.SingletonKey && j.GroupID == other.GroupID && j.GroupTier == other.GroupTier &&
		j.Priority == other.Priority && j.Start == other.Start && bytes.Equal(j.TraceContext, other.TraceContext) &&
		j.SingletonSlot == other.SingletonSlot && j.SingletonOffset == other.SingletonOffset &&
		j.PendingDependencies == other.PendingDependencies && j.Blocking == other.Blocking && j.UpsertByKey == other.UpsertByKey &&
		(j.Settings == other.Settings || reflect.DeepEqual(&j.Settings, &other.Settings))
}

// Match picks among the queued jobs of one singleton key.
type Match string

// The ways to match.
const (
	Newest Match = "newest"
	Oldest Match = "oldest"
	All    Match = "all"
)

// JobUpdate changes the queued job with an ID, or those with a SingletonKey. Zero fields change nothing.
type JobUpdate struct {
	Settings
	ID, SingletonKey   string
	Match              Match
	Data               []byte
	Priority           *int64
	Start              *starttime.Start
	GroupID, GroupTier string
	// Labels, unless nil, replace the job's. The engines leave them to that feature.
	Labels Labels
}

// Sending stores and changes queued jobs. With notify, a job that is due at once notifies its queue.
type Sending interface {
	// InsertJobs returns the ids of the jobs that no id or policy refused, and may reorder jobs.
	InsertJobs(ctx context.Context, name string, jobs []NewJob, notify bool) ([]string, error)
	UpdateJobs(ctx context.Context, name string, update *JobUpdate, notify bool) ([]string, error)
}

// Target names a job to settle, once.
type Target struct {
	ID string
	// Attempt, if set, is the retry count at which the job must still be active.
	Attempt *int64
	// ClaimedOn, if set, is when that attempt started. A claim that started later is another one.
	ClaimedOn time.Time
	Output    []byte
	// Delay is the wait of a job that is postponed or, if set on a failure, the wait before its retry.
	Delay *time.Duration
	// Unblock makes a completion also update the job's children in a flow, in the same commit.
	Unblock bool
	// Fetched is the job, if this process has claimed it.
	Fetched *Job
	// Next, on the first of a worker's targets, is the claim that the worker would make once they are settled.
	Next *NextClaim
}

// Released is the result of deleting or resuming jobs, which may have been finished ones.
type Released struct {
	IDs []string
	// Retained is how many of them the queue's retained count includes.
	Retained int
}

// Settling moves jobs between states. Each method returns the ids of the jobs that it changed.
type Settling interface {
	CompleteJobs(ctx context.Context, name string, targets []Target, includeQueued bool) ([]string, error)
	// FailJobs retries or fails each job; with terminal it never retries.
	FailJobs(ctx context.Context, name string, targets []Target, terminal bool) ([]string, error)
	// PostponeJobs sends active jobs back to wait, with their attempts unspent. cause says why.
	PostponeJobs(ctx context.Context, name string, targets []Target, cause Cause) ([]string, error)
	CancelJobs(ctx context.Context, name string, targets []Target) ([]string, error)
	TouchJobs(ctx context.Context, name string, targets []Target) ([]string, error)
	RetryJobs(ctx context.Context, name string, targets []Target) ([]string, error)
	ResumeJobs(ctx context.Context, name string, targets []Target) (Released, error)
	DeleteJobs(ctx context.Context, name string, targets []Target) (Released, error)
}

// JobSearch selects jobs, oldest first. Zero fields select all.
type JobSearch struct {
	ID, SingletonKey string
	Data             *jsonb.Filter
	Queued           bool
	States           []State
	Labels           Labels
	// After is the last job of the page before.
	After *Job
	Limit int
}

// Final reports whether a job in the state has finished.
//
// pg-boss: plans.js JOB_STATES
func (s State) Final() bool { return s == Completed || s == Cancelled || s == Failed }

// Finding reads jobs.
type Finding interface {
	// GetJob returns nil if there is no such job.
	GetJob(ctx context.Context, name, id string) (*Job, error)
	// GetJobs is GetJob for each of some ids. It leaves out the jobs that do not exist.
	GetJobs(ctx context.Context, name string, ids []string) ([]*Job, error)
	FindJobs(ctx context.Context, name string, search *JobSearch) ([]*Job, error)
	GetBlockedKeys(ctx context.Context, name, after string, limit int) ([]string, error)
}

// RedriveFilter selects a dead letter queue's jobs. Zero fields select all.
type RedriveFilter struct {
	Destination, SourceName string
	Data                    *jsonb.Filter
	CreatedBefore           time.Time
	IDs                     []string
	Limit                   int
}

// Redriving moves dead letters back.
type Redriving interface {
	RedriveJobs(ctx context.Context, name string, filter *RedriveFilter) (moved int, err error)
	// PreviewRedrive counts the jobs by destination, with those that have none under "".
	PreviewRedrive(ctx context.Context, name string, filter *RedriveFilter) (map[string]int, error)
}

// JobRef names a job in any queue.
type JobRef struct{ Name, ID string }

// Dependency makes a child wait for its parent.
type Dependency struct{ Child, Parent JobRef }

// Flows keeps the dependencies between jobs.
type Flows interface {
	InsertDependencies(ctx context.Context, dependencies []Dependency) error
	GetDependencies(ctx context.Context, child, after JobRef, limit int) ([]JobRef, error)
	GetDependents(ctx context.Context, parent, after JobRef, limit int) ([]JobRef, error)
	// ResolveFlows subtracts completed parents from their children's pending dependencies, and returns how many parents
	// it handled.
	ResolveFlows(ctx context.Context, names []string, limit int) (int, error)
}
