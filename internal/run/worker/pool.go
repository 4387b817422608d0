package worker

// addition (file): Continuous

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/store"
)

// pool is the workers of one call of Work. A change to the queue wakes one idle continuous worker, and each
// worker that finds jobs wakes another, so a burst spreads without every commit waking them all.
type pool struct {
	Spec
	manager   *Manager
	id        string
	members   *members     // nil unless it works a namespace
	groups    *localGroups // nil without LocalGroupConcurrency
	abandoned abandoned
	trial     *Trial // nil outside tests
	// The manager's mutex guards these. queues holds the end of the watch on each queue that the pool serves.
	workers map[*worker]struct{}
	queues  map[string]func()

	// rings counts the changes, so that a worker can tell that one came during its empty fetch.
	rings atomic.Int64
	// behind counts the fetches in a row that found a backlog and were followed by a rest.
	behind atomic.Int64
	hint   sync.Once

	mu sync.Mutex
	// idle has each parked worker, and some that no longer are.
	idle     []*worker
	dueAt    time.Time
	dueTimer clock.Timer
}

// pg-boss: manager.js work
func (p *pool) size() int { return p.Options.LocalConcurrency.Or(1).Int() }

// ring wakes an idle worker.
func (p *pool) ring() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rings.Add(1)
	for len(p.idle) > 0 {
		last := len(p.idle) - 1
		w := p.idle[last]
		if p.idle, w.listedIdle = p.idle[:last], false; w.parked && w.stopping.Err() == nil {
			w.notify()
			return
		}
	}
}

// park marks a worker idle, unless the queue has changed since it counted rings.
func (p *pool) park(w *worker, rings int64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.rings.Load() != rings {
		return false
	}
	if !w.listedIdle {
		p.idle = append(p.idle, w)
	}
	w.parked, w.listedIdle = true, true
	return true
}

func (p *pool) unpark(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	w.parked = false
}

// ringAt makes sure of a ring by the time that a deferred job falls due, if one does.
func (p *pool) ringAt(due time.Time) {
	if due.IsZero() {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.manager.core.Clock
	if p.dueTimer != nil {
		// A timer whose time has passed may be hours late, since timers stand still while the machine sleeps.
		if !due.Before(p.dueAt) && p.dueAt.After(now.Now()) {
			return
		}
		p.dueTimer.Stop()
	}
	p.dueAt = due
	p.dueTimer = now.AfterFunc(due.Sub(now.Now()), func() {
		p.mu.Lock()
		if p.dueAt.Equal(due) {
			p.dueTimer = nil
		}
		p.mu.Unlock()
		p.ring()
	})
}

// watch has changes to a queue announced, if the pool has a use for them.
func (p *pool) watch(ctx context.Context, name string) (unwatch func()) {
	if c := p.manager.core; p.Options.Continuous || c.Config.UseListenNotify.Value {
		return c.DB.Watch(ctx, name, p.Options.Continuous)
	}
	return func() {}
}

// The caller of serves, leave and close holds the manager's mutex.
//
// pg-boss: manager.js removeWorker
func (p *pool) serves(queue string) bool { return p.queues[queue] != nil }

// pg-boss: manager.js removeWorker
func (p *pool) leave(queue string) {
	p.queues[queue]()
	p.manager.serving.remove(queue, p)
}

// pg-boss: manager.js removeWorker
func (p *pool) close() {
	for name := range p.queues {
		p.leave(name)
	}
	delete(p.manager.pools, p.id)
	delete(p.manager.ofNamespaces, p)
	p.manager.named.remove(p.Name, p)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dueTimer != nil {
		p.dueTimer.Stop()
	}
}

// interval returns the time from one fetch to the next.
//
// pg-boss: manager.js work
func (p *pool) interval(fetched int) time.Duration {
	c, options := p.manager.core, &p.Options
	queue := c.Queues.Cached(p.Name)
	if queue == nil || p.Namespace {
		queue = &store.Queue{}
	}
	batchSize := options.BatchSize.Or(1).Int()
	manyReady := options.BurstWhenReadyExceeds.Given && queue.ReadyCount > options.BurstWhenReadyExceeds.Int()
	if fetched >= batchSize && (manyReady || options.BurstWhenBatchFull.Value && batchSize > 1) {
		return 0
	}
	return options.Interval(queue.Notify && c.Config.UseListenNotify.Value && !c.DB.Deaf())
}

// fetchesBehind is how many fetches in a row must find a backlog before the hint.
const fetchesBehind = 5

// notePace logs, once, that a paced worker keeps resting while jobs wait.
func (p *pool) notePace(jobs []*store.Job, interval time.Duration) {
	full := len(jobs) >= p.Options.BatchSize.Or(1).Int()
	if !full || jobs[0].StartedOn.Sub(jobs[0].StartAfter) <= interval {
		p.behind.Store(0)
		return
	}
	if p.behind.Add(1) >= int64(fetchesBehind*p.size()) {
		p.hint.Do(func() {
			p.manager.core.Log(slog.LevelWarn, "this worker fetches once a polling interval, as pg-boss does, "+
				"and is falling behind: set WorkOptions.Continuous to fetch again at once", "queue", p.Name)
		})
	}
}
