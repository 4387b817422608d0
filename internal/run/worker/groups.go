package worker

import (
	"maps"
	"slices"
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

// exclude has a request pass over the jobs that there is no room for, so that none is claimed only to be given back.
//
// pg-boss: manager.js #getGroupsAtLocalCapacity
func (g *localGroups) exclude(request *store.FetchRequest) {
	if request.IgnoreGroups = nil; g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	highest, tiers := g.limits.Highest(), slices.Sorted(maps.Keys(g.limits.Tiers))
	request.FullTiers = store.FullTiers{Tiers: tiers}
	for group, active := range g.active {
		if active >= highest {
			request.IgnoreGroups = append(request.IgnoreGroups, group)
			continue
		}
		if active >= g.limits.Default {
			request.FullTiers.Add(0, group)
		}
		for i, tier := range tiers {
			if active >= g.limits.Tiers[tier] {
				request.FullTiers.Add(i+1, group)
			}
		}
	}
	// Requests that are equal can be merged.
	slices.Sort(request.IgnoreGroups)
	slices.Sort(request.FullTiers.Full)
}

// admit takes a place for each job that has room, until leave, and returns the claims on the others.
//
// pg-boss: manager.js #trackLocalGroupStart, #trackLocalGroupEnd, #incrementLocalGroupCount, #decrementLocalGroupCount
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
