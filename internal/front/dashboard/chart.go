package dashboard

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/sampler"
	"github.com/liteboss/liteboss/internal/run/stats"
	"github.com/liteboss/liteboss/internal/store"
)

// charts are a queue's charts for one period.
type charts struct {
	All []chart
	// Period is the key of the one that is shown, and Periods are those that have any figures.
	Period  string
	Periods []period
}

// period is how far back charts reach. The first is of the samples in memory, and the others are of the stored statistics.
type period struct {
	Key, Label string
	span       time.Duration
}

var periods = []period{
	{"", "Live", sampler.History}, {"hour", "Hour", time.Hour}, {"day", "Day", 24 * time.Hour}, {"week", "Week", 7 * 24 * time.Hour}, {"all", "All", math.MaxInt64},
}

// More than mostSnapshots are merged into chartPoints buckets. With fewer, a bucket might miss the deltas of its only snapshot.
const mostSnapshots, chartPoints = 1000, 240

func history(ctx context.Context, db store.Store, name string, from time.Time) ([]store.Snapshot, error) {
	snapshots, err := stats.History(ctx, db, name, from, time.Time{}, &attorney.StatsOptions{Limit: attorney.Int(mostSnapshots)})
	if len(snapshots) < mostSnapshots {
		return snapshots, err
	}
	return stats.History(ctx, db, name, from, time.Time{}, &attorney.StatsOptions{MaxDataPoints: attorney.Int(chartPoints)})
}

func (d *Dashboard) chartsOf(r *http.Request, status sampler.Status) (charts, error) {
	db, now := core.StoreOf(d.boss), status.Now.At
	c, points := charts{Periods: periods[:1]}, status.Points
	first, last, err := db.GetHistoryExtent(r.Context(), status.Name)
	if first.Before(last) {
		c.Periods = periods
	}
	if i := slices.IndexFunc(c.Periods, func(p period) bool { return p.Key == r.URL.Query().Get("period") }); i > 0 {
		var snapshots []store.Snapshot
		snapshots, err = history(r.Context(), db, status.Name, now.Add(-periods[i].span))
		c.Period, points = periods[i].Key, pointsOf(snapshots)
	}
	if len(points) > 0 {
		c.All = drawAll(points, now)
	}
	return c, err
}

// pointsOf takes snapshots, newest first. It spreads each one's deltas over the time since the one before, at their own rate.
func pointsOf(snapshots []store.Snapshot) (points []sampler.Point) {
	var last sampler.Point
	for i, s := range slices.Backward(snapshots) {
		point := last
		point.At, point.Depth, point.Active, point.OldestAge = s.CapturedOn, s.Gauges.Ready, s.Gauges.Active, column.OrZero(s.ReadyOldest)
		if delta := column.OrZero(s.Delta); delta > 0 && i < len(snapshots)-1 {
			share := point.At.Sub(last.At).Seconds() / delta.Seconds()
			spread := func(jobs int) int64 { return int64(math.Round(share * float64(jobs))) }
			point.Arrivals, point.Completions = last.Arrivals+spread(s.Deltas.Created), last.Completions+spread(s.Deltas.Completed)
			point.Failures = last.Failures + spread(s.Deltas.Failed)
		}
		points, last = append(points, point), point
	}
	return points
}

// chart is lines in a box of 100 by 100, with now at the right.
type chart struct {
	Title string
	// Top is the value at the top, and Span the time from left to right.
	Top, Span string
	Lines     []line
}

type line struct{ Name, Last, Points string }

// measure is a line's value at a sample. A rate is taken since an earlier sample.
type measure struct {
	name  string
	value func(earlier, s sampler.Point) float64
}

// smoothing is the least time that a rate is taken over, where the samples reach back so far.
const smoothing = 4 * time.Second

func rateOf(name string, total func(sampler.Point) int64) measure {
	return measure{name, func(earlier, s sampler.Point) float64 {
		return float64(max(total(s)-total(earlier), 0)) / max(s.At.Sub(earlier.At).Seconds(), 1)
	}}
}

func drawAll(samples []sampler.Point, now time.Time) []chart {
	count := func(n float64) string { return display.Count(int(n)) }
	span := func(seconds float64) string {
		return display.Span(time.Duration(min(seconds, math.MaxInt32) * float64(time.Second)))
	}
	return []chart{
		draw("Depth", samples, now, count,
			measure{"ready", func(_, s sampler.Point) float64 { return float64(s.Depth) }},
			measure{"active", func(_, s sampler.Point) float64 { return float64(s.Active) }}),
		draw("Oldest age", samples, now, span, measure{"age", func(_, s sampler.Point) float64 { return s.OldestAge.Seconds() }}),
		draw("Jobs a second", samples, now, display.Rate,
			rateOf("arriving", func(s sampler.Point) int64 { return s.Arrivals }),
			rateOf("completing", func(s sampler.Point) int64 { return s.Completions }),
			rateOf("failing", func(s sampler.Point) int64 { return s.Failures })),
	}
}

func draw(title string, samples []sampler.Point, now time.Time, word func(float64) string, measures ...measure) chart {
	span := max(now.Sub(samples[0].At), 30*time.Second)
	values, highest := make([][]float64, len(measures)), 1.0
	earlier := 0
	for _, sample := range samples {
		for earlier+1 < len(samples) && sample.At.Sub(samples[earlier+1].At) >= smoothing {
			earlier++
		}
		for i, m := range measures {
			value := m.value(samples[earlier], sample)
			values[i], highest = append(values[i], value), max(highest, value)
		}
	}
	top := roundUp(highest)
	c := chart{Title: title, Top: word(top), Span: display.Span(span)}
	for i, m := range measures {
		var points strings.Builder
		for j, sample := range samples {
			fmt.Fprintf(&points, "%.2f,%.2f ", 100-100*now.Sub(sample.At).Seconds()/span.Seconds(), 100-100*values[i][j]/top)
		}
		c.Lines = append(c.Lines, line{m.name, word(values[i][len(samples)-1]), points.String()})
	}
	return c
}

// roundUp returns the first of 1, 2, 5, 10, 20 and so on that is at least n, which is 1 or more.
func roundUp(n float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(n)))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= n {
			return step * power
		}
	}
	return 10 * power
}
