package worker

// pg-boss (file): manager.js work

import (
	"container/list"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/store"
)

// shortestRest is the pause between fetches at or below which pg-boss does not pause at all.
const shortestRest = 100 * time.Millisecond

// worker is one loop of fetch, handle and rest. Its goroutine holds the clock whenever it is awake.
//
// pg-boss: worker.js Worker
type worker struct {
	id    string
	place *list.Element // in the manager's byAge
	pool  *pool
	core  *core.Core
	bell  *clock.Bell
	// values is the parent of the handlers' contexts. It never ends.
	values context.Context
	// stopping ends when the worker should take no more jobs, and aborting when it should give up those that it has.
	stopping, aborting    context.Context
	beginStop, beginAbort context.CancelFunc
	ended                 chan struct{}
	notified              atomic.Bool
	interrupted           atomic.Pointer[Interruption]
	// calls reaches the goroutine that ran the last handler, and is closed when the worker ends.
	calls chan func(goroutine)
	// handling is the batch whose handler is running, or nil.
	handling atomic.Pointer[batch]
	// emptyAt is the drain epoch at which the worker last found its queue empty, or notEmpty.
	emptyAt    atomic.Int64
	hasFetched bool
	// inRow counts the fetches in a row that found jobs.
	inRow int
	// claimed is the next fetch, if the last settlement has already claimed its jobs. The worker owes them a run, even if it is stopping.
	claimed *store.FetchRequest
	// The pool's mutex guards these.
	parked, listedIdle bool

	mu     sync.Mutex
	status Status
}

const notEmpty = -1

// workerKey finds, in a handler's context, its worker.
type workerKey struct{}

// pg-boss: worker.js constructor
func newWorker(ctx context.Context, p *pool, id string) *worker {
	c := p.manager.core
	w := &worker{id: id, pool: p, core: c, bell: clock.NewBell(c.Clock), ended: make(chan struct{}), calls: make(chan func(goroutine))}
	w.values = context.WithValue(context.WithoutCancel(ctx), workerKey{}, w)
	w.stopping, w.beginStop = context.WithCancel(context.Background())
	w.aborting, w.beginAbort = context.WithCancel(context.Background())
	w.status = Status{ID: id, WorkID: p.id, Spec: &p.Spec, CreatedOn: c.Clock.Now()}
	return w
}

// pg-boss: worker.js notify
func (w *worker) notify() {
	w.notified.Store(true)
	w.bell.Ring()
}

// pg-boss: worker.js stop, stopSignal
func (w *worker) stop() {
	w.beginStop()
	w.bell.Ring()
}

// pg-boss: worker.js abort
func (w *worker) abort(how Interruption) {
	w.interrupted.Store(&how)
	w.beginAbort()
	w.bell.Ring()
}

// pg-boss: worker.js run
func (w *worker) update(change func(*Status)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.status)
}

// pg-boss: worker.js run
func (w *worker) run() {
	defer w.core.Clock.Release()
	trial := w.pool.trial
	if trial != nil {
		defer close(trial.Done)
	}
	defer close(w.ended)
	defer close(w.calls)
	defer w.pool.manager.remove(w)
	if trial != nil {
		trial.run(w)
		return
	}
	for w.stopping.Err() == nil || w.claimed != nil {
		w.round()
	}
}

// detach runs call on another goroutine, so that it can be abandoned. It reuses the last one, whose stack has grown.
//
// engine: a handler that overruns has to be left behind on a goroutine of its own.
func (w *worker) detach(call func(goroutine)) {
	select {
	case w.calls <- call:
	default:
		go func() {
			self, handlers := usercode.CurrentGoroutine(), &w.pool.manager.handlers
			handlers.Store(self, w)
			defer handlers.Delete(self)
			for ; call != nil; call = <-w.calls {
				call(self)
			}
		}()
	}
}

// pg-boss: worker.js run
func (w *worker) round() {
	p, stopwatch := w.pool, w.core.Clock.Stopwatch()
	w.notified.Store(false)
	p.manager.drains.enlist(w)
	rings := p.rings.Load()

	fetched, err := w.fetch()
	worked := false
	if err == nil {
		worked, err = w.work(fetched.Jobs)
	}
	w.report(err)

	took := stopwatch.Elapsed()
	w.update(func(s *Status) { s.LastJobDuration = &took })
	rest := w.rest
	if err == nil && len(fetched.Jobs) == 0 {
		rest = w.idle
	}
	switch {
	case !p.Options.Continuous:
		interval := p.interval(len(fetched.Jobs))
		if interval-took > shortestRest {
			p.notePace(fetched.Jobs, interval)
			rest(interval - took)
		}
	case !worked && errs.OfStorage(err):
		// Not parked, or every commit would bring on another failure.
		w.rest(p.interval(0))
	case !worked && p.park(w, rings):
		p.ringAt(fetched.NextDue)
		rest(p.interval(0))
		p.unpark(w)
	}
}

// pg-boss: tools.js clockDelay
func (w *worker) rest(d time.Duration) {
	var rested atomic.Bool
	timer := w.core.Clock.AfterFunc(d, func() {
		rested.Store(true)
		w.bell.Ring()
	})
	defer timer.Stop()
	w.bell.Until(func() bool { return rested.Load() || w.wanted() })
}

