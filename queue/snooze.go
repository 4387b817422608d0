package queue

// addition (file): Snooze

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Snooze returns an error that sends a handler's jobs back to their queue for d. That counts as neither an attempt nor
// a failure.
//
// Like [RetryAfter] and [Permanent], it is an addition to pg-boss. All three work when wrapped in another error, and
// may be returned by any kind of handler, set as a [JobResult]'s Output, or passed to [Boss.Fail]. If an error wraps
// several, the outermost wins. A negative d counts as zero.
func Snooze(d time.Duration) error { return &errs.Directive{Kind: errs.Snooze, Delay: max(d, 0)} }

// RetryAfter returns an error that fails the attempt with err, even if that is nil. The retry, if one is left, starts after d
// in place of the job's own delay.
func RetryAfter(err error, d time.Duration) error {
	return &errs.Directive{Kind: errs.RetryAfter, Delay: max(d, 0), Err: err}
}

// Permanent returns an error that fails the job with err, even if that is nil. It gets no retry, and goes to its dead letter queue.
func Permanent(err error) error { return &errs.Directive{Kind: errs.Permanent, Err: err} }

// Snooze sends active jobs back to their queue for d, as a handler's [Snooze] does. Each waits in the state retry, and
// keeps its RetryCount and, under [PolicyKeyStrictFIFO], its place in line. Under [PolicyStately], a job whose key
// already has a job in retry waits in the state active instead.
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
