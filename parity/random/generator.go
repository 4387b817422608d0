// Package random writes seeded sequences of calls for a [parity.Pair], and shrinks one that diverges.
//
// The generator sees the stored jobs. That lets it aim calls at live jobs, and keep clear of the calls whose answer
// pg-boss leaves to chance, which ties.go lists.
package random

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/parity"
)

// crowd is the number of jobs above which the generator mostly deletes, so that calls keep meeting the same jobs.
const crowd = 20

var policies = []string{"standard", "short", "singleton", "stately", "exclusive", fifo}

const fifo = "key_strict_fifo"

// queues names every queue of a sequence. A queue's dead letters go to one before it.
var queues = []string{"dead", "a", "b"}

// generator writes the steps of one sequence.
type generator struct {
	*rand.Rand
	// policy holds each queue's policy, which it keeps if it is created again.
	policy map[string]string
	jobs   []parity.Job
	// planned holds the steps that come before any new choice.
	planned []string
	// serial is the last number given to an id or a payload.
	serial int
}

func newGenerator(seed uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), policy: map[string]string{}} //nolint:gosec // It must be repeatable.
	// Consecutive seeds go through the policies in turn.
	g.policy["a"], g.policy["b"] = policies[seed%uint64(len(policies))], g.pick(policies...)
	g.policy["dead"] = g.pick("standard", g.pick(policies...))
	config := object("monitorIntervalSeconds: 5", "maintenanceIntervalSeconds: 20", g.sometimes(3, "warningQueueSize: 4"))
	g.planned = []string{"new " + config, "start"}
	for _, name := range queues {
		g.planned = append(g.planned, g.createQueue(name))
	}
	return g
}

// A move writes one kind of step, or "" if the jobs allow none now.
type move struct {
	weight int
	write  func(*generator) string
}

var moves = []move{
	{12, (*generator).send},
	{4, (*generator).sendInSlot},
	{4, (*generator).insert},
	{3, (*generator).flow},
	{5, (*generator).update},
	{3, (*generator).upsert},
	{3, (*generator).pubSub},
	{20, (*generator).fetch},
	{9, (*generator).complete},
	{12, (*generator).fail},
	{11, (*generator).change},
	{4, (*generator).redrive},
	{9, (*generator).read},
	{3, (*generator).manageQueue},
	{1, (*generator).remove},
	{5, (*generator).upkeep},
	{9, (*generator).moveClock},
	{3, (*generator).invalid},
	{14, (*generator).corner},
}

// next returns the step to make, given the jobs that are stored.
func (g *generator) next(jobs []parity.Job) string {
	g.jobs = jobs
	if len(g.planned) > 0 {
		line := g.planned[0]
		g.planned = g.planned[1:]
		return line
	}
	if len(jobs) > crowd && g.oneIn(3) {
		return g.remove()
	}
	total := 0
	for _, move := range moves {
		total += move.weight
	}
	for {
		roll := g.IntN(total)
		i := slices.IndexFunc(moves, func(m move) bool { roll -= m.weight; return roll < 0 })
		if line := moves[i].write(g); line != "" {
			return line
		}
	}
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// sometimes returns one of the choices one time in n, and otherwise "".
func (g *generator) sometimes(n int, choices ...string) string {
	if !g.oneIn(n) {
		return ""
	}
	return g.pick(choices...)
}

// option returns, one time in n, a field with one of the values, which are separated by "|".
func (g *generator) option(n int, name, values string) string {
	if !g.oneIn(n) {
		return ""
	}
	return name + ": " + g.pick(strings.Split(values, "|")...)
}

func (g *generator) queue() string { return g.pick("a", "a", "a", "b", "b", "dead") }

func (g *generator) newID() string {
	g.serial++
	return fmt.Sprint("$", g.serial)
}

// where returns the jobs that pass a test.
func (g *generator) where(test func(parity.Job) bool) []parity.Job {
	return slices.DeleteFunc(slices.Clone(g.jobs), func(job parity.Job) bool { return !test(job) })
}

// job returns a job in one of the states or, now and then, in any.
func (g *generator) job(states ...string) (parity.Job, bool) {
	anyState := len(states) == 0 || g.oneIn(12)
	return g.oneOf(g.where(func(job parity.Job) bool { return anyState || slices.Contains(states, job.State) }))
}

// oneOf passes over the jobs that a corner has left in a queue whose name a step cannot spell bare.
func (g *generator) oneOf(jobs []parity.Job) (parity.Job, bool) {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(job parity.Job) bool { _, known := g.policy[job.Queue]; return !known })
	if len(jobs) == 0 {
		return parity.Job{}, false
	}
	return jobs[g.IntN(len(jobs))], true
}

// joined lists the items that are not "".
func joined(items ...string) string {
	return strings.Join(slices.DeleteFunc(items, func(item string) bool { return item == "" }), ", ")
}

func object(fields ...string) string { return "{" + joined(fields...) + "}" }

func list(items ...string) string { return "[" + joined(items...) + "]" }

func call(method string, args ...string) string {
	return strings.TrimSpace(method + " " + joined(args...))
}
