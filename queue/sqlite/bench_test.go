package sqlite_test

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

type payload struct{ Text string }

var hundredBytes = payload{strings.Repeat("x", 89)}

// sendRate returns the jobs a second at which senders store jobs between them.
func sendRate(b *testing.B, boss *queue.Boss, senders, jobs int) float64 {
	var left atomic.Int64
	left.Store(int64(jobs))
	var sending sync.WaitGroup
	began := time.Now()
	for range senders {
		sending.Go(func() {
			for left.Add(-1) >= 0 {
				if _, err := boss.Send(b.Context(), "q", hundredBytes, nil); err != nil {
					b.Error(err)
				}
			}
		})
	}
	sending.Wait()
	return float64(jobs) / time.Since(began).Seconds()
}

// BenchmarkMergedCommits compares 64 senders with one, in turns, with every commit synced.
func BenchmarkMergedCommits(b *testing.B) {
	boss := start(b, sqlite.File(enginetest.TempFile(b), nil), nil)
	sendRate(b, boss, 1, 1000) // a WAL that is still growing is slower
	var one, many float64
	for b.Loop() {
		one += sendRate(b, boss, 1, 1000)
		many += sendRate(b, boss, 64, 10_000)
	}
	b.ReportMetric(one/float64(b.N), "one-sender-jobs/s")
	b.ReportMetric(many/float64(b.N), "64-senders-jobs/s")
	b.ReportMetric(many/one, "ratio")
}

func fill(b *testing.B, boss *queue.Boss, jobs int) {
	batch := make([]queue.JobInsert, 1000)
	for i := range batch {
		batch[i].Data = hundredBytes
	}
	for range jobs / len(batch) {
		_, err := boss.Insert(b.Context(), "q", batch, nil)
		check(b, err)
	}
}

func BenchmarkInsert(b *testing.B) {
	boss := start(b, sqlite.File(enginetest.TempFile(b), nil), nil)
	for b.Loop() {
		fill(b, boss, 1000)
	}
	b.ReportMetric(float64(b.N*1000)/b.Elapsed().Seconds(), "jobs/s")
}

func BenchmarkBacklog(b *testing.B) {
	const jobs = 20_000
	handler := queue.HandleBatch(func(context.Context, []*queue.Job[payload]) (any, error) { return nil, nil })
	for name, options := range map[string]*queue.WorkOptions{
		"one-job": {Continuous: true, LocalConcurrency: 64},
		"batches": {Continuous: true, LocalConcurrency: 2, BatchSize: 1000},
	} {
		b.Run(name, func(b *testing.B) {
			boss := start(b, sqlite.File(enginetest.TempFile(b), nil), nil)
			for b.Loop() {
				b.StopTimer()
				fill(b, boss, jobs)
				b.StartTimer()
				_, err := boss.Work(b.Context(), "q", handler, options)
				check(b, err)
				_, err = boss.Drain(b.Context(), "q", nil)
				check(b, err)
				check(b, boss.OffWork(b.Context(), "q", nil))
			}
			b.ReportMetric(float64(b.N*jobs)/b.Elapsed().Seconds(), "jobs/s")
		})
	}
}
