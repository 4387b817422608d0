package wire

import (
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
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
	return a.fetchFrom(ctx, boss, (*queue.Boss).Fetch, func(name string) ([]string, error) { return []string{name}, nil })
}

func fetchNamespace(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	return a.fetchFrom(ctx, boss, (*queue.Boss).FetchNamespace, func(path string) ([]string, error) {
		if err := attorney.Namespace(path); err != nil {
			return nil, err
		}
		return core.Of(boss).Rota.Order(ctx, core.StoreOf(boss), path)
	})
}

// fetchFrom makes a call that takes jobs from the queues that a name stands for.
func (a *arguments) fetchFrom(
	ctx context.Context, boss *queue.Boss,
	call func(*queue.Boss, context.Context, string, *queue.FetchOptions) ([]*RawJob, error), queuesOf func(name string) ([]string, error),
) (any, error) {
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
	once := func() ([]*RawJob, error) { return call(boss, ctx, name, options) }
	jobs, err := once()
	if len(jobs) == 0 && err == nil && given.Wait.Value > 0 {
		var queues []string
		if queues, err = queuesOf(name); err == nil {
			jobs, err = longPoll(ctx, boss, queues, span(given.Wait), once)
		}
	}
	return Jobs(jobs, given.IncludeMetadata.Value), err
}

func getJobByID(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, id := a.queueName(), a.text("id")
	if a.noOptions(); a.err != nil {
		return nil, a.err
	}
	found, err := boss.GetJobByID(ctx, name, queue.ID(id))
	return nullIfNotFound(found, err, jobWithMetadataOf)
}

func findJobs(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		pageOptions
		ID     json.RawMessage `json:"id"`
		Key    json.RawMessage `json:"key"`
		Data   json.RawMessage `json:"data"`
		Queued bool            `json:"queued"`
		Labels queue.Labels    `json:"labels"`
	}
	name := a.queueName()
	a.options(&given)
	options := &queue.FindJobsOptions{
		Limit: a.limit(given.Limit), After: queue.ID(a.nonEmpty("after", given.After)),
		Data: payload(given.Data), Queued: given.Queued, Labels: given.Labels,
	}
	id, key := a.filter("id", given.ID), a.filter("key", given.Key)
	options.ID, options.Key = a.id(id), orZero(key)
	if a.err != nil {
		return nil, a.err
	}
	jobs, err := boss.FindJobs(ctx, name, options)
	// No job has a null id, or a null or empty key, though to the Go API these are no filter at all.
	if given.ID != nil && options.ID == "" || given.Key != nil && options.Key == "" {
		jobs = nil
	}
	return Jobs(jobs, true), err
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
	keys, err := boss.GetBlockedKeys(ctx, name, options)
	return list(keys, same), err
}
