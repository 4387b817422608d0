package store

// engine (file): a worker's next claim shares the commit that settles its last jobs, for speed.

import "context"

// NextClaim lets an engine settle a worker's jobs and claim its next ones in one commit. The engine is free not to.
type NextClaim struct {
	Request *FetchRequest
	// Wanted ends when the worker should take no more jobs.
	Wanted context.Context
}

// NextOf returns the claim that is to follow the settling of targets, or nil.
func NextOf(targets []Target) *NextClaim {
	if len(targets) == 0 {
		return nil
	}
	return targets[0].Next
}

// Committed keeps what the engine has claimed, if anything, as the answer to the next ClaimJobs of the request.
func (n *NextClaim) Committed(fetched Fetched) {
	if len(fetched.Jobs) > 0 || fetched.Refusal != nil {
		n.Request.answer = &fetched
	}
}

// Answered reports whether the claim has been made.
func (n *NextClaim) Answered() bool { return n.Request.answer != nil }

// claim is ClaimJobs, for a request that may have its answer already.
func claim(ctx context.Context, s Fetching, request *FetchRequest) (Fetched, error) {
	answer := request.answer
	if answer == nil {
		return s.ClaimJobs(ctx, request)
	}
	request.answer = nil
	return *answer, nil
}
