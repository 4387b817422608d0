// Package sampler keeps queues' recent samples, for the dashboard, the metrics and liteboss top.
package sampler

// addition (package): Sample

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

const (
	// A first diagnosis waits glance for its second sample.
	glance = 100 * time.Millisecond
	// atOnce is how many queues are sampled side by side, which hides a server's round trips.
	atOnce = 3
)

// Monitor samples queues as it is asked about them.
type Monitor struct {
	boss *queue.Boss

	mu      sync.Mutex
	byQueue map[string]*series
}

// Status is a queue, and how it has been doing.
type Status struct {
	*queue.Queue
	Now queue.Sample
	// Points are oldest first, and end with Now's.
	Points []Point
	// Taken is when Now was begun, by this process's clock.
	Taken time.Time
	// Diagnosis is zero if the clock has stood still between all the samples.
	Diagnosis queue.Diagnosis
}

// New returns a monitor with no samples.
func New(boss *queue.Boss) *Monitor { return &Monitor{boss: boss, byQueue: map[string]*series{}} }

// Statuses returns those of the named queues that exist or, with no name, all.
func (m *Monitor) Statuses(ctx context.Context, names ...string) ([]Status, error) {
	queues, err := inspect.Queues(ctx, m.boss, names)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		m.keepOnly(queues)
	}
	return m.StatusesOf(ctx, queues, 0)
}

// StatusesOf returns the statuses of some queues, and reuses any sample that is younger than maxAge.
func (m *Monitor) StatusesOf(ctx context.Context, queues []*queue.Queue, maxAge time.Duration) ([]Status, error) {
	statuses := make([]Status, len(queues))
	err := m.each(ctx, queues, func(ctx context.Context, i int, s *series) (err error) {
		statuses[i], err = s.status(ctx, m.boss, queues[i], maxAge)
		return err
	})
	isNew := func(s Status) bool { return len(s.Points) == 1 }
	if err == nil && maxAge == 0 && slices.ContainsFunc(statuses, isNew) {
		if err = Sleep(ctx, glance); err == nil {
			err = m.each(ctx, queues, func(ctx context.Context, i int, s *series) (err error) {
				if isNew(statuses[i]) {
					statuses[i], err = s.status(ctx, m.boss, queues[i], 0)
				}
				return err
			})
		}
	}
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(statuses, func(s Status) bool { return s.Queue == nil }), nil
}

// Counts returns queues' counts by state, which takes a scan of every stored job. It reuses counts that are younger
// than maxAge.
func (m *Monitor) Counts(ctx context.Context, queues []*queue.Queue, maxAge time.Duration) ([]store.StateCounts, error) {
	counts := make([]store.StateCounts, len(queues))
	return counts, m.each(ctx, queues, func(ctx context.Context, i int, s *series) (err error) {
		if !s.counted.isCurrent(maxAge) {
			began := time.Now()
			if s.counts, err = core.StoreOf(m.boss).CountStates(ctx, queues[i].Name); err == nil {
				s.counted = readSince(began)
			}
		}
		counts[i] = s.counts
		return err
	})
}

// Expire makes the next request for each queue read it afresh, so that a change just made shows at once.
func (m *Monitor) Expire(ctx context.Context, names ...string) {
	for _, name := range names {
		m.mu.Lock()
		s := m.byQueue[name]
		m.mu.Unlock()
		if s != nil {
			_ = s.inTurn(ctx, func() error { s.sampled, s.counted = reading{}, reading{}; return nil }) // or they expire by themselves
		}
	}
}

// each calls fn with the turn of each queue's series. A queue that has been deleted is no error.
func (m *Monitor) each(ctx context.Context, queues []*queue.Queue, fn func(context.Context, int, *series) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, q := range queues {
		s := m.seriesOf(q)
		group.Go(func() error {
			if err := s.inTurn(ctx, func() error { return fn(ctx, i, s) }); !errors.Is(err, queue.ErrQueueNotFound) {
				return err
			}
			return nil
		})
	}
	return group.Wait()
}

// Sleep waits for a time, or fails when ctx ends.
func Sleep(ctx context.Context, span time.Duration) error {
	select {
	case <-time.After(span):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (m *Monitor) seriesOf(q *queue.Queue) *series {
	m.mu.Lock()
	defer m.mu.Unlock()
	if s := m.byQueue[q.Name]; s == nil || !s.createdOn.Equal(q.CreatedOn) {
		m.byQueue[q.Name] = &series{turn: make(chan struct{}, 1), createdOn: q.CreatedOn}
	}
	return m.byQueue[q.Name]
}

func (m *Monitor) keepOnly(queues []*queue.Queue) {
	exists := make(map[string]bool, len(queues))
	for _, q := range queues {
		exists[q.Name] = true
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.byQueue, func(name string, _ *series) bool { return !exists[name] })
}
