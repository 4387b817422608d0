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

	// Depth counts the ready jobs: those that are queued, due and not blocked.
	Depth                     int
	Deferred, Blocked, Active int

	// Oldest is the ready job that has been due for longest, and OldestAge for how long. They are zero if none is ready.
	Oldest    ID
	OldestAge time.Duration
	// Outranked is set if a job of a higher priority than Oldest's is ready or active.
	Outranked bool

	// The totals include jobs that retention has deleted. Only their growth from sample to sample has a meaning.
	// Failures are of jobs, not of attempts.
	Arrivals, Completions, Failures int64

	// Workers counts this process's workers on the queue. The rest is about them, and zero if it has none.
	Workers int
	// Handled counts their attempts. Busy is their time with jobs, and Idle their time without.
	Handled    int64
	Busy, Idle time.Duration

	// The rest is zero unless something is wrong.

	// Abandoned counts the active jobs whose process has died or stopped answering.
	Abandoned int
	// Recent counts the last 20 jobs that ended an attempt, within an hour of the very last. RecentFailures counts those
	// of them that failed it, FailedOn is when the latest did, and CommonError is their commonest message.
	Recent, RecentFailures int
	FailedOn               time.Time
	CommonError            string
	// Held counts the ready jobs whose FIFO key is held by a job that has failed, or that waits for a later time.
	// HeldKey is one such key, and Holder its job.
	Held        int
	HeldKey     string
	Holder      ID
	HolderState State
	// Stranded counts, among the oldest 10,000 blocked jobs, those that wait for a parent which will not complete.
	// StrandedJob is one of them. ParentState is "" if its Parent has been deleted, and Parent is zero if that was long ago.
	Stranded    int
	StrandedJob ID
	Parent      DependencyRef
	ParentState State
	// Limit is the setting that keeps jobs from starting or from being sent: maxActive, groupRateLimit, rateLimit, maxSize
	// or policy.
	Limit string
}

// Sample measures a queue now, where [Boss.GetQueue] has the counts of the last monitoring pass. It only reads, in time
// that grows with the number of queued jobs.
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
