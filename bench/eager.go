package main

import (
	"errors"
	"syscall"
	"time"

	"github.com/liteboss/liteboss/bench/contender"
	"github.com/liteboss/liteboss/bench/workload"
)

func eagerRow(key, title string, measure func(*bench, workload.Order) (workload.Result, error), figures ...figure) row {
	return row{key, title, []string{liteboss, litebossPostgres}, func(b *bench, order workload.Order) (workload.Result, error) {
		order.Feature = contender.Eager
		return measure(b, order)
	}, figures}
}

var medianAndWorst = []figure{{"ms", "median ms"}, {"worst", "worst ms"}}

var eagerRows = []row{
	eagerRow("chain", "100 empty jobs", func(b *bench, order workload.Order) (workload.Result, error) {
		order.Jobs = 100
		return b.alone(order, "chain")
	}, figure{"chain", "as a flow, ms"}, figure{"requests", "as Requests, ms"}, figure{"ratio", "ratio"}),
	eagerRow("cancel", "Another process's cancel reaches the handler", func(b *bench, order workload.Order) (workload.Result, error) {
		order.Jobs = b.scaled(20)
		results, err := b.together(order, "await-cancels", "cancel")
		return first(results), err
	}, medianAndWorst...),
	eagerRow("crash", "A killed process's attempt is failed", (*bench).crash, figure{"ms", "ms"}),
	eagerRow("occurrence", "An occurrence is sent", func(b *bench, order workload.Order) (workload.Result, error) {
		order.Jobs = b.scaled(4)
		return b.alone(order, "occurrences")
	}, medianAndWorst...),
	eagerRow("overrun", "A worker goes on after a handler's expiry", sized("overrun", 0), figure{"ms", "ms"}),
	eagerRow("idle", "Idle", func(b *bench, order workload.Order) (workload.Result, error) {
		order.Milliseconds, order.Jobs = b.scaled(10_000), 1
		results, err := b.together(order, "idle", "trickle")
		return first(results), err
	}, figure{"cpu", "% of a core"}),
}

// crash kills a process in the middle of a job, and times how soon a survivor fails the attempt.
func (b *bench) crash(order workload.Order) (workload.Result, error) {
	order.Heartbeat = time.Second
	var processes []*process
	for _, name := range []string{"hang", "survive"} {
		order.Workload = name
		p, err := b.start(order)
		if err != nil {
			return nil, err
		}
		p.output.Scan()
		processes = append(processes, p)
	}
	victim, survivor := processes[0], processes[1]
	killErr := victim.command.Process.Signal(syscall.SIGKILL)
	_, goErr := survivor.input.Write([]byte("go\n"))
	_ = victim.command.Wait() // which only tells of the kill
	result, err := survivor.result()
	return result, errors.Join(killErr, goErr, err)
}
