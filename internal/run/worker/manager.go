// Package worker runs handlers: it fetches at pg-boss's pace or continuously, keeps heartbeats, enforces expiry
// and settles the jobs.
package worker

import (
	"container/list"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/feature/namespace"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
)

// Manager owns a Boss's workers.
type Manager struct {
	core       *core.Core
	namespaces *namespace.RoundRobin
	onWIP      func([]Status)
	wipAt      atomic.Int64 // when the last wip event was raised, in milliseconds
	wipLoop    *clock.Loop
	drains     drains
	waits      waits
	overruns   overruns
	scout      scout
	lookout    lookout
	// stopLookout is set from Start to Shutdown, in an eager process.
	stopLookout func()
	txClaims    sync.Map // of *sql.Tx to *TxClaims
	handlers    sync.Map // of a goroutine that runs handlers to its worker

	workerCount, poolCount atomic.Int64

	mu      sync.RWMutex
	stopped bool
	byAge   list.List          // of *worker
	workers map[string]*worker // by id
	pools   map[string]*pool   // by id
	// named has each pool under its own name, and serving under each queue that it takes jobs from.
	named, serving poolsByName
	ofNamespaces   map[*pool]struct{}
	groups         map[groupScope]*localGroups
}

// groupScope is the queue or the namespace whose workers share their local groups.
type groupScope struct {
	name      string
	namespace bool
}

// NewManager returns a manager with no workers. onWIP may be nil.
//
// pg-boss: manager.js constructor
func NewManager(c *core.Core, namespaces *namespace.RoundRobin, onWIP func([]Status)) *Manager {
	m := &Manager{
		core: c, namespaces: namespaces, onWIP: onWIP, workers: map[string]*worker{}, pools: map[string]*pool{},
		named: poolsByName{}, serving: poolsByName{}, ofNamespaces: map[*pool]struct{}{}, groups: map[groupScope]*localGroups{},
	}
	m.overruns.core, m.scout.core = c, c
	if c.Config.Eager.Value {
		m.lookout = lookout{m, make(chan struct{}, 1)}
	}
	m.wipAt.Store(c.Clock.Now().UnixMilli())
	return m
}

// Start lets Work add workers again after a Stop, and starts the wip event.
//
// pg-boss: manager.js start
func (m *Manager) Start() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stopped = false
	m.overruns.open()
	if m.core.Config.Eager.Value {
		m.stopLookout = m.lookout.start()
	}
	if m.onWIP != nil {
		m.wipLoop = clock.Every(m.core.Clock, wipInterval, m.announceBusyWorkers)
	}
}

// Spec is what one call of Work asks for.
type Spec struct {
	Steps *step.Steps
	// Name is a queue's or, with Namespace, a path.
	Name      string
	Namespace bool
	Options   attorney.WorkOptions
	Handler   Handler
	// Kinds, if set, limits Handler to these queues, and gives its kind for each in place of Options.
	Kinds map[string]Kind
	// Source is the caller's own form of the options, which Status hands back.
	Source any
}

