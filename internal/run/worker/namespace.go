package worker

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// follow has changes to exactly these queues wake the pool.
func (p *pool) follow(ctx context.Context, queues []string) {
	m := p.manager
	p.following.Lock()
	defer p.following.Unlock()
	had, has := p.queues, make(map[string]func(), len(queues))
	for _, name := range queues {
		if has[name] = had[name]; has[name] == nil {
			has[name] = p.watch(ctx, name)
		}
	}
	if maps.EqualFunc(had, has, func(_, _ func()) bool { return true }) {
		return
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
		if had[name] == nil {
			m.pools[name] = append(m.pools[name], p)
		}
	}
}

// fetchNamespace takes a batch from the first of the namespace's queues that has any. One that fails holds up no other.
func (w *worker) fetchNamespace() (none store.Fetched, failure error) {
	turns := w.pool.manager.namespaces
	queues, err := turns.Order(w.stopping, w.core.DB, w.pool.Name)
	if err != nil {
		return none, err
	}
	w.pool.follow(w.stopping, queues)
	for _, name := range queues {
		fetched, err := w.fetchQueue(name)
		if len(fetched.Jobs) > 0 {
			turns.Served(name)
			w.report(failure)
			return fetched, nil
		}
		if !errors.Is(err, errs.ErrQueueNotFound) {
			failure = cmp.Or(failure, err)
		}
		if due := fetched.NextDue; !due.IsZero() && (none.NextDue.IsZero() || due.Before(none.NextDue)) {
			none.NextDue = due
		}
	}
	return none, failure
}

// OnMembersChange has the continuous workers of namespaces look for their queues again.
func (m *Manager) OnMembersChange() {
	var rung []*pool
	for _, w := range m.find(func(w *worker) bool { return w.pool.Namespace && w.pool.Options.Continuous }) {
		if !slices.Contains(rung, w.pool) {
			rung = append(rung, w.pool)
			w.pool.ring()
		}
	}
}
