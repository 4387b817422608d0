package stats

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/store"
)

// Current returns a queue's cached counts, and first counts again if they are too old.
//
// pg-boss: manager.js getQueueStats
func Current(ctx context.Context, s store.Store, config *attorney.Config, name string, force bool) (store.Snapshot, error) {
	maxAge := max(time.Hour, config.MonitorInterval.Duration(), config.SuperviseInterval.Duration())
	if force {
		maxAge = time.Minute
	}
	cached, age, err := s.GetCachedCounts(ctx, name)
	if err != nil || !cached.CapturedOn.IsZero() && age <= maxAge {
		return cached, err
	}
	if _, err = s.CacheCounts(ctx, name, false); err == nil {
		cached, _, err = s.GetCachedCounts(ctx, name)
	}
	return cached, err
}

// endOfTime bounds a range that has no end.
var endOfTime = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)

// History returns the snapshots or buckets from one time to another, newest first. A zero time leaves that end open.
// The options have been checked.
//
// pg-boss: manager.js getQueueStats
func History(ctx context.Context, s store.History, name string, from, to time.Time, o *attorney.StatsOptions) ([]store.Snapshot, error) {
	if to.IsZero() {
		to = endOfTime
	}
	held := func(t time.Time) time.Time { return earliest(latest(t, time.Time{}), endOfTime) }
	page := store.HistoryPage{From: held(from), To: held(to), BeforeID: store.MaxID, Limit: o.Limit.Or(1000).Int()}
	width := int64(o.Bucket.Int())
	switch {
	case o.Bucket.Given:
	case o.MaxDataPoints.Given:
		first, last, err := s.GetHistoryExtent(ctx, name)
		if err != nil {
			return nil, err
		}
		points := o.MaxDataPoints.Int()
		width = fittingWidth(earliest(last, page.To).Sub(latest(first, page.From)), points)
		page.Limit = min(page.Limit, points)
	default:
		return s.GetSnapshots(ctx, name, page)
	}
	return bucketing{history: s, name: name, width: width, aggregate: o.Aggregate}.read(ctx, page)
}
