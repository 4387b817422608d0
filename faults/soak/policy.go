//go:build unix

package main

import (
	"cmp"
	"iter"
	"slices"

	"github.com/liteboss/liteboss/queue"
)

// span is a time, from up to but not including until, that a job is known to have spent in a state.
type span struct {
	id          queue.ID
	state       queue.State
	from, until int64
}

// unfinished stands for created, retry and active together.
const unfinished queue.State = "unfinished"

// capacity says, by queue and state, how many jobs of one key may be in that state at once.
var capacity = map[string]map[queue.State]int{
	string(queue.PolicyShort):         {queue.StateCreated: 1},
	string(queue.PolicySingleton):     {queue.StateActive: 1},
	string(queue.PolicyStately):       {queue.StateCreated: 1, queue.StateRetry: 1, queue.StateActive: 1},
	string(queue.PolicyExclusive):     {unfinished: 1},
	string(queue.PolicyKeyStrictFIFO): {queue.StateActive: 1},
	grouped:                           {queue.StateActive: groupLimit},
}

// history returns a job's known attempts, in order. One is unknown if its worker died before the handler ran.
func (c *checker) history(job *storedJob) []attempt {
	attempts := slices.DeleteFunc(slices.Clone(c.attempts[job.last.ID]), func(a attempt) bool { return a.Number == job.last.Number })
	slices.SortFunc(attempts, func(a, b attempt) int { return cmp.Compare(a.Number, b.Number) })
	return append(attempts, job.last)
}

func (c *checker) spans(job *storedJob) []span {
	id, attempts := job.last.ID, c.history(job)
	spans := []span{{id, unfinished, c.surelyStored(job), job.finished}}
	for i, a := range attempts {
		if a.Number == 0 {
			spans = append(spans, span{id, queue.StateCreated, c.surelyStored(job), a.Start})
		} else if !c.onPostgres { // where no journal bounds the time of a failure
			spans = append(spans, span{id, queue.StateRetry, a.Due, a.Start})
		}
		until := a.Start + 1
		if i == len(attempts)-1 {
			until = job.finished
		} else if next := attempts[i+1]; next.Number == a.Number+1 {
			until = next.Due
		}
		spans = append(spans, span{id, queue.StateActive, c.surelyStarted(id, a.Start), until})
	}
	return spans
}

func (c *checker) checkPolicies() {
	type slot struct {
		queue, key string
		state      queue.State
	}
	held := map[slot][]span{}
	for _, job := range c.jobs {
		if capacity[job.queue] == nil {
			continue
		}
		for _, s := range c.spans(job) {
			if at := (slot{job.queue, job.key, s.state}); capacity[job.queue][s.state] > 0 {
				held[at] = append(held[at], s)
			}
		}
	}
	for at, spans := range held {
		for open := range overlaps(spans, capacity[at.queue][at.state]) {
			c.report(brokenPolicy, "%s of %s had %d jobs %s at once: %v", at.key, at.queue, len(open), at.state, open)
		}
	}
}

// overlaps yields the spans that are open, each time that they are more than most.
func overlaps(spans []span, most int) iter.Seq[[]span] {
	return func(yield func([]span) bool) {
		spans = slices.DeleteFunc(spans, func(s span) bool { return s.from >= s.until })
		slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
		var open []span
		for _, s := range spans {
			open = append(slices.DeleteFunc(open, func(other span) bool { return other.until <= s.from }), s)
			if len(open) > most && !yield(open) {
				return
			}
		}
	}
}

// checkOrder requires each job of a FIFO key to finish before the next starts: in the order of each producer's sends,
// and in the order of creation over all producers.
func (c *checker) checkOrder() {
	const fifo = string(queue.PolicyKeyStrictFIFO)
	for _, journal := range c.journals {
		var sent []*storedJob
		for _, e := range journal {
			if e.Event == acknowledged && e.Queue == fifo && c.jobs[e.IDs[0]] != nil {
				sent = append(sent, c.jobs[e.IDs[0]])
			}
		}
		c.checkSequence(sent, func(_, _ *storedJob) bool { return true })
	}
	var all []*storedJob
	for _, job := range c.jobs {
		if job.queue == fifo {
			all = append(all, job)
		}
	}
	slices.SortFunc(all, func(a, b *storedJob) int {
		return cmp.Or(cmp.Compare(a.created, b.created), cmp.Compare(a.last.ID, b.last.ID))
	})
	c.checkSequence(all, func(before, job *storedJob) bool { return c.surelyStored(before) <= job.created })
}

// checkSequence looks at each two jobs that follow one another on a key, if they are known to have come in that order.
func (c *checker) checkSequence(jobs []*storedJob, known func(before, job *storedJob) bool) {
	previous := map[string]*storedJob{}
	for _, job := range jobs {
		if before := previous[job.key]; before != nil && known(before, job) && c.surelyStarted(job.last.ID, c.history(job)[0].Start) < before.finished {
			c.report(brokenOrder, "%s of %s started before %s had finished", job.last.ID, job.key, before.last.ID)
		}
		previous[job.key] = job
	}
}
