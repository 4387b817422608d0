//go:build unix

package main

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// recallWithin bounds both a recalled job's run and the wait before its cancel, so that either may come first.
const recallWithin = 100 * time.Millisecond

// operate cancels jobs and pauses the schedule, as an operator would, until ctx ends.
func (c *child) operate(ctx context.Context) {
	for ; ctx.Err() == nil; sleep(ctx, 50*time.Millisecond) {
		if rand.IntN(5) > 0 {
			c.recall(ctx)
		} else if !c.failed(c.PauseSchedule(ctx, ticks, "")) {
			c.recall(ctx)
			c.failed(c.ResumeSchedule(context.WithoutCancel(ctx), ticks, ""))
		}
	}
}

func (c *child) recall(ctx context.Context) {
	id, err := c.Send(ctx, recalled, payload{}, nil)
	if c.failed(err) {
		return
	}
	c.journal.write(entry{Event: acknowledged, Queue: recalled, IDs: []queue.ID{id}})
	sleep(ctx, rand.N(recallWithin))
	if response, err := c.Cancel(ctx, recalled, id); !c.failed(err) && response.Affected == 1 {
		c.journal.write(entry{Event: cancelled, Queue: recalled, IDs: []queue.ID{id}})
	}
}

// workRecalled reports each job done, even one whose cancel has ended its context.
func (c *child) workRecalled(ctx context.Context) error {
	_, err := c.Work(ctx, recalled, queue.HandleOutput(func(ctx context.Context, j *job) (output, error) {
		c.note(started, []*job{j})
		sleep(ctx, rand.N(recallWithin))
		c.note(succeeded, []*job{j})
		return output{Attempt: j.RetryCount}, nil
	}), nil)
	return err
}

// checkRecalled requires that no result, release or crash recovery undid a cancel.
func (c *checker) checkRecalled() {
	for e := range c.entries(cancelled) {
		if job := c.jobs[e.IDs[0]]; job != nil && job.state != queue.StateCancelled {
			c.report(falseResult, "%s was cancelled, and is %s", e.IDs[0], job.state)
		}
	}
}
