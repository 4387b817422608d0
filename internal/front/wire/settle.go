package wire

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"slices"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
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

// target reads an id, a job, a job's claim, or a list of them.
//
// pg-boss: manager.js mapAttemptArg, mapCompletionIdArg
func (a *arguments) target() queue.Target {
	text := a.raw["id"]
	if isNull(text) || string(text) == `""` {
		return nil
	}
	items := []json.RawMessage{text}
	if text[0] == '[' {
		items = a.array("id", "id must be an array")
	}
	if slices.ContainsFunc(items, func(item json.RawMessage) bool { return item[0] != '"' || claimIn(item) != nil }) {
		return queue.Targets(decodeEach(a, items, a.fenced))
	}
	return queue.IDs(list(items, func(item json.RawMessage) (id queue.ID) {
		a.check(json.Unmarshal(item, &id))
		return id
	}))
}

func claimIn(text json.RawMessage) *RawJob {
	var token string
	if !bytes.ContainsRune(text, '.') || json.Unmarshal(text, &token) != nil {
		return nil
	}
	return parseClaim(token)
}

// fenced reads a claim, or the fields that count of a job, which may have come whole from a fetch.
func (a *arguments) fenced(text json.RawMessage) queue.Target {
	if claim := claimIn(text); claim != nil {
		return claim.Claim()
	}
	var job struct {
		ID         *queue.ID       `json:"id"`
		RetryCount attorney.Number `json:"retryCount"`
		Claim      json.RawMessage `json:"claim"`
	}
	err := json.Unmarshal(text, &job)
	count := job.RetryCount
	if err == nil && !isNull(job.Claim) {
		claim := claimIn(job.Claim)
		a.assert(claim != nil, "%s(): claim must be the string that a fetch gave with the job", a.method)
		// A job whose id or retry count has been edited names another attempt than its claim does.
		if claim == nil || (job.ID == nil || *job.ID == claim.ID) && (!count.Given || count.Value == float64(claim.RetryCount)) {
			return claim.Claim()
		}
	}
	a.assert(err == nil && job.ID != nil && count.Set() && count.Value >= 0 && count.Value == math.Trunc(count.Value),
		"%s() requires either ids or jobs with an id and an integer retryCount, not a mix", a.method)
	return queue.Attempts{{ID: orZero(job.ID), RetryCount: count.Int()}}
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
	name, target, directive := a.queueName(), a.target(), a.directive()
	if a.err != nil {
		return nil, a.err
	}
	return commanded(boss.Fail(ctx, name, target, core.Directed{Directive: directive, Output: payload(a.raw["data"])}))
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
