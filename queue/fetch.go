package queue

// pg-boss (file): manager.js fetch

import (
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// GroupConcurrency limits how many jobs of each [Group] are active at once. The zero value is no limit.
type GroupConcurrency struct {
	// Default is the limit for a job with no tier, or with one that Tiers lacks.
	Default int
	Tiers   map[string]int
}

func (g GroupConcurrency) given() *attorney.GroupConcurrency {
	return attorney.Groups(store.GroupLimits(g))
}

// FetchOptions are the options of [Boss.Fetch].
type FetchOptions struct {
	// BatchSize is the most jobs to take. Default 1.
	BatchSize int
	// IgnoreStartAfter also takes jobs that are not yet due.
	IgnoreStartAfter bool
	// MinPriority and MaxPriority bound the jobs' priority. Default no bound.
	MinPriority *int
	MaxPriority *int
	// GroupConcurrency limits each group's active jobs, counted over all processes.
	GroupConcurrency GroupConcurrency
	// IgnoreGroups are the groups whose jobs are skipped.
	IgnoreGroups []string
	// Labels selects the jobs that have all of these labels. Default any job.
	Labels Labels
}

func (o *FetchOptions) given() attorney.FetchOptions {
	return attorney.FetchOptions{
		BatchSize:        attorney.Int(o.BatchSize),
		IgnoreStartAfter: attorney.Bool(o.IgnoreStartAfter),
		MinPriority:      attorney.IntAt(o.MinPriority),
		MaxPriority:      attorney.IntAt(o.MaxPriority),
		GroupConcurrency: o.GroupConcurrency.given(),
		IgnoreGroups:     o.IgnoreGroups,
		Labels:           o.Labels,
	}
}

// Fetch claims a queue's next jobs, highest priority and then oldest first, and returns at once. The caller must
// Complete or Fail each before it expires. [Boss.Work] does all of that for a handler.
func (b *Boss) Fetch(ctx context.Context, name string, options *FetchOptions) ([]*Job[json.RawMessage], error) {
	jobs, err := b.fetch(ctx, name, options)
	return column.Mapped(jobs, toRawJob), err
}

// pg-boss: manager.js fetch, #fetch
func (b *Boss) fetch(ctx context.Context, name string, options *FetchOptions) (jobs []*store.Job, err error) {
	given := orDefault(options).given()
	if err := given.Check(name); err != nil {
		return nil, err
	}
	ctx, operation := b.core.Telemetry.Receive(ctx, name)
	defer func() { operation.Received(jobs, err) }()

	queue, err := b.queue(ctx, name)
	if err != nil {
		return nil, err
	}
	request, err := given.Request(queue)
	if err != nil {
		return nil, err
	}
	request.Claimant = b.core.Claimant(ctx)
	attempts := store.FetchAttempts
	if b.joined {
		attempts = 1
	}
	fetched, err := store.Fetch(ctx, b.store, request, attempts)
	return fetched.Jobs, err
}
