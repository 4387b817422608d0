package web

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/liteboss/liteboss/internal/front/sampler"
	"github.com/liteboss/liteboss/internal/store"
)

// totals are one queue's counters and histograms, which never fall.
//
// A sample's totals may: a failed job is retried, or a queue is made again. Such a fall can hide as many new failures, so
// the stored jobs that are later than the last sample are counted too. That count misses the jobs that are already gone.
// Each of the two can only be too low, so a counter rises by the greater.
type totals struct {
	store.Traffic
	waited, ran prometheus.Histogram

	// scraped is when the queue was last seen to exist.
	scraped time.Time
	// The rest is of the last sample. later counts the jobs after it that it may have included.
	createdOn, at, taken time.Time
	sampled, later       store.Traffic
}

func newTotals(queue string) *totals {
	histogram := func(name, help string) prometheus.Histogram {
		return prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.001, 4, 14), ConstLabels: prometheus.Labels{"queue": queue},
		})
	}
	return &totals{
		waited: histogram("liteboss_job_wait_seconds", "How long finished jobs were due before their last attempt."),
		ran:    histogram("liteboss_job_run_seconds", "How long their last attempt took."),
	}
}

// longestCatchUp bounds the jobs that a scrape reads after a long time without one.
const longestCatchUp = 10 * time.Minute

// advance moves on to a sample. before is the count of the jobs later than the last one, taken before this one was.
// The histograms of a queue that is new to them start at since.
func (t *totals) advance(ctx context.Context, from store.Store, s sampler.Status, before store.Traffic, since time.Time) error {
	later, err := from.CountSince(ctx, s.Name, s.Now.At)
	if err != nil {
		return err
	}
	window := store.Window{Start: s.Now.At.Add(-longestCatchUp), End: s.Now.At}
	if !t.at.IsZero() {
		since = t.at
	}
	if since.After(window.Start) {
		window.Start = since
	}
	if !s.CreatedOn.Equal(t.createdOn) {
		t.sampled = store.Traffic{}
	}
	now := store.Traffic{Arrived: s.Now.Arrivals, Completed: s.Now.Completions, Failed: s.Now.Failures}
	t.Arrived += max(now.Arrived-t.sampled.Arrived, before.Arrived-t.later.Arrived, 0)
	t.Completed += max(now.Completed-t.sampled.Completed, before.Completed-t.later.Completed, 0)
	t.Failed += max(now.Failed-t.sampled.Failed, before.Failed-t.later.Failed, 0)
	// at follows a clock that steps back, so that the jobs which finish from then on are counted.
	t.createdOn, t.at, t.taken, t.sampled, t.later = s.CreatedOn, s.Now.At, s.Taken, now, later
	return from.EachTiming(ctx, s.Name, window, func(wait, run time.Duration) {
		t.waited.Observe(max(wait, 0).Seconds())
		t.ran.Observe(max(run, 0).Seconds())
	})
}
