//go:build unix

package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// configure adds the options that the last release lacks.
func (c *child) configure(config *queue.Config, stop *queue.StopOptions) {
	config.Eager = c.Role == service || c.Role != producer && c.Serial%2 == 0
	config.Events.Settled = func(queue.Settlement) {}
	stop.Release, stop.Cleanup = c.Role == service, rand.N(5*time.Millisecond)
}

// act starts the work of the child's role. A producer returns when running ends.
func (c *child) act(running context.Context) error {
	ctx := context.Background()
	switch c.Role {
	case producer:
		var beside sync.WaitGroup
		beside.Go(func() { c.order(running) })
		beside.Go(func() { c.operate(running) })
		c.produce(running, append(singles(), limited))
		beside.Wait()
	case worker:
		return c.work(ctx)
	case service:
		return errors.Join(c.serve(ctx), c.fulfil(ctx), c.workRecalled(ctx))
	case supervisor:
		return c.Declare(ctx, queue.Declaration{Queues: c.Plan.queues()})
	}
	return nil
}

// queues returns the options of every queue.
func (p plan) queues() map[string]queue.QueueOptions {
	all := map[string]queue.QueueOptions{}
	for _, name := range allQueues() {
		// A job that ran out of retries would block its key of the FIFO queue for good.
		options := queue.QueueOptions{RetryLimit: new(1000), ExpireIn: p.Expiry, WarningQueueSize: p.Jobs}
		switch {
		case slices.Contains(policies, queue.Policy(name)):
			options.Policy = queue.Policy(name)
		case name == once:
			options.RetryLimit, options.DeadLetter = new(0), deadLetters
		case name == limited:
			options.MaxActive, options.GroupRateLimit, options.History = maxActive, groupRate, 1000
		case name == sized:
			options.MaxSize, options.RateLimit, options.Delay, options.Encrypt = maxSize, rate, delay, true
		case name == windowed:
			options.Window, options.MaxWait, options.Namespace = window, maxWait, namespace
		case name == beating && p.Heartbeats:
			options.ExpireIn, options.Heartbeat = 2*time.Hour, 10*time.Second
		}
		all[name] = options
	}
	return all
}

func (p plan) install(ctx context.Context, boss *queue.Boss) error {
	if err := boss.Declare(ctx, queue.Declaration{Queues: p.queues()}); err != nil {
		return err
	}
	return boss.Schedule(ctx, ticks, "* * * * * *", nil, &queue.ScheduleOptions{Precision: queue.PrecisionSecond})
}
