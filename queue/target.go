package queue

// pg-boss (file): manager.js mapAttemptArg

import (
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// Target names the jobs that a call acts on: an [ID], [IDs], [Attempts], a *[Job], its [Job.Claim], or [Targets].
//
// An id matches its job in any attempt. The other targets are fenced, so that a worker that has lost its job cannot
// affect a later run. An [Attempt] matches a job only while it is active at that retry count, as in pg-boss. A claim,
// or a *Job that was read while active, is stricter. It matches only that one fetch, and not a later one with the same
// id and retry count, as happens when a job is snoozed or released, or deleted and sent again.
type Target interface {
	selection() selection
}

// selection is a Target's jobs.
type selection []selected

type selected struct {
	Attempt
	fenced bool
	// claimedOn is zero for any claim of the attempt.
	claimedOn time.Time
}

func (s selection) selection() selection { return s }

// IDs is a [Target] of several jobs, whatever their attempts.
type IDs []ID

// Attempt is one run of a job.
type Attempt struct {
	ID         ID
	RetryCount int
}

// Attempts is a [Target] that matches each job only while that attempt is running.
type Attempts []Attempt

// AttemptsOf returns the attempts that a fetch claimed.
func AttemptsOf[T any](jobs []*Job[T]) Attempts {
	return column.Mapped(jobs, func(job *Job[T]) Attempt { return Attempt{job.ID, job.RetryCount} })
}

// Targets are several targets in one call, such as the claims of a batch. They are an addition to pg-boss.
type Targets []Target

// Claim returns a [Target] that matches the job only in the run that was active when it was fetched or read. It is an
// addition to pg-boss.
func (j *Job[T]) Claim() Target {
	// addition: Claims
	if j == nil {
		return selection{}
	}
	claimedOn := j.claimedOn
	if claimedOn.IsZero() && j.State == StateActive {
		claimedOn = j.StartedOn
	}
	return selection{{Attempt{j.ID, j.RetryCount}, true, claimedOn}}
}

func (id ID) selection() selection {
	if id == "" {
		return nil
	}
	return IDs{id}.selection()
}

func (ids IDs) selection() selection {
	return column.Mapped(ids, func(id ID) selected { return selected{Attempt: Attempt{ID: id}} })
}

func (a Attempts) selection() selection {
	return column.Mapped(a, func(attempt Attempt) selected { return selected{Attempt: attempt, fenced: true} })
}

func (j *Job[T]) selection() selection {
	if j == nil {
		return nil
	}
	return selection{{Attempt{j.ID, j.RetryCount}, true, j.claimedOn}}
}

func (targets Targets) selection() (all selection) {
	for _, target := range targets {
		if target != nil {
			all = append(all, target.selection()...)
		}
	}
	return all
}

// targets returns each of the jobs once, with its id canonical.
func (s selection) targets(output []byte) ([]store.Target, error) {
	targets := make([]store.Target, 0, len(s))
	seen := make(map[selected]bool, len(s))
	for _, job := range s {
		id, err := attorney.UUID(string(job.ID))
		if err != nil {
			return nil, err
		}
		if job.ID = ID(id); seen[job] {
			continue
		}
		seen[job] = true
		target := store.Target{ID: id, ClaimedOn: job.claimedOn, Output: output}
		if job.fenced {
			target.Attempt = new(int64(job.RetryCount))
		}
		targets = append(targets, target)
	}
	return targets, nil
}
