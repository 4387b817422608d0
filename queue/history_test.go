package queue_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// outcomes sums up the history of a job of "q".
func (r *rig) outcomes(id queue.ID) string {
	r.t.Helper()
	var runs []string
	for _, run := range must(r.GetHistory(r.ctx, "q", id))(r.t) {
		runs = append(runs, fmt.Sprint(run.RetryCount, " ", run.Outcome))
	}
	return strings.Join(runs, ", ")
}

func TestAHistoryHasEachRunAndWhoRanIt(t *testing.T) {
	t.Parallel()
	config := queue.Config{NoSupervise: true, Keys: []queue.Key{oldKey}}
	eachWith(t, config, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{History: 10, RetryLimit: new(5), Encrypt: true})
		named := config
		named.InstanceName = "claimant"
		claimant, id := r.another(named), r.send(nil, nil)
		must(r.Fail(r.ctx, "q", id, "no run"))(t)
		var want []queue.HistoryEntry
		for i, end := range []struct {
			outcome queue.Outcome
			retries int
			output  string
			run     func() error
		}{
			{queue.OutcomeSnoozed, 0, "", func() error { _, err := r.Snooze(r.ctx, "q", id, 0); return err }},
			{queue.OutcomeRetry, 0, secret, func() error { _, err := r.Fail(r.ctx, "q", id, secret); return err }},
			{queue.OutcomeRetry, 1, "job timed out", func() error { return r.Supervise(r.ctx, "q") }},
			{queue.OutcomeCancelled, 2, "", func() error {
				_, cancelErr := r.Cancel(r.ctx, "q", id)
				_, err := r.Resume(r.ctx, "q", id)
				return errors.Join(cancelErr, err)
			}},
			{queue.OutcomeFailed, 3, "refused", func() error {
				_, failErr := r.Fail(r.ctx, "q", id, queue.Permanent(errRefused))
				_, err := r.Retry(r.ctx, "q", id)
				return errors.Join(failErr, err)
			}},
			{queue.OutcomeCompleted, 4, "done", func() error { _, err := r.Complete(r.ctx, "q", id, "done", nil); return err }},
		} {
			startedOn := claimant.fetchOne().StartedOn
			r.at(time.Duration(i+1) * time.Hour)
			check(t, end.run())
			want = append(want, queue.HistoryEntry{RetryCount: end.retries, Outcome: end.outcome, StartedOn: startedOn, EndedOn: r.clock.Now()})
			last := must(r.GetHistory(r.ctx, "q", id))(t)[i]
			equal(t, "whether it has an output", last.Output != nil, end.output != "")
			wantMatch(t, string(last.Output), end.output)
		}
		got := must(r.GetHistory(r.ctx, "q", id))(t)
		for _, instance := range r.instances() {
			for i := 0; i < len(want) && instance.Name == "claimant"; i++ {
				want[i].Instance, want[i].Output = instance.ID, got[i].Output
			}
		}
		equal(t, "the history", got, want)
		for _, run := range must(r.atRest().GetRuns(r.ctx, &store.Job{Name: "q", ID: string(id)}, 10, 0, 10))(t) {
			equal(t, "the secret is at rest", bytes.Contains(run.Output, []byte(secret)), false)
		}
	})
}

func TestCompleteKeepsAHistoryThatAnotherProcessHasJustTurnedOn(t *testing.T) {
	t.Parallel()
	eachWith(t, unsupervised, func(t *testing.T, r *rig) {
		id, other := r.send(nil, nil), r.another(unsupervised)
		other.update(queue.UpdateQueueOptions{History: new(3)})
		other.wantFetched("the job", id)
		must(r.Complete(r.ctx, "q", id, nil, nil))(t)
		equal(t, "the history", r.outcomes(id), "0 completed")
	})
}

func TestAHistoryKeepsTheLatestRunsOfOneJob(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{NoSupervise: true}, func(t *testing.T, r *rig) {
		id := r.send(nil, &queue.SendOptions{RetryLimit: new(99)})
		fail := func(times int) {
			for range times {
				must(r.Fail(r.ctx, "q", r.fetchOne(), nil))(t)
			}
		}
		below := r.atRest()
		atRest := func() int {
			return len(must(below.GetRuns(r.ctx, &store.Job{Name: "q", ID: string(id)}, 99, 0, 99))(t))
		}
		fail(1)
		equal(t, "with none kept", r.outcomes(id), "")
		r.update(queue.UpdateQueueOptions{History: new(3)})
		fail(5)
		equal(t, "the latest", r.outcomes(id), "3 retry, 4 retry, 5 retry")
		equal(t, "the runs stored", atRest(), 3)
		r.update(queue.UpdateQueueOptions{History: new(1)})
		equal(t, "with fewer kept", r.outcomes(id), "5 retry")

		for how, remove := range map[string]func(){
			"DeleteJob":     func() { must(r.DeleteJob(r.ctx, "q", id))(t) },
			"DeleteAllJobs": func() { must(r.DeleteAllJobs(r.ctx, ""))(t) },
			"with History off": func() {
				r.update(queue.UpdateQueueOptions{History: new(0)})
				must(r.DeleteJob(r.ctx, "q", id))(t)
				check(t, r.Supervise(r.ctx, ""))
				r.update(queue.UpdateQueueOptions{History: new(3)})
			},
		} {
			remove()
			_, err := r.GetHistory(r.ctx, "q", id)
			wantError(t, err, queue.ErrNotFound)
			r.send(nil, &queue.SendOptions{ID: id})
			equal(t, "a new job's history after "+how, atRest(), 0)
			fail(1)
		}
		_, err := r.GetHistory(r.ctx, "missing", id)
		wantError(t, err, queue.ErrQueueNotFound)
	})
}
