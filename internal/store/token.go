package store

// addition (file): Claims

import (
	"cmp"
	"context"
	"sync"
	"time"
)

// Claim returns a Target that matches only the claim under which a fetch returned the job.
func (j *Job) Claim(output []byte) Target {
	return Target{ID: j.ID, Attempt: new(int64(j.RetryCount)), ClaimedOn: j.StartedOn, Output: output, Fetched: j}
}

// A claim's token is its job's id, retry count and start. On a clock that stands still, a job that is deleted and
// sent again could be claimed twice under one token. So the later claim starts a microsecond later. A claim that was given
// back has no holder, and one in the caller's transaction may roll back, so neither counts.

// repeats counts the claims that share the latest start.
type repeats struct {
	mu        sync.Mutex
	startedOn time.Time
	claims    map[attemptOf]int
}

type attemptOf struct {
	JobRef
	retryCount int
}

func (r *repeats) keyOf(job *Job) attemptOf {
	if r.claims == nil || !r.startedOn.Equal(job.StartedOn) {
		r.startedOn, r.claims = job.StartedOn, map[attemptOf]int{}
	}
	return attemptOf{JobRef{job.Name, job.ID}, job.RetryCount}
}

func (r *repeats) forget(name string, claims []Target) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, claim := range claims {
		if key := (attemptOf{JobRef{name, claim.ID}, int(*claim.Attempt)}); r.claims[key] > 0 {
			r.claims[key]--
		}
	}
}

// separating keeps the tokens of claims apart.
type separating struct {
	Store
	repeats *repeats
	inTx    bool
}

func (c separating) RestoreJobs(ctx context.Context, name string, claims []Target) error {
	c.repeats.forget(name, claims)
	return c.Store.RestoreJobs(ctx, name, claims)
}

func (c separating) ReturnJobs(ctx context.Context, name string, claims []Target, otherState bool) error {
	c.repeats.forget(name, claims)
	return c.Store.ReturnJobs(ctx, name, claims, otherState)
}

func (c separating) ClaimJobs(ctx context.Context, request *FetchRequest) (Fetched, error) {
	fetched, err := claim(ctx, c.Store, request)
	if len(fetched.Jobs) == 0 {
		return fetched, cmp.Or(err, fetched.Refusal)
	}
	for job, earlier := range c.repeats.among(fetched.Jobs, !c.inTx) {
		// Should this fail, the job is claimed all the same, under the shared token.
		if later := job.StartedOn.Add(time.Duration(earlier) * time.Microsecond); c.RestampClaim(ctx, job.Name, job.Claim(nil), later) == nil {
			job.StartedOn = later
			_ = cmp.Or(fetched.claimant, request.Claimant).Log(ctx, c, []*Job{job}) // likewise
		}
	}
	return fetched, err
}

// among returns the jobs whose token an earlier claim had, with the number of those claims.
func (r *repeats) among(jobs []*Job, count bool) (repeated map[*Job]int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, job := range jobs {
		key := r.keyOf(job)
		earlier := r.claims[key]
		if count {
			r.claims[key]++
		}
		if earlier > 0 {
			if repeated == nil {
				repeated = map[*Job]int{}
			}
			repeated[job] = earlier
		}
	}
	return repeated
}
