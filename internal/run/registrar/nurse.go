package registrar

import (
	"math"
	"runtime"
	"runtime/metrics"
	"slices"
)

// Metrics are a process's vitals, as the registry's JSON has them. It converts to queue.InstanceMetrics, which
// documents the fields.
type Metrics struct {
	Cgroup          *int     `json:"cgroup"`
	CPU             *float64 `json:"cpu"`
	CPULimit        *float64 `json:"cpuLimit"`
	CPUThrottled    *float64 `json:"cpuThrottled"`
	RSS             *int64   `json:"rss"`
	HeapUsed        *int64   `json:"heapUsed"`
	HeapLimit       *int64   `json:"heapLimit"`
	MemoryUsed      *int64   `json:"memoryUsed"`
	MemoryLimit     *int64   `json:"memoryLimit"`
	LoopDelay       *float64 `json:"loopDelay"`
	LoopDelayMax    *float64 `json:"loopDelayMax"`
	LoopUtilization *float64 `json:"loopUtilization"`
}

// nurse takes the vitals that Go's runtime keeps up to date on every platform.
type nurse struct {
	// delays are the counts of the scheduler's histogram at the last check.
	delays []uint64
}

// check measures the delays since the last check, so the first has none.
//
// pg-boss: nurse.js check
func (n *nurse) check() Metrics {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/gomemlimit:bytes"}, {Name: "/sched/latencies:seconds"},
	}
	metrics.Read(samples)
	vitals := Metrics{CPULimit: new(float64(runtime.GOMAXPROCS(0))), HeapUsed: new(int64(samples[0].Value.Uint64()))}
	if limit := int64(samples[1].Value.Uint64()); limit < math.MaxInt64 {
		vitals.HeapLimit = &limit
	}
	delays := samples[2].Value.Float64Histogram()
	before := n.delays
	n.delays = slices.Clone(delays.Counts)
	if before != nil {
		for i, count := range before {
			delays.Counts[i] -= count
		}
		vitals.LoopDelay, vitals.LoopDelayMax = millisecondsAt(delays, 0.99), millisecondsAt(delays, 1)
	}
	return vitals
}

// millisecondsAt returns a quantile of a histogram of seconds, to a tenth, or nil if that is empty.
//
// pg-boss: nurse.js check
func millisecondsAt(h *metrics.Float64Histogram, quantile float64) *float64 {
	var total, seen uint64
	for _, count := range h.Counts {
		total += count
	}
	for i, count := range h.Counts {
		if seen += count; count > 0 && float64(seen) >= quantile*float64(total) {
			return new(math.Round(max(h.Buckets[i], 0)*1e4) / 10)
		}
	}
	return nil
}
