package sqlite

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// A queue is crowded when a fetch has to pass over many jobs of busy keys or full groups. That search would hold up
// every write, so it moves to a reader, and the writer claims what it found, as a fetch on Postgres claims from
// its snapshot. The policies' indexes and store.Fetch's recheck of groups catch what changed in between.
const (
	// slowSearch, beside slowSearchPerJob for each job that it found, is the time that marks a search as one of those.
	slowSearch       = 3 * time.Millisecond
	slowSearchPerJob = 50 * time.Microsecond
	// crowdedFor is how long one slow search marks its queue. Between slow ones come quick ones, as each key is freed.
	crowdedFor = 10 * time.Second
)

// crowds are the queues that are crowded.
type crowds struct {
	mu      sync.Mutex
	byQueue map[string]*crowd
}

type crowd struct {
	until time.Time
	// searching lets one fetch search at a time, since several would find the same jobs.
	searching chan struct{}
}

// searching returns the turn to search past a crowd, or nil if the request will meet none.
func (c *crowds) searching(request *store.FetchRequest, forced store.Strategy) chan struct{} {
	name := request.Name
	if forced == store.Crowded || forced == store.Heads {
		c.mark(name)
	} else if !request.Restricted() {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if found := c.byQueue[name]; found != nil && time.Now().Before(found.until) {
		return found.searching
	}
	delete(c.byQueue, name)
	return nil
}

// justSeen reports whether a queue's mark is in the first half of its time. After that, a timed search has to renew it.
func (c *crowds) justSeen(name string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.byQueue[name] != nil && time.Until(c.byQueue[name].until) > crowdedFor/2
}

func (c *crowds) mark(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byQueue == nil {
		c.byQueue = map[string]*crowd{}
	}
	if c.byQueue[name] == nil {
		c.byQueue[name] = &crowd{searching: make(chan struct{}, 1)}
	}
	c.byQueue[name].until = time.Now().Add(crowdedFor)
}

// search is nextJobs, timed.
func (c *crowds) search(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, ignoreKeys []string) (candidates, error) {
	began := time.Now()
	rows, err := nextJobs(ctx, tx, request, ignoreKeys)
	if time.Since(began) > slowSearch+time.Duration(len(rows))*slowSearchPerJob {
		c.mark(request.Name)
	}
	return rows, err
}

func (d *database) claimInCrowd(ctx context.Context, request *store.FetchRequest, searching chan struct{}) (store.Fetched, error) {
	// Only the writer can promote the jobs that have fallen due, and admit the request. Doing so first also meets any lock
	// outside the turn.
	var admitted *store.FetchRequest
	empty, err := d.claimAlone(ctx, request, func(_ context.Context, _ *conn.Tx, _ *store.Step, r *store.FetchRequest) (candidates, bool, error) {
		admitted = cmp.Or(admitted, new(*r))
		return nil, false, nil
	})
	if err != nil || admitted == nil {
		return empty, err
	}
	select {
	case searching <- struct{}{}:
		defer func() { <-searching }()
	case <-ctx.Done():
		return store.Fetched{}, ctx.Err()
	}
	for {
		seen, err := read(ctx, d.tables, func(ctx context.Context, tx *conn.Tx) (candidates, error) {
			return d.searchPastTheBusy(ctx, tx, *admitted)
		})
		if err == nil && len(seen) == 0 && len(admitted.SkipPrefixes) > 0 {
			admitted.SkipPrefixes = nil // as in Step.Claim
			continue
		}
		if err != nil || len(seen) == 0 {
			return empty, err
		}
		taken := false
		fetched, err := d.claimAlone(ctx, request, finder(func(ctx context.Context, tx *conn.Tx, r *store.FetchRequest) (candidates, error) {
			rows, err := stillQueued(seqsOf(seen))(ctx, tx, r)
			same := unchanged(rows, seen)
			taken = len(same) == 0
			return same[:min(len(same), r.Limit)], err
		}).take)
		if err != nil || !taken {
			return fetched, err
		}
	}
}

// unchanged keeps the rows that are still what a search saw. An update may have changed one, and a new job may have the
// seq of a deleted one.
func unchanged(rows, seen candidates) candidates {
	type selected struct {
		id, group, key string
		priority       int64
	}
	selectedBy := func(j *sqlitegen.LitebossJob) selected {
		return selected{j.ID, column.OrZero(j.GroupID), column.OrZero(j.SingletonKey), j.Priority}
	}
	saw := make(map[selected]bool, len(seen))
	for _, row := range seen {
		saw[selectedBy(&row.LitebossJob)] = true
	}
	return slices.DeleteFunc(rows, func(row *sqlitegen.NextJobsRow) bool { return !saw[selectedBy(&row.LitebossJob)] })
}

// searchPastTheBusy lists the busy keys and full groups first, since passing over a listed one is many times cheaper.
func (d *database) searchPastTheBusy(ctx context.Context, tx *conn.Tx, request store.FetchRequest) (_ candidates, err error) {
	if onlyKeysMatter(request) && d.env.Strategy != store.Crowded && d.crowds.justSeen(request.Name) {
		if rows, done, err := searchByKey(ctx, tx, &request); done {
			return rows, err
		}
	}
	var busyKeys, fullGroups []string
	if request.Policy.LimitsKeys() {
		busyKeys, err = tx.BusyKeys(ctx, request.Name, string(request.Policy), dueBy(tx, &request))
	}
	if err == nil && request.Groups.Default > 0 {
		fullGroups, err = tx.FullGroups(ctx, request.Name, int64(request.Groups.Highest()))
	}
	if err != nil {
		return nil, err
	}
	request.IgnoreGroups = slices.Concat(fullGroups, request.IgnoreGroups)
	return d.crowds.search(ctx, tx, &request, busyKeys)
}

// onlyKeysMatter reports whether a request is for a FIFO queue, and passes over no job for any other reason than its key.
func onlyKeysMatter(request store.FetchRequest) bool {
	fifo := request.Policy == store.KeyStrictFIFO
	request.Policy = store.Standard
	return fifo && !request.Restricted() && len(request.Labels) == 0 && len(request.SkipPrefixes) == 0
}

// fewKeys is the most keys for which a step to each beats a walk through a crowd.
const fewKeys = 200

// searchByKey searches a FIFO queue by the first job of each key, unless it has many keys.
func searchByKey(ctx context.Context, tx *conn.Tx, request *store.FetchRequest) (_ candidates, done bool, _ error) {
	var heads []int64
	for key := ""; len(heads) <= fewKeys; {
		head, err := tx.NextHead(ctx, request.Name, key, dueBy(tx, request))
		if more, err := column.Found(err); err != nil {
			return nil, true, err
		} else if !more {
			rows, err := tx.NextJobsAmongHeads(ctx, sqlitegen.NextJobsAmongHeadsParams{
				Seqs: jsonList(heads), MinPriority: request.MinPriority, MaxPriority: request.MaxPriority, MaxRows: int64(request.Limit),
			})
			return asCandidates(rows), true, err
		}
		heads, key = append(heads, head.Seq), head.SingletonKey
	}
	return nil, false, nil
}
