package queue_test

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/growth"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// workshop is a Boss on a new database and a test clock, with the queues "q" and "dead".
type workshop struct {
	*queue.Boss
	b     *testing.B
	ctx   context.Context
	clock *queuetest.Clock
}

// inWorkshop returns the cost that measure reports.
func inWorkshop(b *testing.B, options queue.QueueOptions, measure func(*workshop) growth.Cost) growth.Cost {
	w := &workshop{b: b, ctx: b.Context(), clock: queuetest.NewClock(epoch)}
	config := queue.Config{Clock: w.clock, NoSupervise: true}
	config.Events.Warning = func(queue.Warning) {}
	w.Boss = must(queue.New(enginetest.Factories()[0].New(b).Engine(), &config))(b)
	defer func() { check(b, w.Stop(w.ctx, nil)) }()
	check(b, w.Start(w.ctx, nil))
	check(b, w.CreateQueue(w.ctx, "dead", nil))
	check(b, w.CreateQueue(w.ctx, "q", &options))
	return measure(w)
}

// keyed returns jobs that take turns among some keys, or have none.
func keyed(count, keys int) []queue.JobInsert {
	jobs := slices.Repeat([]queue.JobInsert{{Data: strings.Repeat("x", 100)}}, count)
	for i := 0; i < count && keys > 0; i++ {
		jobs[i].SingletonKey = strconv.Itoa(i % keys)
	}
	return jobs
}

func (w *workshop) insert(jobs []queue.JobInsert) growth.Cost {
	return growth.Of(func() { must(w.Insert(w.ctx, "q", jobs, nil))(w.b) })
}

// largeCall is a call on active jobs, or on what before has made of them. It returns how many it changed.
type largeCall struct {
	name         string
	options      queue.QueueOptions
	before, call func(*workshop, queue.IDs) int
}

func largeCalls() []largeCall {
	complete := func(w *workshop, ids queue.IDs) int { return must(w.Complete(w.ctx, "q", ids, nil, nil))(w.b).Affected }
	fail := func(w *workshop, ids queue.IDs) int { return must(w.Fail(w.ctx, "q", ids, "no"))(w.b).Affected }
	cancel := func(w *workshop, ids queue.IDs) int { return must(w.Cancel(w.ctx, "q", ids))(w.b).Affected }
	resume := func(w *workshop, ids queue.IDs) int { return must(w.Resume(w.ctx, "q", ids))(w.b).Affected }
	retry := func(w *workshop, ids queue.IDs) int { return must(w.Retry(w.ctx, "q", ids))(w.b).Affected }
	remove := func(w *workshop, ids queue.IDs) int { return must(w.DeleteJob(w.ctx, "q", ids))(w.b).Affected }
	redrive := func(data any) func(*workshop, queue.IDs) int {
		return func(w *workshop, ids queue.IDs) int {
			return must(w.Redrive(w.ctx, "dead", &queue.RedriveOptions{Limit: len(ids), Data: data}))(w.b)
		}
	}
	lettered := queue.QueueOptions{RetryLimit: new(0), DeadLetter: "dead"}
	return []largeCall{
		{name: "Complete", call: complete},
		{name: "Fail", call: fail},
		{name: "FailWithBackoff", options: queue.QueueOptions{RetryBackoff: true}, call: fail},
		{name: "FailToDeadLetters", options: lettered, call: fail},
		{name: "Cancel", call: cancel},
		{name: "Resume", before: cancel, call: resume},
		{name: "Retry", options: queue.QueueOptions{RetryLimit: new(0)}, before: fail, call: retry},
		{name: "Delete", before: complete, call: remove},
		{name: "Redrive", options: lettered, before: fail, call: redrive(nil)},
		{name: "RedriveByData", options: lettered, before: fail, call: redrive(struct{}{})},
	}
}

// cost returns what the call costs for some jobs, and what their Insert did.
func (c largeCall) cost(b *testing.B, jobs int) (call, insert growth.Cost) {
	call = inWorkshop(b, c.options, func(w *workshop) growth.Cost {
		insert = w.insert(slices.Repeat([]queue.JobInsert{{Data: map[string]string{"text": strings.Repeat("x", 100)}}}, jobs))
		var ids queue.IDs
		for _, job := range must(w.Fetch(w.ctx, "q", &queue.FetchOptions{BatchSize: jobs}))(b) {
			ids = append(ids, job.ID)
		}
		if c.before != nil {
			c.before(w, ids)
		}
		return growth.Of(func() { equal(b, "jobs changed", c.call(w, ids), jobs) })
	})
	return call, insert
}

// BenchmarkGrowthOfLargeCalls compares a call on 20,000 jobs with one on 2,000, and with the Insert of the 20,000.
func BenchmarkGrowthOfLargeCalls(b *testing.B) {
	for _, c := range largeCalls() {
		b.Run(c.name, func(b *testing.B) {
			var calls, inserts []time.Duration
			growth.Tenfold(b, 2000, func(jobs int) growth.Cost {
				call, insert := c.cost(b, jobs)
				if jobs > 2000 {
					calls, inserts = append(calls, call.Wall), append(inserts, insert.Wall)
				}
				return call
			})
			b.ReportMetric(float64(slices.Min(calls))/float64(slices.Min(inserts)), "x-insert")
		})
	}
}

// BenchmarkGrowthOfWindowKeys compares an Insert that opens 10,000 windows with one that opens 1,000, and with one that opens none.
func BenchmarkGrowthOfWindowKeys(b *testing.B) {
	cost := func(window time.Duration, keys int) growth.Cost {
		return inWorkshop(b, queue.QueueOptions{Window: window}, func(w *workshop) growth.Cost { return w.insert(keyed(keys, keys)) })
	}
	b.Run("Tenfold", func(b *testing.B) {
		growth.Tenfold(b, 1000, func(keys int) growth.Cost { return cost(time.Minute, keys) })
	})
	b.Run("OverPlain", func(b *testing.B) {
		growth.Compare(b, func() growth.Cost { return cost(0, 10_000) }, func() growth.Cost { return cost(time.Minute, 10_000) })
	})
}

// BenchmarkGrowthOfPayloads compares an Insert of 200 payloads of 1 MB with one of 20.
func BenchmarkGrowthOfPayloads(b *testing.B) {
	job := []queue.JobInsert{{Data: strings.Repeat("x", 1_000_000)}}
	growth.Tenfold(b, 20, func(jobs int) growth.Cost {
		return inWorkshop(b, queue.QueueOptions{}, func(w *workshop) growth.Cost { return w.insert(slices.Repeat(job, jobs)) })
	})
}

// BenchmarkGrowthOfMaxWait compares the pass that fails the overdue jobs of a FIFO queue of 50,000 with that of 5,000.
func BenchmarkGrowthOfMaxWait(b *testing.B) {
	for _, perKey := range []int{1, 10, 500} {
		b.Run(strconv.Itoa(perKey)+"JobsAKey", func(b *testing.B) {
			growth.Tenfold(b, 5000, func(jobs int) growth.Cost {
				return inWorkshop(b, queue.QueueOptions{Policy: queue.PolicyKeyStrictFIFO, MaxWait: time.Minute}, func(w *workshop) growth.Cost {
					w.insert(keyed(jobs, jobs/perKey))
					w.clock.SetTime(epoch.Add(time.Hour))
					cost := growth.Of(func() { check(b, w.Supervise(w.ctx, "q")) })
					equal(b, "blocked keys", len(must(w.GetBlockedKeys(w.ctx, "q", nil))(b)) > 0, true)
					return cost
				})
			})
		})
	}
}
