//go:build unix

package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// output names the attempt that a stored result came from.
type output struct {
	Attempt int
	// An order has the run of each step whose result it was given, whether its signal came, and how many parcels were completed.
	Steps     []stepRun `json:",omitempty"`
	Signalled bool      `json:",omitempty"`
	Parcels   int       `json:",omitempty"`
	// Reason is in the output of a job that MaxWait has failed.
	Reason string `json:",omitempty"`
}

type job = queue.Job[payload]

func (c *child) work(ctx context.Context) error {
	for _, name := range plainlyWorked() {
		handler, options := queue.HandleEach(c.handle), &queue.WorkOptions{Continuous: true, BatchSize: 4}
		switch name {
		case sized, windowed:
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
	for _, side := range sides {
		if _, err := c.Work(ctx, sized, c.handleSide(side), &queue.WorkOptions{Continuous: true, BatchSize: 2, Labels: side}); err != nil {
			return err
		}
	}
	_, err := c.WorkNamespace(ctx, namespace, queue.HandleEach(c.handle), &queue.WorkOptions{Continuous: true, BatchSize: 4})
	return err
}

// handleSide reports a job that lacks its worker's labels, or whose payload has not come through encryption.
func (c *child) handleSide(side queue.Labels) queue.Handler {
	return queue.HandleEach(func(ctx context.Context, jobs []*job) ([]queue.JobResult, error) {
		for _, job := range jobs {
			if !maps.Equal(job.Labels, side) || job.Data.Padding == "" {
				c.journal.fail(fmt.Errorf("the worker for %v got %s, with %v and %+v", side, job.ID, job.Labels, job.Data))
			}
		}
		return c.handle(ctx, jobs)
	})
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
		results = append(results, queue.JobResult{ID: job.ID, Status: status, Output: output{Attempt: job.RetryCount}})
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
	return output{Attempt: jobs[0].RetryCount}, nil
}
