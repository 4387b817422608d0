package core

// engine (file): a Go listener or logger may block or panic, and the queue has to go on.

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// listenerPatience is how long the library waits for a listener or the logger. One that calls back into the library
	// may be waiting for the very work that raised the event.
	listenerPatience = time.Second
	// lastPatience replaces it once a stop has given up.
	lastPatience = 20 * time.Millisecond
	// mostStuckCalls bounds the goroutines that listeners which never return can hold.
	mostStuckCalls = 1000
)

// outlet makes calls of the application's code that nothing may depend on.
type outlet struct{ stuck atomic.Int32 }

var errStuck = errors.New("too many earlier calls have not returned")

// call returns fn's panic if that comes in time, or errStuck if it did not call fn.
func (o *outlet) call(life context.Context, fn func()) error {
	if o.stuck.Load() >= mostStuckCalls {
		return errStuck
	}
	outcome := make(chan error, 1)
	go func() {
		defer close(outcome)
		outcome <- usercode.Call(func() error { fn(); return nil })
	}()
	patient, cancel := clock.Linger(life, lastPatience)
	defer cancel()
	select {
	case err := <-outcome:
		return err
	case <-time.After(listenerPatience):
	case <-patient.Done():
	}
	o.stuck.Add(1)
	go func() {
		<-outcome //nolint:errcheck // Nobody waits for it any more.
		o.stuck.Add(-1)
	}()
	return nil
}

// Emit calls a listener, and carries on if it panics or blocks.
func (c *Core) Emit(listener func()) {
	switch err := c.listeners.call(c.Life(), listener); {
	case errors.Is(err, errStuck):
		c.Log(slog.LevelError, "an event was dropped", "error", err)
	case err != nil:
		c.Log(slog.LevelError, "an event listener panicked", "panic", err)
	}
}

// Log writes to the application's logger, and carries on if it panics or blocks.
func (c *Core) Log(level slog.Level, message string, args ...any) {
	_ = c.logs.call(c.Life(), func() { c.Logger.Log(context.Background(), level, "liteboss: "+message, args...) })
}

// Report raises the error event, unless err is nil or ctx has ended, which is how background work is stopped.
//
// pg-boss: index.js #promoteEvents
func (c *Core) Report(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && !c.repeats(err) {
		c.Raise(err)
	}
}

// Raise is Report for an error that does not repeat.
//
// pg-boss: index.js #promoteEvents
func (c *Core) Raise(err error) {
	if c.OnError == nil {
		c.Log(slog.LevelError, "background error", withHint(err, "error", err)...)
	} else {
		c.Emit(func() { c.OnError(err) })
	}
}

// withHint adds an error's hint, if it has one, to the attributes of a line of the log.
//
// addition: Hints
func withHint(err error, attributes ...any) []any {
	if hint := errs.Hint(err); hint != "" {
		return append(attributes, "hint", hint)
	}
	return attributes
}

// storageErrorInterval is the least time between two reports of one kind of lasting failure.
const storageErrorInterval = time.Minute

// repeats reports whether err is a lasting failure that has just been reported. Every worker and pass runs into it.
//
// addition: LastingErrors
func (c *Core) repeats(err error) bool {
	if !errs.Lasting(err) {
		return false
	}
	now := c.Clock.Now()
	last, seen := c.storageErrors.LoadOrStore(errs.Code(err), now)
	return seen && (now.Sub(last.(time.Time)).Abs() < storageErrorInterval || !c.storageErrors.CompareAndSwap(errs.Code(err), last, now))
}

// Fields are a warning's data.
type Fields map[string]any

// NewWarning returns a warning of a type.
//
// pg-boss: warning.js emitAndPersistWarning
func NewWarning(kind, message string, data Fields) store.Warning {
	text, _ := json.Marshal(data) // the fields are strings, numbers and lists of them
	return store.Warning{Type: kind, Message: message, Data: text}
}

// Announce raises the warning event.
//
// pg-boss: index.js #promoteEvents
func (c *Core) Announce(warning store.Warning) {
	if c.OnWarning == nil {
		c.Log(slog.LevelWarn, warning.Message, "type", warning.Type)
		return
	}
	c.Emit(func() { c.OnWarning(warning) })
}

// Warn raises the warning event and, with PersistWarnings, stores the warning.
//
// pg-boss: warning.js emitAndPersistWarning, persistWarning
func (c *Core) Warn(ctx context.Context, warning store.Warning) {
	c.Announce(warning)
	if c.Config.PersistWarnings.Value {
		c.Report(ctx, c.DB.InsertWarning(ctx, warning))
	}
}
