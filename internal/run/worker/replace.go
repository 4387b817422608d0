package worker

// addition (file): Eager

import (
	"context"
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
	// keys has the keys that any of the pool's handlers is working on, where a policy allows one job of a key at a time.
	keys map[queueKey]bool
	// barred has, by queue, those of them that the database no longer holds for their handler.
	barred map[string]map[string]bool
}

type queueKey struct{ queue, key string }

func limitsKey(job *store.Job) bool { return job.Policy.LimitsKeys() || job.Policy == store.Exclusive }

// eachKey runs fn, under the lock, for those of an eager worker's jobs that have their key to themselves.
func (w *worker) eachKey(jobs []*store.Job, fn func(*abandoned, *store.Job, queueKey)) {
	if !w.core.Config.Eager.Value || !slices.ContainsFunc(jobs, limitsKey) {
		return
	}
	a := &w.pool.abandoned
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.keys == nil {
		a.keys, a.barred = map[queueKey]bool{}, map[string]map[string]bool{}
	}
	for _, job := range jobs {
		if limitsKey(job) {
			fn(a, job, queueKey{job.Name, job.SingletonKey})
		}
	}
}

func (a *abandoned) bar(_ *store.Job, at queueKey) {
	if !a.keys[at] {
		return
	}
	if a.barred[at.queue] == nil {
		a.barred[at.queue] = map[string]bool{}
	}
	a.barred[at.queue][at.key] = true
}

// abandon gives up on the handler, whose context has ended for a cause.
func (b *batch) abandon(cause error) {
	b.abandonedFor = cause
	b.eachKey(b.jobs, (*abandoned).bar)
}

// withFreeKeys gives back the jobs whose keys a handler still has, and returns the others. A cancel frees a key in the
// database before its handler has heard of it.
func (w *worker) withFreeKeys(jobs []*store.Job) ([]*store.Job, error) {
	var early []store.Target
	w.eachKey(jobs, func(a *abandoned, job *store.Job, at queueKey) {
		if a.bar(job, at); a.keys[at] {
			early = append(early, job.Claim(nil))
		}
	})
	if early == nil {
		return jobs, nil
	}
	name := jobs[0].Name
	err := w.persist(func(ctx context.Context) error { return store.Return(ctx, w.core.DB, name, early) })
	return slices.DeleteFunc(jobs, func(job *store.Job) bool {
		return slices.ContainsFunc(early, func(claim store.Target) bool { return claim.Fetched == job })
	}), err
}

// takeKeys is called before a handler runs, and freeKeys after it returns.
func (b *batch) takeKeys() {
	b.eachKey(b.jobs, func(a *abandoned, _ *store.Job, at queueKey) { a.keys[at] = true })
}

func (b *batch) freeKeys() {
	wereBarred := false
	b.eachKey(b.jobs, func(a *abandoned, _ *store.Job, at queueKey) {
		wereBarred = wereBarred || a.barred[at.queue][at.key]
		delete(a.keys, at)
		delete(a.barred[at.queue], at.key)
	})
	if wereBarred {
		b.pool.mark(b.queue)
		b.pool.ring()
	}
}

// keysIn returns the keys that the pool must not start in a queue.
func (a *abandoned) keysIn(queue string) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.barred[queue]) == 0 {
		return nil
	}
	return slices.Sorted(maps.Keys(a.barred[queue]))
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

// forget is called when a handler returns. If it had been replaced, its place is free for a worker that waits.
func (b *batch) forget() {
	if !b.replaced {
		return
	}
	p := b.pool
	p.abandoned.mu.Lock()
	p.abandoned.replaced--
	p.abandoned.mu.Unlock()
	for _, w := range p.manager.selected(p.Name, p.id) {
		w.bell.Ring()
	}
}
