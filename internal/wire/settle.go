package wire

import (
	"context"
	"encoding/json"
	"math"
	"slices"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/queue"
)

type commandResult struct {
	Jobs      []queue.ID `json:"jobs"`
	Requested int        `json:"requested"`
	Affected  int        `json:"affected"`
	Settled   []queue.ID `json:"settled,omitzero"`
}

func commanded(response queue.CommandResponse, err error) (any, error) {
	return commandResult(response), err
}

// target reads an id, a job, or a list of either.
//
// pg-boss: manager.js mapAttemptArg
func (a *arguments) target() queue.Target {
	text := a.raw["id"]
	if isNull(text) || string(text) == `""` {
		return nil
	}
	items := []json.RawMessage{text}
	if text[0] == '[' {
		items = a.array("id", "id must be an array")
	}
	if slices.ContainsFunc(items, func(item json.RawMessage) bool { return item[0] != '"' }) {
		return queue.Attempts(decodeEach(a, items, a.attempt))
	}
	return queue.IDs(list(items, func(item json.RawMessage) (id queue.ID) {
		a.check(json.Unmarshal(item, &id))
		return id
	}))
}

// attempt reads the two fields that count of a job, which may have come whole from a fetch.
func (a *arguments) attempt(text json.RawMessage) queue.Attempt {
	var job struct {
		ID         *queue.ID       `json:"id"`
		RetryCount attorney.Number `json:"retryCount"`
	}
	err := json.Unmarshal(text, &job)
	count := job.RetryCount
	a.assert(err == nil && job.ID != nil && count.Set() && count.Value >= 0 && count.Value == math.Trunc(count.Value),
		"%s() requires either ids or jobs with an id and an integer retryCount, not a mix", a.method)
	return queue.Attempt{ID: orZero(job.ID), RetryCount: count.Int()}
}

func complete(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var options struct {
		IncludeQueued bool `json:"includeQueued"`
	}
	name, target := a.queueName(), a.target()
	if a.options(&options); a.err != nil {
		return nil, a.err
	}
	return commanded(boss.Complete(ctx, name, target, payload(a.raw["data"]), &queue.CompleteOptions{IncludeQueued: options.IncludeQueued}))
}

func fail(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, target := a.queueName(), a.target()
	if a.noOptions(); a.err != nil {
		return nil, a.err
	}
	return commanded(boss.Fail(ctx, name, target, payload(a.raw["data"])))
}

// onJobs is a method that takes only the jobs to act on.
func onJobs(call func(*queue.Boss, context.Context, string, queue.Target) (queue.CommandResponse, error)) handler {
	return func(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
		name, target := a.queueName(), a.target()
		if a.noOptions(); a.err != nil {
			return nil, a.err
		}
		return commanded(call(boss, ctx, name, target))
	}
}

// deleteJobs is a bulk delete from one queue.
func deleteJobs(call func(*queue.Boss, context.Context, string) (int, error)) handler {
	return func(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
		name := a.queueName()
		if a.err != nil {
			return nil, a.err
		}
		return call(boss, ctx, name)
	}
}

// deleteAllJobs gives null where pg-boss truncates a table, and so has no count.
func deleteAllJobs(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name := a.name()
	if a.err != nil {
		return nil, a.err
	}
	deleted, err := boss.DeleteAllJobs(ctx, name)
	if err != nil || name == "" {
		return nil, err
	}
	if emptied, err := boss.GetQueue(ctx, name); err == nil && emptied.Partition {
		return nil, nil
	}
	return deleted, nil
}
