// Package workload is what one process of the benchmark does. pgboss.js does the same in Node.
package workload

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/liteboss/liteboss/bench/contender"
)

// Order tells a process what to do. It goes as JSON.
type Order struct {
	Contender, Workload string
	contender.Place
	// Jobs is the size of the workload, and Duration its length, in milliseconds, where it is timed.
	Jobs, Milliseconds int
}

// Result has a workload's figures by name.
type Result map[string]float64

// Run does an order. It calls ready where the parent must be able to line processes up.
func Run(ctx context.Context, order Order, ready func()) (Result, error) {
	if order.Workload == Workflows {
		return runWorkflows(ctx, order)
	}
	if run, ok := litebossOnly[order.Workload]; ok {
		boss, err := contender.OpenLiteboss(ctx, order.Contender, order.Place)
		if err != nil {
			return nil, err
		}
		result, err := run(&scale{ctx, boss, order, ready})
		return result, errors.Join(err, boss.Close())
	}
	run, ok := shared[order.Workload]
	if !ok {
		return nil, fmt.Errorf("no workload is called %q", order.Workload)
	}
	queue, err := contender.Open(ctx, order.Contender, order.Place)
	if err != nil {
		return nil, err
	}
	result, err := run(&race{ctx, queue, order, ready})
	return result, errors.Join(err, queue.Close())
}

// race is a workload that every contender runs.
type race struct {
	ctx   context.Context
	queue contender.Queue
	Order
	ready func()
}

var shared = map[string]func(*race) (Result, error){
	"install":    func(*race) (Result, error) { return Result{}, nil },
	"one-sender": func(r *race) (Result, error) { return r.rate(1, 1, r.send) },
	"senders":    func(r *race) (Result, error) { return r.rate(64, 1, r.send) },
	"insert":     func(r *race) (Result, error) { return r.rate(1, batchSize, r.insert) },
	"backlog":    func(r *race) (Result, error) { return r.backlog(false) },
	"batches":    func(r *race) (Result, error) { return r.backlog(true) },
	"latency":    func(r *race) (Result, error) { return r.listen(r.trickle) },
	"listen":     func(r *race) (Result, error) { return r.listen(func() error { r.ready(); return nil }) },
	"trickle":    func(r *race) (Result, error) { r.ready(); return Result{}, r.trickle() },
	"hammer":     (*race).hammer,
}

const batchSize = 1000

var padding = strings.Repeat("x", 60)

func payload() contender.Payload {
	return contender.Payload{SentAt: time.Now().UnixMicro(), Padding: padding}
}

func (o Order) duration() time.Duration { return time.Duration(o.Milliseconds) * time.Millisecond }

func (r *race) send() error { return r.queue.Send(r.ctx, payload()) }

func (r *race) insert() error {
	return r.queue.Insert(r.ctx, slices.Repeat([]contender.Payload{payload()}, batchSize))
}

// warm makes enough commits to take a WAL to its full size, since one that is still growing halves a sender's rate.
func (r *race) warm() error {
	for range 1100 {
		if err := r.send(); err != nil {
			return err
		}
	}
	return nil
}

func (r *race) rate(callers, jobsPerCall int, call func() error) (Result, error) {
	if err := r.warm(); err != nil {
		return nil, err
	}
	return callFor(r.duration(), callers, jobsPerCall, call)
}

func callFor(duration time.Duration, callers, jobsPerCall int, call func() error) (Result, error) {
	var jobs atomic.Int64
	var calling errgroup.Group
	began := time.Now()
	for range callers {
		calling.Go(func() error {
			for time.Since(began) < duration {
				if err := call(); err != nil {
					return err
				}
				jobs.Add(int64(jobsPerCall))
			}
			return nil
		})
	}
	err := calling.Wait()
	return Result{"rate": float64(jobs.Load()) / time.Since(began).Seconds()}, err
}

// backlog counts attempts. It times from the first handler, so that no contender is charged for starting its workers.
func (r *race) backlog(batches bool) (Result, error) {
	for range r.Jobs / batchSize {
		if err := r.insert(); err != nil {
			return nil, err
		}
	}
	var began time.Time
	start := sync.OnceFunc(func() { began = time.Now() })
	var attempts atomic.Int64
	err := r.queue.Work(r.ctx, r.Jobs, batches, func(contender.Payload) { start(); attempts.Add(1) }, func() {})
	return Result{"rate": float64(attempts.Load()) / time.Since(began).Seconds()}, err
}

// trickle sends a job every 20 to 50 ms.
func (r *race) trickle() error {
	random := rand.New(rand.NewPCG(1, 2))
	for range r.Jobs {
		time.Sleep(20*time.Millisecond + time.Duration(random.IntN(30_000))*time.Microsecond)
		if err := r.send(); err != nil {
			return err
		}
	}
	return nil
}

// listen gives the median time from the call of a send to its handler.
func (r *race) listen(feed func() error) (Result, error) {
	latencies := make(chan float64, r.Jobs)
	var feeding errgroup.Group
	err := r.queue.Work(r.ctx, r.Jobs, false, func(p contender.Payload) {
		latencies <- float64(time.Now().UnixMicro()-p.SentAt) / 1000
	}, func() { feeding.Go(feed) })
	all := make([]float64, len(latencies))
	for i := range all {
		all[i] = <-latencies
	}
	return Result{"ms": Median(all)}, errors.Join(err, feeding.Wait())
}

// hammer sends as fast as it can, beside other processes that do.
func (r *race) hammer() (Result, error) {
	r.ready()
	result := Result{"sent": 0, "errors": 0}
	for began := time.Now(); time.Since(began) < r.duration(); {
		sendBegan, outcome := time.Now(), "sent"
		if r.send() != nil {
			outcome = "errors"
		}
		result[outcome]++
		result["worst"] = max(result["worst"], milliseconds(sendBegan))
	}
	return result, nil
}

func milliseconds(since time.Time) float64 { return time.Since(since).Seconds() * 1000 }

// Median returns the middle of values, or 0 for none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}
