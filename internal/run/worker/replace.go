package worker

// addition (file): Eager

import (
	"maps"
	"slices"
	"sync"

	"github.com/liteboss/liteboss/internal/store"
)

// abandoned are a pool's handlers that run on after their context has ended. An eager worker goes on without its handler, for
// as many of them as the pool has workers.
type abandoned struct {
	mu       sync.Mutex
	replaced int
	// keys counts, by queue, the keys that they are working on, where a policy allows one job of a key at a time.
	keys map[string]map[string]int
}

// abandon gives up on the handler, whose context has ended for a cause.
func (b *batch) abandon(cause error) {
	if b.abandonedFor = cause; b.core.Config.Eager.Value {
		b.pool.abandoned.countKeys(b, 1)
	}
}

func (a *abandoned) countKeys(b *batch, by int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, job := range b.jobs {
		if !job.Policy.LimitsKeys() && job.Policy != store.Exclusive {
			continue
		}
		if a.keys == nil {
			a.keys = map[string]map[string]int{}
		}
		if a.keys[b.queue] == nil {
			a.keys[b.queue] = map[string]int{}
		}
		if a.keys[b.queue][job.SingletonKey] += by; a.keys[b.queue][job.SingletonKey] == 0 {
			delete(a.keys[b.queue], job.SingletonKey)
		}
	}
}

// keysIn returns the keys that the pool must not start in a queue.
func (a *abandoned) keysIn(queue string) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.keys[queue]) == 0 {
		return nil
	}
	return slices.Sorted(maps.Keys(a.keys[queue]))
}

// replace reports whether the worker may go on beside the batch's handler.
func (b *batch) replace() bool {
	a := &b.pool.abandoned
	a.mu.Lock()
	defer a.mu.Unlock()
	if !b.replaced && b.core.Config.Eager.Value && a.replaced < b.pool.size() {
		b.replaced = true
		a.replaced++
	}
	return b.replaced
}

// forget follows the return of an abandoned handler. Its keys are free, and so is its place for a worker that waits.
func (b *batch) forget() {
	p := b.pool
	if b.abandonedFor == nil || !b.core.Config.Eager.Value {
		return
	}
	p.abandoned.countKeys(b, -1)
	p.mark(b.queue)
	if p.ring(); !b.replaced {
		return
	}
	p.abandoned.mu.Lock()
	p.abandoned.replaced--
	p.abandoned.mu.Unlock()
	for _, w := range p.manager.selected(p.Name, p.id) {
		w.bell.Ring()
	}
}
