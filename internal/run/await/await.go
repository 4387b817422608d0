// Package await waits for jobs to finish, in any process. It is an addition to pg-boss.
package await

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// backstop is the time between looks when no commit is heard of.
	backstop = time.Second
	// After a look, the next waits restRatio times as long as it took, up to longestRest. That bounds what any number of
	// waiters cost while commits never stop.
	restRatio   = 9
	longestRest = 100 * time.Millisecond
)

// Waiters wait for jobs to finish. One goroutine, which runs while there are any, looks at all their jobs after a commit.
type Waiters struct {
	// life returns the context of a look, which outlasts a stop's beginning so that there can be a last one.
	life  func() context.Context
	poked chan struct{}

	mu      sync.Mutex
	byQueue map[string]map[*waiter]struct{}
	looking *lookout
}

type waiter struct {
	id   string
	done chan struct{}
	job  *store.Job
	err  error
}

type lookout struct {
	stop  context.CancelFunc
	ended chan struct{}
}

// NewWaiters returns an empty set.
func NewWaiters(life func() context.Context) *Waiters {
	return &Waiters{life: life, poked: make(chan struct{}, 1), byQueue: map[string]map[*waiter]struct{}{}}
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
	if job, err := db.GetJob(ctx, name, id); finished(job) {
		return job, err
	}
	one := &waiter{id: id, done: make(chan struct{})}
	w.add(db, name, one)
	select {
	case <-one.done:
		return one.job, one.err
	case <-ctx.Done():
		w.answer(name, one, nil, nil)
		return nil, ctx.Err()
	}
}

func (w *Waiters) add(db store.Database, name string, one *waiter) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byQueue[name] == nil {
		w.byQueue[name] = map[*waiter]struct{}{}
	}
	w.byQueue[name][one] = struct{}{}
	if w.looking == nil {
		stopping, stop := context.WithCancel(context.Background())
		w.looking = &lookout{stop, make(chan struct{})}
		go w.run(stopping, db, w.looking)
	}
	db.WatchCommits()() // quickens the engine's watch, which is slow after a long wait
	w.Poke()
}

// answer ends a wait, unless it has ended.
func (w *Waiters) answer(name string, one *waiter, job *store.Job, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, waiting := w.byQueue[name][one]; !waiting {
		return
	}
	if delete(w.byQueue[name], one); len(w.byQueue[name]) == 0 {
		delete(w.byQueue, name)
		w.Poke()
	}
	one.job, one.err = job, err
	close(one.done)
}

// pending returns the waiters by queue. If there are none, the lookout must end.
func (w *Waiters) pending() map[string][]*waiter {
	w.mu.Lock()
	defer w.mu.Unlock()
	byQueue := make(map[string][]*waiter, len(w.byQueue))
	for name, waiters := range w.byQueue {
		byQueue[name] = slices.Collect(maps.Keys(waiters))
	}
	if len(byQueue) == 0 {
		w.looking = nil
	}
	return byQueue
}

func (w *Waiters) run(stopping context.Context, db store.Database, self *lookout) {
	defer close(self.ended)
	defer self.stop()
	defer db.WatchCommits()()
	for byQueue := w.pending(); len(byQueue) > 0; byQueue = w.pending() {
		began, last := time.Now(), stopping.Err() != nil
		for name, waiters := range byQueue {
			err := w.look(db, name, waiters)
			if last && err == nil || errors.Is(err, context.Canceled) {
				err = store.NotOpen()
			}
			for i := 0; i < len(waiters) && err != nil && (last || !errs.Transient(err)); i++ {
				w.answer(name, waiters[i], nil, err)
			}
		}
		time.Sleep(min(restRatio*time.Since(began), longestRest))
		select {
		case <-w.poked:
		case <-stopping.Done():
		case <-time.After(backstop):
		}
	}
}

// look answers those of a queue's waiters whose jobs have finished.
func (w *Waiters) look(db store.Database, name string, waiters []*waiter) error {
	ctx, ids := w.life(), make([]string, len(waiters))
	for i, one := range waiters {
		ids[i] = one.id
	}
	unfinished, err := db.UnfinishedJobs(ctx, name, ids)
	slices.Sort(unfinished)
	for i := 0; i < len(waiters) && err == nil; i++ {
		if _, waiting := slices.BinarySearch(unfinished, ids[i]); !waiting {
			var job *store.Job
			if job, err = db.GetJob(ctx, name, ids[i]); err == nil && finished(job) {
				w.answer(name, waiters[i], job, nil)
			}
		}
	}
	return err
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
