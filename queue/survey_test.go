package queue_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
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

func TestASurveyOfManyQueuesFindsEachThatHasJobs(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		var names, want, got []string
		for i := range 2 * store.FewQueues {
			name := fmt.Sprintf("q%03d", i)
			r.create(name, queue.QueueOptions{})
			if names = append(names, name); i%5 == 1 {
				must(r.Insert(r.ctx, name, make([]queue.JobInsert, 2), nil))(t)
				want = append(want, name)
			}
		}
		for _, outlook := range must(core.StoreOf(r.Boss).Survey(r.ctx, names))(t) {
			got = append(got, outlook.Name)
		}
		slices.Sort(got)
		equal(t, "queues with jobs", got, want)
	})
}
