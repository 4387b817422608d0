package wire

// addition (file): LongPoll

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/queue"
)

const maxWaitSeconds = 300

// longPoll fetches until it has jobs, the wait is over or ctx ends. A commit to one of the queues wakes one of the polls
// that would make the same fetch, and each that finds jobs wakes two more.
// It outwaits a locked database, since a large insert may be bringing its job.
func (b *batch) longPoll(ctx context.Context, queues []string, wait time.Duration) error {
	key, err := json.Marshal([]any{b.source, b.namespace, queues, b.options})
	if err != nil {
		return err
	}
	line, leave := core.Of(b.boss).JoinLine(ctx, core.Wait{Key: string(key), Queues: queues, Restless: b.namespace || b.options.IgnoreStartAfter})
	defer leave()
	b.polling = true
	for over := time.After(wait); ; {
		found, err := b.claim(ctx)
		if found || err != nil && !errors.Is(err, queue.ErrBusy) {
			line.Wake()
			line.Wake()
			if !found && ctx.Err() != nil && errors.Is(err, ctx.Err()) {
				return nil
			}
			return err
		}
		select {
		case <-line.Woken():
		case <-over:
			return err
		case <-ctx.Done():
			return nil
		}
	}
}
