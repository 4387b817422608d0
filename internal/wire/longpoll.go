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
func longPoll(ctx context.Context, boss *queue.Boss, queues []string, wait time.Duration, fetch func() ([]*RawJob, error)) ([]*RawJob, error) {
	c, wake, over := core.Of(boss), make(chan struct{}, 1), time.After(wait)
	for _, name := range queues {
		defer c.Changes.Follow(name, wake)()
		defer c.DB.Watch(ctx, name, true)()
	}
	for {
		jobs, err := fetch()
		if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
			return nil, nil
		}
		if len(jobs) > 0 || err != nil {
			return jobs, err
		}
		select {
		case <-wake:
		case <-time.After(refetchInterval):
		case <-over:
			return nil, nil
		case <-ctx.Done():
			return nil, nil
		}
	}
}
