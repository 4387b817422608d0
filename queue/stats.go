package queue

// pg-boss (file): manager.js getQueueStats

import (
	"cmp"
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/run/stats"
	"github.com/liteboss/liteboss/internal/store"
)

// Aggregate is how the snapshots in a bucket are combined into one count.
type Aggregate string

const (
	// AggregateMax takes the peak.
	AggregateMax Aggregate = "max"
	// AggregateMin takes the trough.
	AggregateMin Aggregate = "min"
	// AggregateAvg takes the mean, rounded.
	AggregateAvg Aggregate = "avg"
)

// QueueStatsOptions are the options of [Boss.GetQueueStats].
type QueueStatsOptions struct { //nolint:revive // pg-boss's name
	// Force recounts the jobs if the cached counts are over a minute old. Otherwise they may be an hour old, or as old
	// as MonitorInterval or SuperviseInterval if longer. It has no effect with Config.PersistQueueStats.
	Force bool
	// Percentiles are percents from 1 to 100, to read from each snapshot's histograms. Default none.
	Percentiles []float64

	// The remaining fields apply only with Config.PersistQueueStats.
	//
	// From and To select the snapshots captured in that time, both ends included. Default all.
	From, To time.Time
	// Limit is the most snapshots or buckets to return, at most 100,000. Default 1,000.
	Limit int
	// Bucket merges the snapshots of each span of this many whole seconds, aligned to the Unix epoch. Default no merging.
	Bucket time.Duration
	// MaxDataPoints, without Bucket, picks a width that gives at most this many buckets. Default no merging.
	MaxDataPoints int
	// Aggregate merges a bucket's counts. Its deltas and histograms are always added up. Default AggregateMax.
	Aggregate Aggregate
}

// QueueStats is a queue's counts at one time, or over a bucket.
type QueueStats struct { //nolint:revive // pg-boss's name
	Name string
	// CapturedOn is when the jobs were counted, or the start of the bucket.
	CapturedOn time.Time

	QueuedCount, ReadyCount, DeferredCount int
	ActiveCount, FailedCount, TotalCount   int

	// DeltaOn is the end of the window that the deltas and histograms cover. Where it is zero nothing was counted,
	// and the fields down to ReadyOldest are unset.
	DeltaOn time.Time
	// Delta is the window's length. It is nil on a queue's first pass, and on the first after a long gap.
	Delta *time.Duration
	// The deltas count the jobs that were created, completed, and failed with no retry left. Those of the last hour
	// can still rise, when a long transaction commits.
	CreatedDelta, CompletedDelta, FailedDelta int
	// WaitBins and RunBins are histograms of how long the finished jobs waited and ran. See [Percentile].
	WaitBins, RunBins []int
	// ReadyOldest is how long the oldest ready job had been waiting.
	ReadyOldest *time.Duration

	// Percentiles has an entry for each distinct percent that was asked for.
	Percentiles []QueueStatsPercentile
}

// QueueStatsPercentile is the Pth percentile of the jobs' wait and run times. Both are 0 if there were no jobs.
type QueueStatsPercentile struct { //nolint:revive // pg-boss's name
	P         float64
	Wait, Run time.Duration
}

// GetQueueStats returns, with Config.PersistQueueStats, a queue's history, newest first. Without it, it returns one
// snapshot of the present counts.
//
// pg-boss: manager.js getQueueStats
func (b *Boss) GetQueueStats(ctx context.Context, name string, options *QueueStatsOptions) ([]QueueStats, error) {
	options = orDefault(options)
	percents, err := attorney.Percents(options.Percentiles, false)
	if err := cmp.Or(attorney.QueueName(name), err); err != nil {
		return nil, err
	}
	snapshots, err := b.snapshots(ctx, name, options)
	if err != nil {
		return nil, err
	}
	return column.Mapped(snapshots, func(s store.Snapshot) QueueStats { return toQueueStats(name, &s, percents) }), nil
}

func (b *Boss) snapshots(ctx context.Context, name string, o *QueueStatsOptions) ([]store.Snapshot, error) {
	if !b.core.Config.PersistQueueStats.Value {
		current, err := stats.Current(ctx, b.store, &b.core.Config, name, o.Force)
		return []store.Snapshot{current}, err
	}
	given := &attorney.StatsOptions{
		Limit: attorney.Int(o.Limit), Bucket: attorney.Seconds(o.Bucket), MaxDataPoints: attorney.Int(o.MaxDataPoints),
		Aggregate: attorney.Aggregate(o.Aggregate),
	}
	_, err := b.queue(ctx, name)
	if err := cmp.Or(err, given.Check()); err != nil {
		return nil, err
	}
	return stats.History(ctx, b.store, name, o.From, o.To, given)
}

func toQueueStats(name string, s *store.Snapshot, percents []float64) QueueStats {
	result := QueueStats{
		Name: name, CapturedOn: s.CapturedOn,
		QueuedCount: s.Gauges.Queued, ReadyCount: s.Gauges.Ready, DeferredCount: s.Gauges.Deferred,
		ActiveCount: s.Gauges.Active, FailedCount: s.Gauges.Failed, TotalCount: s.Gauges.Total,
		CreatedDelta: s.Deltas.Created, CompletedDelta: s.Deltas.Completed, FailedDelta: s.Deltas.Failed,
		DeltaOn: s.DeltaOn, Delta: s.Delta, WaitBins: s.WaitBins, RunBins: s.RunBins, ReadyOldest: s.ReadyOldest,
	}
	for _, p := range percents {
		result.Percentiles = append(result.Percentiles, QueueStatsPercentile{p, percentile(s.WaitBins, p), percentile(s.RunBins, p)})
	}
	return result
}

// AddBins returns the sum of two histograms, so that a percentile can be read over several snapshots or queues.
// Either may be nil, and neither is changed.
func AddBins(a, b []int) []int { return stats.AddBins(a, b) } // pg-boss: latency.js addBins

// Percentile estimates the time within which p percent of a histogram's jobs fall, for p from 1 to 100. The estimate is
// in the same bin as the exact time, so within a factor of √2 of it, and is at least 10 ms. It is 0 for a histogram
// with no jobs.
func Percentile(bins []int, p float64) (time.Duration, error) {
	// pg-boss: latency.js percentile
	if err := attorney.Percent(p); err != nil {
		return 0, err
	}
	return percentile(bins, p), nil
}

// pg-boss: latency.js percentile
func percentile(bins []int, p float64) time.Duration {
	return attorney.Number{Value: stats.Percentile(bins, p)}.Duration()
}
