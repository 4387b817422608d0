package queue

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
)

// FlowJob is one job of [Boss.Flow].
type FlowJob struct {
	// Ref names the job within its flow.
	Ref string
	// Name is the job's queue.
	Name string
	Data any
	// Options may be nil. SingletonNextSlot has no effect in a flow.
	Options *SendOptions
	// DependsOn are the refs of the jobs that must complete first.
	DependsOn []string
	// RunAfterFailure lets the job run even if its parents do not complete: once each has completed, failed for good,
	// been cancelled or been deleted. It is an addition to pg-boss.
	RunAfterFailure bool
}

// DependencyRef names a job in any queue.
type DependencyRef struct {
	Name string
	ID   ID
}

// DependencyListOptions page through a job's dependencies or dependents.
type DependencyListOptions struct {
	// Limit is the size of a page, at most 100,000. Default 1,000.
	Limit int
	// After is the last item of the previous page.
	After DependencyRef
}

// flowPlan is a flow ready to store.
type flowPlan struct {
	queues       []*store.Queue
	jobs         map[string][]store.NewJob // by queue
	refs         map[string]store.JobRef
	dependencies []store.Dependency
	// lenient are those of them whose child has RunAfterFailure.
	lenient []store.Dependency
}

// Flow stores jobs that wait for each other, in any queues, and returns their ids by ref. It stores all or none. A job
// is unblocked within Config.FlowInterval of its last parent completing, or at once under [Config].Eager.
//
// A parent that fails holds up its children, except those with RunAfterFailure. Use [Boss.Retry] on the parent to go
// on: [Boss.Redrive] makes a new job, which the children do not wait for.
//
// pg-boss: manager.js flow, #flow
func (b *Boss) Flow(ctx context.Context, jobs []FlowJob) (_ map[string]ID, err error) {
	if err := attorney.CheckFlow(column.Mapped(jobs, func(job FlowJob) attorney.FlowNode {
		return attorney.FlowNode{Ref: job.Ref, Name: job.Name, DependsOn: job.DependsOn}
	})); err != nil {
		return nil, err
	}
	destination := jobs[0].Name
	if slices.ContainsFunc(jobs, func(job FlowJob) bool { return job.Name != destination }) {
		destination = ""
	}
	ctx, operation := b.core.Telemetry.Send(ctx, "flow", destination)
	defer func() { operation.Sent(len(jobs), "", err) }()

	plan, err := b.planFlow(ctx, jobs)
	if err != nil {
		return nil, err
	}
	for _, planned := range plan.jobs {
		b.core.Telemetry.Stamp(ctx, planned)
	}
	err = b.store.Atomic(ctx, func(ctx context.Context, s store.Store) error {
		if err := b.core.Seams.TakeSendTurns(ctx, s, slices.Collect(maps.Keys(plan.jobs))); err != nil {
			return err
		}
		for _, queue := range plan.queues {
			ids, err := s.InsertJobs(ctx, queue.Name, plan.jobs[queue.Name], queue.Notify)
			if b.forgetIfGone(queue.Name, err); len(ids) < len(plan.jobs[queue.Name]) {
				return cmp.Or(err, attorney.NotCreated())
			}
		}
		if err := s.InsertDependencies(ctx, plan.dependencies); err != nil {
			return err
		}
		return step.RunAfterFailure(ctx, s, plan.lenient)
	})
	if err != nil {
		return nil, err
	}
	for name, planned := range plan.jobs {
		b.core.Spies.Created(name, planned, column.Mapped(planned, func(job store.NewJob) string { return job.ID }), b.joined)
	}
	ids := make(map[string]ID, len(jobs))
	for _, job := range jobs {
		ids[job.Ref] = cmp.Or(orDefault(job.Options).ID, ID(plan.refs[job.Ref].ID))
	}
	return ids, nil
}

