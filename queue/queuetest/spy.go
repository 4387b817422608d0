package queuetest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// SpyJob is a job as a spy saw it.
type SpyJob struct {
	ID     queue.ID
	Name   string
	State  queue.State
	Data   json.RawMessage
	Output json.RawMessage
}

// Spy remembers the jobs that one Boss sends to a queue, and that its workers start, complete and finally fail.
// It reports a send in a transaction once it finds the job stored, and so never one that is rolled back.
//
// pg-boss: spy.js JobSpy
type Spy struct {
	db      store.Store
	mu      sync.Mutex
	seen    []sighting
	changed chan struct{} // closed at the next sighting
}

type sighting struct {
	SpyJob
	// committed is nil unless the job was sent in a transaction.
	committed *atomic.Bool
}

// watcher is the side of a Spy that the library sees.
type watcher struct{ *Spy }

// GetSpy returns the spy on a queue. It sees only what happens after the first call.
//
// pg-boss: manager.js getSpy
func GetSpy(boss *queue.Boss, name string) *Spy {
	return core.Of(boss).Spies.Set(name, watcher{&Spy{db: core.Of(boss).DB, changed: make(chan struct{})}}).(watcher).Spy
}

// ClearSpies removes all of a Boss's spies.
//
// pg-boss: manager.js clearSpies
func ClearSpies(boss *queue.Boss) { core.Of(boss).Spies.Clear() }

// pg-boss: spy.js addJob, #cloneJob
func (w watcher) Saw(s core.Sighting) {
	job := sighting{SpyJob: SpyJob{ID: queue.ID(s.ID), Name: s.Name, State: queue.State(s.State), Data: dataOf(s.Data), Output: s.Output}}
	if s.Uncommitted {
		job.committed = new(atomic.Bool)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seen = append(w.seen, job)
	close(w.changed)
	w.changed = make(chan struct{})
}

// pg-boss: spy.js #cloneJob
func dataOf(payload []byte) json.RawMessage {
	if payload == nil {
		return json.RawMessage("{}")
	}
	return slices.Clone(payload)
}

// Clear forgets what the spy has seen.
func (s *Spy) Clear() {
	// pg-boss: spy.js clear
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen = nil
}

// WaitForJob waits until a job for which match returns true has been in state, and returns it. The state may be
// created, active, completed or failed. A nil match accepts any job.
func (s *Spy) WaitForJob(ctx context.Context, match func(data json.RawMessage) bool, state queue.State) (SpyJob, error) {
	// pg-boss: spy.js waitForJob
	return s.wait(ctx, state, func(job SpyJob) bool { return match == nil || match(job.Data) })
}

// WaitForJobWithID returns a job once it has been in state.
func (s *Spy) WaitForJobWithID(ctx context.Context, id queue.ID, state queue.State) (SpyJob, error) {
	// pg-boss: spy.js waitForJobWithId
	return s.wait(ctx, state, func(job SpyJob) bool { return job.ID == id })
}

// pg-boss: spy.js waitForJob, #registerPromise
func (s *Spy) wait(ctx context.Context, state queue.State, match func(SpyJob) bool) (SpyJob, error) {
	if !slices.Contains([]queue.State{queue.StateCreated, queue.StateActive, queue.StateCompleted, queue.StateFailed}, state) {
		return SpyJob{}, errs.New(queue.ErrInvalid, "", "a spy sees jobs that are created, active, completed or failed, and none that is %q", state)
	}
	for {
		s.mu.Lock()
		seen, changed := s.seen, s.changed
		s.mu.Unlock()
		var lookAgain <-chan time.Time
		for _, job := range seen {
			if job.State != state || !match(job.SpyJob) {
				continue
			}
			if s.tookEffect(ctx, job, seen) {
				return job.SpyJob, nil
			}
			lookAgain = time.After(commitPoll)
		}
		select {
		case <-changed:
		case <-lookAgain:
		case <-ctx.Done():
			for _, job := range slices.Backward(seen) {
				if match(job.SpyJob) && (job.committed == nil || job.committed.Load()) {
					return SpyJob{}, fmt.Errorf("no such job has been %s, and job %s was last %s: %w", state, job.ID, job.State, ctx.Err())
				}
			}
			return SpyJob{}, fmt.Errorf("no such job has been %s: %w", state, ctx.Err())
		}
	}
}

// commitPoll is the time between looks for a job that was sent in a transaction, whose end nothing announces.
const commitPoll = 5 * time.Millisecond

// tookEffect looks for a sign that a sighting's transaction has committed: a worker has met the job, or it is stored.
//
// addition: TestQueue
func (s *Spy) tookEffect(ctx context.Context, job sighting, seen []sighting) bool {
	if job.committed == nil || job.committed.Load() {
		return true
	}
	found := slices.ContainsFunc(seen, func(other sighting) bool {
		return other.ID == job.ID && other.State != queue.StateCreated && jsonb.Equal(other.Data, job.Data)
	})
	if !found {
		if ctx.Err() != nil { // a wait that has no time still reports what has happened
			var cancel context.CancelFunc
			ctx, cancel = clock.Linger(ctx, time.Second)
			defer cancel()
		}
		stored, _ := s.db.GetJob(ctx, job.Name, string(job.ID)) // an error leaves it to the next look
		found = stored != nil && !slices.ContainsFunc(seen, func(other sighting) bool { return other.replaces(job, stored) })
	}
	if found {
		job.committed.Store(true)
	}
	return found
}

// replaces reports whether a stored job is from this send, and not from another that named the same id.
//
// addition: TestQueue
func (s sighting) replaces(other sighting, stored *store.Job) bool {
	return s.ID == other.ID && s.State == queue.StateCreated && !jsonb.Equal(s.Data, other.Data) && jsonb.Equal(s.Data, dataOf(stored.Data))
}
