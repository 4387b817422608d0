package worker

// addition (file): Namespaces

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/feature/namespace"
	"github.com/liteboss/liteboss/internal/store"
)

// lookRatio keeps a busy pool's looks at its whole namespace to a twentieth of the time.
const lookRatio = 19

// members are a namespace's queues, as its pool knows them: from looks at them all, and in between from the changes that
// it is told of.
type members struct {
	*namespace.Roster
	// begun counts the looks. Those up to outdated began before this process last changed a queue.
	begun, outdated atomic.Int64
	last            atomic.Pointer[look]

	looking sync.Mutex
	names   []string
	ration  clock.Ration
	// warned holds the queues that the log has been told of.
	warned map[string]bool
}

// look is one read of a namespace's queues. Continuous workers reuse it for goodFor, which on a test clock is 0.
type look struct {
	number  int64
	age     clock.Stopwatch
	goodFor time.Duration
}

func (m *members) lookedLately() bool {
	last := m.last.Load()
	return last != nil && last.number > m.outdated.Load() && last.age.Elapsed() < last.goodFor
}

// refresh looks at the namespace, unless a look has been made since the call or, if that will do, lately.
func (p *pool) refresh(ctx context.Context, latelyWillDo bool) error {
	c, m := p.manager.core, p.members
	asked := m.begun.Load()
	known := func() bool {
		last := m.last.Load()
		return last != nil && last.number > asked || latelyWillDo && m.lookedLately()
	}
	if known() {
		return nil
	}
	m.looking.Lock()
	defer m.looking.Unlock()
	if known() {
		return nil
	}
	number, stopwatch := m.begun.Add(1), c.Clock.Stopwatch()
	listed, err := namespace.List(ctx, c.DB, p.Name)
	if err != nil {
		return err
	}
	if listed = p.withHandlers(listed); m.Enrol(listed) {
		m.names = namespace.Names(listed)
		p.follow(ctx, m.names)
		if m.last.Load() != nil {
			p.manager.notifyDrained() // a drain of a new member now waits for the whole pool
		}
	}
	outlooks, err := c.DB.Survey(ctx, m.names)
	if err != nil {
		return err
	}
	for _, outlook := range outlooks {
		if m.MarkAt(outlook.Name, outlook.NextDue); outlook.Ready {
			m.Mark(outlook.Name)
		}
	}
	m.last.Store(&look{number, c.Clock.Stopwatch(), m.ration.Rest(stopwatch.Elapsed(), lookRatio)})
	return nil
}

// follow has changes to exactly these queues wake the pool.
func (p *pool) follow(ctx context.Context, queues []string) {
	m := p.manager
	had, has := p.queues, make(map[string]func(), len(queues))
	for _, name := range queues {
		if has[name] = had[name]; has[name] == nil {
			has[name] = p.watch(ctx, name)
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for name := range had {
		if has[name] == nil {
			p.leave(name)
		}
	}
	p.queues = has
	for name := range has {
		m.serving.add(name, p)
	}
}

// fetchNamespace takes a batch from the first of the namespace's queues that has any. One that fails holds up no other.
func (w *worker) fetchNamespace() (store.Fetched, error) {
	continuous := w.pool.Options.Continuous
	fetched, err := w.fetchInTurn(continuous)
	if continuous && len(fetched.Jobs) == 0 && w.pool.manager.drains.count.Load() > 0 {
		return w.fetchInTurn(false) // a drain ends on this answer
	}
	return fetched, err
}

func (w *worker) fetchInTurn(latelyWillDo bool) (none store.Fetched, failure error) {
	if err := w.pool.refresh(w.stopping, latelyWillDo); err != nil {
		return none, err
	}
	roster, tried := w.pool.members, map[string]bool{}
	for {
		turn, ok := roster.Next(w.core.Clock.Now(), tried)
		if !ok {
			return store.Fetched{NextDue: roster.NextDue()}, failure
		}
		fetched, err := w.fetchQueue(turn.Queue)
		if len(fetched.Jobs) > 0 {
			roster.Served(turn)
			w.report(failure)
			return fetched, nil
		}
		roster.Empty(turn)
		roster.MarkAt(turn.Queue, fetched.NextDue)
		if tried[turn.Queue] = true; !errors.Is(err, errs.ErrQueueNotFound) {
			failure = cmp.Or(failure, err)
		}
	}
}

// takeTurn begins a fetch from a queue, if the pool knows without a look that it is next. A pool of one queue always does.
func (p *pool) takeTurn(queue string) (end func(served bool), ok bool) {
	m := p.members
	if m == nil {
		return func(bool) {}, true
	}
	if !m.lookedLately() {
		return nil, false
	}
	turn, ok := m.Next(p.manager.core.Clock.Now(), nil)
	if !ok {
		return nil, false
	}
	if turn.Queue != queue {
		m.Forgo(turn)
		return nil, false
	}
	return func(served bool) {
		if served {
			m.Served(turn)
		} else {
			m.Forgo(turn)
		}
	}, true
}

// mark notes that one of a namespace's queues may have a job. For the pool of a queue it does nothing.
func (p *pool) mark(queue string) {
	if p.members != nil {
		p.members.Mark(queue)
	}
}

// OnMembersChange has the continuous workers of namespaces look for their queues again.
func (m *Manager) OnMembersChange() {
	m.mu.RLock()
	defer m.mu.RUnlock()
	for p := range m.ofNamespaces {
		if p.Options.Continuous {
			p.members.outdated.Store(p.members.begun.Load())
			p.ring()
		}
	}
}
