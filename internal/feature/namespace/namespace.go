// Package namespace orders the queues under a path for the fetches that take from them all. It touches neither seam.
package namespace

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries.
type Tables interface {
	// GetNamespace lists the queues at or under a path, by priority from the highest, then by name.
	GetNamespace(ctx context.Context, path string) ([]Member, error)
}

// Member is a queue in a namespace.
type Member struct {
	Name     string
	Priority int64
}

// Members reads the result of GetNamespace.
func Members[Row ~struct {
	Name     string
	Priority int64
}](rows []*Row, err error) ([]Member, error) {
	return column.Mapped(rows, func(row *Row) Member { return Member(*row) }), err
}

// RoundRobin has the queues of one priority take turns. The zero value is ready.
type RoundRobin struct {
	tick   atomic.Int64
	served sync.Map // of a queue's name to the tick at which it last gave a job
}

// Order lists the queues at or under a path, highest priority first.
func (r *RoundRobin) Order(ctx context.Context, s store.Store, path string) ([]string, error) {
	members, err := store.TablesOf[Tables](s).GetNamespace(ctx, path)
	ticks := make(map[string]int64, len(members))
	for _, member := range members {
		if tick, ok := r.served.Load(member.Name); ok {
			ticks[member.Name] = tick.(int64)
		}
	}
	slices.SortStableFunc(members, func(a, b Member) int {
		return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(ticks[a.Name], ticks[b.Name]))
	})
	return column.Mapped(members, func(member Member) string { return member.Name }), err
}

// Served puts a queue that has given a job behind the others of its priority.
func (r *RoundRobin) Served(name string) { r.served.Store(name, r.tick.Add(1)) }
