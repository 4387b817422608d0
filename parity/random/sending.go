package random

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	keys   = "k|k|l|m|n"
	groups = "{id: g}|{id: g, tier: gold}|{id: h}|{id: h, tier: tin}"
	starts = `0|3|20|-5|"10 seconds"|$now+7s|$now-1m`
)

// backoff is capped below its shortest random delay, at every retryDelay here, so that it is exact.
const backoff = "retryBackoff: true, retryDelayMax: 1"

// payload returns data that no other job was given.
func (g *generator) payload() string {
	g.serial++
	long := g.sometimes(25, "text: "+strings.Repeat("x", 3000))
	return object(fmt.Sprint("n: ", g.serial), g.option(2, "tag", "red|blue|[red, 1]"), long)
}

// settings returns the options that jobs and queues share, each one time in n.
func (g *generator) settings(n int) string {
	return joined(
		g.option(n, "retryLimit", "0|0|1|1|3"), g.option(2*n, "retryDelay", "0|2|15"),
		g.option(n, "expireInSeconds", "5|30|120"), g.option(2*n, "heartbeatSeconds", "10|40"),
		g.option(2*n, "retentionSeconds", "30|300"), g.option(2*n, "deleteAfterSeconds", "0|10|200"),
	)
}

// key nearly always gives a key where the policy needs one.
func (g *generator) key(queue string) string {
	if g.oneIn(40) || g.policy[queue] != fifo && g.oneIn(3) {
		return ""
	}
	return g.option(1, "singletonKey", keys)
}

// jobOptions returns what every way of storing or changing a job takes, apart from its id, key and priority.
func (g *generator) jobOptions() string {
	return joined(
		g.option(3, "group", groups), g.option(6, "startAfter", starts), g.option(15, "deadLetter", "dead|dead|b"),
		g.settings(7), g.sometimes(15, backoff),
	)
}

func (g *generator) priority() string { return g.option(3, "priority", "-1|0|1|2") }

func (g *generator) sendOptions(queue string) string {
	id := "id: " + g.newID()
	if old, ok := g.job(); g.oneIn(25) && ok && !old.Random {
		id = "id: " + old.Ref
	} else if g.oneIn(25) {
		id = ""
	}
	return joined(id, g.key(queue), g.priority(), g.jobOptions())
}

func (g *generator) send() string {
	queue := g.queue()
	if g.oneIn(10) {
		return call("sendAfter", queue, g.payload(), object("id: "+g.newID(), g.key(queue)), g.pick("4", `"1 minute"`, "$now+2s"))
	}
	return call("send", queue, g.payload(), object(g.sendOptions(queue)))
}

func (g *generator) sendInSlot() string {
	queue, seconds := g.queue(), g.pick("10", "60", "300")
	if g.oneIn(3) {
		slot := joined("singletonSeconds: "+seconds, g.option(2, "singletonNextSlot", "true"))
		return call("send", queue, g.payload(), object(g.sendOptions(queue), slot))
	}
	options := object("id: "+g.newID(), g.priority(), g.jobOptions())
	return call(g.pick("sendThrottled", "sendDebounced"), queue, g.payload(), options, seconds, g.pick("k", "k", "l", ""))
}

// batchOptions returns the options of the job at a place in a batch. Jobs of one instant get different priorities.
func (g *generator) batchOptions(key string, place int) string {
	return joined("id: "+g.newID(), fmt.Sprint("priority: ", place-1), key, g.jobOptions(), g.option(15, "singletonSeconds", "10|60"))
}

func (g *generator) insert() string {
	queue := g.queue()
	var jobs []string
	for _, place := range g.Perm(1 + g.IntN(4)) {
		jobs = append(jobs, object("data: "+g.payload(), g.batchOptions(g.key(queue), place)))
	}
	return call("insert", queue, list(jobs...), object(g.option(2, "returnId", "true")))
}

func (g *generator) flow() string {
	var jobs, refs []string
	for i, place := range g.Perm(2 + g.IntN(3)) {
		queue, ref := g.queue(), fmt.Sprint("r", i)
		parents := slices.DeleteFunc(slices.Clone(refs), func(string) bool { return g.oneIn(3) })
		// One conflict refuses the whole flow, so most keys are new.
		key := cmp.Or(g.sometimes(5, g.key(queue)), fmt.Sprint("singletonKey: f", g.serial))
		jobs = append(jobs, object("ref: "+ref, "name: "+queue, "data: "+g.payload(),
			"options: "+object(g.batchOptions(key, place)), "dependsOn: "+list(parents...)))
		refs = append(refs, ref)
	}
	return call("flow", list(jobs...))
}

func (g *generator) update() string { return g.rewrite("update") }

func (g *generator) upsert() string {
	if g.oneIn(2) || g.sharesAnID() {
		return g.rewrite("upsert")
	}
	queue := g.queue()
	target := g.pick("id: "+g.newID(), g.byKey(queue, g.pick("k", "l", "m")))
	return call("upsert", queue, g.payload(), object(target, g.priority(), g.jobOptions()))
}

// rewrite updates or upserts a stored job.
func (g *generator) rewrite(method string) string {
	job, ok := g.job("created", "retry")
	if !ok || g.sharesAnID() {
		return ""
	}
	target := "id: " + job.Ref
	if job.Key != "" && g.oneIn(2) {
		target = g.byKey(job.Queue, job.Key)
	}
	changes := g.jobOptions()
	if g.oneIn(8) {
		changes = g.pick("deadLetter: null", "heartbeatSeconds: null", "retryBackoff: false, retryDelayMax: null")
	}
	data := g.pick("data: "+g.payload(), "data: "+g.payload(), g.sometimes(4, "data: null"))
	return call(method, object("name: "+job.Queue, data, "options: "+object(target, g.priority(), changes)))
}

func (g *generator) pubSub() string {
	event := g.pick("e", "e", "f")
	if g.oneIn(2) {
		return call(g.pick("subscribe", "subscribe", "unsubscribe"), event, g.queue())
	}
	return call("publish", event, g.payload(), object(g.option(1, "singletonKey", keys), g.priority(), g.jobOptions()))
}
