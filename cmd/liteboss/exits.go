package main

import (
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/liteboss/liteboss/queue"
)

// exits are the exit statuses by which a program has a say in what becomes of its job.
type exits struct {
	permanent, snooze []int
	snoozeFor         time.Duration
}

func (e *exits) bind(flags *pflag.FlagSet) {
	flags.IntSliceVar(&e.permanent, "permanent-exit", nil, "the exit `statuses` that fail a job with no retry")
	flags.IntSliceVar(&e.snooze, "snooze-exit", nil, "the exit `statuses` that send a job back with its attempt unspent")
	flags.Var(newSpan(&e.snoozeFor, time.Minute), "snooze", "how long such a job waits")
}

func (e *exits) check() error {
	for _, status := range slices.Concat(e.permanent, e.snooze) {
		switch {
		case status < 1:
			return invalid("--permanent-exit and --snooze-exit take statuses from 1, since 0 completes a job")
		case slices.Contains(e.permanent, status) && slices.Contains(e.snooze, status):
			return invalid("exit status %d cannot be in both --permanent-exit and --snooze-exit", status)
		}
	}
	if e.snoozeFor < 0 {
		return invalid("--snooze cannot be negative")
	}
	return nil
}

// decide returns the result for a program's outcome, and the log's word for it.
func (e *exits) decide(o outcome) (_ queue.JobResult, ending string) {
	switch {
	case o.Message == "":
		return queue.JobResult{Status: queue.StatusCompleted, Output: o}, "succeeded"
	case slices.Contains(e.snooze, o.ExitCode):
		return queue.JobResult{Output: queue.Snooze(e.snoozeFor)}, "snoozed"
	case slices.Contains(e.permanent, o.ExitCode):
		return queue.JobResult{Status: queue.StatusDeadLetter, Output: o}, "failed"
	}
	return queue.JobResult{Status: queue.StatusFailed, Output: o}, "failed"
}
