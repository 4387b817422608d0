package store

// engine (file): concurrent fetches share a statement, for speed.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/errs"
)

// GroupLimits caps the active jobs of each group. The zero value is no cap.
type GroupLimits struct {
	Default int
	Tiers   map[string]int
}

// For returns the cap for a job of a tier.
//
// pg-boss: manager.js #getLocalGroupLimit
func (g GroupLimits) For(tier string) int {
	if limit, ok := g.Tiers[tier]; ok {
		return limit
	}
	return g.Default
}

// Highest returns the cap of the tier that has most room.
//
// pg-boss: manager.js #storeLocalGroupConfig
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

	// FullTiers leaves out the jobs that this process's own group limits have no room for.
	FullTiers FullTiers
	Labels    Labels
	// IgnoreKeys leaves out the keys that an abandoned handler of this process is still working on.
	IgnoreKeys []string
	// Claimant, if set, is entered in the claim log.
	Claimant Claimant
	// Fill makes the claim take the jobs that Limit successive claims of one job would take. Otherwise it considers
	// only the next Limit jobs.
	Fill bool

	// Admission sets the rest.

	// OverdueBy, if set, leaves out the jobs that were due by then and have never started.
	OverdueBy time.Time
	// SkipPrefixes leaves out the jobs whose payload or outputs begin, as JSON, with one of these.
	SkipPrefixes []string
	// At, if set, is when the transaction got its turn. It becomes the jobs' start time.
	At time.Time
	// Quota, if set, tells how many more of a group's jobs may start. The claim passes over the others.
	Quota func(group string) int

	// answer is what a NextClaim has claimed.
	answer *Fetched
}

// FullTiers are the tiers that are at their limit, in groups that still have room in another tier.
type FullTiers struct {
	// Tiers have limits of their own.
	Tiers []string
	Full  []string
}

// Add notes that a group has no room in a tier. place is the tier's position in Tiers, from 1, or 0 for all other tiers.
//
// pg-boss: manager.js #getGroupsAtLocalCapacity
func (f *FullTiers) Add(place int, group string) {
	f.Full = append(f.Full, fmt.Sprintf("%d:%s", place, group))
}

// Restricted reports whether a claim may have to pass over jobs for their key or group.
//
// pg-boss: plans.js fetchNextJob
func (r *FetchRequest) Restricted() bool {
	return r.Policy.LimitsKeys() || r.Groups.Default > 0 || len(r.IgnoreGroups) > 0 || len(r.FullTiers.Full) > 0 ||
		len(r.IgnoreKeys) > 0 || r.Quota != nil
}

// LimitsKeys reports whether a policy lets a key have only one active job, beside others that wait.
//
// pg-boss: plans.js fetchNextJob
func (p Policy) LimitsKeys() bool { return p == Singleton || p == Stately || p == KeyStrictFIFO }

// Mergeable reports whether a claim may be served together with others. A restricted batch may not, since pg-boss leaves it
// short where several of the next jobs share a key or a group.
func (r *FetchRequest) Mergeable() bool { return r.Limit == 1 || !r.Restricted() }

// ClaimKey is what claims must share to be merged.
type ClaimKey struct {
	name, filters            string
	policy                   Policy
	groupLimit               int
	minPriority, maxPriority int64
	ignoreStartAfter         bool
	claimant                 Claimant
}

// Key returns the request's ClaimKey.
func (r *FetchRequest) Key() ClaimKey {
	key := ClaimKey{
		name: r.Name, policy: r.Policy, groupLimit: r.Groups.Default,
		minPriority: r.MinPriority, maxPriority: r.MaxPriority, ignoreStartAfter: r.IgnoreStartAfter, claimant: r.Claimant,
	}
	if len(r.Labels)+len(r.Groups.Tiers)+len(r.IgnoreGroups)+len(r.FullTiers.Full)+len(r.IgnoreKeys) > 0 {
		// Maps print in the order of their keys.
		key.filters = fmt.Sprintf("%q %#v %q %q %q", r.Labels, r.Groups.Tiers, r.IgnoreGroups, r.FullTiers, r.IgnoreKeys)
	}
	return key
}

// Together returns one request for several that share a key.
func Together(requests []*FetchRequest) *FetchRequest {
	all := *requests[0]
	for _, other := range requests[1:] {
		all.Limit += other.Limit
	}
	all.Fill = len(requests) > 1 && all.Restricted()
	return &all
}

// Fetched is the result of a fetch.
type Fetched struct {
	Jobs []*Job
	// NextDue is when the queue's first deferred job falls due, if there is one and the engine knows.
	NextDue time.Time
	// Refusal is the error for a claimed job that had to be failed, which left none. It is not returned as an error,
	// since the failure must commit.
	Refusal error
	// WithinLimits is set by an engine that knows the claim to have taken no group over its limit.
	WithinLimits bool
	// Again tells an engine that its transaction has only prepared for the claim, which is to be made in a new one.
	Again bool
	// claimant is whom admission has had logged.
	claimant Claimant
}

