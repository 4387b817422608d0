package worker

// pg-boss (file): manager.js #drainRound, #advanceDrain, #isDraining

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// Drained is what a drain saw the workers do. It converts to queue.DrainResult.
type Drained struct {
	Processed, Failed int
	TimedOut          bool
}

// drains are the calls of Drain in progress. Every batch starts a new epoch, since its handler may have sent more
// jobs; a drain ends when all its workers have found their queues empty within one epoch.
type drains struct {
	epoch atomic.Int64
	count atomic.Int32

	mu   sync.Mutex
	open []*drain
	// unnotified are the workers that have begun a round since the last epoch did. The others have a notice waiting.
	unnotified map[*worker]struct{}
}

// enlist has the next epoch notify a worker.
func (ds *drains) enlist(w *worker) {
	if ds.count.Load() == 0 {
		return
	}
	ds.mu.Lock()
	defer ds.mu.Unlock()
	if ds.unnotified == nil {
		ds.unnotified = map[*worker]struct{}{}
	}
	ds.unnotified[w] = struct{}{}
}

type drain struct {
	queue  string // "" for all
	result Drained
	done   chan struct{}
	// behind has workers that were yet to find their queues empty. While one still is, no other need be looked at.
	behind []*worker
}

// pg-boss: manager.js #drainCovers
func (d *drain) covers(queue string) bool { return d.queue == "" || d.queue == queue }

// pg-boss: manager.js #drainWorkers
func (m *Manager) waitsFor(d *drain, w *worker) bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return (d.covers(w.pool.Name) || w.pool.serves(d.queue)) && w.stopping.Err() == nil
}

// workersOf returns the workers that a drain waits for, some perhaps twice.
//
// pg-boss: manager.js #drainWorkers
func (m *Manager) workersOf(d *drain) (workers []*worker) {
	if d.queue == "" {
		workers = m.all()
	} else {
		workers = append(m.selected(d.queue, ""), m.servers(d.queue)...)
	}
	return slices.DeleteFunc(workers, func(w *worker) bool { return w.stopping.Err() != nil })
}

// admitDrain refuses a handler's drain that could only end after that handler.
//
// addition: HandlerWaits
func (m *Manager) admitDrain(caller *batch, d *drain) (end func(), err error) {
	stuck, end := m.waits.begin(caller.worker, func(w *worker) bool { return m.waitsFor(d, w) })
	workers := m.workersOf(d)
	if slices.ContainsFunc(stuck, func(w *worker) bool { return slices.Contains(workers, w) }) || len(workers) > 0 && caller.holdsUpWrites() {
		end()
		return nil, errs.New(errs.ErrInvalid, "", "drain() was called by a handler of queue %s, and would wait for workers "+
			"that cannot go on until that handler returns", caller.queue)
	}
	return end, nil
}

// Drain has the workers of a queue, or with "" all, fetch until nothing is left. A timeout of 0 is none.
//
// pg-boss: manager.js #drainRound
func (m *Manager) Drain(ctx context.Context, queue string, timeout time.Duration) (Drained, error) {
	d := &drain{queue: queue, done: make(chan struct{})}
	if caller := m.caller(ctx); caller != nil {
		end, err := m.admitDrain(caller, d)
		if err != nil {
			return Drained{}, err
		}
		defer end()
	}
	m.drains.mu.Lock()
	m.drains.open = append(m.drains.open, d)
	m.drains.count.Add(1)
	m.drains.epoch.Add(1)
	m.drains.mu.Unlock()
	if timeout > 0 {
		defer m.core.Clock.AfterFunc(timeout, func() { m.endDrains(func(other *drain) bool { return other == d }, true) }).Stop()
	}
	m.notifyDrained()
	m.checkDrains()

	select {
	case <-d.done:
		return d.result, nil
	case <-ctx.Done():
		m.endDrains(func(other *drain) bool { return other == d }, false)
		return d.result, ctx.Err()
	}
}

// notifyDrained notifies every worker that a drain waits for.
func (m *Manager) notifyDrained() {
	m.eachDrain(func(d *drain) {
		for _, w := range m.workersOf(d) {
			w.notify()
		}
	})
}

// eachDrain runs fn, under the lock, on the open drains.
func (m *Manager) eachDrain(fn func(*drain)) {
	if m.drains.count.Load() == 0 {
		return
	}
	m.drains.mu.Lock()
	defer m.drains.mu.Unlock()
	for _, d := range m.drains.open {
		fn(d)
	}
}

func (m *Manager) endDrains(match func(*drain) bool, timedOut bool) {
	if m.drains.count.Load() == 0 {
		return
	}
	m.drains.mu.Lock()
	defer m.drains.mu.Unlock()
	m.drains.open = slices.DeleteFunc(m.drains.open, func(d *drain) bool {
		if !match(d) {
			return false
		}
		d.result.TimedOut = timedOut
		close(d.done)
		return true
	})
	if m.drains.count.Store(int32(len(m.drains.open))); len(m.drains.open) == 0 {
		m.drains.unnotified = nil
	}
}

// pg-boss: manager.js #advanceDrain
func (m *Manager) advanceDrains() {
	if m.drains.count.Load() == 0 {
		return
	}
	m.drains.mu.Lock()
	defer m.drains.mu.Unlock()
	m.drains.epoch.Add(1)
	for w := range m.drains.unnotified {
		if slices.ContainsFunc(m.drains.open, func(d *drain) bool { return m.waitsFor(d, w) }) {
			w.notify()
		}
	}
	m.drains.unnotified = nil
}

// pg-boss: manager.js #markDrainIdle, #checkDrained
func (m *Manager) checkDrains() {
	m.endDrains(func(d *drain) bool {
		epoch := m.drains.epoch.Load()
		done := func(w *worker) bool { return w.emptyAt.Load() == epoch || !m.waitsFor(d, w) }
		for len(d.behind) > 0 && done(d.behind[0]) {
			d.behind = d.behind[1:]
		}
		if len(d.behind) == 0 {
			d.behind = slices.DeleteFunc(m.workersOf(d), done)
		}
		return len(d.behind) == 0
	}, false)
}

// pg-boss: manager.js #countDrained
func (m *Manager) countDrained(b *batch, failed int) {
	m.eachDrain(func(d *drain) {
		if d.covers(b.queue) || d.covers(b.pool.Name) {
			d.result.Processed += len(b.jobs)
			d.result.Failed += failed
		}
	})
}
