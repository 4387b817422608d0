package queuetest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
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
//
// pg-boss: spy.js JobSpy
type Spy struct {
	mu      sync.Mutex
	seen    []SpyJob
	changed chan struct{} // closed at the next sighting
}

// watcher is the side of a Spy that the library sees.
type watcher struct{ *Spy }

// GetSpy returns the spy on a queue. It sees only what happens after the first call.
//
// pg-boss: manager.js getSpy
func GetSpy(boss *queue.Boss, name string) *Spy {
	return core.Of(boss).Spies.Set(name, watcher{&Spy{changed: make(chan struct{})}}).(watcher).Spy
}

// ClearSpies removes all of a Boss's spies.
//
// pg-boss: manager.js clearSpies
func ClearSpies(boss *queue.Boss) { core.Of(boss).Spies.Clear() }

// pg-boss: spy.js addJob, #cloneJob
func (w watcher) Saw(s core.Sighting) {
	job := SpyJob{ID: queue.ID(s.ID), Name: s.Name, State: queue.State(s.State), Data: slices.Clone(s.Data), Output: s.Output}
	if job.Data == nil {
		job.Data = json.RawMessage("{}")
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seen = append(w.seen, job)
	close(w.changed)
	w.changed = make(chan struct{})
}

// Clear forgets what the spy has seen.
func (s *Spy) Clear() {
	// pg-boss: spy.js clear
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen = nil
}

// WaitForJob returns a job whose data match accepts, once one has been in state: created, active, completed or failed.
// A nil match accepts any.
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
		if i := slices.IndexFunc(seen, func(job SpyJob) bool { return job.State == state && match(job) }); i >= 0 {
			return seen[i], nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			for _, job := range slices.Backward(seen) {
				if match(job) {
					return SpyJob{}, fmt.Errorf("no such job has been %s, and job %s was last %s: %w", state, job.ID, job.State, ctx.Err())
				}
			}
			return SpyJob{}, fmt.Errorf("no such job has been %s: %w", state, ctx.Err())
		}
	}
}
