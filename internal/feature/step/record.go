// Package step is durable steps: a handler stores each step's result as a record, so that a later run resumes from
// there, and its job is suspended while it waits for a time, a signal or other jobs.
//
// No wake-up is missed, because suspending a job and ending its wait both lock the job first, so whichever comes second
// sees the other. A late suspension leaves the job due at once. A late signal, or the last child to finish, makes it
// due.
package step

// addition (package): Steps

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// Scope is the type of a record. The order matters: a claim reads only the two lowest scopes that a job has.
type Scope int64

// The scopes. Only OfStep, OfSignal and OfChildren have names.
const (
	OfProgress Scope = 1 + iota
	// OfSuspension exists from a job's suspension until its next claim.
	OfSuspension
	OfStep
	OfSignal
	// OfSignalCount has the number of the job's signals as its Number.
	OfSignalCount
	// OfChildren has a gather's job ids. They are kept apart from its counts, which each child rewrites.
	OfChildren
)

// Kind is what a step does.
type Kind string

// The kinds.
const (
	KindRun    Kind = "run"
	KindSleep  Kind = "sleep"
	KindWait   Kind = "wait"
	KindGather Kind = "gather"
)

// Key names a record within a queue.
type Key struct {
	ID    string `json:"job_id"`
	Scope Scope  `json:"scope"`
	Step  string `json:"step"`
}

// Record is one thing that is kept for a job. It can be replaced until it has an EndedOn.
type Record struct {
	Key
	// Number orders a job's steps.
	Number int
	Kind   Kind
	// DueOn is the end of a sleep, or a wait's timeout.
	StartedOn, DueOn, EndedOn time.Time
	Counts
	// Output is JSON, or nil for a sleep, a gather and a wait that timed out. Cut is set if a list has left it out.
	Output      []byte
	Sealed, Cut bool
}

func (r *Record) ended() bool { return !r.EndedOn.IsZero() }

// ByKey returns records by their keys.
func ByKey(records []*Record) map[Key]*Record {
	byKey := make(map[Key]*Record, len(records))
	for _, record := range records {
		byKey[record.Key] = record
	}
	return byKey
}

// Counts are a gather's jobs, and how they have ended.
type Counts struct {
	Children  int `json:"total"`
	Completed int `json:"completed"`
	Failed    int `json:"failed"`
	Cancelled int `json:"cancelled"`
	Dropped   int `json:"dropped"`
}

// CountsOf reads the counts of a row.
func CountsOf(children, completed, failed, cancelled, dropped int64) Counts {
	return Counts{int(children), int(completed), int(failed), int(cancelled), int(dropped)}
}

// Ended is the sum of the outcomes.
func (c Counts) Ended() int { return c.Completed + c.Failed + c.Cancelled + c.Dropped }

// Put is a record to store, if its job is active under a claim. With a zero Claim the job need only exist.
type Put struct {
	Record
	Claim store.Target
}

// Recorded is a job that has a record. Gone is set if the job no longer exists.
type Recorded struct {
	store.JobRef
	Gone bool
}

type recordedRow = struct {
	Name, JobID string
	Gone        bool
}

// RecordedOf reads the result of RecordedJobs.
func RecordedOf[Row ~recordedRow](rows []*Row, err error) ([]Recorded, error) {
	return column.Mapped(rows, func(row *Row) Recorded {
		r := recordedRow(*row)
		return Recorded{store.JobRef{Name: r.Name, ID: r.JobID}, r.Gone}
	}), err
}

// NotifyIfSet runs after WakeJobs, and notifies the queue if it has Notify set, as a send would.
func NotifyIfSet(ctx context.Context, tx store.Store, name string, notify func(context.Context, string) error) error {
	if queues, err := tx.GetQueues(ctx, []string{name}, "", 1); len(queues) == 0 || !queues[0].Notify {
		return err
	}
	return notify(ctx, name)
}

// Uses tell whether a queue has a job with records, one that waits for another, and one that is waited for.
type Uses struct{ Records, Waiters, Watches bool }

// Tables are the feature's queries.
type Tables interface {
	WatchTables

	// PutRecords locks the jobs, and reports which records it stored.
	PutRecords(ctx context.Context, name string, puts []Put) ([]bool, error)
	// GetRecords returns those that exist. It finds none in a database that lacks the table.
	GetRecords(ctx context.Context, name string, keys []Key) (map[Key]*Record, error)
	// FirstScopes returns, for each of some jobs, the two lowest scopes among its records.
	FirstScopes(ctx context.Context, name string, ids []string) ([]Key, error)
	// ListSteps returns a job's steps after a number, and cuts the outputs that are larger than maxBytes.
	ListSteps(ctx context.Context, job store.JobRef, after, limit, maxBytes int) ([]*Record, error)
	DeleteRecords(ctx context.Context, name string, ids []string, first, last Scope) error
	// RecordedJobs pages through all the records, by their jobs.
	RecordedJobs(ctx context.Context, after store.JobRef, limit int) ([]Recorded, error)
	DeleteStaleRecords(ctx context.Context, name string, ids []string) error
	UsesOfSteps(ctx context.Context, name string) (Uses, error)
	// WakeJobs makes the suspended ones among some jobs due now. The jobs must be locked.
	WakeJobs(ctx context.Context, name string, ids []string) error
	// UnsuspendedJobsByKey lists a key's queued jobs, oldest first.
	UnsuspendedJobsByKey(ctx context.Context, name, key string) ([]string, error)
	// MergeWrites calls run to store a write, together with the concurrent writes that have the same key.
	MergeWrites(ctx context.Context, key WriteKey, write *Write, run func(context.Context, store.Store, []*Write) error) error
}

func tablesOf(s store.Featuring) Tables { return store.TablesOf[Tables](s) }

// Cipher encrypts the values of a job whose payload is secret.
type Cipher interface {
	Seal(job *store.Job, field string, json []byte) ([]byte, error)
	Open(job *store.Job, field string, json []byte) ([]byte, error)
}

var fieldOf = map[Scope]string{OfProgress: "progress", OfStep: "step ", OfSignal: "signal "}

// setOutput gives the record a value of a job's.
func (r *Record) setOutput(cipher Cipher, job *store.Job, json []byte) (err error) {
	if r.Output, r.Sealed = json, job.Secret && json != nil; r.Sealed {
		r.Output, err = cipher.Seal(job, fieldOf[r.Scope]+r.Step, json)
	}
	return err
}

// value undoes setOutput.
func (r *Record) value(cipher Cipher, job *store.Job) ([]byte, error) {
	if !r.Sealed {
		return r.Output, nil
	}
	return cipher.Open(job, fieldOf[r.Scope]+r.Step, r.Output)
}
