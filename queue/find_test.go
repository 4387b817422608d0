package queue_test

import (
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/queue"
)

func TestStatesNarrowEveryKindOfSearch(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		type states = []queue.State
		all := states{queue.StateCompleted, queue.StateFailed, queue.StateCancelled, queue.StateActive, queue.StateRetry, queue.StateCreated}
		labels, ids := queue.Labels{"a": "b"}, map[queue.State]queue.ID{}
		for i, state := range all {
			r.clock.SetTime(epoch.Add(time.Duration(i) * time.Millisecond))
			options := &queue.SendOptions{SingletonKey: "k", Labels: labels, RetryDelay: new(time.Hour)}
			if state == queue.StateFailed {
				options.RetryLimit = new(0)
			}
			id := r.send(map[string]int{"n": 1}, options)
			if ids[state] = id; state != queue.StateCreated {
				must(r.Fetch(r.ctx, "q", nil))(t)
			}
			switch state {
			case queue.StateCompleted:
				must(r.Complete(r.ctx, "q", id, nil, nil))(t)
			case queue.StateFailed, queue.StateRetry:
				must(r.Fail(r.ctx, "q", id, nil))(t)
			case queue.StateCancelled:
				must(r.Cancel(r.ctx, "q", id))(t)
			}
		}
		find := func(options queue.FindJobsOptions, wanted ...queue.State) states {
			options.States = wanted
			return append(states{}, column.Mapped(must(r.FindJobs(r.ctx, "q", &options))(t), func(job *rawJob) queue.State { return job.State })...)
		}
		for name, options := range map[string]queue.FindJobsOptions{"plain": {}, "key": {Key: "k"}, "labels": {Labels: labels}, "data": {Data: map[string]int{"n": 1}}} {
			equal(t, name, find(options), all)
			for _, state := range all {
				equal(t, name, find(options, state, state), states{state})
			}
			options.Limit, options.After = 1, ids[queue.StateFailed]
			equal(t, name+", a later page", find(options, queue.StateCreated, queue.StateFailed, queue.StateActive), states{queue.StateActive})
			options.Queued = true
			equal(t, name+", queued", find(options, queue.StateCreated, queue.StateActive), states{queue.StateCreated})
		}
		byID := queue.FindJobsOptions{ID: ids[queue.StateRetry]}
		equal(t, "by id", []states{find(byID, queue.StateRetry), find(byID, queue.StateFailed)}, []states{{queue.StateRetry}, {}})

		err := errorOf(r.FindJobs(r.ctx, "q", &queue.FindJobsOptions{States: states{"done"}}))
		wantError(t, err, queue.ErrInvalid)
		wantMatch(t, err.Error(), `"done"`)
	})
}
