package queue

import (
	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/store"
)

// Target names the jobs that a call acts on: an [ID], [IDs], [Attempts] or a *[Job]. The last two are fenced: they
// match a job only while that same attempt is active, so a worker that was given up on cannot touch the next attempt.
type Target interface {
	attempts() (attempts Attempts, fenced bool)
}

// IDs are jobs in any attempt.
type IDs []ID

// Attempt is one run of a job.
type Attempt struct {
	ID         ID
	RetryCount int
}

// Attempts are runs of jobs.
type Attempts []Attempt

// AttemptsOf returns the attempts that a fetch claimed.
func AttemptsOf[T any](jobs []*Job[T]) Attempts {
	return column.Mapped(jobs, func(job *Job[T]) Attempt { return Attempt{job.ID, job.RetryCount} })
}

func (id ID) attempts() (Attempts, bool) {
	if id == "" {
		return IDs{}.attempts()
	}
	return IDs{id}.attempts()
}

func (ids IDs) attempts() (Attempts, bool) {
	return column.Mapped(ids, func(id ID) Attempt { return Attempt{ID: id} }), false
}

func (a Attempts) attempts() (Attempts, bool) { return a, true }

func (j *Job[T]) attempts() (Attempts, bool) {
	if j == nil {
		return nil, true
	}
	return Attempts{{j.ID, j.RetryCount}}, true
}

// targets returns each attempt once, with its id canonical.
func (a Attempts) targets(fenced bool, output []byte) ([]store.Target, error) {
	targets := make([]store.Target, 0, len(a))
	seen := make(map[Attempt]bool, len(a))
	for _, attempt := range a {
		id, err := attorney.UUID(string(attempt.ID))
		if err != nil {
			return nil, err
		}
		if attempt.ID = ID(id); seen[attempt] {
			continue
		}
		seen[attempt] = true
		target := store.Target{ID: id, Output: output}
		if fenced {
			target.Attempt = new(int64(attempt.RetryCount))
		}
		targets = append(targets, target)
	}
	return targets, nil
}
