package sqlitestore

// engine (file): a queue whose searches are slow is remembered, so that they move to a reader.

import (
	"context"
	"sync"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// A queue is crowded when a fetch has to pass over many jobs of busy keys or full groups. That search would hold up
// every write, so it moves to a reader, and the writer claims what it found, as a fetch on Postgres claims from
// its snapshot. The policies' indexes and a second count of groups catch what changed in between.
const (
	// slowSearch, beside slowSearchPerJob for each job that it found, is the time that marks a search as one of those.
	slowSearch       = 3 * time.Millisecond
	slowSearchPerJob = 50 * time.Microsecond
	// crowdedFor is the longest that one slow search marks its queue. Between slow ones come quick ones, as each key is freed.
	crowdedFor = 10 * time.Second
	// smallestCrowd is the fewest jobs that can be why a search was slow.
	smallestCrowd = 500
)

// crowds are the queues that are crowded.
type crowds struct {
	shortcuts store.Shortcuts

	mu      sync.Mutex
	byQueue map[string]*crowd
}

type crowd struct {
	// The mutex of crowds guards the mark.
	mark
	// turn lets one party search at a time.
	turn chan struct{}

	mu sync.Mutex
	// gathering holds the parties that wait for the turn.
	gathering map[any]*party
}

// mark records a queue's last slow search.
type mark struct {
	until time.Time
	// witness is the id of a job in the crowd, or "" once that has left the queue, and so perhaps the crowd has.
	witness string
	// quickSince is set if a later walk was quick.
	quickSince bool
	// byQuota is set if it passed over groups that had used up their quota, as even a request with no limits of its own must.
	byQuota bool
}

// before returns the crowd that a request will meet, if any.
func (c *crowds) before(request *store.FetchRequest, forced store.Strategy) *crowd {
	if forced == store.Crowded || forced == store.Heads {
		return c.mark(request.Name, "", false)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch found := c.byQueue[request.Name]; {
	case found == nil, !request.Restricted() && (!found.byQuota || c.shortcuts.Open(request.Name)):
	case time.Now().Before(found.until):
		return found
	default:
		delete(c.byQueue, request.Name)
	}
	return nil
}

func (c *crowds) mark(name, witness string, byQuota bool) *crowd {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byQueue == nil {
		c.byQueue = map[string]*crowd{}
	}
	if c.byQueue[name] == nil {
		c.byQueue[name] = &crowd{turn: make(chan struct{}, 1), gathering: map[any]*party{}}
	}
	c.byQueue[name].mark = mark{until: time.Now().Add(crowdedFor), witness: witness, byQuota: byQuota}
	return c.byQueue[name]
}

// amend changes a queue's mark, if it has one.
func (c *crowds) amend(name string, change func(*mark)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if found := c.byQueue[name]; found != nil {
		change(&found.mark)
	}
}

// stands reports whether a queue can be assumed to be crowded still. If not, only a timed search can tell.
func (c *crowds) stands(ctx context.Context, tx *conn.Tx, name string) (bool, error) {
	var last mark
	c.amend(name, func(m *mark) { last = *m })
	if last.witness == "" {
		return false, nil
	}
	found, err := tx.GetStandings(ctx, sqlitegen.GetStandingsParams{Name: name, Ids: jsonList([]string{last.witness})})
	if err == nil && (len(found) == 0 || found[0].State >= stateActive) {
		c.amend(name, func(m *mark) { m.witness = "" })
		return false, nil
	}
	return !last.quickSince && time.Until(last.until) > crowdedFor/2, err
}

// search is nextJobs, timed. A slow one marks the queue, and a quick one ends a mark whose witness has gone.
func (c *crowds) search(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, ignoreKeys []string) (candidates, error) {
	if rows, filled, err := c.takeShortcut(ctx, tx, request); filled || err != nil {
		return rows, err
	}
	began := time.Now()
	rows, err := nextJobs(ctx, tx, request, ignoreKeys)
	if err != nil {
		return nil, err
	}
	if took := time.Since(began); took > slowSearch+time.Duration(len(rows))*slowSearchPerJob {
		witness, err := tx.JobInCrowd(ctx, sqlitegen.JobInCrowdParams{Name: request.Name, Place: smallestCrowd})
		if crowded, err := column.Found(err); err != nil {
			return nil, err
		} else if crowded {
			if c.mark(request.Name, witness, request.Quota != nil); len(rows) == request.Limit {
				c.shortcuts.Note(request, placeOf(rows), took)
			}
			return rows, nil
		}
	}
	c.amend(request.Name, func(m *mark) {
		if m.quickSince = true; m.witness == "" {
			m.until = time.Time{}
		}
	})
	return rows, nil
}
