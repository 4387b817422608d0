//go:build unix

package main

import (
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
	ticks         = "ticks"    // a schedule sends one job a second
	limited       = "limited"  // has flows of two jobs, MaxActive, GroupRateLimit and History; its handlers snooze, and stops release
	sized         = "sized"    // has MaxSize, RateLimit, Delay and Encrypt, and its workers select by label
	windowed      = "windowed" // has Window and MaxWait, and is worked through its namespace
	orders        = "orders"   // its handler has steps, and sends one job to effects in one of them
	parcels       = "parcels"  // gathered by an order
	recalled      = "recalled" // its senders cancel its jobs, waiting or running
)

const (
	groupLimit = 2
	maxActive  = 3
	maxSize    = 20
	delay      = 30 * time.Millisecond
	window     = 40 * time.Millisecond
	maxWait    = time.Second
	namespace  = "shop/digests"
)

var (
	groupRate = queue.RateLimit{Count: 3, Per: 200 * time.Millisecond}
	rate      = queue.RateLimit{Count: 10, Per: 200 * time.Millisecond}
	// sides are the labels of the sized queue.
	sides = []queue.Labels{{"side": "left"}, {"side": "right"}}
)

var policies = []queue.Policy{
	queue.PolicyShort, queue.PolicySingleton, queue.PolicyStately, queue.PolicyExclusive, queue.PolicyKeyStrictFIFO,
}

// singles are the queues that producers of either release send single jobs to.
func singles() []string {
	names := []string{beating, grouped, once, transactional, sized, windowed}
	for _, policy := range policies {
		names = append(names, string(policy))
	}
	return names
}

// plainlyWorked are the queues in which every run of a job is a new attempt.
func plainlyWorked() []string {
	return append([]string{bulk, deadLetters, effects, ticks, parcels}, singles()...)
}

// served are the services' queues, in which a job may run again without spending an attempt.
func served() []string { return []string{limited, orders, recalled} }

func allQueues() []string { return append(plainlyWorked(), served()...) }
