// Package stats keeps and reads the history of queues: throughput, histograms of wait and run times, and buckets.
package stats

import (
	"math"
	"slices"
	"time"
)

// A histogram's first slot holds the times under 10 ms. Each later one is √2 times as wide, and the last has no end.
const (
	slots      = 48
	minSeconds = 0.01
)

// slotOf follows pg-boss's arithmetic step by step, since its rounding decides the times that lie on an edge.
//
// pg-boss: plans.js latencyBin
func slotOf(d time.Duration) int {
	slot := math.Floor((math.Log(max(d.Seconds(), 0.001))-math.Log(minSeconds))/(math.Ln2/2)) + 1
	return min(max(int(slot), 0), slots-1)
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
