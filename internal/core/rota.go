package core

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/store"
)

// Rota orders the queues of namespaces for fetches. The zero value is ready.
type Rota struct {
	tick   atomic.Int64
	served sync.Map // of a queue's name to the tick at which it last gave a job
}

// Order lists the queues at or under a path, highest priority first. Queues of one priority take turns.
func (r *Rota) Order(ctx context.Context, s store.Controlling, path string) ([]string, error) {
	members, err := s.GetNamespace(ctx, path)
	ticks := make(map[string]int64, len(members))
	for _, member := range members {
		if tick, ok := r.served.Load(member.Name); ok {
			ticks[member.Name] = tick.(int64)
		}
	}
	slices.SortStableFunc(members, func(a, b store.Member) int {
		return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(ticks[a.Name], ticks[b.Name]))
	})
	return column.Mapped(members, func(member store.Member) string { return member.Name }), err
}

// Served puts a queue that has given a job behind the others of its priority.
func (r *Rota) Served(name string) { r.served.Store(name, r.tick.Add(1)) }
