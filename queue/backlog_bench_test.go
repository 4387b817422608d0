package queue_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/growth"
	"github.com/liteboss/liteboss/queue"
)

// BenchmarkGrowthOfJobsDueTogether times the first fetch after jobs have fallen due together, and then the fetches of
// 20,000 more. The newest job has the highest priority, so it must come first.
func BenchmarkGrowthOfJobsDueTogether(b *testing.B) {
	for _, c := range []struct {
		name    string
		options queue.QueueOptions
		keys    int
		// behind puts as many older jobs in the queue that are not due.
		behind bool
	}{
		{name: "Delay", options: queue.QueueOptions{Delay: time.Minute}},
		{name: "DelayBehindLaterJobs", options: queue.QueueOptions{Delay: time.Minute}, behind: true},
		{name: "DelayOnSingleton", options: queue.QueueOptions{Delay: time.Minute, Policy: queue.PolicySingleton}, keys: 5000},
		{name: "Window", options: queue.QueueOptions{Window: time.Minute}},
	} {
		for _, count := range []int{100_000, 1_000_000} {
			b.Run(c.name+"/"+strconv.Itoa(count), func(b *testing.B) {
				first := inWorkshop(b, c.options, func(w *workshop) growth.Cost {
					if c.behind {
						w.fill(count, c.keys, queue.In(time.Hour))
					}
					w.fill(count, c.keys, queue.StartAfter{})
					urgent := must(w.Send(w.ctx, "q", nil, &queue.SendOptions{Priority: 1}))(b)
					w.clock.SetTime(epoch.Add(2 * time.Minute))
					first := growth.Of(func() { equal(b, "the first job", must(w.Fetch(w.ctx, "q", nil))(b)[0].ID, urgent) })
					b.ReportMetric(first.CPU.Seconds()*1000, "first-cpu-ms")
					b.ReportMetric(w.drainRate(20_000), "then-jobs/s")
					return first
				})
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(first.Wall.Seconds()*1000, "first-ms")
			})
		}
	}
}

func (w *workshop) fill(count, keys int, start queue.StartAfter) {
	jobs := keyed(5000, keys)
	for i := range jobs {
		jobs[i].StartAfter = start
	}
	for range count / len(jobs) {
		must(w.Insert(w.ctx, "q", jobs, nil))(w.b)
		w.clock.SetTime(w.clock.Now().Add(time.Millisecond))
	}
}

// drainRate fetches and completes batches until it has had count jobs, or for five seconds.
func (w *workshop) drainRate(count int) float64 {
	began, done := time.Now(), 0
	for done < count && time.Since(began) < 5*time.Second {
		jobs := must(w.Fetch(w.ctx, "q", &queue.FetchOptions{BatchSize: 64}))(w.b)
		done += must(w.Complete(w.ctx, "q", queue.AttemptsOf(jobs), nil, nil))(w.b).Affected
	}
	return float64(done) / time.Since(began).Seconds()
}
