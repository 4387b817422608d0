//go:build unix

package main

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// output names the attempt that a stored result came from.
type output struct{ Attempt int }

type job = queue.Job[payload]

func (c *child) work(ctx context.Context) error {
	for _, name := range allQueues() {
		handler, options := queue.HandleEach(c.handle), &queue.WorkOptions{Continuous: true, BatchSize: 4}
		switch name {
		case limited:
			continue
		case bulk:
			options.BatchSize, options.LocalConcurrency = c.Plan.Batch, 2
		case grouped:
			options.GroupConcurrency.Default = groupLimit
		case transactional:
			handler, options.BatchSize = queue.HandleTx(c.handleInTx), 1
		}
		if _, err := c.Work(ctx, name, handler, options); err != nil {
			return err
		}
	}
	return nil
}

func (c *child) note(what event, jobs []*job) {
	e := entry{Event: what}
	for _, job := range jobs {
		e.Queue, e.Attempts = job.Name, append(e.Attempts, attemptOf(job))
	}
	if len(jobs) > 0 {
		c.journal.write(e)
	}
}

func flaky() bool { return rand.IntN(20) == 0 }

// handle fails some attempts. It ignores its context, so that the results of a thawed worker come late.
func (c *child) handle(_ context.Context, jobs []*job) ([]queue.JobResult, error) {
	c.note(started, jobs)
	time.Sleep(rand.N(20 * time.Millisecond))
	var results []queue.JobResult
	var done []*job
	for _, job := range jobs {
		status := queue.StatusFailed
		if !flaky() {
			status, done = queue.StatusCompleted, append(done, job)
		}
		results = append(results, queue.JobResult{ID: job.ID, Status: status, Output: output{job.RetryCount}})
	}
	c.note(succeeded, done)
	return results, nil
}

// handleInTx fails some attempts after their effect, which must then be undone.
func (c *child) handleInTx(ctx context.Context, tx *sql.Tx, jobs []*job) (any, error) {
	c.note(started, jobs)
	if _, err := c.WithTx(tx).Send(ctx, effects, payload{Parent: jobs[0].ID}, nil); err != nil {
		if errors.Is(err, queue.ErrBusy) {
			c.journal.fail(err)
		}
		return nil, err
	}
	if flaky() {
		return nil, errRolledBack
	}
	c.note(succeeded, jobs)
	return output{jobs[0].RetryCount}, nil
}
