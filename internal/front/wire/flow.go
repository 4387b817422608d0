package wire

import (
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/queue"
)

type flowJob struct {
	Ref             string          `json:"ref"`
	Name            string          `json:"name"`
	Data            json.RawMessage `json:"data"`
	Options         json.RawMessage `json:"options"`
	DependsOn       []string        `json:"dependsOn"`
	RunAfterFailure bool            `json:"runAfterFailure"`
}

func flow(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	given := decodeEach(a, a.array("jobs", "flow requires an array of jobs"), func(text json.RawMessage) (job flowJob) {
		a.check(decodeObject("a flow job", text, &job))
		return job
	})
	a.check(attorney.CheckFlow(list(given, func(job flowJob) attorney.FlowNode {
		return attorney.FlowNode{Ref: job.Ref, Name: job.Name, DependsOn: job.DependsOn}
	})))
	jobs := list(given, func(job flowJob) queue.FlowJob {
		var options jobOptions
		a.check(decodeObject("options", job.Options, &options))
		a.check(options.CheckSend(job.Name))
		return queue.FlowJob{
			Ref: job.Ref, Name: job.Name, Data: payload(job.Data), Options: a.newJob(&options), DependsOn: job.DependsOn, RunAfterFailure: job.RunAfterFailure,
		}
	})
	if a.noOptions(); a.err != nil {
		return nil, a.err
	}
	return boss.Flow(ctx, jobs)
}

func resolveFlow(ctx context.Context, boss *queue.Boss, _ *arguments) (any, error) {
	return nil, boss.ResolveFlow(ctx)
}

type dependencyRef struct {
	Name string   `json:"name"`
	ID   queue.ID `json:"id"`
}

// listRelatives is getDependencies or getDependents.
func listRelatives(
	call func(*queue.Boss, context.Context, string, queue.ID, *queue.DependencyListOptions) ([]queue.DependencyRef, error),
) handler {
	return func(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
		var given pageOptions
		name, id := a.queueName(), a.text("id")
		a.options(&given)
		limit := a.limit(given.Limit)
		afterName, afterID := a.afterRow(given.After, "name", "id")
		a.assert(given.After == nil || afterID != "", "%s: after.id must be a uuid", a.method)
		if a.err != nil {
			return nil, a.err
		}
		options := &queue.DependencyListOptions{Limit: limit, After: queue.DependencyRef{Name: afterName, ID: queue.ID(afterID)}}
		refs, err := call(boss, ctx, name, queue.ID(id), options)
		return list(refs, func(ref queue.DependencyRef) dependencyRef { return dependencyRef(ref) }), err
	}
}
