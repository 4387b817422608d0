package sqlite_test

import (
	"encoding/json"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// controlled is a queue under one setting, with jobs waiting.
type controlled struct {
	*queue.Boss
	clock     *queuetest.Clock
	labels    queue.Labels
	namespace string
}

func newControlled(b *testing.B, options queue.QueueOptions, labels queue.Labels, waiting int) *controlled {
	c := &controlled{clock: queuetest.NewClock(time.Now()), labels: labels, namespace: options.Namespace}
	c.Boss = start(b, sqlite.File(enginetest.TempFile(b), &sqlite.Options{Synchronous: sqlite.Normal}), &queue.Config{
		Clock: c.clock, NoSupervise: true, Keys: []queue.Key{{ID: "k", Secret: make([]byte, 32)}},
	})
	check(b, c.DeleteQueue(b.Context(), "q"))
	check(b, c.CreateQueue(b.Context(), "q", &options))
	fill(b, c.Boss, waiting)
	return c
}

// cycle sends a job, lets its delay or window end, and fetches and completes one.
func (c *controlled) cycle(b *testing.B) {
	ctx := b.Context()
	_, err := c.Send(ctx, "q", hundredBytes, &queue.SendOptions{Labels: c.labels})
	check(b, err)
	c.clock.SetTime(c.clock.Now().Add(time.Second))
	var jobs []*queue.Job[json.RawMessage]
	if options := (&queue.FetchOptions{Labels: c.labels}); c.namespace == "" {
		jobs, err = c.Fetch(ctx, "q", options)
	} else {
		jobs, err = c.FetchNamespace(ctx, c.namespace, options)
	}
	if check(b, err); len(jobs) != 1 {
		b.Fatalf("fetched %d jobs", len(jobs))
	}
	_, err = c.Complete(ctx, "q", jobs[0], nil, nil)
	check(b, err)
}

// cycles runs n cycles, and returns their mean time.
func (c *controlled) cycles(b *testing.B, n int) time.Duration {
	began := time.Now()
	for range n {
		c.cycle(b)
	}
	return time.Since(began) / time.Duration(n)
}

// cyclesToFreeAll is enough for a million jobs. After a delay, a batch of 2,000 is freed every sixth cycle.
const cyclesToFreeAll = 4000

// BenchmarkControls times a job's way through a queue under each setting, with 1,000 and 1,000,000 others waiting, in turns.
func BenchmarkControls(b *testing.B) {
	for _, setting := range []struct {
		name    string
		options queue.QueueOptions
		labels  queue.Labels
	}{
		{name: "None"},
		{name: "MaxSize", options: queue.QueueOptions{MaxSize: 2_000_000}},
		{name: "Delay", options: queue.QueueOptions{Delay: time.Second}},
		{name: "Window", options: queue.QueueOptions{Window: time.Second}},
		{name: "MaxWait", options: queue.QueueOptions{MaxWait: 100 * time.Hour}},
		{name: "RateLimit", options: queue.QueueOptions{RateLimit: queue.RateLimit{Count: 1000, Per: time.Minute}}},
		{name: "Namespace", options: queue.QueueOptions{Namespace: "n"}},
		{name: "Encrypt", options: queue.QueueOptions{Encrypt: true}},
		{name: "Labels", labels: queue.Labels{"rare": "yes"}},
	} {
		b.Run(setting.name, func(b *testing.B) {
			few, many := newControlled(b, setting.options, setting.labels, 1000), newControlled(b, setting.options, setting.labels, 1_000_000)
			// Fetches free the jobs that a delay or a window held in batches, and are slower until all are free.
			few.cycles(b, 1)
			first := many.cycles(b, 1)
			freeing := many.cycles(b, 100)
			many.cycles(b, cyclesToFreeAll)
			var amongFew, amongMany time.Duration
			for b.Loop() {
				amongFew += few.cycles(b, 1)
				amongMany += many.cycles(b, 1)
			}
			b.ReportMetric(float64(amongFew.Microseconds())/float64(b.N), "few-µs")
			b.ReportMetric(float64(amongMany)/float64(amongFew), "many/few")
			b.ReportMetric(first.Seconds()*1000, "first-ms")
			b.ReportMetric(freeing.Seconds()*1000, "freeing-ms")
		})
	}
}

// BenchmarkWaiters compares sends beside 1,000 calls of Await with sends alone, in turns.
func BenchmarkWaiters(b *testing.B) {
	alone, awaited := start(b, sqlite.File(enginetest.TempFile(b), nil), nil), start(b, sqlite.File(enginetest.TempFile(b), nil), nil)
	ids, err := awaited.Insert(b.Context(), "q", make([]queue.JobInsert, 1000), &queue.InsertOptions{ReturnID: true})
	check(b, err)
	var waiting sync.WaitGroup
	b.Cleanup(waiting.Wait)
	for _, id := range ids {
		waiting.Go(func() { _, _ = awaited.Await(b.Context(), "q", id) })
	}
	var without, with float64
	for b.Loop() {
		without += sendRate(b, alone, 8, 2000)
		with += sendRate(b, awaited, 8, 2000)
	}
	b.ReportMetric(with/without, "with/without")
}
