// Package await waits for jobs to finish, in any process. It is an addition to pg-boss.
package await

// addition (package): Await

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// backstop is the time between looks when no commit is heard of.
	backstop = time.Second
	// restRatio keeps the looks to a tenth of the time while commits never stop.
	restRatio = 9
)

// While this process's own workers end nearly all the awaited jobs, polls of the database find little, and so are made less
// often. A score tracks that: each job that ends here raises it, and each that a poll finds lowers it by more.
const (
	mostlyOwnFrom, highestScore, foundByLook = 8, 16, 4
	mostlyOwnRest                            = 10 * time.Millisecond
)

// Waiters wait for jobs to finish. One goroutine, which runs while there are any, looks at all their jobs after a commit, and
// at once at those whose attempts this process has ended.
type Waiters struct {
	// life returns the context of a look, which outlasts a stop's beginning so that there can be a last one.
	life func() context.Context
	// poked follows any commit, and nudged an addition to ended.
	poked, nudged chan struct{}

	mu      sync.Mutex
	waiting map[store.JobRef]map[*waiter]struct{}
	ended   []*waiter
	looking *lookout
	score   int
}

type waiter struct {
	store.JobRef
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
	return &Waiters{life: life, poked: make(chan struct{}, 1), nudged: make(chan struct{}, 1), waiting: map[store.JobRef]map[*waiter]struct{}{}}
}

func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

// Poke asks for a check of the awaited jobs.
func (w *Waiters) Poke() { signal(w.poked) }

// Ended is called after a commit in which this process has ended attempts at some of a queue's jobs.
func (w *Waiters) Ended(name string, ids []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for i := 0; i < len(ids) && len(w.waiting) > 0; i++ {
		for one := range w.waiting[store.JobRef{Name: name, ID: ids[i]}] {
			w.ended, w.score = append(w.ended, one), min(w.score+1, highestScore)
			signal(w.nudged)
		}
	}
}

func (w *Waiters) takeEnded() (ended []*waiter) {
	w.mu.Lock()
	defer w.mu.Unlock()
	ended, w.ended = w.ended, nil
	return ended
}

func finished(job *store.Job) bool { return job == nil || job.State.Final() }

// Wait returns a job once it has finished, or nil once it does not exist. With justSent it skips the initial read.
func (w *Waiters) Wait(ctx context.Context, db store.Database, ref store.JobRef, justSent bool) (*store.Job, error) {
	if !justSent {
		if job, err := db.GetJob(ctx, ref.Name, ref.ID); finished(job) {
			return job, err
		}
	}
	one := &waiter{JobRef: ref, done: make(chan struct{})}
	w.add(db, one)
	select {
	case <-one.done:
		return one.job, one.err
	case <-ctx.Done():
		w.answer(one, nil, nil)
		return nil, ctx.Err()
	}
}

func (w *Waiters) add(db store.Database, one *waiter) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.waiting[one.JobRef] == nil {
		w.waiting[one.JobRef] = map[*waiter]struct{}{}
	}
	w.waiting[one.JobRef][one] = struct{}{}
	if w.looking == nil {
		stopping, stop := context.WithCancel(context.Background())
		w.looking = &lookout{stop, make(chan struct{})}
		go w.run(stopping, db, w.looking)
	}
	if w.score < mostlyOwnFrom {
		db.WatchCommits()() // quickens the engine's watch, which is slow after a long wait
	}
	w.Poke()
}

// answer ends a wait, unless it has ended.
func (w *Waiters) answer(one *waiter, job *store.Job, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	ofJob := w.waiting[one.JobRef]
	if _, waiting := ofJob[one]; !waiting {
		return
	}
	if delete(ofJob, one); len(ofJob) == 0 {
		delete(w.waiting, one.JobRef)
	}
	if len(w.waiting) == 0 {
		w.Poke()
	}
	one.job, one.err = job, err
	close(one.done)
}

// pending returns the waiters. If there are none, it marks the polling goroutine as ended, which must then return.
func (w *Waiters) pending() (all []*waiter) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.waiting) == 0 {
		w.looking, w.ended = nil, nil
	}
	for _, ofJob := range w.waiting {
		all = slices.AppendSeq(all, maps.Keys(ofJob))
	}
	return all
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
		if w.mostlyOwn(len(ended)) {
			rest = max(rest, mostlyOwnRest)
		}
		if err == nil {
			err = w.finish(db, column.Mapped(ended, func(place int64) *waiter { return waiters[place] }))
		}
		if last && err == nil {
			err = store.NotOpen()
		}
		for i := 0; i < len(waiters) && err != nil; i++ {
			w.fail(waiters[i], err, last)
		}
		w.idle(stopping, db, nil, rest)
		w.idle(stopping, db, w.poked, backstop)
	}
}

// mostlyOwn updates the score after a poll that found some jobs ended. It reports whether this process ends nearly all the
// awaited jobs itself.
func (w *Waiters) mostlyOwn(found int) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.score = max(w.score-foundByLook*max(found-len(w.ended), 0), 0)
	return w.score >= mostlyOwnFrom
}

// idle waits for a signal, or for d. Meanwhile it answers the waiters whose jobs this process ends.
func (w *Waiters) idle(stopping context.Context, db store.Database, until <-chan struct{}, d time.Duration) {
	for over := time.After(d); ; {
		select {
		case <-w.nudged:
			_ = w.finish(db, w.takeEnded()) // or else the next look does
			continue
		case <-until:
		case <-over:
		case <-stopping.Done():
		}
		return
	}
}

func keysOf(waiters []*waiter) store.JobKeys {
	keys := make(store.JobKeys, len(waiters))
	for i, one := range waiters {
		keys[i] = [2]string{one.Name, one.ID}
	}
	return keys
}

// readBatch is how many jobs one statement reads.
const readBatch = 64

// finish answers the waiters whose jobs have finished. It returns an error only if that concerns the other waiters too.
func (w *Waiters) finish(db store.Database, waiters []*waiter) error {
	byQueue := map[string][]*waiter{}
	for _, one := range waiters {
		byQueue[one.Name] = append(byQueue[one.Name], one)
	}
	for name, ofQueue := range byQueue {
		for some := range slices.Chunk(ofQueue, readBatch) {
			jobs, err := db.GetJobs(w.life(), name, column.Mapped(some, func(one *waiter) string { return one.ID }))
			if errs.Transient(err) || errors.Is(err, context.Canceled) {
				return err
			}
			for _, one := range some {
				var job *store.Job
				if place := slices.IndexFunc(jobs, func(job *store.Job) bool { return job.ID == one.ID }); place >= 0 {
					job = own(jobs[place])
				}
				if finished(job) {
					w.answer(one, job, err)
				}
			}
		}
	}
	return nil
}

// own copies a job for one of its waiters, who may change what it gets.
func own(shared *store.Job) *store.Job {
	job := *shared
	job.Data, job.Output, job.Progress, job.Labels = bytes.Clone(job.Data), bytes.Clone(job.Output), bytes.Clone(job.Progress), maps.Clone(job.Labels)
	job.SourceOutput = bytes.Clone(job.SourceOutput)
	return &job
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

// Stop checks the jobs one last time, and ends the remaining waits with errs.ErrStopped.
func (w *Waiters) Stop() {
	w.mu.Lock()
	looking := w.looking
	w.mu.Unlock()
	if looking != nil {
		looking.stop()
		<-looking.ended
	}
}
