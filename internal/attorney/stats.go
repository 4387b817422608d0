package attorney

import (
	"cmp"
	"slices"
)

// Aggregate is how the snapshots in a bucket are combined into one count.
type Aggregate string

// The aggregates.
const (
	Max Aggregate = "max"
	Min Aggregate = "min"
	Avg Aggregate = "avg"
)

// StatsOptions are the options of getQueueStats that shape a history.
type StatsOptions struct {
	Limit         Number    `json:"limit,omitzero"`
	Bucket        Number    `json:"bucketSeconds,omitzero"`
	MaxDataPoints Number    `json:"maxDataPoints,omitzero"`
	Aggregate     Aggregate `json:"aggregate,omitempty"`
}

// Check checks the options that take effect.
//
// pg-boss: manager.js getQueueStats
func (o *StatsOptions) Check() error {
	_, err := ListLimit("getQueueStats", o.Limit)
	option, width := "bucketSeconds", o.Bucket
	if !width.Given {
		option, width = "maxDataPoints", o.MaxDataPoints
	}
	if err != nil || !width.Given {
		return err
	}
	_, err = width.Column()
	return cmp.Or(assertAll(
		assertion{slices.Contains([]Aggregate{"", Max, Min, Avg}, o.Aggregate), "getQueueStats: aggregate must be 'max', 'min', or 'avg'"},
		assertion{width.wholeFrom(1), "getQueueStats: " + option + " must be a positive integer"},
	), err)
}

// Percents returns the distinct percentiles that getQueueStats is asked for, if it is given the option.
//
// pg-boss: manager.js getQueueStats
func Percents(percents []float64, given bool) (distinct []float64, err error) {
	valid, seen := !given || len(percents) > 0, map[float64]bool{}
	for _, p := range percents {
		if valid = valid && isPercent(p); !seen[p] {
			distinct, seen[p] = append(distinct, p), true
		}
	}
	return distinct, assertAll(assertion{
		valid, "getQueueStats: percentiles must be a non-empty array of percents from 1 to 100, such as [50, 95]",
	})
}

// Percent checks the argument of percentile.
//
// pg-boss: latency.js percentile
func Percent(p float64) error {
	return assertAll(assertion{isPercent(p), "percentile: p must be a percent from 1 to 100, such as 95"})
}

// pg-boss: latency.js percentile
func isPercent(p float64) bool { return p >= 1 && p <= 100 }
