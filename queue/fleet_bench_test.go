package queue_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/growth"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// chatter has another process send 50 jobs a second to a queue of its own, until the benchmark ends.
func (f *fleet) chatter() {
	other := f.another()
	check(f.tb, other.CreateQueue(f.ctx, "elsewhere", nil))
	var sending sync.WaitGroup
	f.tb.Cleanup(sending.Wait)
	sending.Go(func() {
		for tick := time.Tick(20 * time.Millisecond); f.ctx.Err() == nil; <-tick {
			_, _ = other.Send(f.ctx, "elsewhere", nil, nil) // fails as the benchmark ends
		}
	})
}

type workFunc func(context.Context, string, queue.Handler, *queue.WorkOptions) (queue.WorkID, error)

// rate returns how many jobs a second 64 workers of source take from the first queue's backlog, over two seconds at most.
func (f *fleet) rate(work workFunc, source string) float64 {
	const jobs = 20_000
	must(f.DeleteAllJobs(f.ctx, nthQueue(0)))(f.tb)
	f.insert(nthQueue(0), jobs)
	handled, began := make(chan struct{}, jobs), time.Now()
	id := must(work(f.ctx, source, queue.Handle(func(context.Context, *rawJob) error {
		handled <- struct{}{}
		return nil
	}), &queue.WorkOptions{Continuous: true, LocalConcurrency: 64}))(f.tb)
	for len(handled) < jobs && time.Since(began) < 2*time.Second {
		time.Sleep(5 * time.Millisecond)
	}
	rate := float64(len(handled)) / time.Since(began).Seconds()
	check(f.tb, f.OffWork(f.ctx, source, &queue.OffWorkOptions{ID: id}))
	return rate
}

func reportShare(b *testing.B, plain, got float64) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plain, "plain-jobs/s")
	b.ReportMetric(got, "jobs/s")
	b.ReportMetric(got/plain, "x-plain")
}

// BenchmarkGrowthOfIdleQueues sets one busy queue among 2,000 against one alone, while another process writes.
func BenchmarkGrowthOfIdleQueues(b *testing.B) {
	const queues = 2000
	work := func(options *queue.WorkOptions) func(*fleet) {
		return func(f *fleet) {
			for i := 1; i < queues; i++ {
				must(f.Work(f.ctx, nthQueue(i), handleNothing, options))(f.tb)
			}
		}
	}
	for name, start := range map[string]func(*fleet){
		"continuous": work(&queue.WorkOptions{Continuous: true}),
		"paced":      work(nil),
		"polled": func(f *fleet) {
			_, end := f.longPolls(queues-1, func(i int) string { return nthQueue(i + 1) })
			f.tb.Cleanup(end)
		},
		"awaited": func(f *fleet) {
			var waits sync.WaitGroup
			f.tb.Cleanup(waits.Wait)
			f.times(queues-1, func(i int) error {
				id, err := f.Send(f.ctx, nthQueue(i+1), nil, nil)
				waits.Go(func() { _, _ = f.Await(f.ctx, nthQueue(i+1), id) })
				return err
			})
		},
	} {
		b.Run(name, func(b *testing.B) {
			f := newFleet(b)
			f.createQueues(queues, nil)
			f.chatter()
			plain := f.rate(f.Work, nthQueue(0))
			start(f)
			f.awaitFirstFetches()
			time.Sleep(time.Second) // for the last waits to begin
			reportShare(b, plain, f.rate(f.Work, nthQueue(0)))
		})
	}
}

// BenchmarkGrowthOfANamespace sets its workers against those of its one busy queue, while another process writes.
func BenchmarkGrowthOfANamespace(b *testing.B) {
	for _, queues := range []int{200, 500, 2000} {
		b.Run(fmt.Sprint(queues), func(b *testing.B) {
			f := newFleet(b)
			f.createQueues(queues, &queue.QueueOptions{Namespace: "n"})
			f.chatter()
			reportShare(b, f.rate(f.Work, nthQueue(0)), f.rate(f.WorkNamespace, "n"))
		})
	}
}

// BenchmarkGrowthOfLongPolls gives the cost of 2,000 at rest, and then of a send that ends one.
func BenchmarkGrowthOfLongPolls(b *testing.B) {
	const polls, sends = 2000, 100
	for _, queues := range []int{1, polls} {
		b.Run(fmt.Sprint(queues, "-queues"), func(b *testing.B) {
			f := newFleet(b)
			f.createQueues(queues, nil)
			taken, end := f.longPolls(polls, func(i int) string { return nthQueue(i % queues) })
			defer end()
			time.Sleep(3 * time.Second) // for the last polls' first fetches, and the engine's watch to slow down
			resting := growth.Of(func() { time.Sleep(time.Second) })
			sending := growth.Of(func() {
				for i := range sends {
					f.insert(nthQueue(i%queues), 1)
					receive(b, taken)
				}
			})
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*resting.CPU.Seconds()/resting.Wall.Seconds(), "%core-at-rest")
			b.ReportMetric(1000*sending.CPU.Seconds()/sends, "ms-cpu/send")
		})
	}
}

