package queue

// addition (file): Sample

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/run/trouble"
)

// Sample is a queue at one instant. [Diagnose] reads a series of them.
type Sample struct {
	Name string
	// At is the database's time.
	At     time.Time
	Paused bool

	// Depth counts the ready jobs: those that are queued, due and not blocked. Deferred jobs have a start time in the
	// future, and Blocked ones wait for a flow's parents or for a Window.
	Depth                     int
	Deferred, Blocked, Active int

	// Oldest is the ready job that has been due for longest, and OldestAge for how long. They are zero if none is ready.
	Oldest    ID
	OldestAge time.Duration
	// Outranked is set if a job of a higher priority than Oldest's is ready or active.
	Outranked bool

	// These are running totals, which include jobs that retention has deleted. Only their growth from one sample to the
	// next is meaningful. Failures counts jobs that failed for good, not attempts.
	Arrivals, Completions, Failures int64

	// Workers counts this process's workers on the queue. If it has none, Handled, Busy and Idle are zero too.
	Workers int
	// Handled counts the attempts that those workers have made. Busy and Idle are their total time with and without jobs.
	Handled    int64
	Busy, Idle time.Duration

	// The remaining fields describe problems, and are zero if there is none.
	//
	// Abandoned counts the active jobs whose process has died or stopped answering.
	Abandoned int
	// Recent counts the jobs that most recently ended an attempt: up to 20, within an hour of the latest.
	// RecentFailures counts those whose attempt failed, FailedOn is the time of the latest failure, and CommonError is
	// their most frequent message. All four are zero if none of them failed.
	Recent, RecentFailures int
	FailedOn               time.Time
	CommonError            string
	// Held counts the ready jobs of a [PolicyKeyStrictFIFO] queue that wait behind a job with the same key, which has
	// failed or awaits a delayed retry. HeldKey is one such key, and Holder is the job that holds it up.
	Held        int
	HeldKey     string
	Holder      ID
	HolderState State
	// Stranded counts, among the oldest 10,000 blocked jobs, those that wait for a parent which will not complete.
	// StrandedJob is one of them, and Parent is the job that it waits for. If the parent has been deleted, ParentState
	// is "", and Parent is zero too once the record of the dependency has been cleaned up.
	Stranded    int
	StrandedJob ID
	Parent      DependencyRef
	ParentState State
	// Limit is the setting that keeps jobs from starting or from being sent: maxActive, groupRateLimit, rateLimit, maxSize
	// or policy.
	Limit string
}

// Sample measures a queue now, whereas [Boss.GetQueue] returns the counts of the last monitoring pass. It only reads,
// in time that grows with the number of queued jobs.
func (b *Boss) Sample(ctx context.Context, name string) (Sample, error) {
	if err := attorney.QueueName(name); err != nil {
		return Sample{}, err
	}
	s, err := b.store.Sample(ctx, name)
	if err != nil {
		return Sample{}, err
	}
	if s == nil {
		return Sample{}, errs.QueueNotFound(name)
	}
	found, err := trouble.Find(ctx, b.core, b.store, name, s)
	if err != nil {
		return Sample{}, err
	}
	load := b.workers.Load(name)
	sample := Sample{
		Name: name, At: s.At, Paused: s.Paused, Depth: s.Ready, Deferred: s.Deferred, Blocked: s.Blocked, Active: s.Active,
		Arrivals:    int64(s.Ready+s.Deferred+s.Blocked+s.Active) + s.Completed + s.Failed + s.Dropped,
		Completions: s.Completed, Failures: s.Failed,
		Workers: load.Workers, Handled: load.Handled, Busy: load.Busy, Idle: load.Idle,
		Abandoned: found.Abandoned, Limit: found.Limit,
		Recent: found.Recent, RecentFailures: found.RecentFailures, FailedOn: found.FailedOn, CommonError: found.CommonError,
		Held: found.Held, HeldKey: found.Key.Key, Holder: ID(found.Key.HolderID), HolderState: State(found.Key.HolderState),
		Stranded: len(found.Stranded), Parent: DependencyRef{found.Parent.Name, ID(found.Parent.ID)}, ParentState: State(found.Parent.State),
	}
	if sample.Stranded > 0 {
		sample.StrandedJob = ID(found.Stranded[0])
	}
	if head := s.Head; head != nil {
		sample.Oldest, sample.OldestAge, sample.Outranked = ID(head.ID), s.At.Sub(head.DueOn), head.Outranked
	}
	return sample, nil
}
