package stats

// pg-boss (file): plans.js getQueueStatsHistoryBucketed

import (
	"context"
	"math"
	"sort"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/store"
)

// pageSize bounds the snapshots in memory, however long the history is.
const pageSize = 500

// bucketing thins a queue's history out to one snapshot in each span of width seconds, counted from 1970.
type bucketing struct {
	history   store.History
	name      string
	width     int64
	aggregate attorney.Aggregate
}

// fittingWidth returns the least number of seconds that divides span into points.
func fittingWidth(span time.Duration, points int) int64 {
	return max(1, int64(math.Ceil(span.Seconds()/float64(points))))
}

func (b bucketing) startOf(t time.Time) time.Time {
	return time.Unix(int64(math.Floor(float64(t.Unix())/float64(b.width)))*b.width, 0).UTC()
}

// read returns the newest buckets that have a capture. A throughput goes by the end of its window, to the newest of
// those buckets that starts by then, or else to the oldest in the range.
//
// pg-boss: plans.js getQueueStatsHistoryBucketed
func (b bucketing) read(ctx context.Context, page store.HistoryPage) ([]store.Snapshot, error) {
	buckets, truncated, err := b.gauges(ctx, page)
	if err != nil || len(buckets) == 0 {
		return nil, err
	}
	oldest := len(buckets) - 1
	if truncated {
		page.From = buckets[oldest].CapturedOn
	}
	deltaOn := func(s *store.Snapshot) time.Time { return s.DeltaOn }
	return buckets, b.each(ctx, b.history.GetThroughputs, page, deltaOn, func(s *store.Snapshot) bool {
		i := sort.Search(oldest, func(i int) bool { return !buckets[i].CapturedOn.After(s.DeltaOn) })
		addThroughput(&buckets[i].Throughput, &s.Throughput)
		return true
	})
}

// gauges returns the buckets without their throughput, and whether the limit left older ones out.
func (b bucketing) gauges(ctx context.Context, page store.HistoryPage) (buckets []store.Snapshot, truncated bool, err error) {
	var sizes []int
	capturedOn := func(s *store.Snapshot) time.Time { return s.CapturedOn }
	err = b.each(ctx, b.history.GetGauges, page, capturedOn, func(s *store.Snapshot) bool {
		start, last := b.startOf(s.CapturedOn), len(buckets)-1
		if last >= 0 && buckets[last].CapturedOn.Equal(start) {
			buckets[last].Gauges = combine(buckets[last].Gauges, s.Gauges, b.fold)
			sizes[last]++
		} else if truncated = len(buckets) == page.Limit; !truncated {
			buckets, sizes = append(buckets, store.Snapshot{CapturedOn: start, Gauges: s.Gauges}), append(sizes, 1)
		}
		return !truncated
	})
	if b.aggregate == attorney.Avg {
		for i, size := range sizes {
			buckets[i].Gauges = combine(buckets[i].Gauges, store.Gauges{}, func(sum, _ int) int { return (2*sum + size) / (2 * size) })
		}
	}
	return buckets, truncated, err
}

func (b bucketing) fold(x, y int) int {
	switch b.aggregate {
	case attorney.Min:
		return min(x, y)
	case attorney.Avg:
		return x + y
	}
	return max(x, y)
}

// each visits the snapshots that list selects, page by page, until visit returns false. timeOf is list's order.
func (b bucketing) each(
	ctx context.Context, list func(context.Context, string, store.HistoryPage) ([]store.Snapshot, error), page store.HistoryPage,
	timeOf func(*store.Snapshot) time.Time, visit func(*store.Snapshot) bool,
) error {
	for page.Limit = pageSize; ; {
		snapshots, err := list(ctx, b.name, page)
		for i := range snapshots {
			if !visit(&snapshots[i]) {
				return nil
			}
			page.To, page.BeforeID = timeOf(&snapshots[i]), snapshots[i].ID
		}
		if len(snapshots) < pageSize {
			return err
		}
	}
}

func combine(a, b store.Gauges, f func(int, int) int) store.Gauges {
	return store.Gauges{
		Deferred: f(a.Deferred, b.Deferred), Queued: f(a.Queued, b.Queued), Ready: f(a.Ready, b.Ready),
		Active: f(a.Active, b.Active), Failed: f(a.Failed, b.Failed), Total: f(a.Total, b.Total),
	}
}

func addThroughput(sum, t *store.Throughput) {
	sum.Deltas = addDeltas(sum.Deltas, t.Deltas)
	sum.DeltaOn = latest(sum.DeltaOn, t.DeltaOn)
	sum.WaitBins, sum.RunBins = AddBins(sum.WaitBins, t.WaitBins), AddBins(sum.RunBins, t.RunBins)
	if sum.Delta == nil {
		sum.Delta = t.Delta
	} else if t.Delta != nil {
		sum.Delta = new(*sum.Delta + *t.Delta)
	}
	if sum.ReadyOldest == nil || t.ReadyOldest != nil && *t.ReadyOldest > *sum.ReadyOldest {
		sum.ReadyOldest = t.ReadyOldest
	}
}
