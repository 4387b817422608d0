package stats

// pg-boss (file): plans.js throughputAssignments

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// longestWindow is the gap after which counting starts afresh, so that hours of work never chart as one spike.
const longestWindow = 2 * time.Hour

// Record counts what has moved through a queue since its last window, and adds a snapshot to its history.
// It reports whether jobs had been committed into earlier windows after those were counted, which it then corrects.
// passInterval is the usual time between two calls.
//
// pg-boss: plans.js throughputAssignments, deltaResetMax
func Record(ctx context.Context, s store.Store, name string, passInterval time.Duration) (late bool, err error) {
	queues, err := s.GetQueues(ctx, []string{name}, "", 1)
	if len(queues) == 0 {
		return false, err
	}
	queue := queues[0]
	now, err := s.Now(ctx)
	if err != nil {
		return false, err
	}
	if late, err = hasLateJobs(ctx, s, queue, now); err != nil {
		return false, err
	}
	window := store.Window{Start: queue.DeltaOn, End: now.Add(-store.CountLag)}
	counted, err := measure(ctx, s, name, window, max(longestWindow, 2*passInterval))
	if err == nil {
		err = s.RecordThroughput(ctx, name, queue.DeltaOn, counted)
	}
	if err == nil && late {
		err = trueUp(ctx, s, queue, now)
	}
	return late, err
}

// measure counts nothing in a window that is longer than longest, or that has no start.
//
// pg-boss: plans.js deltaWindowStart, latencyHistogram
func measure(ctx context.Context, s store.Measuring, name string, window store.Window, longest time.Duration) (*store.Throughput, error) {
	age, err := s.OldestReadyAge(ctx, name)
	counted := &store.Throughput{
		DeltaOn: latest(window.Start, window.End), ReadyOldest: new(age.Round(time.Second)),
		WaitBins: make([]int, slots), RunBins: make([]int, slots),
	}
	length := window.End.Sub(window.Start)
	if err != nil || length >= longest {
		return counted, err
	}
	counted.Delta = new(max(length, 0).Round(time.Second))
	if counted.Deltas, err = s.CountMovedJobs(ctx, name, window); err != nil {
		return nil, err
	}
	return counted, s.EachTiming(ctx, name, window, func(waited, ran time.Duration) {
		counted.WaitBins[slotOf(waited)]++
		counted.RunBins[slotOf(ran)]++
	})
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func earliest(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
