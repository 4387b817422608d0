//go:build unix

package main

import (
	"slices"

	"github.com/liteboss/liteboss/queue"
)

func (c *checker) checkRate(what string, starts []int64, limit queue.RateLimit) {
	slices.Sort(starts)
	for i := limit.Count; i < len(starts); i++ {
		if starts[i]-starts[i-limit.Count] < limit.Per.Microseconds() {
			c.report(brokenLimit, "%s went over its rate at %d", what, starts[i])
		}
	}
}

// checkSized holds the sized queue to MaxSize, RateLimit, Delay and Encrypt.
func (c *checker) checkSized() {
	var waiting []span
	var starts []int64
	for id, job := range c.jobs {
		if job.queue != sized {
			continue
		}
		// A retry is never refused, so only the jobs that have yet to start are sure to be within the size.
		waiting = append(waiting, slices.DeleteFunc(c.spans(job), func(s span) bool { return s.state != queue.StateCreated })...)
		attempts := c.history(job)
		for _, a := range attempts {
			starts = append(starts, a.Start)
		}
		if attempts[0].Start < job.created+delay.Microseconds() {
			c.report(brokenLimit, "%s started before its delay was over", id)
		}
	}
	for open := range overlaps(waiting, maxSize) {
		c.report(brokenLimit, "%d jobs of %s waited at once", len(open), sized)
	}
	c.checkRate(sized, starts, rate)
	if c.readable > 0 {
		c.report(plainText, "%d jobs of %s are not encrypted", c.readable, sized)
	}
}

// checkWindowed requires that no job starts inside its own window, and that MaxWait fails only a job that never ran and is overdue.
func (c *checker) checkWindowed() {
	for id, job := range c.jobs {
		switch {
		case job.queue != windowed:
		case job.state == queue.StateFailed:
			if len(c.attempts[id]) > 0 || job.finished < job.created+maxWait.Microseconds() {
				c.report(brokenLimit, "%s was failed as overdue, and had run or was not", id)
			}
		case c.surelyStarted(id, c.history(job)[0].Start) < job.created+window.Microseconds():
			c.report(brokenLimit, "%s started inside its window", id)
		}
	}
}
