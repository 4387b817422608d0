package wire

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/queue"
)

func (a *arguments) fetchOptions(o *attorney.FetchOptions) *queue.FetchOptions {
	return &queue.FetchOptions{
		BatchSize:        o.BatchSize.Int(),
		IgnoreStartAfter: o.IgnoreStartAfter.Value,
		MinPriority:      a.integer(o.MinPriority),
		MaxPriority:      a.integer(o.MaxPriority),
		GroupConcurrency: queue.GroupConcurrency(o.GroupConcurrency.Limits()),
		IgnoreGroups:     o.IgnoreGroups,
		Labels:           o.Labels,
	}
}

func fetch(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	return a.fetchFrom(ctx, boss, false)
}

func fetchNamespace(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	return a.fetchFrom(ctx, boss, true)
}

// fetchFrom takes jobs from a queue, or from a namespace's.
func (a *arguments) fetchFrom(ctx context.Context, boss *queue.Boss, namespace bool) (any, error) {
	var given struct {
		attorney.FetchOptions
		Wait attorney.Number `json:"waitSeconds"`
	}
	name := a.name()
	a.options(&given)
	a.check(given.Check(name))
	a.assert(given.Wait.Value >= 0 && given.Wait.Value <= maxWaitSeconds, "waitSeconds must be a number from 0 to %d", maxWaitSeconds)
	options := a.fetchOptions(&given.FetchOptions)
	if a.err != nil {
		return nil, a.err
	}
	b := &batch{arguments: a, boss: boss, source: name, namespace: namespace, options: *options, includeMetadata: given.IncludeMetadata.Value}
	found, err := b.claim(ctx)
	if !found && (err == nil || errors.Is(err, queue.ErrBusy)) && given.Wait.Value > 0 {
		var queues []string
		if queues, err = b.queues(ctx); err == nil {
			err = b.longPoll(ctx, queues, span(given.Wait))
		}
	}
	return a.items(), err
}

func getJobByID(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, id := a.queueName(), a.text("id")
	if a.noOptions(); a.err != nil {
		return nil, a.err
	}
	found, err := a.readJob(ctx, boss, name, id)
	return nullIfNotFound(found, err, jobWithMetadataOf)
}

// readJob gets a job for the result, once there is room for it.
func (a *arguments) readJob(ctx context.Context, boss *queue.Boss, name, id string) (*RawJob, error) {
	if canonical, err := attorney.UUID(id); err == nil && a.stream != nil {
		if a.stream.held, err = memory.ReserveJob(ctx, core.StoreOf(boss), name, canonical); err != nil {
			return nil, err
		}
	}
	job, err := boss.GetJobByID(ctx, name, queue.ID(id))
	if job != nil && a.stream != nil {
		a.stream.held.Keep(memory.Cost(sizeOf(job)))
	}
	return job, err
}

func findJobs(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		pageOptions
		ID     json.RawMessage `json:"id"`
		Key    json.RawMessage `json:"key"`
		Data   json.RawMessage `json:"data"`
		Queued bool            `json:"queued"`
		States []queue.State   `json:"states"`
		Labels queue.Labels    `json:"labels"`
	}
	name := a.queueName()
	a.options(&given)
	options := &queue.FindJobsOptions{
		Limit: a.limit(given.Limit), After: queue.ID(a.nonEmpty("after", given.After)),
		Data: payload(given.Data), Queued: given.Queued, States: given.States, Labels: given.Labels,
	}
	id, key := a.filter("id", given.ID), a.filter("key", given.Key)
	options.ID, options.Key = a.id(id), orZero(key)
	if a.err != nil {
		return nil, a.err
	}
	// No job has a null id, or a null or empty key, though to the Go API these are no filter at all.
	none := given.ID != nil && options.ID == "" || given.Key != nil && options.Key == ""
	_, err := boss.FindJobs(memory.WithSink(ctx, func(job *RawJob) error {
		if none {
			return nil
		}
		return a.add(jobWithMetadataOf(job))
	}), name, options)
	return a.items(), err
}

// filter reads a string that a column must equal, or returns nil for a missing or null one.
func (a *arguments) filter(option string, text json.RawMessage) (value *string) {
	if text != nil {
		a.check(decodeField(option, text, &value))
	}
	return value
}

func getBlockedKeys(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, options := a.queueName(), a.page()
	if a.err != nil {
		return nil, a.err
	}
	err := memory.Pages(ctx, options.Limit, func(after string, rows int) ([]string, error) {
		return boss.GetBlockedKeys(ctx, name, &queue.ListOptions{Limit: rows, After: cmp.Or(after, options.After)})
	}, func(key string) int { return len(key) }, func(key string) error { return a.add(key) })
	return a.items(), err
}
