package store

// addition (file): Seams

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
)

// Cause is why a job changed. Causes combine as a set.
type Cause uint

// The causes.
const (
	Sent Cause = 1 << iota
	Claimed
	Completion
	Failure
	Expiration
	Cancellation
	Resumption
	// Retrial is a failed job being given another attempt.
	Retrial
	GiveBack
	// DeadLettering is the arrival of a dead letter. Redrive is both a job's leaving and its copy's arrival.
	DeadLettering
	Redrive
	// These three send an active job back with its attempt unspent: at its handler's wish, for a stop, or to wait in a step.
	Snoozing
	Release
	Suspension
	Deletion

	AnyCause = Deletion<<1 - 1
	// Endings are the causes by which a worker ends an attempt.
	Endings = Completion | Failure | Snoozing | Release | Suspension
)

// Queued stands for created or retry, as the state that a claim took a job from. Postgres's claim cannot tell which.
const Queued State = "queued"

// Transition is a change of one job of a step's queue.
type Transition struct {
	// ID is "" for a deletion of all the queue's jobs at once.
	ID string
	// From is "" for a new job, and To for one that is gone.
	From, To State
	// Attempt is the job's retry count: after a claim, and before any other change.
	Attempt int
	Cause   Cause
	// StartedOn is the start of the attempt that the change ends, if it ends one.
	StartedOn time.Time
	// Output is what a completion or a failure stored.
	Output []byte
	// Sent and Claimed are the job, for those causes. Claimed is also set at the end of an attempt that this process claimed.
	Sent    *NewJob
	Claimed *Job
}

// Standing is a job's state and attempt.
type Standing struct {
	ID      string
	State   State
	Attempt int
	// StartedOn is the start of its last attempt. It is zero before the first, and while the job is postponed.
	StartedOn time.Time
}

// Ended is a job whose attempt upkeep has failed.
type Ended struct {
	Name string
	Standing
}

// EndedOf reads the new state of some jobs, in the transaction that has failed them.
func EndedOf(ctx context.Context, tx Transaction, name string, ids []string) ([]Ended, error) {
	standings, err := tx.GetStandings(ctx, name, ids)
	return column.Mapped(standings, func(standing Standing) Ended { return Ended{name, standing} }), err
}

// Follows reports whether the queue has a feature that hears of a cause.
func (s *Step) Follows(cause Cause) bool {
	return s != nil && slices.ContainsFunc(s.features, func(f *Feature) bool { return f.Causes&cause != 0 })
}

// Report tells the features of transitions that share a cause.
func (s *Step) Report(ctx context.Context, transitions []Transition) error {
	if s == nil || len(transitions) == 0 {
		return nil
	}
	for _, feature := range s.features {
		if feature.Causes&transitions[0].Cause != 0 {
			if err := feature.Follow(ctx, s, transitions); err != nil {
				return err
			}
		}
	}
	return nil
}

// ReportDeleted reports jobs that a bulk delete has removed.
func (s *Step) ReportDeleted(ctx context.Context, gone []Standing) error {
	if !s.Follows(Deletion) {
		return nil
	}
	return s.Report(ctx, column.Mapped(gone, func(job Standing) Transition {
		return Transition{ID: job.ID, From: job.State, Attempt: job.Attempt, Cause: Deletion}
	}))
}

// ReportEmptied reports that all the queue's jobs are gone.
func (s *Step) ReportEmptied(ctx context.Context) error {
	return s.Report(ctx, []Transition{{Cause: Deletion}})
}

// leadsTo has the state that a cause leaves every job in, where there is one.
var leadsTo = map[Cause]State{Completion: Completed, Cancellation: Cancelled, Resumption: Created, Retrial: Retry, Deletion: ""}

// Settle calls change, which runs a ported query on some jobs and returns the ids of those that it changed, and reports
// their transitions. It reads their states before and after only if a feature follows the cause.
func (s *Step) Settle(ctx context.Context, cause Cause, targets []Target, change func() ([]string, error)) ([]string, error) {
	if !s.Follows(cause) {
		return change()
	}
	for _, feature := range s.features {
		if feature.Precede != nil && feature.Causes&cause != 0 {
			if err := feature.Precede(ctx, s, cause, targets); err != nil {
				return nil, err
			}
		}
	}
	before, err := s.standingsBefore(ctx, targets)
	if err != nil {
		return nil, err
	}
	ids, err := change()
	to, known := leadsTo[cause]
	var after map[string]Standing
	if err == nil && !known {
		after, err = s.standings(ctx, ids)
	}
	if err != nil {
		return nil, err
	}
	byID := make(map[string]*Target, len(targets))
	for i := range slices.Backward(targets) {
		byID[targets[i].ID] = &targets[i]
	}
	return ids, s.Report(ctx, column.Mapped(ids, func(id string) Transition {
		was, target := before[id], byID[id]
		t := Transition{ID: id, From: was.State, To: cmp.Or(to, after[id].State), Attempt: was.Attempt, Cause: cause, Output: target.Output}
		if was.State == Active {
			t.StartedOn, t.Claimed = was.StartedOn, target.Fetched
		}
		return t
	}))
}

// standingsBefore reads nothing for this process's own claims, since a job that passes their fence is as it was claimed.
func (s *Step) standingsBefore(ctx context.Context, targets []Target) (map[string]Standing, error) {
	byID := make(map[string]Standing, len(targets))
	for _, target := range targets {
		job := target.Fetched
		if _, twice := byID[target.ID]; job == nil || twice {
			return s.standings(ctx, IDsOf(targets))
		}
		byID[job.ID] = Standing{job.ID, Active, job.RetryCount, job.StartedOn}
	}
	return byID, nil
}

func (s *Step) standings(ctx context.Context, ids []string) (map[string]Standing, error) {
	standings, err := s.Tx.GetStandings(ctx, s.Name, ids)
	byID := make(map[string]Standing, len(standings))
	for _, standing := range standings {
		byID[standing.ID] = standing
	}
	return byID, err
}

// IDsOf returns the targets' ids.
func IDsOf(targets []Target) []string {
	return column.Mapped(targets, func(target Target) string { return target.ID })
}

// Copy is a dead letter or a redriven job, and the id of the job that it was made from.
type Copy struct {
	JobRef
	SourceID string
}

// Copied is called once some of the queue's jobs have been copied, while the originals still exist. The step must not
// be nil, since the queues that the copies are in have features of their own.
func (s *Step) Copied(ctx context.Context, cause Cause, copies []Copy) error {
	byQueue := map[string][]Copy{}
	for _, made := range copies {
		byQueue[made.Name] = append(byQueue[made.Name], made)
	}
	for _, name := range slices.Sorted(maps.Keys(byQueue)) {
		heir, err := s.seams.Open(ctx, s.Tx, name)
		for _, feature := range s.features {
			if err == nil && feature.Bequeath != nil {
				err = feature.Bequeath(ctx, s, heir, byQueue[name])
			}
		}
		if err == nil {
			err = heir.Report(ctx, column.Mapped(byQueue[name], func(made Copy) Transition {
				return Transition{ID: made.ID, To: Created, Cause: cause}
			}))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
