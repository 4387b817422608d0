// Package stats keeps and reads the history of queues: throughput, histograms of wait and run times, and buckets.
package stats

import (
	"math"
	"slices"
	"sort"
	"time"
)

// A histogram's first slot holds the times under 10 ms. Each later one is √2 times as wide, and the last has no end.
const (
	slots      = 48
	minSeconds = 0.01
)

// edges holds the least time of each slot after the first, to the microsecond.
//
// pg-boss: plans.js latencyBin
var edges = func() (edges [slots - 1]time.Duration) {
	for i := range edges {
		micros := math.Sqrt(math.Ldexp(1e8, i))
		edges[i] = time.Duration(math.Ceil(micros)) * time.Microsecond
	}
	// Rounding in pg-boss's logarithms puts a time that lies exactly on one of these edges in the slot below.
	for _, i := range []int{2, 4, 6, 8, 10, 18, 20, 40} {
		edges[i] += time.Microsecond
	}
	return edges
}()

// pg-boss: plans.js latencyBin
func slotOf(d time.Duration) int {
	return sort.Search(len(edges), func(i int) bool { return edges[i] > d })
}

// AddBins returns the sum of two histograms, either of which may be nil.
//
// pg-boss: latency.js addBins
func AddBins(a, b []int) []int {
	if a == nil {
		return slices.Clone(b)
	}
	sum := slices.Clone(a)
	for i := range min(len(a), len(b)) {
		sum[i] += b[i]
	}
	return sum
}

// Percentile returns the seconds within which p percent of a histogram's jobs fall, or 0 if it has none.
//
// pg-boss: latency.js percentile
func Percentile(bins []int, p float64) float64 {
	total := 0
	for _, n := range bins {
		total += n
	}
	if total == 0 {
		return 0
	}
	target, slot, seen := float64(p/100*float64(total)), 0, 0
	for ; slot < len(bins)-1 && (bins[slot] <= 0 || float64(seen+bins[slot]) < target); slot++ {
		seen += bins[slot]
	}
	if slot == 0 {
		return minSeconds
	}
	low := minSeconds * math.Pow(math.Sqrt2, float64(slot-1))
	if slot == len(bins)-1 {
		return low
	}
	return low * math.Pow(math.Sqrt2, (target-float64(seen))/float64(bins[slot]))
}
