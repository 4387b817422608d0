package worker

// pg-boss (file): manager.js getWorkers, offWork

import (
	"maps"
	"slices"
)

// poolsByName finds pools without a search.
type poolsByName map[string]map[*pool]struct{}

func (index poolsByName) add(name string, p *pool) {
	if index[name] == nil {
		index[name] = map[*pool]struct{}{}
	}
	index[name][p] = struct{}{}
}

func (index poolsByName) remove(name string, p *pool) {
	if delete(index[name], p); len(index[name]) == 0 {
		delete(index, name)
	}
}

// workersOf returns the workers that have not ended, of the pools under a name. It needs the manager's mutex.
func (index poolsByName) workersOf(name string) (workers []*worker) {
	for p := range index[name] {
		workers = slices.AppendSeq(workers, maps.Keys(p.workers))
	}
	return workers
}

// all returns every worker, oldest first.
func (m *Manager) all() []*worker {
	m.mu.RLock()
	defer m.mu.RUnlock()
	workers := make([]*worker, 0, m.byAge.Len())
	for place := m.byAge.Front(); place != nil; place = place.Next() {
		workers = append(workers, place.Value.(*worker))
	}
	return workers
}

// servers returns the workers that take a queue's jobs.
func (m *Manager) servers(queue string) []*worker {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.serving.workersOf(queue)
}

// selected returns the workers of a queue or a namespace or, with an id, the one worker or the pool among them.
func (m *Manager) selected(name, id string) []*worker {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if id == "" {
		return m.named.workersOf(name)
	}
	if p := m.pools[id]; p != nil && p.Name == name {
		return slices.Collect(maps.Keys(p.workers))
	}
	if w := m.workers[id]; w != nil && w.pool.Name == name {
		return []*worker{w}
	}
	return nil
}
