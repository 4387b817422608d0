package queue

// addition (file): Namespaces

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/liteboss/liteboss/internal/attorney"
)

// FetchNamespace is [Boss.Fetch] from the queues whose Namespace is path or lies under it, as "shop/mail" does under
// "shop". It fills the batch from the queue of the highest Priority down, and queues of one priority take turns.
// Complete or fail each job in the queue that its Name gives.
//
// An error in one queue does not stop the others. It is returned if no job was fetched, and otherwise goes to [Events].Error.
func (b *Boss) FetchNamespace(ctx context.Context, path string, options *FetchOptions) ([]*Job[json.RawMessage], error) {
	rest := *orDefault(options)
	given := rest.given()
	if err := cmp.Or(attorney.Namespace(path), given.Check(path)); err != nil {
		return nil, err
	}
	queues, failure := b.namespaces.Order(ctx, b.store, path, rest.IgnoreStartAfter)
	rest.BatchSize = max(rest.BatchSize, 1)
	jobs := []*Job[json.RawMessage]{}
	for i := 0; i < len(queues) && rest.BatchSize > 0; i++ {
		fetched, err := b.Fetch(ctx, queues[i], &rest)
		if !errors.Is(err, ErrQueueNotFound) {
			failure = cmp.Or(failure, err)
		}
		if len(fetched) > 0 {
			b.namespaces.Served(queues[i])
			jobs, rest.BatchSize = append(jobs, fetched...), rest.BatchSize-len(fetched)
		}
	}
	if len(jobs) == 0 {
		return jobs, failure
	}
	b.core.Report(ctx, failure)
	return jobs, nil
}

// WorkNamespace is [Boss.Work] on the queues that FetchNamespace takes from. Each batch comes from one queue. A queue that
// another process adds later is found by the next poll. [Boss.OffWork] and [Boss.Drain] take the path as a name.
func (b *Boss) WorkNamespace(ctx context.Context, path string, handler Handler, options *WorkOptions) (WorkID, error) {
	if err := attorney.Namespace(path); err != nil {
		return "", err
	}
	return b.work(ctx, path, true, handler, orDefault(options))
}
