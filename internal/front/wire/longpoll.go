package wire

import (
	"context"
	"errors"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/queue"
)

const (
	maxWaitSeconds = 300
	// refetchInterval finds what no commit announces, such as a job that falls due.
	refetchInterval = 250 * time.Millisecond
)

// longPoll fetches until it has jobs, the wait is over or ctx ends. A commit to one of the queues wakes it.
// It outwaits a locked database, since a large insert may be bringing its job.
func longPoll(ctx context.Context, boss *queue.Boss, queues []string, wait time.Duration, fetch func(context.Context) (found bool, _ error)) error {
	c, wake, over := core.Of(boss), make(chan struct{}, 1), time.After(wait)
	for _, name := range queues {
		defer c.Changes.Follow(name, wake)()
		defer c.DB.Watch(ctx, name, true)()
	}
	for {
		found, err := fetch(ctx)
		if !found && ctx.Err() != nil && errors.Is(err, ctx.Err()) {
			return nil
		}
		if found || err != nil && !errors.Is(err, queue.ErrBusy) {
			return err
		}
		select {
		case <-wake:
		case <-time.After(refetchInterval):
		case <-over:
			return err
		case <-ctx.Done():
			return nil
		}
	}
}