func BenchmarkGrowthOfWorkers(b *testing.B) {
	name := nthQueue(0)
	asOnePool := func(f *fleet, workers int) []queue.WorkID {
		return []queue.WorkID{must(f.Work(f.ctx, name, handleNothing, neverPolls(workers)))(f.tb)}
	}
	asPools := func(f *fleet, workers int) (ids []queue.WorkID) {
		for range workers {
			ids = append(ids, asOnePool(f, 1)...)
		}
		return ids
	}
	offWork := func(f *fleet, ids []queue.WorkID) {
		for _, id := range ids {
			check(f.tb, f.OffWork(f.ctx, name, &queue.OffWorkOptions{ID: id}))
		}
	}
	for _, c := range []struct {
		name  string
		start func(*fleet, int) []queue.WorkID
		timed func(*fleet, []queue.WorkID)
	}{
		{"OffWork", asOnePool, offWork},
		{"OffWork-of-each", asPools, offWork},
		{"Stop", asOnePool, func(f *fleet, _ []queue.WorkID) { f.stop() }},
		{"Drain", asOnePool, func(f *fleet, _ []queue.WorkID) { must(f.Drain(f.ctx, name, nil))(f.tb) }},
		{"GetWIPData", asPools, func(f *fleet, _ []queue.WorkID) { f.GetWIPData() }},
	} {
		b.Run(c.name, func(b *testing.B) {
			growth.Tenfold(b, 3000, func(workers int) growth.Cost {
				f := newFleet(b)
				defer f.stop()
				f.createQueues(1, nil)
				ids := c.start(f, workers)
				f.awaitFirstFetches()
				return growth.Of(func() { c.timed(f, ids) })
			})
		})
	}
}

func BenchmarkGrowthOfUpkeep(b *testing.B) {
	const size = 200
	bySize := map[int]*fleet{}
	for _, queues := range []int{size, 10 * size} {
		f := newFleet(b)
		f.createQueues(queues, nil)
		f.times(queues, func(i int) error { return f.Schedule(f.ctx, nthQueue(i), "* * * * *", nil, nil) })
		bySize[queues] = f
	}
	clock := queuetest.NewClock(time.Now())
	for name, c := range map[string]struct {
		config queue.Config
		timed  func(*fleet)
	}{
		"Start":     {queue.Config{NoSchedule: true}, func(f *fleet) { f.stop(); check(f.tb, f.Start(f.ctx, nil)) }},
		"Supervise": {queue.Config{NoSchedule: true}, func(f *fleet) { check(f.tb, f.Supervise(f.ctx, "")) }},
		"flows":     {queue.Config{NoSchedule: true}, func(f *fleet) { check(f.tb, f.ResolveFlow(f.ctx)) }},
		"schedules": {queue.Config{}, func(*fleet) { clock.Tick(time.Minute) }},
	} {
		b.Run(name, func(b *testing.B) {
			growth.Tenfold(b, size, func(queues int) growth.Cost {
				clock.Tick(2 * time.Minute)
				c.config.Clock, c.config.NoSupervise = clock, true
				f := startFleet(b, bySize[queues].db, c.config)
				defer f.stop()
				clock.Tick(0)
				return growth.Of(func() { c.timed(f) })
			})
		})
	}
}

// BenchmarkGrowthOfWaiters awaits the jobs of a backlog, each in a call of its own, while workers take them.
func BenchmarkGrowthOfWaiters(b *testing.B) {
	growth.Tenfold(b, 300, func(jobs int) growth.Cost {
		f := newFleet(b)
		defer f.stop()
		f.createQueues(1, nil)
		ids := must(f.Insert(f.ctx, nthQueue(0), make([]queue.JobInsert, jobs), &queue.InsertOptions{ReturnID: true}))(b)
		return growth.Of(func() {
			var waits sync.WaitGroup
			for _, id := range ids {
				waits.Go(func() {
					if _, err := f.Await(f.ctx, nthQueue(0), id); err != nil {
						b.Error(err)
					}
				})
			}
			must(f.Work(f.ctx, nthQueue(0), handleNothing, neverPolls(64)))(b)
			waits.Wait()
		})
	})
}

// BenchmarkGrowthOfTheRegistry times a heartbeat, which lists every call of Work.
func BenchmarkGrowthOfTheRegistry(b *testing.B) {
	growth.Tenfold(b, 300, func(pools int) growth.Cost {
		clock := queuetest.NewClock(epoch)
		f := startFleet(b, enginetest.Factories()[0].New(b), queue.Config{NoSupervise: true, NoSchedule: true, Clock: clock})
		defer f.stop()
		f.createQueues(1, nil)
		for range pools {
			must(f.Work(f.ctx, nthQueue(0), handleNothing, neverPolls(1)))(b)
		}
		clock.Tick(0)
		return growth.Of(func() { clock.Tick(time.Minute) })
	})
}
