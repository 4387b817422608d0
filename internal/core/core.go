// Package core holds what the public methods and the background services of one queue share.
package core

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/telemetry"
)

// Core is one queue's shared state.
type Core struct {
	InstanceID string
	Config     attorney.Config
	Clock      clock.Clock
	DB         store.Database
	Queues     QueueCache
	Rota       Rota
	Changes    Changes
	Lapsed     Lapsed
	Payloads   Payloads
	Spies      Spies
	Telemetry  *telemetry.Telemetry
	Logger     *slog.Logger
	OnError    func(error)
	OnWarning  func(store.Warning)

	skew          atomic.Int64
	storageErrors sync.Map // of a code to when it was last reported
}

// Opaque is how the project's other packages reach the Core of a *queue.Boss, which embeds Sealed.
type Opaque interface{ sealed() Sealed }

// Sealed hides a Core, and the database or transaction that a Boss uses.
type Sealed struct {
	hidden *Core
	store  store.Store
}

// Seal hides c and s.
func Seal(c *Core, s store.Store) Sealed { return Sealed{c, s} }

func (s Sealed) sealed() Sealed { return s }

// Of returns the Core in o.
func Of(o Opaque) *Core { return o.sealed().hidden }

// StoreOf returns what the data methods of o run on.
func StoreOf(o Opaque) store.Store { return o.sealed().store }

// UnreadableJob is the error of a job that cannot be decrypted. It carries the rest of the job, for the project's own tools.
type UnreadableJob struct {
	Err error
	// Job is a *queue.Job, which this package cannot name.
	Job any
}

func (e *UnreadableJob) Error() string { return e.Err.Error() }

// Unwrap returns Err.
func (e *UnreadableJob) Unwrap() error { return e.Err }

// listenerPatience is how long the library waits for an event's listener. One that calls back into the library
// may be waiting for the very work that raised the event.
const listenerPatience = time.Second

// Emit calls a listener, and outlives one that panics or blocks.
func (c *Core) Emit(listener func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				c.Logger.Error("liteboss: an event listener panicked", "panic", cause)
			}
		}()
		listener()
	}()
	select {
	case <-done:
	case <-time.After(listenerPatience):
	}
}

// Report raises the error event, unless err is nil or ctx has ended, which is how background work is stopped.
func (c *Core) Report(ctx context.Context, err error) {
	switch {
	case err == nil, ctx.Err() != nil, c.repeats(err):
	case c.OnError == nil:
		c.Logger.Error("liteboss: background error", "error", err)
	default:
		c.Emit(func() { c.OnError(err) })
	}
}

// storageErrorInterval is the least time between two reports of one kind of lasting failure.
const storageErrorInterval = time.Minute

// repeats reports whether err is a lasting failure that has just been reported. Every worker and pass runs into it.
func (c *Core) repeats(err error) bool {
	if !fault.Lasting(err) {
		return false
	}
	now := c.Clock.Now()
	last, seen := c.storageErrors.LoadOrStore(fault.Code(err), now)
	return seen && (now.Sub(last.(time.Time)).Abs() < storageErrorInterval || !c.storageErrors.CompareAndSwap(fault.Code(err), last, now))
}

// Fields are a warning's data.
type Fields map[string]any

// NewWarning returns a warning of a type.
func NewWarning(kind, message string, data Fields) store.Warning {
	text, _ := json.Marshal(data) // the fields are strings, numbers and lists of them
	return store.Warning{Type: kind, Message: message, Data: text}
}

// Announce raises the warning event.
func (c *Core) Announce(warning store.Warning) {
	if c.OnWarning == nil {
		c.Logger.Warn("liteboss: "+warning.Message, "type", warning.Type)
		return
	}
	c.Emit(func() { c.OnWarning(warning) })
}

// Warn raises the warning event and, with PersistWarnings, stores the warning.
//
// pg-boss: warning.js emitAndPersistWarning
func (c *Core) Warn(ctx context.Context, warning store.Warning) {
	c.Announce(warning)
	if c.Config.PersistWarnings.Value {
		c.Report(ctx, c.DB.InsertWarning(ctx, warning))
	}
}
