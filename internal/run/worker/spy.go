package worker

import (
	"slices"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
)

// pg-boss: manager.js #trackJobsActive
func (w *worker) sawActive(jobs []*store.Job) {
	if spy := w.core.Spies.On(jobs[0].Name); spy != nil {
		for _, job := range jobs {
			spy.Saw(core.Sighting{ID: job.ID, Name: job.Name, State: store.Active, Data: job.Data})
		}
	}
}

// pg-boss: manager.js #trackJobsCompleted, #trackJobsFailed, #trackJobsSettled
func (b *batch) sawSettled(results []Result, landed []string) {
	spy := b.core.Spies.On(b.queue)
	if spy == nil {
		return
	}
	for i, job := range b.jobs {
		if state, output := b.sighted(job, results[i], slices.Contains(landed, job.ID)); state != "" {
			spy.Saw(core.Sighting{ID: job.ID, Name: job.Name, State: state, Data: job.Data, Output: output})
		}
	}
}

// sighted returns the state in which a spy sees a settled job, or "" if it does not see it.
//
// pg-boss: manager.js #trackJobsCompleted, #trackJobsFailed
func (b *batch) sighted(job *store.Job, result Result, landed bool) (store.State, []byte) {
	switch {
	case result.Verdict == Snooze, result.Verdict == Release, result.Verdict == Suspend:
		return "", nil
	case landed && result.Verdict == Complete:
		return store.Completed, result.Output
	case landed && b.PerJob:
		return store.Failed, result.Output
	case b.PerJob:
		return "", nil
	}
	stored, err := b.core.DB.GetJob(b.core.Life(), job.Name, job.ID)
	switch {
	case err != nil:
	case stored == nil && result.Verdict == Complete:
		return store.Completed, nil
	case stored == nil, stored.State == store.Retry, stored.State == store.Cancelled:
	case stored.State == store.Failed, result.Verdict == Complete:
		return stored.State, stored.Output
	}
	return "", nil
}