// wanted reports whether the worker has been told to fetch or to stop.
//
// pg-boss: worker.js run
func (w *worker) wanted() bool { return w.notified.Load() || w.stopping.Err() != nil }

func (w *worker) fetch() (fetched store.Fetched, err error) {
	p, epoch := w.pool, w.pool.manager.drains.epoch.Load()
	switch {
	case w.claimed != nil:
		fetched, err = store.Fetch(w.stopping, w.core.DB, w.claimed, store.FetchAttempts)
	case p.Namespace:
		fetched, err = w.fetchNamespace()
	default:
		fetched, err = w.fetchInCrowd()
	}
	if w.claimed, w.inRow = nil, w.inRow+1; len(fetched.Jobs) == 0 {
		w.inRow = 0
	}
	if len(fetched.Jobs) == 0 && (err == nil || errs.Code(err) == errs.CodeKeyMissing) {
		w.emptyAt.Store(epoch)
		p.manager.checkDrains()
	} else {
		w.emptyAt.Store(notEmpty)
	}
	return fetched, err
}

func (w *worker) fetchQueue(name string) (store.Fetched, error) {
	request, err := w.request(name)
	if err != nil {
		return store.Fetched{}, err
	}
	return store.Fetch(w.stopping, w.core.DB, request, store.FetchAttempts)
}

func (w *worker) request(name string) (*store.FetchRequest, error) {
	p := w.pool
	queue, err := w.core.Queues.Get(w.stopping, w.core.DB, name)
	if err != nil {
		return nil, err
	}
	request, err := p.Options.Request(queue)
	if err != nil {
		return nil, err
	}
	request.IgnoreStartAfter, request.Claimant, request.IgnoreKeys = false, w.core.Claimant(w.stopping), p.abandoned.keysIn(name)
	p.groups.exclude(request)
	return request, nil
}

// work handles what a fetch returned, and reports whether any job reached the handler.
func (w *worker) work(jobs []*store.Job) (worked bool, err error) {
	m, fetchedOn := w.pool.manager, w.core.Clock.Now()
	w.update(func(s *Status) { s.LastFetchedOn, s.LastJobStartedOn, s.Count = fetchedOn, fetchedOn, len(jobs) })
	if len(jobs) > 0 {
		m.announceWork()
		w.sawActive(jobs)
		if worked, err = w.handle(jobs); err == nil {
			m.announceWork()
		}
		m.advanceDrains()
	}
	endedOn := w.core.Clock.Now()
	w.update(func(s *Status) {
		if s.Count > 0 {
			s.handled, s.busy = s.handled+int64(s.Count), s.busy+endedOn.Sub(fetchedOn)
		}
		if s.Count = 0; err == nil {
			s.LastJobEndedOn = endedOn
		}
	})
	return worked, err
}

// pg-boss: manager.js work, restore
func (w *worker) handle(jobs []*store.Job) (worked bool, err error) {
	p, queue := w.pool, jobs[0].Name
	if jobs, err = w.withFreeKeys(jobs); len(jobs) == 0 {
		return false, err
	}
	jobs, excess, leaveGroups := p.groups.admit(jobs)
	if len(excess) > 0 {
		err = errors.Join(err, w.persist(func(ctx context.Context) error { return w.core.DB.RestoreJobs(ctx, queue, excess) }))
		w.update(func(s *Status) { s.Count = len(jobs) })
	}
	if len(jobs) == 0 {
		return false, err
	}
	if p.Options.Continuous {
		p.ring()
	}
	if p.groups != nil {
		defer p.mark(queue) // the places that it leaves are free only after its commit
	}
	return true, errors.Join(err, newBatch(w, jobs, leaveGroups).run())
}

// report raises a worker's error as pg-boss words it.
//
// pg-boss: worker.js run
func (w *worker) report(err error) {
	if err == nil || errors.Is(err, context.Canceled) && w.stopping.Err() != nil {
		return
	}
	err = errs.Wrap(err, nil, errs.Code(err), "%v (Queue: %s, Worker: %s)", err, w.pool.Name, w.id)
	now := w.core.Clock.Now()
	w.update(func(s *Status) { s.LastError, s.LastErrorOn = err, now })
	w.core.Report(context.Background(), err)
}

var errGivenUp = errs.New(errs.ErrStopped, "", "Stop gave up on storing the result of a job, which stays active until it expires: "+
	"the database is locked, or does not answer")

// persist runs a write that must not be lost. It outlasts a locked or full database, until the worker is aborted.
//
// pg-boss: manager.js #settleRetrying
func (w *worker) persist(write func(context.Context) error) error {
	for pauses, life := 0, w.core.Life(); ; {
		err := write(life)
		if err != nil && life.Err() != nil {
			return errGivenUp
		}
		if !errs.Transient(err) || w.aborting.Err() != nil {
			return err
		}
		if errors.Is(err, errs.ErrBusy) {
			continue
		}
		if pauses == 0 {
			w.report(err)
		}
		endStall := w.core.Clock.Stall()
		select {
		case <-time.After(min(250*time.Millisecond<<min(pauses, 2), time.Second)):
		case <-w.aborting.Done():
		}
		endStall()
		pauses++
	}
}
