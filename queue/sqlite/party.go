package sqlite

import (
	"context"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/store"
)

// party is the claims that one search past a crowd serves.
type party struct {
	// requests grows, and present counts the members that still wait, under the crowd's mutex.
	requests []*store.FetchRequest
	present  int
	// disband ends the party, once no member is present.
	disband context.CancelFunc

	// searched is closed when the rest is set.
	searched chan struct{}
	seen     candidates
	err      error
	// unspoken counts down the jobs of seen, as members go to claim them.
	unspoken atomic.Int64
}

// searcher finds jobs outside the write lock.
type searcher func(context.Context, *store.FetchRequest) (candidates, error)

// join adds a request to the party that waits for the next search, or starts one.
func (c *crowd) join(request *store.FetchRequest, search searcher) (_ *party, leave func()) {
	var key any = request
	if mergeable(request) {
		key = request.Key()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.gathering[key]
	if p == nil || p.present == 0 {
		ctx, disband := context.WithCancel(context.Background())
		p = &party{disband: disband, searched: make(chan struct{})}
		c.gathering[key] = p
		go c.inTurn(ctx, key, p, search)
	}
	p.requests, p.present = append(p.requests, request), p.present+1
	return p, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if p.present--; p.present == 0 {
			p.disband()
		}
	}
}

// inTurn lets a party gather until the one before it has claimed its jobs, since both would find the same ones.
func (c *crowd) inTurn(ctx context.Context, key any, p *party, search searcher) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
	}
	c.mu.Lock()
	if c.gathering[key] == p {
		delete(c.gathering, key)
	}
	c.mu.Unlock()
	p.seen, p.err = search(ctx, store.Together(p.requests))
	p.unspoken.Store(int64(len(p.seen)))
	close(p.searched)
	<-ctx.Done()
}

// await waits for the search, and reports whether it saw any job for a member that wants some.
func (p *party) await(ctx context.Context, wanted int) (bool, error) {
	select {
	case <-p.searched:
		return p.err == nil && p.unspoken.Add(-int64(wanted))+int64(wanted) > 0, p.err
	case <-ctx.Done():
		return false, ctx.Err()
	}
}
