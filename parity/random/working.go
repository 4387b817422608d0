package random

import (
	"fmt"

	"github.com/liteboss/liteboss/parity"
)

func (g *generator) fetch() string {
	job, ok := g.job("created", "retry")
	if !ok {
		return ""
	}
	if untie := g.untie(job.Queue); untie != "" {
		return untie
	}
	return call("fetch", job.Queue, object(
		g.option(2, "batchSize", "2|3|10"), g.option(4, "includeMetadata", "true"), g.option(5, "ignoreStartAfter", "true"),
		g.option(3, "groupConcurrency", "1|2|{default: 1, tiers: {gold: 2}}|{default: 2, tiers: {tin: 1, gold: 3}}"),
		g.option(10, "ignoreGroups", "[g]|[g, h]|[]"), g.option(12, "minPriority", "0|1"), g.option(12, "maxPriority", "1|2"),
	))
}

// target returns the arguments that name a job in one of the states, and at times others of its queue.
// With attempts, it may name them as fetch returned them, or as an earlier fetch did.
func (g *generator) target(attempts bool, states ...string) string {
	first, ok := g.job(states...)
	if !ok {
		return ""
	}
	attempts = attempts && g.oneIn(4)
	name := func(job parity.Job) string {
		if !attempts {
			return job.Ref
		}
		return object("id: "+job.Ref, fmt.Sprint("retryCount: ", max(0, job.RetryCount-g.IntN(4)/3)))
	}
	if !g.oneIn(3) {
		return joined(first.Queue, name(first))
	}
	chosen, names := []parity.Job{first}, []string{name(first)}
	for _, job := range g.jobs {
		if job.Queue == first.Queue && (job.State == first.State || g.oneIn(6)) && len(chosen) < 4 && !g.contends(job, chosen) {
			chosen, names = append(chosen, job), append(names, name(job))
		}
	}
	return joined(first.Queue, list(names...))
}

// onJobs returns "" if there is no target.
func onJobs(method, target string, args ...string) string {
	if target == "" {
		return ""
	}
	return call(method, target, joined(args...))
}

func (g *generator) output() string { return g.pick("null", "{ok: 1}", "{why: [a, b]}", "text", "7") }

func (g *generator) complete() string {
	if g.oneIn(5) {
		return onJobs("complete", g.target(true, "created", "retry"), g.output(), "{includeQueued: true}")
	}
	return onJobs("complete", g.target(true, "active"), g.output())
}

func (g *generator) fail() string {
	return onJobs("fail", g.target(true, "active", g.sometimes(6, "created", "retry")), g.output())
}

func (g *generator) change() string {
	switch method := g.pick("cancel", "resume", "resume", "retry", "retry", "touch"); method {
	case "resume":
		return onJobs(method, g.target(false, "cancelled"))
	case "retry":
		return onJobs(method, g.target(false, "failed"))
	case "touch":
		return onJobs(method, g.target(true, "active"))
	default:
		return onJobs(method, g.target(true, "created", "retry", "active"))
	}
}

func (g *generator) remove() string {
	job, ok := g.job()
	switch {
	case !ok:
		return ""
	case g.oneIn(50):
		return "deleteAllJobs"
	case g.oneIn(4):
		return call(g.pick("deleteQueuedJobs", "deleteStoredJobs", "deleteStoredJobs", "deleteAllJobs"), job.Queue)
	}
	return onJobs("deleteJob", g.target(true))
}

func (g *generator) redrive() string {
	job, ok := g.oneOf(g.where(func(job parity.Job) bool { return waits(job) && (job.DeadLettered || g.oneIn(20)) }))
	if !ok {
		return ""
	}
	ids := g.option(5, "ids", list(job.Ref))
	if g.tied(job.Queue, func(a, b parity.Job) bool { return waits(a) && waits(b) }) {
		ids = "ids: " + list(job.Ref)
	}
	return call(g.pick("redrive", "redrive", "previewRedrive"), job.Queue, object(
		ids, g.option(4, "destination", "a|b"), g.option(6, "sourceName", "a|b"), g.option(4, "limit", "1|2"),
		g.option(8, "data", "{tag: red}|{tag: [red]}"), g.option(8, "createdBefore", "$now|$now-10s"),
	))
}

func (g *generator) read() string {
	job, ok := g.job()
	if !ok {
		return ""
	}
	switch method := g.pick("getJobById", "findJobs", "findJobs", "getDependencies", "getDependents", "getBlockedKeys", "other"); method {
	case "findJobs":
		return g.findJobs(job)
	case "getBlockedKeys":
		if g.policy[job.Queue] != fifo && !g.oneIn(10) {
			return ""
		}
		return call(method, job.Queue, object(g.option(3, "limit", "1"), g.option(3, "after", "k")))
	case "other":
		return g.pick("getQueues", "getQueue "+job.Queue, "getSubscriptions", "getQueueStats "+job.Queue+", {force: true}")
	default:
		return call(method, job.Queue, job.Ref)
	}
}

func (g *generator) findJobs(job parity.Job) string {
	filter := joined(g.option(3, "key", keys), g.option(3, "data", "{tag: red}|{tag: [1]}|{}"), g.option(3, "queued", "true"))
	if g.oneIn(5) || g.tied(job.Queue, func(a, b parity.Job) bool { return a.Random || b.Random }) {
		return call("findJobs", job.Queue, object("id: "+job.Ref, filter))
	}
	return call("findJobs", job.Queue, object(filter, g.option(1, "limit", "1|3|50"), g.option(3, "after", job.Ref)))
}