// Deal takes the first limit jobs, for one of the claims that were merged.
func (f *Fetched) Deal(limit int) Fetched {
	share, count := *f, min(limit, len(f.Jobs))
	share.Jobs, f.Jobs = f.Jobs[:count:count], f.Jobs[count:]
	return share
}

// Fetching claims jobs.
type Fetching interface {
	// ClaimJobs makes the next jobs active. A claim that a policy's index refuses is an empty one.
	ClaimJobs(ctx context.Context, request *FetchRequest) (Fetched, error)
	ActiveGroupCounts(ctx context.Context, name string, groupIDs []string) (map[string]int, error)
	// RestoreJobs puts claimed jobs back as if they had never started. It leaves one alone that is no longer active in
	// the target's attempt.
	RestoreJobs(ctx context.Context, name string, claims []Target) error
	// ReturnJobs undoes claims, so that each job's next claim is the same attempt, and wakes the queue's workers. A job
	// goes back to created or retry, whichever it came from or, with otherState, did not.
	ReturnJobs(ctx context.Context, name string, claims []Target, otherState bool) error
	// RestampClaim moves the start of a claim.
	RestampClaim(ctx context.Context, name string, claim Target, startedOn time.Time) error
	Weighing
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
		if err != nil || request.Groups.Default == 0 || len(fetched.Jobs) == 0 || fetched.WithinLimits {
			return fetched, err
		}
		// The jobs are claimed by now, so they must reach the caller or go back, whatever becomes of ctx.
		claimed, done := clock.Linger(ctx, Overstay)
		restored := map[string]bool{}
		for _, claim := range giveBack(claimed, s, request.Name, overLimit(claimed, s, request, fetched.Jobs)) {
			restored[claim.ID] = true
		}
		done()
		fetched.Jobs = slices.DeleteFunc(fetched.Jobs, func(job *Job) bool { return restored[job.ID] })
		if len(fetched.Jobs) > 0 || attempts <= 1 {
			return fetched, nil
		}
		select {
		case <-time.After(rand.N(50 * time.Millisecond)):
		case <-ctx.Done():
			return fetched, nil
		}
	}
}

// activeIn counts the active jobs in the groups of some jobs. An error counts as none, as in pg-boss.
//
// pg-boss: manager.js #fetch
func activeIn(ctx context.Context, s Fetching, name string, jobs []*Job) map[string]int {
	var groupIDs []string
	for _, job := range jobs {
		if job.GroupID != "" {
			groupIDs = append(groupIDs, job.GroupID)
		}
	}
	if groupIDs != nil {
		if active, err := s.ActiveGroupCounts(ctx, name, groupIDs); err == nil {
			return active
		}
	}
	return nil
}

// WithinLimits reports whether each job of a merged claim has room in its group, beside those that were claimed before it.
func WithinLimits(ctx context.Context, s Fetching, request *FetchRequest, jobs []*Job) bool {
	if request.Groups.Default == 0 {
		return true
	}
	active := activeIn(ctx, s, request.Name, jobs)
	for _, job := range slices.Backward(jobs) {
		if job.GroupID == "" {
			continue
		}
		if active == nil || active[job.GroupID] > request.Groups.For(job.GroupTier) {
			return false
		}
		active[job.GroupID]--
	}
	return true
}

// overLimit returns the claims on the last jobs of each group that has too many active.
//
// pg-boss: manager.js #fetch
func overLimit(ctx context.Context, s Fetching, request *FetchRequest, jobs []*Job) (excess []Target) {
	active := activeIn(ctx, s, request.Name, jobs)
	for _, job := range slices.Backward(jobs) {
		if active[job.GroupID] > request.Groups.For(job.GroupTier) {
			active[job.GroupID]--
			excess = append(excess, job.Claim(nil))
		}
	}
	return excess
}

// giveBack returns the claims that it restored. A policy may have no room for a job any more; that one stays claimed.
//
// pg-boss: manager.js #giveBack
func giveBack(ctx context.Context, s Fetching, name string, claims []Target) (restored []Target) {
	if len(claims) == 0 {
		return nil
	}
	err := s.RestoreJobs(ctx, name, claims)
	if err == nil {
		return claims
	}
	if errors.Is(err, errs.ErrConflict) && len(claims) > 1 {
		for _, claim := range claims {
			restored = append(restored, giveBack(ctx, s, name, []Target{claim})...)
		}
	}
	return restored
}

// Return undoes the claims on jobs that never reached their caller. Where a newer job has taken one's place under the
// queue's policy, it waits in the other queued state. If that is taken too, it stays active until it expires.
//
// addition: Claims
func Return(ctx context.Context, s Fetching, name string, claims []Target) (failure error) {
	const perWrite = 500
	for some := range slices.Chunk(claims, perWrite) {
		err := s.ReturnJobs(ctx, name, some, false)
		switch {
		case !errors.Is(err, errs.ErrConflict):
		case len(some) == 1:
			err = s.ReturnJobs(ctx, name, some, true)
		default:
			err = cmp.Or(Return(ctx, s, name, some[:len(some)/2]), Return(ctx, s, name, some[len(some)/2:]))
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}
