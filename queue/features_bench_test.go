package queue_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
)

// BenchmarkSendsBehindABusyKey compares one sender's rate with and without MaxSize, in turns. 100,000 jobs wait for a
// singleton key that is active, and a continuous worker searches past them after each send.
func BenchmarkSendsBehindABusyKey(b *testing.B) {
	ctx := b.Context()
	boss := must(queue.New(enginetest.Factories()[0].New(b).Engine(), &queue.Config{NoSupervise: true}))(b)
	defer func() { check(b, boss.Stop(ctx, nil)) }()
	check(b, boss.Start(ctx, nil))
	check(b, boss.CreateQueue(ctx, "q", &queue.QueueOptions{Policy: queue.PolicySingleton}))
	for range 100 {
		must(boss.Insert(ctx, "q", slices.Repeat([]queue.JobInsert{{SingletonKey: "busy"}}, 1000), nil))(b)
	}
	must(boss.Fetch(ctx, "q", nil))(b)
	must(boss.Work(ctx, "q", queue.Handle(func(context.Context, *rawJob) error { return nil }), &queue.WorkOptions{Continuous: true}))(b)
	var sends [2]float64
	for b.Loop() {
		for turn := range 8 {
			check(b, boss.UpdateQueue(ctx, "q", &queue.UpdateQueueOptions{MaxSize: new(turn % 2 * 1_000_000)}))
			for began := time.Now(); time.Since(began) < time.Second; sends[turn%2]++ {
				must(boss.Send(ctx, "q", nil, &queue.SendOptions{SingletonKey: "busy"}))(b)
			}
		}
	}
	b.ReportMetric(sends[0]/4/float64(b.N), "plain-sends/s")
	b.ReportMetric(sends[1]/sends[0], "MaxSize/plain")
}
