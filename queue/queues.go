package queue

import (
	"cmp"
	"context"
	"errors"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// CreateQueue creates a queue. Its name may have letters, digits, underscores, hyphens, dots and slashes. A queue that
// exists is left as it is, whatever the options: change it with UpdateQueue, or use Declare.
//
// pg-boss: manager.js createQueue
func (b *Boss) CreateQueue(ctx context.Context, name string, options *QueueOptions) error {
	given := orDefault(options).given()
	if err := given.CheckCreate(name); err != nil {
		return err
	}
	if given.DeadLetter != "" {
		if _, err := b.queue(ctx, given.DeadLetter); err != nil {
			return err
		}
	}
	return b.saveQueue(ctx, name, &given, b.store.CreateQueue)
}

// UpdateQueue changes a queue's settings, for the jobs sent from now on. If there is no such queue it does nothing, and
// returns no error. [Boss.Declare] creates or updates.
//
// pg-boss: manager.js updateQueue
func (b *Boss) UpdateQueue(ctx context.Context, name string, options *UpdateQueueOptions) error {
	given := orDefault(options).given()
	if err := given.CheckUpdate(name); err != nil {
		return err
	}
	return b.saveQueue(ctx, name, &given, b.store.UpdateQueue)
}

// pg-boss: manager.js #reloadQueueCache
func (b *Boss) saveQueue(
	ctx context.Context, name string, given *attorney.QueueOptions, save func(context.Context, string, *store.QueueSettings) error,
) error {
	settings, err := given.Columns()
	if err == nil {
		err = save(ctx, name, settings)
	}
	if err == nil {
		b.core.Queues.Evict(name)
		// The write is done. If this read fails, the next call on the queue repeats it.
		_, _ = b.queue(ctx, name)
		b.workers.OnMembersChange()
	}
	return err
}

// DeleteQueue deletes a queue with its jobs, schedules and subscriptions. It does nothing if there is no such queue,
// and refuses with [ErrConflict] one that is in use as a dead letter queue.
//
// pg-boss: manager.js deleteQueue
func (b *Boss) DeleteQueue(ctx context.Context, name string) error {
	queue, err := b.queue(ctx, name)
	if errors.Is(err, ErrQueueNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	if referrer, err := b.store.GetDeadLetterReferrer(ctx, name); err != nil {
		return err
	} else if referrer != nil {
		return b.stillInUse(ctx, queue, referrer)
	}
	if !queue.Partition {
		if _, err := b.sweep(ctx, name, store.SweepAll); err != nil {
			return err
		}
	}
	defer b.core.Queues.Evict(name)
	return b.store.DeleteQueue(ctx, name)
}

// stillInUse words a refusal to delete a queue. For a partitioned one, pg-boss leaves that to Postgres.
//
// pg-boss: manager.js deleteQueue
func (b *Boss) stillInUse(ctx context.Context, queue *store.Queue, referrer *store.Referrer) error {
	switch {
	case queue.Partition && referrer.ByJob:
		table := store.CommonTable
		if owner, err := b.queue(ctx, referrer.Name); err == nil {
			table = owner.Table
		}
		return store.StillReferenced(table, "dlq_fkey")
	case queue.Partition:
		return store.StillReferenced("queue", "queue_dead_letter_fkey")
	case referrer.ByJob:
		return errs.New(ErrConflict, "", "Queue %s was not deleted: jobs in queue %s name it as their dead letter queue", queue.Name, referrer.Name)
	}
	return errs.New(ErrConflict, "", "Queue %s was not deleted: queue %s uses it as its dead letter queue", queue.Name, referrer.Name)
}

// GetQueue returns a queue, or [ErrNotFound].
//
// pg-boss: manager.js getQueue
func (b *Boss) GetQueue(ctx context.Context, name string) (*Queue, error) {
	queue, err := core.ReadQueue(ctx, b.store, name)
	if errors.Is(err, ErrQueueNotFound) {
		return nil, errs.Wrap(err, ErrNotFound, "", "%v", err)
	}
	if err != nil {
		return nil, err
	}
	queues, err := b.withControls(ctx, queue)
	return cmp.Or(queues...), err
}

// GetQueues lists the named queues, or all if names is empty, ordered by name. It stops at 1,000 with no error: see
// [ListOptions].
//
// pg-boss: manager.js getQueues
func (b *Boss) GetQueues(ctx context.Context, names []string, options *ListOptions) ([]*Queue, error) {
	options = orDefault(options)
	limit, err := attorney.ListLimit("getQueues", attorney.Int(options.Limit))
	for _, name := range names {
		err = cmp.Or(err, attorney.QueueName(name))
	}
	if err = cmp.Or(err, attorney.Text(options.After)); err != nil {
		return nil, err
	}
	queues, err := b.store.GetQueues(ctx, names, options.After, limit)
	if err != nil {
		return nil, err
	}
	return b.withControls(ctx, queues...)
}

// PauseQueue keeps every process from fetching the queue's jobs. Sending goes on, and so do running handlers.
//
// pg-boss: manager.js pauseQueue
func (b *Boss) PauseQueue(ctx context.Context, name string) error {
	if err := attorney.QueueName(name); err != nil {
		return err
	}
	return b.store.PauseQueue(ctx, name)
}

// ResumeQueue ends a pause.
//
// pg-boss: manager.js resumeQueue
func (b *Boss) ResumeQueue(ctx context.Context, name string) error {
	err := attorney.QueueName(name)
	if err == nil {
		err = b.store.ResumeQueue(ctx, name)
	}
	if err == nil {
		b.workers.NotifyQueue(name)
	}
	return err
}
