package queue_test

import (
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/queue"
)

func TestASurveyCallsAQueueReadyOnlyForItsOwnDueJobs(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		for _, name := range []string{"later", "blocked", "active", "paused", "empty"} {
			r.create(name, queue.QueueOptions{})
		}
		must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: "q"}, {Ref: "b", Name: "blocked", DependsOn: []string{"a"}}}))(t)
		for _, delay := range []time.Duration{time.Hour, time.Minute} {
			must(r.Send(r.ctx, "later", nil, &queue.SendOptions{StartAfter: queue.In(delay)}))(t)
		}
		must(r.Send(r.ctx, "active", nil, nil))(t)
		must(r.Fetch(r.ctx, "active", nil))(t)
		must(r.Send(r.ctx, "paused", nil, nil))(t)
		check(t, r.PauseQueue(r.ctx, "paused"))

		ready := map[string]bool{}
		for _, outlook := range must(core.StoreOf(r.Boss).Survey(r.ctx, []string{"q", "later", "blocked", "active", "paused", "empty"}))(t) {
			if ready[outlook.Name] = outlook.Ready; outlook.Name == "later" {
				equal(t, "the wait for the first deferred job", outlook.NextDue.Sub(epoch), time.Minute)
			}
		}
		equal(t, "ready", ready, map[string]bool{"q": true, "later": false})
	})
}
