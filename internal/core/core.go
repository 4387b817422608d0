// Package core holds what the public methods and the background services of one Boss share.
package core

// engine (file): Go's packages reach a Boss's state without it being public.

import (
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/telemetry"
)

// Core is one Boss's shared state.
type Core struct {
	InstanceID string
	Config     attorney.Config
	// HasKeys is set if the process can encrypt.
	HasKeys   bool
	Clock     clock.Clock
	DB        store.Database
	Queues    QueueCache
	Seams     *store.Seams
	Changes   Changes
	Lapsed    Lapsed
	Payloads  Payloads
	Spies     Spies
	Telemetry *telemetry.Telemetry
	Logger    *slog.Logger
	OnError   func(error)
	OnWarning func(store.Warning)
	OnSettled func(Settlement)
	// OnEnded is called when a worker has committed the ends of some of a queue's attempts.
	OnEnded func(name string, ids []string)
	// OnSchedule is called when this process has set a schedule, and OnQueues when it has declared queues.
	OnSchedule, OnQueues func()
	// Engine is DB without the features, and Join returns a *queue.Boss that joins one of its transactions.
	Engine store.Database
	Join   func(tx store.Store) Opaque

	life            atomic.Pointer[life]
	listeners, logs outlet
	failureLog      failureLog
	skew            atomic.Int64
	storageErrors   sync.Map // of a code to when it was last reported
}

// Opaque is how the project's other packages reach the Core of a *queue.Boss, which embeds Internals.
type Opaque interface{ internals() Internals }

// Internals hides a Core, and the database or transaction that a Boss uses.
type Internals struct {
	hidden *Core
	store  store.Store
}

// Hide hides c and s.
func Hide(c *Core, s store.Store) Internals { return Internals{c, s} }

func (s Internals) internals() Internals { return s }

// Of returns the Core in o.
func Of(o Opaque) *Core { return o.internals().hidden }

// StoreOf returns what the data methods of o run on.
func StoreOf(o Opaque) store.Store { return o.internals().store }

// UnreadableJob is the error of a job that cannot be decrypted. It carries the rest of the job, for the project's own tools.
type UnreadableJob struct {
	Err error
	// Job is a *queue.Job, which this package cannot name.
	Job any
}

// Error returns Err's message.
//
// addition: Encryption
func (e *UnreadableJob) Error() string { return e.Err.Error() }

// Unwrap returns Err.
//
// addition: Encryption
func (e *UnreadableJob) Unwrap() error { return e.Err }
