package queue_test

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/growth"
	"github.com/liteboss/liteboss/queue"
)

// request returns the cost of one job of "q", from its send to its end.
func (w *workshop) request(b *testing.B, handle func(context.Context) error) growth.Cost {
	must(w.Work(b.Context(), "q", queue.Handle(func(ctx context.Context, _ *rawJob) error { return handle(ctx) }), neverPolls(1)))(b)
	return growth.Of(func() { must(w.Request(b.Context(), "q", nil, nil))(b) })
}

func BenchmarkGrowthOfSteps(b *testing.B) {
	growth.Tenfold(b, 1000, func(steps int) growth.Cost {
		return inWorkshop(b, queue.QueueOptions{}, func(w *workshop) growth.Cost {
			endings := []error{queue.Snooze(0), nil} // so that the steps are run, and then replayed
			return w.request(b, func(ctx context.Context) (err error) {
				for i := 0; i < steps && err == nil; i++ {
					_, err = queue.Step(ctx, fmt.Sprint(i), constant(i))
				}
				err, endings = cmp.Or(err, endings[0]), endings[1:]
				return err
			})
		})
	})
}

func BenchmarkGrowthOfAGather(b *testing.B) {
	growth.Tenfold(b, 10_000, func(children int) growth.Cost {
		return inWorkshop(b, queue.QueueOptions{}, func(w *workshop) growth.Cost {
			check(b, w.CreateQueue(b.Context(), "kids", nil))
			must(w.Work(b.Context(), "kids", queue.Handle(func(context.Context, *rawJob) error { return nil }), neverPolls(64)))(b)
			jobs := make([]queue.JobInsert, children)
			return w.request(b, func(ctx context.Context) error { return errorOf(queue.Gather(ctx, "all", "kids", jobs)) })
		})
	})
}

// The figures are a fetch's time as a multiple of that beside one suspended job, and what the process has gained.
func BenchmarkGrowthBesideSuspendedJobs(b *testing.B) {
	var (
		fetches          [2]time.Duration
		heap, goroutines [2]float64
	)
	for i, jobs := range []int{1, 100_000} {
		inWorkshop(b, queue.QueueOptions{}, func(w *workshop) growth.Cost {
			ctx := b.Context()
			must(w.Insert(ctx, "q", make([]queue.JobInsert, jobs), nil))(b)
			sleep := queue.Handle(func(ctx context.Context, _ *rawJob) error { return queue.Sleep(ctx, "nap", day) })
			must(w.Work(ctx, "q", sleep, neverPolls(64)))(b)
			equal(b, "the suspended jobs", must(w.Drain(ctx, "q", nil))(b).Processed, jobs)
			check(b, w.OffWork(ctx, "q", nil))
			w.clock.SetTime(epoch.Add(time.Second)) // so that the suspended jobs are ahead of these
			must(w.Insert(ctx, "q", make([]queue.JobInsert, 1000), nil))(b)
			fetches[i] = growth.Of(func() {
				for range 500 {
					equal(b, "fetched", len(must(w.Fetch(ctx, "q", nil))(b)), 1)
				}
			}).Wall
			runtime.GC()
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			heap[i], goroutines[i] = float64(stats.HeapAlloc), float64(runtime.NumGoroutine())
			return growth.Cost{}
		})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(fetches[1])/float64(fetches[0]), "x-fetch")
	b.ReportMetric((heap[1]-heap[0])/1e6, "more-MB")
	b.ReportMetric(goroutines[1]-goroutines[0], "more-goroutines")
}
