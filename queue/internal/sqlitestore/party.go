package sqlitestore

// engine (file): fetches that meet a slow search share it, for speed.

import (
	"context"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/store"
)

// party is the claims that one search past a crowd serves. Its first member leads it, and the others join while that one
// waits for the turn. The turn lasts until all have claimed their jobs, since the next party would find the same ones.
type party struct {
	crowd *crowd
	key   any
	// The crowd's mutex guards requests while the party gathers.
	requests []*store.FetchRequest
	present  atomic.Int64
	hasTurn  bool

	// searched is closed when the rest is set.
	searched chan struct{}
	// abandoned is set if the leader gave up before it had seen anything.
	abandoned bool
	seen      candidates
	err       error
	// unspoken counts down the jobs of seen, as members go to claim them.
	unspoken atomic.Int64
}

// join adds a request to the party that waits for the next search, or starts one.
func (c *crowd) join(request *store.FetchRequest) (_ *party, leads bool) {
	var key any = request
	if mergeable(request) {
		key = request.Key()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.gathering[key]
	if leads = p == nil; leads {
		p = &party{crowd: c, key: key, searched: make(chan struct{})}
		c.gathering[key] = p
	}
	p.requests = append(p.requests, request)
	p.present.Add(1)
	return p, leads
}

func (p *party) leave() {
	if p.present.Add(-1) == 0 && p.hasTurn {
		<-p.crowd.turn
	}
}

// lead waits for the turn, and searches for all who have joined by then.
func (p *party) lead(ctx context.Context, search func(context.Context, *store.FetchRequest) (candidates, error)) {
	defer close(p.searched)
	select {
	case p.crowd.turn <- struct{}{}:
		p.hasTurn = true
	case <-ctx.Done():
	}
	p.crowd.mu.Lock()
	delete(p.crowd.gathering, p.key)
	p.crowd.mu.Unlock()
	if p.hasTurn {
		p.seen, p.err = search(ctx, store.Together(p.requests))
		p.unspoken.Store(int64(len(p.seen)))
	}
	p.abandoned = !p.hasTurn || p.err != nil && ctx.Err() != nil
}

// speakFor counts a fetch's wanted jobs off those that the search found, and reports whether any were left for it.
func (p *party) speakFor(wanted int) bool { return p.unspoken.Add(-int64(wanted))+int64(wanted) > 0 }
