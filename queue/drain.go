package queue

import (
	"cmp"
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
)

// DrainOptions are the options of [Boss.Drain].
type DrainOptions struct {
	// Timeout is how long to wait, by Config.Clock. Default no limit.
	Timeout time.Duration
}

// DrainResult is what the workers did during a drain.
type DrainResult struct {
	// Processed counts the attempts, and Failed those of them that failed.
	Processed, Failed int
	TimedOut          bool
}

// Drain makes this process's workers on a queue, or on all queues if name is "", fetch without pause, and returns when
// no job is ready. That includes the jobs that their handlers send and that their flows unblock. It does not wait for a
// delayed retry or for another process's job: use [Boss.Await] for those. Called from a handler that it would have to
// wait for, it returns [ErrInvalid].
//
// pg-boss: manager.js drain
func (b *Boss) Drain(ctx context.Context, name string, options *DrainOptions) (result DrainResult, err error) {
	timeout := orDefault(options).Timeout
	if err := cmp.Or(attorney.ObjectName("Name", name), attorney.DrainTimeout(attorney.Seconds(timeout))); err != nil {
		return result, err
	}
	deadline := b.core.Clock.Now().Add(timeout)
	for {
		round, err := b.workers.Drain(ctx, name, timeout)
		result = DrainResult{result.Processed + round.Processed, result.Failed + round.Failed, round.TimedOut}
		if err != nil || round.TimedOut || round.Processed == 0 {
			return result, err
		}
		if resolved, err := b.navigator.Resolve(ctx); resolved == 0 {
			return result, err
		}
		if timeout > 0 {
			if timeout = deadline.Sub(b.core.Clock.Now()); timeout <= 0 {
				result.TimedOut = true
				return result, nil
			}
		}
	}
}
