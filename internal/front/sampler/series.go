package sampler

import (
	"context"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

const (
	// History is how far back a chart of the samples reaches, and verdictSpan how far back a diagnosis looks.
	History     = 10 * time.Minute
	verdictSpan = 30 * time.Second
	// A slow reading is current for restRatio times as long as it took, so that watching a deep queue stays cheap.
	restRatio = 9
	slowRead  = 25 * time.Millisecond
	// Samples are kept at least minGap apart, and points that are older than any sample chartGap apart.
	minGap   = 500 * time.Millisecond
	chartGap = 4 * time.Second
)

// Point is the part of a sample that a chart shows.
type Point struct {
	At                              time.Time
	Depth, Active                   int
	OldestAge                       time.Duration
	Arrivals, Completions, Failures int64
}

// series is one queue's past.
type series struct {
	// turn is held to touch the rest.
	turn      chan struct{}
	createdOn time.Time
	samples   []queue.Sample
	// last has been handed out, so its points never change.
	last             Status
	counts           store.StateCounts
	sampled, counted reading
}

// reading is when something was read.
type reading struct{ began, currentUntil time.Time }

func readSince(began time.Time) reading {
	if took := time.Since(began); took > slowRead {
		return reading{began, time.Now().Add(restRatio * took)}
	}
	return reading{began, began}
}

func (r reading) isCurrent(maxAge time.Duration) bool {
	return time.Now().Before(r.currentUntil) || time.Since(r.began) < maxAge
}

func (s *series) inTurn(ctx context.Context, fn func() error) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
		return fn()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// status samples the queue, unless the last sample is current. With a maxAge of 0 it also samples until there are two, which
// rates need.
func (s *series) status(ctx context.Context, boss *queue.Boss, q *queue.Queue, maxAge time.Duration) (Status, error) {
	if len(s.samples) < 2 && maxAge == 0 || !s.sampled.isCurrent(maxAge) {
		began := time.Now()
		sample, err := boss.Sample(ctx, q.Name)
		if err != nil {
			return Status{}, err
		}
		s.sampled = readSince(began)
		s.add(sample)
	}
	s.last.Queue = q
	return s.last, nil
}

func (s *series) add(now queue.Sample) {
	isStale := func(at time.Time) bool { return now.At.Sub(at) > History || at.After(now.At) }
	samples := slices.DeleteFunc(s.samples, func(old queue.Sample) bool { return isStale(old.At) })
	points := slices.DeleteFunc(slices.Clone(s.last.Points), func(old Point) bool { return isStale(old.At) })
	if n := len(samples); n > 1 && samples[n-1].At.Sub(samples[n-2].At) < minGap {
		samples, points = samples[:n-1], points[:len(points)-1]
	}
	// A diagnosis needs two samples, however old the first is.
	for len(samples) > 1 && now.At.Sub(samples[0].At) > verdictSpan {
		samples = slices.Delete(samples, 0, 1)
	}
	samples = append(samples, now)
	s.samples = samples
	s.last = Status{Now: now, Taken: s.sampled.began, Points: append(thin(points, now.At), Point{
		now.At, now.Depth, now.Active, now.OldestAge, now.Arrivals, now.Completions, now.Failures,
	})}
	diagnosed := s.samples
	if len(diagnosed) == 1 { // as if it had been so for a moment
		diagnosed = []queue.Sample{now, now}
		diagnosed[0].At = now.At.Add(-glance)
	}
	s.last.Diagnosis, _ = queue.Diagnose(diagnosed, nil)
}

// thin drops, of the older points, those that are under chartGap apart.
func thin(points []Point, now time.Time) []Point {
	var last time.Time
	return slices.DeleteFunc(points, func(p Point) bool {
		if now.Sub(p.At) > verdictSpan && p.At.Sub(last) < chartGap {
			return true
		}
		last = p.At
		return false
	})
}
