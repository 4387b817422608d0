package queue

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/internal/store"
)

// RedriveOptions select the dead letters that [Boss.Redrive] moves. A job must match every field that is set.
type RedriveOptions struct {
	// Destination is the queue to move them to. Default the queue that each came from.
	Destination string
	// SourceName is the queue that they came from.
	SourceName string
	// Data is an object that the payload must contain.
	Data          any
	CreatedBefore time.Time
	// IDs selects dead letters by their own ids. An empty slice that is not nil is an error.
	IDs []ID
	// Limit is the most jobs to move, oldest first. Default 1,000.
	Limit int
}

// RedrivePreview is what a redrive would do.
type RedrivePreview struct {
	Total int
	// Destinations are ordered by count, highest first.
	Destinations []RedriveDestination
	// Unroutable counts the jobs whose destination is unknown or does not exist.
	Unroutable int
}

// RedriveDestination is the number of jobs that would go to a queue.
type RedriveDestination struct {
	Name  string
	Count int
}

// Redrive moves the queued jobs of a dead letter queue back, as new jobs with their queue's current settings, and
// returns how many. A job that its destination's policy refuses stays, and is marked failed with the reason. In a flow,
// a redriven parent's children still wait for the failed original: use [Boss.Retry] on that instead.
//
// pg-boss: manager.js redrive
func (b *Boss) Redrive(ctx context.Context, name string, options *RedriveOptions) (int, error) {
	options = orDefault(options)
	limit, limitErr := attorney.RedriveLimit(attorney.Int(options.Limit))
	filter, err := b.redriveFilter(ctx, name, options, nil, limitErr)
	if err != nil {
		return 0, err
	}
	filter.Limit = limit
	return b.store.RedriveJobs(ctx, name, filter)
}

// PreviewRedrive counts the jobs that Redrive would select, by destination. Limit may be at most 100,000 here, and
// applies separately to the jobs that have a destination and to those that have none.
//
// pg-boss: manager.js previewRedrive
func (b *Boss) PreviewRedrive(ctx context.Context, name string, options *RedriveOptions) (RedrivePreview, error) {
	options = orDefault(options)
	limit, limitErr := attorney.ListLimit("previewRedrive", attorney.Int(options.Limit))
	filter, err := b.redriveFilter(ctx, name, options, limitErr, nil)
	if err != nil {
		return RedrivePreview{}, err
	}
	filter.Limit = limit
	counts, err := b.store.PreviewRedrive(ctx, name, filter)
	preview := RedrivePreview{Unroutable: counts[""], Destinations: []RedriveDestination{}}
	for destination, count := range counts {
		if preview.Total += count; destination != "" {
			preview.Destinations = append(preview.Destinations, RedriveDestination{destination, count})
		}
	}
	slices.SortFunc(preview.Destinations, func(a, b RedriveDestination) int {
		return cmp.Or(b.Count-a.Count, localeCompare(a.Name, b.Name))
	})
	return preview, err
}

// localeCompare orders queue names as JavaScript does: _ - . / digits and letters, and only then lower case before upper.
//
// pg-boss: manager.js previewRedrive
func localeCompare(a, b string) int {
	fold := func(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", ",") }
	return cmp.Or(strings.Compare(fold(a), fold(b)), strings.Compare(b, a))
}

// redriveFilter checks the options. before and after are the caller's errors for its limit, so that errors come in pg-boss's
// order.
//
// pg-boss: manager.js #redriveFilterValues
func (b *Boss) redriveFilter(ctx context.Context, name string, o *RedriveOptions, before, after error) (*store.RedriveFilter, error) {
	data, dataErr := b.core.Payloads.Data(o.Data)
	var shapeErr error
	switch {
	case o.Data != nil && dataErr == nil && !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		shapeErr = errs.Assert("data must be an object")
	case o.IDs != nil && len(o.IDs) == 0:
		shapeErr = errs.Assert("ids must be a non-empty array of strings")
	}
	namesErr := cmp.Or(attorney.ObjectName("Name", o.Destination), attorney.ObjectName("Name", o.SourceName))
	if err := cmp.Or(attorney.QueueName(name), before, namesErr, shapeErr, after); err != nil {
		return nil, err
	}
	_, err := b.queue(ctx, name)
	filter := &store.RedriveFilter{Destination: o.Destination, SourceName: o.SourceName, CreatedBefore: o.CreatedBefore}
	if err = cmp.Or(err, dataErr); err == nil && data != nil {
		filter.Data, err = jsonb.NewFilter(data)
	}
	for _, id := range o.IDs {
		canonical, idErr := attorney.UUID(string(id))
		filter.IDs, err = append(filter.IDs, canonical), cmp.Or(err, idErr)
	}
	return filter, err
}
