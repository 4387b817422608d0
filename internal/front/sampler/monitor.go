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

	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/queue"
)

const (
	// History is how long samples are kept, and verdictSpan how far back a diagnosis looks.
	History     = 10 * time.Minute
	verdictSpan = 30 * time.Second
	// A sample is current for restRatio times as long as it took, so that watching a deep queue stays cheap.
	restRatio = 9
	// The history keeps samples at least minGap apart, and a first diagnosis waits glance for its second sample.
	minGap = 500 * time.Millisecond
	glance = 100 * time.Millisecond
	// chartGap bounds the samples of a queue, however often it is asked about.
	chartGap = 4 * time.Second
)

// Monitor samples queues as it is asked about them.
type Monitor struct {
	boss *queue.Boss

	mu      sync.Mutex
	byQueue map[string]*series
}

type series struct {
	// turn is held to sample or read.
	turn                chan struct{}
	createdOn           time.Time
	samples             []queue.Sample
	taken, currentUntil time.Time
}

// Status is a queue, and how it has been doing.
type Status struct {
	*queue.Queue
	// Samples are oldest first, and end with Now.
	Samples []queue.Sample
	Now     queue.Sample
	// Taken is when Now was begun, by this process's clock.
	Taken time.Time
	// Diagnosis is zero until two samples are apart in time.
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
	statuses, err := m.sampleAll(ctx, queues)
	if slices.ContainsFunc(statuses, func(s Status) bool { return len(s.Samples) == 1 }) {
		if err := Sleep(ctx, glance); err != nil {
			return nil, err
		}
		return m.sampleAll(ctx, queues)
	}
	return statuses, err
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

func (m *Monitor) sampleAll(ctx context.Context, queues []*queue.Queue) (statuses []Status, _ error) {
	for _, q := range queues {
		samples, taken, err := m.seriesOf(q).refresh(ctx, m.boss, q.Name)
		if errors.Is(err, queue.ErrQueueNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		now := samples[len(samples)-1]
		recent := slices.IndexFunc(samples, func(s queue.Sample) bool { return now.At.Sub(s.At) <= verdictSpan })
		diagnosis, _ := queue.Diagnose(samples[max(min(recent, len(samples)-2), 0):], nil)
		statuses = append(statuses, Status{q, samples, now, taken, diagnosis})
	}
	return statuses, nil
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

// refresh samples the queue unless the last sample is current, and returns all the samples, which never change.
func (s *series) refresh(ctx context.Context, boss *queue.Boss, name string) (_ []queue.Sample, taken time.Time, _ error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, taken, ctx.Err()
	}
	began := time.Now()
	if len(s.samples) > 1 && began.Before(s.currentUntil) {
		return s.samples, s.taken, nil
	}
	sample, err := boss.Sample(ctx, name)
	if err != nil {
		return nil, taken, err
	}
	if s.currentUntil = began; time.Since(began) > glance/4 {
		s.currentUntil = time.Now().Add(restRatio * time.Since(began))
	}
	kept := slices.DeleteFunc(slices.Clone(s.samples), func(old queue.Sample) bool {
		return sample.At.Sub(old.At) > History || old.At.After(sample.At)
	})
	if n := len(kept); n > 1 && kept[n-1].At.Sub(kept[n-2].At) < minGap {
		kept = kept[:n-1]
	}
	s.samples, s.taken = append(thin(kept, sample.At), sample), began
	return s.samples, s.taken, nil
}

// thin drops, of the samples that only the charts still need, those that are under chartGap apart.
func thin(samples []queue.Sample, now time.Time) []queue.Sample {
	var last time.Time
	return slices.DeleteFunc(samples, func(s queue.Sample) bool {
		if now.Sub(s.At) > verdictSpan && s.At.Sub(last) < chartGap {
			return true
		}
		last = s.At
		return false
	})
}
