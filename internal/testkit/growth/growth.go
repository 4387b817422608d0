// Package growth measures how a cost grows with size, for the benchmarks that `make growth` runs.
package growth

import (
	"runtime"
	"testing"
	"time"
)

// Cost is what some work took. On Postgres the server's share shows only in Wall.
type Cost struct{ CPU, Wall time.Duration }

// Of runs work, and returns its cost.
func Of(work func()) Cost {
	runtime.GC()
	began, spent := time.Now(), processCPU()
	work()
	return Cost{CPU: processCPU() - spent, Wall: time.Since(began)}
}

// Compare reports one cost as a multiple of another, each the least of three tries.
func Compare(b *testing.B, base, other func() Cost) {
	var least [2]Cost
	for try := range 3 {
		for i, cost := range []Cost{base(), other()} {
			if try == 0 || cost.Wall < least[i].Wall {
				least[i] = cost
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(least[1].CPU)/float64(least[0].CPU), "x-cpu")
	b.ReportMetric(float64(least[1].Wall)/float64(least[0].Wall), "x-wall")
	b.ReportMetric(least[1].Wall.Seconds()*1000, "ms")
}

// Tenfold compares the cost at ten times a size with the cost at that size.
func Tenfold(b *testing.B, size int, costAt func(size int) Cost) {
	Compare(b, func() Cost { return costAt(size) }, func() Cost { return costAt(10 * size) })
}
