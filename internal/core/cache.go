package core

// pg-boss (file): manager.js getQueueCache

import (
	"context"
	"iter"
	"maps"
	"sync"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// QueueCache saves each call a read of its queue. As in pg-boss, another process's change to a queue's policy,
// notify setting or counts shows at the next refresh. The cached queues are never modified.
type QueueCache struct {
	mu     sync.RWMutex
	queues map[string]*store.Queue
}

// Cached returns a queue, or nil if it is not in the cache.
func (c *QueueCache) Cached(name string) *store.Queue {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.queues[name]
}

// All returns the cached queues.
func (c *QueueCache) All() iter.Seq[*store.Queue] {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return maps.Values(maps.Clone(c.queues))
}

// Get returns a queue from the cache, or reads it into the cache.
//
// pg-boss: manager.js getQueueCache
func (c *QueueCache) Get(ctx context.Context, from store.Queues, name string) (*store.Queue, error) {
	if queue := c.Cached(name); queue != nil {
		return queue, nil
	}
	queue, err := ReadQueue(ctx, from, name)
	if err == nil {
		c.Put(queue)
	}
	return queue, err
}

// Put caches a queue.
func (c *QueueCache) Put(queue *store.Queue) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.queues == nil {
		c.queues = map[string]*store.Queue{}
	}
	c.queues[queue.Name] = queue
}

// Evict forgets a queue.
//
// pg-boss: manager.js #evictQueueCache
func (c *QueueCache) Evict(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.queues, name)
}

// Refresh replaces the cache.
//
// pg-boss: manager.js onCacheQueues
func (c *QueueCache) Refresh(ctx context.Context, from store.Queues) error {
	list, err := from.GetQueues(ctx, nil, "", store.NoLimit)
	if err != nil {
		return err
	}
	queues := make(map[string]*store.Queue, len(list))
	for _, queue := range list {
		queues[queue.Name] = queue
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queues = queues
	return nil
}

// ReadQueue reads a queue past the cache.
//
// pg-boss: manager.js getQueue
func ReadQueue(ctx context.Context, from store.Queues, name string) (*store.Queue, error) {
	if err := attorney.QueueName(name); err != nil {
		return nil, err
	}
	queues, err := from.GetQueues(ctx, []string{name}, "", 1)
	if err != nil {
		return nil, err
	}
	if len(queues) == 0 {
		return nil, errs.QueueNotFound(name)
	}
	return queues[0], nil
}
