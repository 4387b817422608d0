// Package namespace orders the queues under a path for the fetches that take from them all. It touches neither seam.
package namespace

// addition (package): Namespaces

import (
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

// List returns the queues at or under a path.
func List(ctx context.Context, s store.Store, path string) ([]Member, error) {
	return store.TablesOf[Tables](s).GetNamespace(ctx, path)
}

// Names returns the members' names.
func Names(members []Member) []string {
	return column.Mapped(members, func(member Member) string { return member.Name })
}

// Order lists the queues at or under a path that are worth a fetch, highest priority first. With early, jobs that are
// not yet due count too.
func (r *RoundRobin) Order(ctx context.Context, s store.Store, path string, early bool) ([]string, error) {
	members, err := List(ctx, s, path)
	if len(members) > store.FewQueues {
		members, err = withJobs(ctx, s, members, early)
	}
	entries := column.Mapped(members, func(member Member) *entry { return &entry{Member: member, tick: r.tickOf(member.Name)} })
	slices.SortFunc(entries, inTurn)
	return column.Mapped(entries, func(e *entry) string { return e.Name }), err
}

func withJobs(ctx context.Context, s store.Store, members []Member, early bool) ([]Member, error) {
	outlooks, err := s.Survey(ctx, Names(members))
	has := make(map[string]bool, len(outlooks))
	for _, outlook := range outlooks {
		has[outlook.Name] = outlook.Ready || early
	}
	return slices.DeleteFunc(members, func(member Member) bool { return !has[member.Name] }), err
}

func (r *RoundRobin) tickOf(name string) int64 {
	served, _ := r.served.Load(name)
	tick, _ := served.(int64)
	return tick
}

// Served puts a queue that has given a job behind the others of its priority, and returns its new place.
func (r *RoundRobin) Served(name string) (tick int64) {
	tick = r.tick.Add(1)
	r.served.Store(name, tick)
	return tick
}
