package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/fault"
)

// GroupLimits caps the active jobs of each group. The zero value is no cap.
type GroupLimits struct {
	Default int
	Tiers   map[string]int
}

// For returns the cap for a job of a tier.
func (g GroupLimits) For(tier string) int {
	if limit, ok := g.Tiers[tier]; ok {
		return limit
	}
	return g.Default
}

// Highest returns the cap of the tier that has most room.
func (g GroupLimits) Highest() int {
	highest := g.Default
	for _, limit := range g.Tiers {
		highest = max(highest, limit)
	}
	return highest
}

// FetchRequest says which jobs to claim.
type FetchRequest struct {
	Name                     string
	Policy                   Policy
	Limit                    int
	IgnoreStartAfter         bool
	MinPriority, MaxPriority int64
	Groups                   GroupLimits
	IgnoreGroups             []string
}

// Fetched is the result of a fetch.
type Fetched struct {
	Jobs []*Job
	// NextDue is when the queue's first deferred job falls due, if there is one and the engine knows.
	NextDue time.Time
}

// Fetching claims jobs.
type Fetching interface {
	// ClaimJobs makes the next jobs active. A claim that a policy's index refuses is an empty one.
	ClaimJobs(ctx context.Context, request *FetchRequest) (Fetched, error)
	ActiveGroupCounts(ctx context.Context, name string, groupIDs []string) (map[string]int, error)
	// RestoreJobs puts claimed jobs back as if they had never started.
	RestoreJobs(ctx context.Context, name string, ids []string) error
}

// FetchAttempts is how often a fetch outside a caller's transaction may claim.
const FetchAttempts = 3

// Fetch claims jobs, then gives back those that took a group over its limit: claims can race, and one batch can mix
// a group's tiers. If that leaves none it claims again, up to attempts times in all.
//
// pg-boss: manager.js #fetch
func Fetch(ctx context.Context, s Fetching, request *FetchRequest, attempts int) (Fetched, error) {
	for ; ; attempts-- {
		fetched, err := s.ClaimJobs(ctx, request)
		if err != nil || request.Groups.Default == 0 || len(fetched.Jobs) == 0 {
			return fetched, err
		}
		// The jobs are claimed by now, so they must reach the caller or go back, whatever becomes of ctx.
		claimed := context.WithoutCancel(ctx)
		restored := giveBack(claimed, s, request.Name, overLimit(claimed, s, request, fetched.Jobs))
		fetched.Jobs = slices.DeleteFunc(fetched.Jobs, func(job *Job) bool { return slices.Contains(restored, job.ID) })
		if len(fetched.Jobs) > 0 || attempts <= 1 {
			return fetched, nil
		}
		time.Sleep(rand.N(50 * time.Millisecond))
	}
}

// overLimit returns the ids of the last jobs of each group that has too many active.
func overLimit(ctx context.Context, s Fetching, request *FetchRequest, jobs []*Job) (excess []string) {
	var groupIDs []string
	for _, job := range jobs {
		if job.GroupID != "" {
			groupIDs = append(groupIDs, job.GroupID)
		}
	}
	if groupIDs == nil {
		return nil
	}
	active, err := s.ActiveGroupCounts(ctx, request.Name, groupIDs)
	if err != nil {
		return nil
	}
	for _, job := range slices.Backward(jobs) {
		if active[job.GroupID] > request.Groups.For(job.GroupTier) {
			active[job.GroupID]--
			excess = append(excess, job.ID)
		}
	}
	return excess
}

// giveBack returns the ids that it restored. A policy may have no room for a job any more; that one stays claimed.
//
// pg-boss: manager.js #giveBack
func giveBack(ctx context.Context, s Fetching, name string, ids []string) (restored []string) {
	if len(ids) == 0 {
		return nil
	}
	err := s.RestoreJobs(ctx, name, ids)
	if err == nil {
		return ids
	}
	if errors.Is(err, fault.ErrConflict) && len(ids) > 1 {
		for _, id := range ids {
			restored = append(restored, giveBack(ctx, s, name, []string{id})...)
		}
	}
	return restored
}
