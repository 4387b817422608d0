package queue

// addition (file): Snooze

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Snooze returns an error that sends a handler's jobs back to their queue for d. That spends no attempt, and is no failure.
//
// Like [RetryAfter] and [Permanent], it is an addition to pg-boss. It works wrapped, from every kind of handler, as a
// [JobResult]'s Output and as [Boss.Fail]'s. If an error has several, the outermost decides. A d below zero counts as zero.
func Snooze(d time.Duration) error { return &errs.Directive{Kind: errs.Snooze, Delay: max(d, 0)} }

// RetryAfter returns an error that fails the attempt with err, even if that is nil. The retry, if one is left, starts after d
// in place of the job's own delay.
func RetryAfter(err error, d time.Duration) error {
	return &errs.Directive{Kind: errs.RetryAfter, Delay: max(d, 0), Err: err}
}

// Permanent returns an error that fails the job with err, even if that is nil. It gets no retry, and goes to its dead letter queue.
func Permanent(err error) error { return &errs.Directive{Kind: errs.Permanent, Err: err} }

// Snooze sends active jobs back to their queue for d, as a handler's [Snooze] does. Each waits in the state retry, and keeps
// its RetryCount and its place in a FIFO key. A stately job whose key already has a retry waits in the state active.
func (b *Boss) Snooze(ctx context.Context, name string, target Target, d time.Duration) (CommandResponse, error) {
	if d < 0 {
		return CommandResponse{}, attorney.Wait("snooze() seconds", attorney.Seconds(d))
	}
	return b.settle(ctx, "snooze", name, target, nil, func(targets []store.Target) ([]string, error) {
		return b.store.PostponeJobs(ctx, name, delayed(targets, d), store.Snoozing)
	})
}

func delayed(targets []store.Target, d time.Duration) []store.Target {
	for i := range targets {
		targets[i].Delay = &d
	}
	return targets
}
