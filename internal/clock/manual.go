package clock

// pg-boss (file): clock.js TestClock

import (
	"reflect"
	"slices"
	"sort"
	"sync"
	"time"
)

// Manual is a clock that moves only when told to.
//
// pg-boss: clock.js TestClock
type Manual struct {
	patience time.Duration
	moving   chan struct{} // held by the one Tick or SetTime in progress
	shared   sync.Map

	mu      sync.Mutex
	now     time.Time
	timers  []*manualTimer // by due time, then by age
	holds   int
	stalls  int
	settled []chan struct{}
}

type manualTimer struct {
	clock *Manual
	due   time.Time
	fn    func()
}

// NewManual returns a clock that stands at start. Patience is the real time for which it waits for a handler.
//
// pg-boss: clock.js constructor
func NewManual(start time.Time, patience time.Duration) *Manual {
	return &Manual{now: start.Round(0), patience: patience, moving: make(chan struct{}, 1)}
}

// SetPatience changes the real time for which the clock waits for a handler. It must be called before any handler runs.
func (m *Manual) SetPatience(patience time.Duration) { m.patience = patience }

// Tick moves the clock forward by d. It stops at each timer on the way, and waits for the work that it sets off.
//
// pg-boss: clock.js tick
func (m *Manual) Tick(d time.Duration) {
	m.moving <- struct{}{}
	defer func() { <-m.moving }()

	m.Settle()
	target := m.Now().Add(d)
	for m.step(target) {
		m.Settle()
	}
}

// step fires the first timer due by target and reports true, or moves to target.
//
// pg-boss: clock.js tick
func (m *Manual) step(target time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.timers) == 0 || m.timers[0].due.After(target) {
		m.advance(target)
		return false
	}
	timer := m.timers[0]
	m.timers = m.timers[1:]
	m.advance(timer.due)
	m.holds++
	go func() {
		defer m.Release()
		timer.fn()
	}()
	return true
}

func (m *Manual) advance(to time.Time) {
	if to.After(m.now) {
		m.now = to
	}
}

// SetTime jumps to t, in either direction. Timers that it passes fire on the next Tick. After more than a small step back,
// timers keep the time that they had left, as the system's do.
//
// pg-boss: clock.js setTime
func (m *Manual) SetTime(t time.Time) {
	m.moving <- struct{}{}
	defer func() { <-m.moving }()

	m.Settle()
	m.mu.Lock()
	defer m.mu.Unlock()
	step := t.Sub(m.now)
	m.now = t.Round(0)
	for _, timer := range m.timers {
		if step < -SmallStep {
			timer.due = timer.due.Add(step)
		}
		if timer.due.Before(m.now) {
			timer.due = m.now
		}
	}
}

// Settle waits until the library has nothing left to do at this instant.
//
// pg-boss: clock.js #settle
func (m *Manual) Settle() {
	settled := make(chan struct{})
	m.change(func() { m.settled = append(m.settled, settled) })
	<-settled
}

// change runs fn under the lock, then ends the waits in Settle if it can.
func (m *Manual) change(fn func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	fn()
	if m.holds == 0 || m.stalls > 0 {
		for _, settled := range m.settled {
			close(settled)
		}
		m.settled = nil
	}
}

// Now implements Clock.
//
// pg-boss: clock.js now
func (m *Manual) Now() time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.now
}

// Stopwatch implements Clock.
func (*Manual) Stopwatch() Stopwatch { return Stopwatch{} }

// AfterFunc implements Clock.
//
// pg-boss: clock.js setTimeout, #schedule, #insert
func (m *Manual) AfterFunc(d time.Duration, fn func()) Timer {
	m.mu.Lock()
	defer m.mu.Unlock()
	timer := &manualTimer{clock: m, due: m.now.Add(max(d, 0)), fn: fn}
	place := sort.Search(len(m.timers), func(i int) bool { return m.timers[i].due.After(timer.due) })
	m.timers = slices.Insert(m.timers, place, timer)
	return timer
}

// pg-boss: clock.js clearTimeout, clearInterval
func (t *manualTimer) Stop() bool {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	place := slices.Index(t.clock.timers, t)
	if place >= 0 {
		t.clock.timers = slices.Delete(t.clock.timers, place, place+1)
	}
	return place >= 0
}

// Hold implements Clock.
//
// pg-boss: activity.js trackActivity
func (m *Manual) Hold() { m.change(func() { m.holds++ }) }

// Release implements Clock.
//
// pg-boss: activity.js trackActivity
func (m *Manual) Release() { m.change(func() { m.holds-- }) }

// HoldForHandler implements Clock.
func (m *Manual) HoldForHandler() *HandlerHold {
	hold := &HandlerHold{clock: m}
	hold.Renew()
	return hold
}

// Stall implements Clock.
func (m *Manual) Stall() func() {
	m.change(func() { m.stalls++ })
	return func() { m.change(func() { m.stalls-- }) }
}

// Shared returns a T that all users of the same manual clock share. For any other clock it returns a new T.
//
// addition: Claims
func Shared[T any](c Clock) *T {
	if manual, ok := c.(*Manual); ok {
		shared, _ := manual.shared.LoadOrStore(reflect.TypeFor[T](), new(T))
		return shared.(*T)
	}
	return new(T)
}
