//go:build unix

package main

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// The queues that have no policy. The others are named after theirs.
const (
	bulk          = "bulk"          // sent and worked in batches; most of the jobs
	beating       = "beating"       // has a heartbeat
	grouped       = "grouped"       // at most groupLimit jobs of a group are active
	once          = "once"          // no retries, and a dead letter queue
	deadLetters   = "dead_letters"  // of once
	transactional = "transactional" // its handler sends one job to effects, in its transaction
	effects       = "effects"
	ticks         = "ticks"   // a schedule sends one job a second
	limited       = "limited" // has flows of two jobs, MaxActive, GroupRateLimit and History; its handlers snooze, and stops release
)

const (
	groupLimit = 2
	maxActive  = 3
)

var groupRate = queue.RateLimit{Count: 3, Per: 200 * time.Millisecond}

var policies = []queue.Policy{
	queue.PolicyShort, queue.PolicySingleton, queue.PolicyStately, queue.PolicyExclusive, queue.PolicyKeyStrictFIFO,
}

// singles are the queues that producers send single jobs to.
func singles() []string {
	names := []string{beating, grouped, once, transactional, limited}
	for _, policy := range policies {
		names = append(names, string(policy))
	}
	return names
}

func allQueues() []string { return append([]string{bulk, deadLetters, effects, ticks}, singles()...) }

func (p plan) queueOptions(name string) *queue.QueueOptions {
	// A job that ran out of retries would block its key of the FIFO queue for good.
	options := &queue.QueueOptions{RetryLimit: new(1000), ExpireIn: p.Expiry, WarningQueueSize: p.Jobs}
	for _, policy := range policies {
		if name == string(policy) {
			options.Policy = policy
		}
	}
	switch {
	case name == once:
		options.RetryLimit, options.DeadLetter = new(0), deadLetters
	case name == limited:
		options.MaxActive, options.GroupRateLimit, options.History = maxActive, groupRate, 1000
	case name == beating && p.Heartbeats:
		options.ExpireIn, options.Heartbeat = 2*time.Hour, 10*time.Second
	}
	return options
}

func (p plan) install(ctx context.Context, boss *queue.Boss) error {
	for _, name := range allQueues() {
		if err := boss.CreateQueue(ctx, name, p.queueOptions(name)); err != nil {
			return err
		}
	}
	return boss.Schedule(ctx, ticks, "* * * * * *", nil, &queue.ScheduleOptions{Precision: queue.PrecisionSecond})
}
