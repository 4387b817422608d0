// Package await waits for jobs to finish, in any process. It is an addition to pg-boss.
package await

// addition (package): Await

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// backstop is the time between looks when no commit is heard of.
	backstop = time.Second
	// restRatio keeps the looks to a tenth of the time while commits never stop.
	restRatio = 9
)

// Waiters wait for jobs to finish. One goroutine, which runs while there are any, looks at all their jobs after a commit.
type Waiters struct {
	// life returns the context of a look, which outlasts a stop's beginning so that there can be a last one.
	life  func() context.Context
	poked chan struct{}

	mu      sync.Mutex
	waiting map[*waiter]struct{}
	looking *lookout
	// bells has, by job, the waits that are to hear at once of an attempt that this process ends.
	bells map[store.JobRef]map[chan struct{}]bool
}

type waiter struct {
	name, id string
	done     chan struct{}
	job      *store.Job
	err      error
}

type lookout struct {
	stop  context.CancelFunc
	ended chan struct{}
}

// NewWaiters returns an empty set.
func NewWaiters(life func() context.Context) *Waiters {
	return &Waiters{life: life, poked: make(chan struct{}, 1), waiting: map[*waiter]struct{}{}, bells: map[store.JobRef]map[chan struct{}]bool{}}
}

// Poke has the waiters' jobs looked at.
func (w *Waiters) Poke() {
	select {
	case w.poked <- struct{}{}:
	default:
	}
}

func finished(job *store.Job) bool { return job == nil || job.State.Final() }

// Wait returns a job once it has finished, or nil once it does not exist.
func (w *Waiters) Wait(ctx context.Context, db store.Database, name, id string) (*store.Job, error) {
	bell, unhook := w.hook(store.JobRef{Name: name, ID: id})
	defer unhook()
	if job, err := db.GetJob(ctx, name, id); finished(job) {
		return job, err
	}
	one := &waiter{name: name, id: id, done: make(chan struct{})}
	w.add(db, one)
	for {
		select {
		case <-one.done:
			return one.job, one.err
		case <-bell:
			_ = w.finish(db, one) // or else the next look does
		case <-ctx.Done():
			w.answer(one, nil, nil)
			return nil, ctx.Err()
		}
	}
}

func (w *Waiters) hook(job store.JobRef) (_ <-chan struct{}, unhook func()) {
	bell := make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.bells[job] == nil {
		w.bells[job] = map[chan struct{}]bool{}
	}
	w.bells[job][bell] = true
	return bell, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if delete(w.bells[job], bell); len(w.bells[job]) == 0 {
			delete(w.bells, job)
		}
	}
}

// Ended follows the commit in which this process has ended attempts at some of a queue's jobs.
func (w *Waiters) Ended(name string, ids []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for i := 0; i < len(ids) && len(w.bells) > 0; i++ {
		for bell := range w.bells[store.JobRef{Name: name, ID: ids[i]}] {
			select {
			case bell <- struct{}{}:
			default:
			}
		}
	}
}

func (w *Waiters) add(db store.Database, one *waiter) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting[one] = struct{}{}
	if w.looking == nil {
		stopping, stop := context.WithCancel(context.Background())
		w.looking = &lookout{stop, make(chan struct{})}
		go w.run(stopping, db, w.looking)
	}
	db.WatchCommits()() // quickens the engine's watch, which is slow after a long wait
	w.Poke()
}

// answer ends a wait, unless it has ended.
func (w *Waiters) answer(one *waiter, job *store.Job, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, waiting := w.waiting[one]; !waiting {
		return
	}
	if delete(w.waiting, one); len(w.waiting) == 0 {
		w.Poke()
	}
	one.job, one.err = job, err
	close(one.done)
}

// pending returns the waiters. If there are none, the lookout must end.
func (w *Waiters) pending() []*waiter {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.waiting) == 0 {
		w.looking = nil
	}
	return slices.Collect(maps.Keys(w.waiting))
}

func (w *Waiters) run(stopping context.Context, db store.Database, self *lookout) {
	defer close(self.ended)
	defer self.stop()
	defer db.WatchCommits()()
	var ration clock.Ration
	for waiters := w.pending(); len(waiters) > 0; waiters = w.pending() {
		began, last := time.Now(), stopping.Err() != nil
		ended, err := db.EndedJobs(w.life(), keysOf(waiters))
		rest := ration.Rest(time.Since(began), restRatio)
		for i := 0; i < len(ended) && err == nil; i++ {
			err = w.finish(db, waiters[ended[i]])
		}
		if last && err == nil {
			err = store.NotOpen()
		}
		for i := 0; i < len(waiters) && err != nil; i++ {
			w.fail(waiters[i], err, last)
		}
		select {
		case <-time.After(rest):
		case <-stopping.Done():
		}
		select {
		case <-w.poked:
		case <-stopping.Done():
		case <-time.After(backstop):
		}
	}
}

func keysOf(waiters []*waiter) store.JobKeys {
	keys := make(store.JobKeys, len(waiters))
	for i, one := range waiters {
		keys[i] = [2]string{one.name, one.id}
	}
	return keys
}

// finish answers a waiter whose job has ended. It returns an error only if that concerns the other waiters too.
func (w *Waiters) finish(db store.Database, one *waiter) error {
	job, err := db.GetJob(w.life(), one.name, one.id)
	if errs.Transient(err) || errors.Is(err, context.Canceled) {
		return err
	}
	if finished(job) {
		w.answer(one, job, err)
	}
	return nil
}

// fail ends a wait with the error of a look, unless a later look may do better.
func (w *Waiters) fail(one *waiter, err error, last bool) {
	if errors.Is(err, context.Canceled) {
		err = store.NotOpen()
	}
	if last || !errs.Transient(err) {
		w.answer(one, nil, err)
	}
}

// Stop takes a last look, and ends the waits that are left with the error of a stopped queue.
func (w *Waiters) Stop() {
	w.mu.Lock()
	looking := w.looking
	w.mu.Unlock()
	if looking != nil {
		looking.stop()
		<-looking.ended
	}
}
