//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/liteboss/liteboss/queue"
)

var errFlaky = errors.New("failed on purpose")

// serve works the limited queue, with each of the errors by which a handler has a say.
func (c *child) serve(ctx context.Context) error {
	noteStart := func(ctx context.Context, jobs []*queue.Job[json.RawMessage], next func(context.Context) error) error {
		c.journal.write(entry{Event: started, Queue: limited, Attempts: []attempt{attemptOf(jobs[0])}})
		return next(ctx)
	}
	_, err := c.Work(ctx, limited, queue.HandleOutput(func(_ context.Context, j *job) (output, error) {
		time.Sleep(rand.N(10 * time.Millisecond))
		switch wait := rand.N(20 * time.Millisecond); {
		case rand.IntN(5) == 0:
			return output{}, queue.Snooze(wait)
		case flaky():
			return output{}, queue.RetryAfter(errFlaky, wait)
		case flaky() && j.Data.Parent != "":
			return output{}, queue.Permanent(errFlaky)
		}
		c.note(succeeded, []*job{j})
		return output{Attempt: j.RetryCount}, nil
	}), &queue.WorkOptions{LocalConcurrency: maxActive, Middleware: []queue.Middleware{noteStart}})
	return err
}

// checkLimited holds the histories to the journals, and the limits to the histories.
func (c *checker) checkLimited() {
	var runs []span
	starts := map[string][]int64{}
	for id, job := range c.jobs {
		if job.queue != limited {
			continue
		}
		c.checkHistory(id, job)
		for _, run := range job.runs {
			start := c.surelyStarted(id, run.StartedOn.UnixMicro())
			runs = append(runs, span{id, queue.StateActive, start, run.EndedOn.UnixMicro()})
			starts[job.key] = append(starts[job.key], run.StartedOn.UnixMicro())
			if parent := c.jobs[job.origin]; parent != nil && start < parent.finished {
				c.report(brokenOrder, "%s started before its parent had finished", id)
			}
		}
	}
	for open := range overlaps(runs, maxActive) {
		c.report(brokenLimit, "%d jobs were active at once: %v", len(open), open)
	}
	for group, times := range starts {
		c.checkRate(group, times, groupRate)
	}
}

// checkHistory requires an entry for each run that reached a handler, and that only a failure spent an attempt.
func (c *checker) checkHistory(id queue.ID, job *storedJob) {
	for _, a := range c.attempts[id] {
		if !slices.ContainsFunc(job.runs, func(run queue.HistoryEntry) bool {
			return run.RetryCount == a.Number && run.StartedOn.UnixMicro() == a.Start
		}) {
			c.report(wrongHistory, "%s has no entry for the run that started at %d", id, a.Start)
		}
	}
	failures, last := 0, queue.Outcome("")
	for _, run := range job.runs {
		if run.RetryCount != failures || run.Instance == "" {
			c.report(wrongHistory, "after %d failures, %s has the entry %+v", failures, id, run)
		}
		if last = run.Outcome; last == queue.OutcomeRetry {
			failures++
		}
	}
	if string(last) != string(job.state) {
		c.report(wrongHistory, "%s is %s, and its history ends with %s", id, job.state, cmp.Or(last, "nothing"))
	}
}
