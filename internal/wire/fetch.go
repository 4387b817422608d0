package wire

import (
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/attorney"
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

// fetchFrom is fetch or fetchNamespace.
func fetchFrom(call func(*queue.Boss, context.Context, string, *queue.FetchOptions) ([]*RawJob, error)) handler {
	return func(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
		var given attorney.FetchOptions
		name := a.name()
		a.options(&given)
		a.check(given.Check(name))
		options := a.fetchOptions(&given)
		if a.err != nil {
			return nil, a.err
		}
		jobs, err := call(boss, ctx, name, options)
		return Jobs(jobs, given.IncludeMetadata.Value), err
	}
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