// Work starts a pool of workers and returns its id. Handlers get the values of ctx.
//
// pg-boss: manager.js work
func (m *Manager) Work(ctx context.Context, spec Spec) (string, error) {
	p := &pool{Spec: spec, manager: m, id: store.NewID(), queues: map[string]func(){}, workers: map[*worker]struct{}{}, trial: trialIn(ctx)}
	if spec.Namespace {
		p.members = &members{Roster: namespace.NewRoster(m.namespaces), warned: map[string]bool{}}
	} else {
		p.queues[spec.Name] = p.watch(ctx, spec.Name)
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stopped {
		p.close()
		return "", errs.New(errs.ErrStopped, "", "Workers are disabled. pg-boss is stopped")
	}
	if limits := spec.Options.LocalGroupConcurrency; limits != nil {
		scope := groupScope{spec.Name, spec.Namespace}
		if m.groups[scope] == nil {
			m.groups[scope] = &localGroups{}
		}
		p.groups = m.groups[scope]
		p.groups.setLimits(limits.Limits())
	}
	m.pools[p.id] = p
	m.poolCount.Add(1)
	m.named.add(p.Name, p)
	if p.Namespace {
		m.ofNamespaces[p] = struct{}{}
	} else {
		m.serving.add(p.Name, p)
	}
	for i := range p.size() {
		id := p.id
		if i > 0 {
			id = store.NewID()
		}
		m.launch(newWorker(ctx, p, id))
	}
	return p.id, nil
}

// launch registers a worker and starts its goroutine. The caller holds the mutex.
//
// pg-boss: manager.js addWorker
// pg-boss: worker.js start
func (m *Manager) launch(w *worker) {
	w.place, m.workers[w.id], w.pool.workers[w] = m.byAge.PushBack(w), w, struct{}{}
	m.workerCount.Add(1)
	m.core.Clock.Hold()
	go w.run()
}

// remove forgets a worker that has ended.
//
// pg-boss: manager.js removeWorker
func (m *Manager) remove(w *worker) {
	m.mu.Lock()
	p := w.pool
	delete(m.workers, w.id)
	m.byAge.Remove(w.place)
	m.workerCount.Add(-1)
	if delete(p.workers, w); len(p.workers) == 0 {
		m.poolCount.Add(-1)
		p.close()
	}
	m.mu.Unlock()
	m.checkDrains()
}

// OffWork stops a queue's workers or, with an id, one worker or pool. With wait, it returns when they have ended,
// apart from those that cannot end before it does.
//
// pg-boss: manager.js offWork
func (m *Manager) OffWork(ctx context.Context, name, id string, wait bool) error {
	named := func(w *worker) bool { return w.pool.Name == name && (id == "" || id == w.id || id == w.pool.id) }
	workers := m.selected(name, id)
	for _, w := range workers {
		w.stop()
	}
	caller := m.caller(ctx)
	// The other workers may need the locks or the connection of a handler's transaction.
	if !wait || caller != nil && caller.Transactional {
		return nil
	}
	if caller != nil {
		stuck, end := m.waits.begin(caller.worker, named)
		defer end()
		workers = slices.DeleteFunc(workers, func(w *worker) bool { return slices.Contains(stuck, w) })
	}
	return await(ctx, workers)
}

// pg-boss: manager.js settleCleanups, trackCleanup
func await(ctx context.Context, workers []*worker) error {
	for _, w := range workers {
		select {
		case <-w.ended:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Stop has every worker end after its batch, and refuses new ones.
//
// pg-boss: manager.js stop
func (m *Manager) Stop() {
	m.mu.Lock()
	m.stopped = true
	wipLoop := m.wipLoop
	m.wipLoop = nil
	m.mu.Unlock()

	for _, w := range m.all() {
		w.stop()
	}
	if wipLoop != nil {
		wipLoop.Stop()
	}
	m.overruns.close()
}

// Shutdown follows Stop. It gives the handlers until grace ends, then interrupts them, and returns when no worker is
// left. Once the stop has given up, it no longer waits for a worker whose transaction is stuck in a handler's own
// statement.
//
// pg-boss: manager.js failWip, settleCleanups
func (m *Manager) Shutdown(grace context.Context, how Interruption) {
	if stop := m.stopLookout; stop != nil {
		m.stopLookout = nil
		defer stop()
	}
	workers := m.all()
	if await(grace, workers) == nil {
		return
	}
	for _, w := range workers {
		w.abort(how)
	}
	patient, cancel := clock.Linger(m.core.Life(), store.Overstay)
	defer cancel()
	_ = await(patient, workers)
}

// NotifyWorker has one worker fetch now.
//
// pg-boss: manager.js notifyWorker
func (m *Manager) NotifyWorker(id string) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if w := m.workers[id]; w != nil {
		w.notify()
	}
}

// NotifyQueue has all of a queue's workers fetch now.
//
// pg-boss: manager.js notifyQueue
func (m *Manager) NotifyQueue(name string) {
	for _, w := range m.servers(name) {
		w.notify()
	}
}

// OnChange wakes the workers that a commit concerns.
//
// pg-boss: manager.js notifyQueue
func (m *Manager) OnChange(change store.Change) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	for p := range m.serving[change.Queue] {
		switch {
		case p.Options.Continuous:
			p.mark(change.Queue)
			p.ring()
		case change.Notified && m.core.Config.UseListenNotify.Value:
			for w := range p.workers {
				w.notify()
			}
		}
	}
}
