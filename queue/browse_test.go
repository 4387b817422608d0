package queue_test

import (
	"slices"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

func TestBrowsingPagesThroughEachFilterNewestFirst(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("other", queue.QueueOptions{})
		var sent []queue.ID
		for i := range 24 {
			r.at(time.Duration(i) * time.Second)
			options := &queue.SendOptions{SingletonKey: []string{"a", "b", "c"}[i%3], RetryDelay: new(time.Hour)}
			sent = append(sent, r.send(nil, options))
			must(r.Send(r.ctx, "other", nil, options))(t)
		}
		taken := queue.IDs(sent[:18])
		must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: len(taken)}))(t)
		must(r.Complete(r.ctx, "q", taken[:6], nil, nil))(t)
		must(r.Fail(r.ctx, "q", taken[6:12], nil))(t)

		for _, state := range []store.State{"", "created", "retry", "active", "completed", "failed"} {
			for _, key := range []string{"", "b"} {
				var want, got []string
				for _, id := range slices.Backward(sent) {
					if job := r.job(id); (state == "" || string(job.State) == string(state)) && (key == "" || job.SingletonKey == key) {
						want = append(want, string(id))
					}
				}
				page := store.JobPage{State: state, SingletonKey: key, Limit: 4}
				for range sent {
					ids := must(core.StoreOf(r.Boss).BrowseJobs(r.ctx, "q", page))(t)
					if got = append(got, ids...); len(ids) < page.Limit {
						break
					}
					page.BeforeID = ids[len(ids)-1]
					page.BeforeCreatedOn = r.job(queue.ID(page.BeforeID)).CreatedOn
				}
				equal(t, "state "+string(state)+", key "+key, got, want)
			}
		}
	})
}
