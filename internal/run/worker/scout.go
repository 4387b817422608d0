package worker

// engine (file): many idle workers share one query, for speed.

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// crowd is the number of workers above which the idle ones poll through the scout.
	crowd = 100
	// gathering is how long the scout collects polls for one survey.
	gathering = 50 * time.Millisecond
)

// scout answers the polls of many idle workers with one survey, so that only those whose queues have a job go on to fetch.
type scout struct {
	core *core.Core

	mu    sync.Mutex
	polls []*poll
}

type poll struct {
	worker *worker
	answer atomic.Pointer[store.Outlook]
}

// ask has a poll answered by a survey that begins after it.
func (s *scout) ask(p *poll) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.polls = append(s.polls, p); len(s.polls) == 1 {
		time.AfterFunc(gathering, s.survey)
	}
}

func (s *scout) survey() {
	s.mu.Lock()
	polls := s.polls
	s.polls = nil
	s.mu.Unlock()

	byQueue := make(map[string]*store.Outlook, len(polls))
	for _, p := range polls {
		byQueue[p.worker.pool.Name] = nil
	}
	outlooks, err := s.core.DB.Survey(s.core.Life(), slices.Collect(maps.Keys(byQueue)))
	for i := range outlooks {
		byQueue[outlooks[i].Name] = &outlooks[i]
	}
	unlisted := &store.Outlook{Ready: err != nil} // the fetch reports what is wrong
	for _, p := range polls {
		p.answer.Store(cmp.Or(byQueue[p.worker.pool.Name], unlisted))
		p.worker.bell.Ring()
	}
}

// scouted reports whether the worker polls through the scout. An eager one does, since its fetch is a transaction. A worker on
// a test clock does not, so that its polls keep their exact times, nor does one whose queue has left the cache.
func (w *worker) scouted() bool {
	_, realTime := w.core.Clock.(clock.System)
	p := w.pool
	many := p.manager.workerCount.Load() > crowd
	return realTime && (many || w.core.Config.Eager.Value) && !p.Namespace && w.core.Queues.Cached(p.Name) != nil
}

// ask returns the scout's answer, or nil if the wait for it is over first.
func (w *worker) ask(over func() bool) *store.Outlook {
	p := &poll{worker: w}
	w.pool.manager.scout.ask(p)
	w.bell.Until(func() bool { return p.answer.Load() != nil || over() })
	return p.answer.Load()
}

// idle follows a fetch that found nothing. It rests for d, and again for as long as the scout finds nothing either.
func (w *worker) idle(d time.Duration) {
	for w.rest(d); !w.wanted() && w.scouted(); w.rest(d) {
		stopwatch := w.core.Clock.Stopwatch()
		outlook := w.ask(w.wanted)
		if outlook == nil || outlook.Ready {
			return
		}
		if w.pool.Options.Continuous {
			w.pool.ringAt(outlook.NextDue)
		}
		_, _ = w.work(nil) // records the poll, and cannot fail
		d = w.pool.interval(0) - stopwatch.Elapsed()
	}
}

// fetchInCrowd is fetchQueue, but asks the scout first where a crowd of pools would fetch together with no sign of a job:
// as they start, and as a drain has them look again.
func (w *worker) fetchInCrowd() (store.Fetched, error) {
	m := w.pool.manager
	doubtful := !w.hasFetched || w.emptyAt.Load() != notEmpty && m.drains.count.Load() > 0
	if w.hasFetched = true; doubtful && m.poolCount.Load() > crowd && w.scouted() {
		if outlook := w.ask(func() bool { return w.stopping.Err() != nil }); outlook != nil && !outlook.Ready {
			return store.Fetched{NextDue: outlook.NextDue}, nil
		}
	}
	return w.fetchQueue(w.pool.Name)
}
