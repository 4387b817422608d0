package worker

import (
	"sync"

	"github.com/liteboss/liteboss/internal/store"
)

// localGroups limits how many of a group's jobs this process runs at once, over all of a queue's workers.
// A nil one sets no limit.
type localGroups struct {
	mu     sync.Mutex
	limits store.GroupLimits
	active map[string]int
}

// pg-boss: manager.js #storeLocalGroupConfig
func (g *localGroups) setLimits(limits store.GroupLimits) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.limits = limits
	if g.active == nil {
		g.active = map[string]int{}
	}
}

// full returns the groups that have no room for a job of any tier.
//
// pg-boss: manager.js #getGroupsAtLocalCapacity
func (g *localGroups) full() (groups []string) {
	if g == nil {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	highest := g.limits.Highest()
	for group, active := range g.active {
		if active >= highest {
			groups = append(groups, group)
		}
	}
	return groups
}

// admit takes a place for each job that has room, until leave, and returns the claims on the others.
//
// pg-boss: manager.js #trackLocalGroupStart, #trackLocalGroupEnd
func (g *localGroups) admit(jobs []*store.Job) (admitted []*store.Job, excess []store.Target, leave func()) {
	if g == nil {
		return jobs, nil, func() {}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	var places []string
	for _, job := range jobs {
		if job.GroupID != "" {
			if g.active[job.GroupID] >= g.limits.For(job.GroupTier) {
				excess = append(excess, job.Claim(nil))
				continue
			}
			g.active[job.GroupID]++
			places = append(places, job.GroupID)
		}
		admitted = append(admitted, job)
	}
	return admitted, excess, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		for _, group := range places {
			if g.active[group]--; g.active[group] == 0 {
				delete(g.active, group)
			}
		}
	}
}
