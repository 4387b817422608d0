package core

// pg-boss (file): manager.js getSpy, clearSpies

import (
	"sync"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/store"
)

// Sighting is a job that this process has just moved into a state.
type Sighting struct {
	ID, Name     string
	State        store.State
	Data, Output []byte
	// Uncommitted is set for a send in a caller's transaction, which may yet roll back.
	Uncommitted bool
}

// Spy is told about the jobs of one queue.
type Spy interface{ Saw(Sighting) }

// Spies are the spies that tests have set, by queue.
type Spies struct {
	used    atomic.Bool
	byQueue sync.Map
}

// On returns a queue's spy, or nil.
func (s *Spies) On(name string) Spy {
	if !s.used.Load() {
		return nil
	}
	found, _ := s.byQueue.Load(name)
	spy, _ := found.(Spy)
	return spy
}

// Set puts spy on a queue that has none, and returns the queue's spy.
func (s *Spies) Set(name string, spy Spy) Spy {
	s.used.Store(true)
	found, _ := s.byQueue.LoadOrStore(name, spy)
	return found.(Spy)
}

// Clear removes all spies.
func (s *Spies) Clear() { s.byQueue.Clear() }

// Created tells a queue's spy about the jobs that were stored under ids.
//
// pg-boss: manager.js #createJob, #insert
func (s *Spies) Created(name string, jobs []store.NewJob, ids []string, uncommitted bool) {
	spy := s.On(name)
	if spy == nil {
		return
	}
	data := make(map[string][]byte, len(jobs))
	for _, job := range jobs {
		data[job.ID] = job.Data
	}
	for _, id := range ids {
		spy.Saw(Sighting{ID: id, Name: name, State: store.Created, Data: data[id], Uncommitted: uncommitted})
	}
}