// pg-boss: manager.js #flow
func (b *Boss) planFlow(ctx context.Context, jobs []FlowJob) (_ *flowPlan, err error) {
	options := make([]attorney.JobOptions, len(jobs))
	parents := make([][]string, len(jobs))
	isParent := map[string]bool{}
	for i, job := range jobs {
		options[i] = job.Options.given()
		err = cmp.Or(err, options[i].CheckSend(job.Name))
		parents[i] = slices.Compact(slices.Sorted(slices.Values(job.DependsOn)))
		for _, ref := range parents[i] {
			isParent[ref] = true
		}
	}
	if err != nil {
		return nil, err
	}

	plan := &flowPlan{jobs: map[string][]store.NewJob{}, refs: map[string]store.JobRef{}}
	for i, job := range jobs {
		if plan.jobs[job.Name] == nil {
			queue, missing := b.queue(ctx, job.Name)
			if missing != nil {
				return nil, missing
			}
			plan.queues = append(plan.queues, queue)
		}
		planned, jobErr := b.newJob(job.Data, &options[i])
		err = cmp.Or(err, jobErr)
		planned.PendingDependencies, planned.Blocking = int64(len(parents[i])), isParent[job.Ref]
		plan.jobs[job.Name] = append(plan.jobs[job.Name], planned)
		plan.refs[job.Ref] = store.JobRef{Name: job.Name, ID: planned.ID}
	}
	for i, job := range jobs {
		for _, ref := range parents[i] {
			dependency := store.Dependency{Child: plan.refs[job.Ref], Parent: plan.refs[ref]}
			if plan.dependencies = append(plan.dependencies, dependency); job.RunAfterFailure {
				plan.lenient = append(plan.lenient, dependency)
			}
		}
	}
	return plan, err
}

// ResolveFlow unblocks, now, the jobs whose parents have completed.
//
// pg-boss: index.js resolveFlow
func (b *Boss) ResolveFlow(ctx context.Context) error {
	_, err := b.navigator.Resolve(ctx)
	return err
}

// IsResolvingFlow reports whether a pass that unblocks jobs is running.
func (b *Boss) IsResolvingFlow() bool { return b.navigator.Busy() } // pg-boss: index.js isResolvingFlow

// GetDependencies lists the jobs that a job waits for. It stops at 1,000 with no error: see [DependencyListOptions].
//
// pg-boss: manager.js getDependencies
func (b *Boss) GetDependencies(ctx context.Context, name string, id ID, options *DependencyListOptions) ([]DependencyRef, error) {
	return relatives(ctx, "getDependencies", name, id, orDefault(options), b.store.GetDependencies)
}

// GetDependents lists the jobs that wait for a job. It stops at 1,000 with no error: see [DependencyListOptions].
//
// pg-boss: manager.js getDependents
func (b *Boss) GetDependents(ctx context.Context, name string, id ID, options *DependencyListOptions) ([]DependencyRef, error) {
	return relatives(ctx, "getDependents", name, id, orDefault(options), b.store.GetDependents)
}

// pg-boss: manager.js getDependencies, getDependents
func relatives(
	ctx context.Context, method, name string, id ID, options *DependencyListOptions,
	list func(ctx context.Context, of, after store.JobRef, limit int) ([]store.JobRef, error),
) ([]DependencyRef, error) {
	limit, limitErr := attorney.ListLimit(method, attorney.Int(options.Limit))
	afterID, afterErr := attorney.AfterID(method, "after.id", string(options.After.ID))
	canonical, idErr := attorney.UUID(string(id))
	if err := cmp.Or(attorney.QueueName(name), limitErr, afterErr, idErr, attorney.Text(options.After.Name)); err != nil {
		return nil, err
	}
	refs, err := list(ctx, store.JobRef{Name: name, ID: canonical}, store.JobRef{Name: options.After.Name, ID: afterID}, limit)
	return column.Mapped(refs, func(ref store.JobRef) DependencyRef { return DependencyRef{ref.Name, ID(ref.ID)} }), err
}
