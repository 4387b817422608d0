package worker

// addition (file): Settled

import (
	"slices"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
)

// announceSettled tells how each attempt ended. If all the results were stored, a job that is not among landed was no longer
// the worker's.
func (b *batch) announceSettled(results []Result, landed []string, stored bool) {
	trial := b.pool.trial
	listening := b.core.OnSettled != nil || trial != nil
	if !listening && countFailures(results) == 0 {
		return
	}
	landed = slices.Sorted(slices.Values(landed))
	for i, claimed := range b.jobs {
		job, result := *claimed, results[i]
		s := core.Settlement{Job: &job, Err: result.Err, Took: b.took}
		if _, ours := slices.BinarySearch(landed, job.ID); ours {
			s.Outcome = b.outcomeOf(&job, result)
		} else if listening && stored {
			s.Outcome, s.Err = b.outcomeOfLost(&job)
		}
		if s.Outcome != "" || !listening {
			b.core.Settled(s)
		}
		if s.Outcome != "" && trial != nil {
			trial.Settled = append(trial.Settled, s)
		}
	}
}

// outcomeOf returns how an attempt ended, and brings the job's state and output up to date.
func (b *batch) outcomeOf(job *store.Job, result Result) store.Outcome {
	job.State = store.Retry
	switch {
	case result.Verdict == Snooze:
		return store.OutcomeSnoozed
	case result.Verdict == Suspend:
		return store.OutcomeSuspended
	case result.Verdict == Release:
		return store.OutcomeReleased
	case result.Verdict == Complete:
		job.State = store.Completed
	case result.Verdict == DeadLetter, job.RetryCount >= job.RetryLimit, job.Policy == store.Stately && b.hadNoRoom(job):
		job.State = store.Failed
	}
	job.Output = result.Output
	return store.Outcome(job.State)
}

// hadNoRoom reports whether a job with retries left has failed, since its key already had a retry.
func (b *batch) hadNoRoom(job *store.Job) bool {
	stored, _ := b.core.DB.GetJob(b.core.Life(), job.Name, job.ID)
	return stored != nil && stored.State == store.Failed && stored.StartedOn.Equal(job.StartedOn)
}

// outcomeOfLost returns how an attempt ended whose claim the worker had lost. It is "" if something else failed or postponed
// the job: upkeep raises its own event for that.
func (b *batch) outcomeOfLost(job *store.Job) (store.Outcome, error) {
	switch stored, err := b.core.DB.GetJob(b.core.Life(), job.Name, job.ID); {
	case err != nil:
		return "", err
	case stored == nil, stored.State == store.Cancelled, stored.State == store.Created:
		job.State = store.Cancelled
		return store.OutcomeCancelled, ErrClaimLost
	case stored.State == store.Completed && stored.StartedOn.Equal(job.StartedOn):
		job.State, job.Output = stored.State, stored.Output
		return store.OutcomeCompleted, nil
	}
	return "", nil
}
