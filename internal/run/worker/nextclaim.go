package worker

// engine (file): a worker's next claim shares the commit that settles its last jobs, for speed.

import "github.com/liteboss/liteboss/internal/store"

// backlogFrom is how many fetches in a row must find jobs before the next is expected to.
const backlogFrom = 2

// withNextClaim runs settle on targets. If the worker would then fetch at once, it offers that claim to the same commit.
func (b *batch) withNextClaim(targets []store.Target, settle func() error) error {
	if len(targets) < len(b.jobs) || !b.fetchesNext() {
		return settle()
	}
	request, err := b.request(b.queue)
	if err != nil {
		return settle()
	}
	endTurn, inTurn := b.pool.takeTurn(b.queue)
	if !inTurn {
		return settle()
	}
	next := &store.NextClaim{Request: request, Wanted: b.stopping}
	targets[0].Next = next
	if err = settle(); err == nil && next.Answered() {
		b.claimed = request
	}
	endTurn(b.claimed != nil)
	return err
}

// fetchesNext reports whether the worker is free to start more jobs as soon as the batch is settled, and likely to find some.
// Places in local groups are still taken by then.
func (b *batch) fetchesNext() bool {
	p := b.pool
	return p.Options.Continuous && b.inRow >= backlogFrom && b.hasReturned() && !b.Transactional && p.groups == nil
}
