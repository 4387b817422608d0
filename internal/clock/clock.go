// Package clock is the library's source of time. A clock gives the time and timers. Background work also takes a hold
// on it while it runs, so that a manual clock can wait for the work that its ticks set off.
package clock

// pg-boss (file): clock.js systemClock

import (
	"reflect"
	"time"
)

// SmallStep is the largest step back of the clock that work waits out. After a larger one, work goes on from the new time.
const SmallStep = 2 * time.Minute

// Clock is the system's clock or a manual one.
type Clock interface {
	Now() time.Time
	// Stopwatch measures how long work takes. On a manual clock work takes no time.
	Stopwatch() Stopwatch
	// AfterFunc calls fn in its own goroutine after d. The call holds the clock.
	AfterFunc(d time.Duration, fn func()) Timer

	// Hold marks the start of some work, and Release its end.
	Hold()
	Release()
	// HoldForHandler takes a hold for user code, which times out by itself. It is nil where holds do not matter.
	HoldForHandler() *HandlerHold
	// Stall marks that work is stuck behind a lock that only someone else can release.
	Stall() (end func())
}

// Timer is a pending call.
type Timer interface {
	// Stop reports whether it kept the call from happening.
	Stop() bool
}

// Stopwatch measures real time. The zero value always reads 0.
type Stopwatch struct{ began time.Time }

// Elapsed returns the time since the stopwatch started.
//
// engine: a test clock has to know when the library is busy, and real time when it is not in use.
func (s Stopwatch) Elapsed() time.Duration {
	if s.began.IsZero() {
		return 0
	}
	return time.Since(s.began)
}

// System is real time.
type System struct{}

// Now implements Clock.
func (System) Now() time.Time { return time.Now() }

// Stopwatch implements Clock.
//
// engine: a test clock has to know when the library is busy, and real time when it is not in use.
func (System) Stopwatch() Stopwatch { return Stopwatch{time.Now()} }

// AfterFunc implements Clock.
func (System) AfterFunc(d time.Duration, fn func()) Timer { return time.AfterFunc(d, fn) }

// Hold implements Clock.
//
// engine: a test clock has to know when the library is busy, and real time when it is not in use.
func (System) Hold() {}

// Release implements Clock.
//
// engine: a test clock has to know when the library is busy, and real time when it is not in use.
func (System) Release() {}

// HoldForHandler implements Clock.
//
// engine: a test clock has to know when the library is busy, and real time when it is not in use.
func (System) HoldForHandler() *HandlerHold { return nil }

// Stall implements Clock.
//
// engine: a test clock has to know when the library is busy, and real time when it is not in use.
func (System) Stall() func() { return func() {} }

// Opaque is how a clock crosses the public API: only a type that embeds Wrapped has the method.
type Opaque interface{ clock() Clock }

// Wrapped hides a Clock.
type Wrapped struct{ hidden Clock }

// Wrap hides c.
//
// engine: the public API takes a clock without showing its methods.
func Wrap(c Clock) Wrapped { return Wrapped{c} }

// engine: the public API takes a clock without showing its methods.
func (s Wrapped) clock() Clock { return s.hidden }

// Unwrap returns the clock in o, or the system's if there is none.
//
// pg-boss: attorney.js applyClockConfig
func Unwrap(o Opaque) Clock {
	if v := reflect.ValueOf(o); o == nil || v.Kind() == reflect.Pointer && v.IsNil() || o.clock() == nil {
		return System{}
	}
	return o.clock()
}
