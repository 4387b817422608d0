package random

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/liteboss/liteboss/parity"
)

// One call can store several jobs, which then share their time of creation. Where pg-boss orders by that time, such
// jobs come in the order of the rows on disk, or of their random ids.

func waits(job parity.Job) bool { return job.State == "created" || job.State == "retry" }

// tie returns one of two jobs in a queue that were created at one instant, and are alike.
func (g *generator) tie(queue string, alike func(a, b parity.Job) bool) (parity.Job, bool) {
	for i, a := range g.jobs {
		for _, b := range g.jobs[:i] {
			if a.Queue == queue && b.Queue == queue && a.CreatedOn == b.CreatedOn && alike(a, b) {
				return a, true
			}
		}
	}
	return parity.Job{}, false
}

func (g *generator) tied(queue string, alike func(a, b parity.Job) bool) bool {
	_, found := g.tie(queue, alike)
	return found
}

// untie returns a step that settles a tie which a fetch would meet, or "" if there is none.
func (g *generator) untie(queue string) string {
	job, found := g.tie(queue, func(a, b parity.Job) bool {
		return g.policy[queue] == fifo && waits(a) && waits(b) && a.Key == b.Key && (a.Random || b.Random)
	})
	if found {
		return call("deleteJob", queue, job.Ref)
	}
	job, found = g.tie(queue, func(a, b parity.Job) bool { return waits(a) && waits(b) && a.Priority == b.Priority })
	if found && g.sharesAnID() {
		return call("deleteJob", queue, job.Ref)
	} else if found {
		return call("update", object("name: "+queue, "options: "+object("id: "+job.Ref, fmt.Sprint("priority: ", job.Priority+1))))
	}
	return ""
}

// byKey returns the options that update by key. Of tied jobs, none is the newest or the oldest.
func (g *generator) byKey(queue, key string) string {
	match := g.option(2, "match", "newest|oldest|all")
	if g.tied(queue, func(a, b parity.Job) bool { return waits(a) && waits(b) && a.Key == key && b.Key == key }) {
		match = "match: all"
	}
	return joined("singletonKey: "+strconv.Quote(key), match)
}

// contends says whether a job is among the chosen, or may want the same place in a policy's unique index as one of
// them. When one statement moves both, the row that Postgres meets first gets it.
func (g *generator) contends(job parity.Job, chosen []parity.Job) bool {
	scarce := g.policy[job.Queue] == "stately" || g.policy[job.Queue] == fifo
	return slices.ContainsFunc(chosen, func(other parity.Job) bool { return other == job || scarce && other.Key == job.Key })
}

// sharesAnID says whether waiting jobs of two queues have one id. pg-boss would update both: see docs/differences.md.
func (g *generator) sharesAnID() bool {
	waiting := g.where(waits)
	return len(waiting) > len(slices.CompactFunc(waiting, func(a, b parity.Job) bool { return a.Ref == b.Ref }))
}

// leavesToChance says whether a corner, made on a job and its queue, could meet a tie or one of the listed differences.
func (g *generator) leavesToChance(c Corner, job parity.Job) bool {
	// Later steps would meet a backoff with no cap, which is random, or a group too long for the index of active jobs.
	if strings.Contains(c.Place, "retryDelayMax: ?") || strings.Contains(c.Place, "group") && c.Value == "$text3000" {
		return true
	}
	switch method, _, _ := strings.Cut(c.Place, " "); method {
	case "update", "upsert":
		// With no key, a FIFO queue would be a second reason to refuse.
		keyless := method == "upsert" && g.policy[job.Queue] == fifo && !strings.Contains(c.Place, "singletonKey: k")
		// An update that finds no job gives pg-boss no value to refuse.
		missed := method == "update" && !waits(job)
		return keyless || missed || g.sharesAnID() || g.tied(job.Queue, func(a, b parity.Job) bool { return waits(a) && waits(b) && a.Key == b.Key })
	case "fetch":
		return g.untie(job.Queue) != ""
	case "findJobs", "redrive", "previewRedrive", "getDependents":
		return g.tied(job.Queue, func(_, _ parity.Job) bool { return true })
	}
	return false
}
