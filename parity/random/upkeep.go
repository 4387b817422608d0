package random

import (
	"slices"
	"strings"

	"github.com/liteboss/liteboss/parity"
)

func (g *generator) createQueue(name string) string {
	options := joined("policy: "+g.policy[name], g.settings(2), g.option(8, "partition", "true"), g.option(4, "notify", "true"))
	// A dead letter takes its queue's backoff but not the cap, so only a, which gets none, has one.
	if name == "a" {
		options = joined(options, g.sometimes(4, backoff))
	}
	if name != "dead" && !g.oneIn(5) {
		options = joined(options, "deadLetter: dead")
	}
	return call("createQueue", name, object(options))
}

func (g *generator) manageQueue() string {
	queue := g.queue()
	switch roll := g.IntN(20); {
	case roll == 0:
		g.planned = []string{g.createQueue(queue)}
		return call("deleteQueue", queue)
	case roll < 8:
		// The pause is short, or most fetches would find nothing.
		g.planned = []string{call("fetch", queue), g.pick(g.send(), g.upkeep()), call("resumeQueue", queue)}
		return call("pauseQueue", queue)
	case roll < 11:
		return call("updateQueue", "a", g.pick("{deadLetter: b}", "{deadLetter: dead}", "{deadLetter: null}", "{heartbeatSeconds: null}"))
	}
	return call("updateQueue", queue, object(g.settings(3), g.option(4, "warningQueueSize", "2|100")))
}

func (g *generator) upkeep() string {
	if g.oneIn(2) && slices.ContainsFunc(g.jobs, func(job parity.Job) bool { return job.Blocked }) {
		return "resolveFlow"
	}
	return g.pick("supervise", "supervise "+g.queue(), "supervise "+g.queue(), g.pick("supervise", "resolveFlow"))
}

func (g *generator) moveClock() string {
	if g.oneIn(12) {
		return call("jump", g.pick("5m", "20m", "5m", "20m", "8d", "15d"))
	}
	return call("tick", g.pick("1ms", "999ms", "1s", "2s", "5s", "10s", "15s", "31s"))
}

// mistakes holds calls that pg-boss refuses, or that name nothing. Q stands for a queue, and J for one of its jobs.
var mistakes = []string{
	"send none", `send ""`, "send Q, {}, {retryLimit: -1}", "send Q, {}, {expireInSeconds: 0}", "send Q, {}, {priority: 1.5}",
	"send Q, {}, {id: nonsense, singletonKey: k}", "send Q, {}, {deadLetter: none, singletonKey: z}", "send Q, {}, {group: {tier: gold}}",
	"send Q, {}, {heartbeatSeconds: 3}", "send Q, {}, {startAfter: never, singletonKey: k}", "send Q, {}, {retryDelayMax: 5}",
	"insert Q, [{singletonKey: y}, {id: nonsense, singletonKey: z}]", "insert none, [{}]", "insert Q, [{deadLetter: none, singletonKey: z}]",
	"flow []", "flow [{ref: x, name: Q, dependsOn: [y]}, {ref: y, name: Q, dependsOn: [x]}]",
	"flow [{ref: x, name: Q, options: {singletonKey: y}}, {ref: y, name: none, dependsOn: [x]}]",
	"flow [{ref: x, name: Q, options: {singletonKey: y}}, {ref: y, name: Q, options: {id: J, singletonKey: z}, dependsOn: [x]}]",
	"update Q, {}, {}", "update Q, {}, {id: J, singletonKey: k}", "update Q, {}, {id: J, deadLetter: none}", "upsert Q, {}, {id: J, match: all}",
	"fetch none", "fetch Q, {batchSize: 0}", "fetch Q, {minPriority: 2, maxPriority: 1}",
	"complete Q, nonsense", "complete Q, []", "complete none, J", "fail Q, [J, nonsense]", "fail Q, $999999", "cancel Q, null",
	"resume Q, $999999", "retry none, J", "touch Q, $999999", "deleteJob Q, [J, nonsense]", "getJobById Q, $999999",
	"redrive none", "redrive Q, {limit: 0}", "redrive Q, {destination: none}", "findJobs Q, {limit: 0}",
	"createQueue Q, {policy: other}", `createQueue "a b"`, "createQueue c, {deadLetter: none}", "updateQueue Q, {policy: short}",
	"updateQueue Q, {deadLetter: Q}", "updateQueue Q, {deadLetter: none}", "pauseQueue none", "subscribe e, none", "deleteQueuedJobs none",
}

func (g *generator) invalid() string {
	job, ok := g.job()
	if !ok {
		return ""
	}
	method, args, _ := strings.Cut(g.pick(mistakes...), " ")
	return call(method, strings.NewReplacer("Q", job.Queue, "J", job.Ref).Replace(args))
}
