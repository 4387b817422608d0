package clock

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

var epoch = time.Date(2026, 1, 14, 10, 0, 0, 0, time.UTC)

const patience = 50 * time.Millisecond

// onManual runs a test in a bubble, where real time passes only while every goroutine waits.
func onManual(t *testing.T, test func(*testing.T, *Manual)) {
	synctest.Test(t, func(t *testing.T) { test(t, NewManual(epoch, patience)) })
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// took returns the real time that fn takes.
func took(fn func()) time.Duration {
	began := time.Now()
	fn()
	return time.Since(began)
}

// firings records which timers fired, and when by their clock.
type firings struct {
	clock *Manual
	seen  []string
}

func (f *firings) note(name string) {
	f.seen = append(f.seen, fmt.Sprint(name, " ", f.clock.Now().Sub(epoch)))
}

func (f *firings) after(d time.Duration, name string) Timer {
	return f.clock.AfterFunc(d, func() { f.note(name) })
}

func TestATickStopsAtEachTimerByDueTimeThenAge(t *testing.T) {
	onManual(t, func(t *testing.T, m *Manual) {
		f := &firings{clock: m}
		f.after(5*time.Second, "edge")
		f.after(5*time.Second+1, "beyond")
		f.after(2*time.Second, "older")
		f.after(2*time.Second, "newer")
		f.after(0, "now")
		f.after(-time.Hour, "past")
		m.AfterFunc(time.Second, func() {
			time.Sleep(time.Hour)
			f.after(2*time.Second, "nested")
		})
		m.Tick(5 * time.Second)
		equal(t, "fired", f.seen, []string{"now 0s", "past 0s", "older 2s", "newer 2s", "nested 3s", "edge 5s"})
		m.Tick(time.Minute)
		m.Tick(-time.Hour)
		equal(t, "the time", m.Now().Sub(epoch), 65*time.Second)
	})
}

func TestStopSaysWhetherItKeptATimerFromFiring(t *testing.T) {
	onManual(t, func(t *testing.T, m *Manual) {
		f := &firings{clock: m}
		kept, stopped := f.after(time.Second, "kept"), f.after(time.Second, "stopped")
		equal(t, "stopped twice", []bool{stopped.Stop(), stopped.Stop()}, []bool{true, false})
		m.Tick(time.Second)
		equal(t, "stopped too late", kept.Stop(), false)
		equal(t, "fired", f.seen, []string{"kept 1s"})
	})
}

func TestAJumpFiresNothingAndOnlyALongStepBackMovesTimers(t *testing.T) {
	for jump, due := range map[time.Duration]time.Duration{
		time.Hour:                time.Hour,
		-SmallStep:               time.Minute,
		-SmallStep - time.Second: time.Minute - SmallStep - time.Second,
	} {
		onManual(t, func(t *testing.T, m *Manual) {
			f := &firings{clock: m}
			f.after(time.Minute, "timer")
			m.SetTime(epoch.Add(jump))
			m.Settle()
			equal(t, "fired by the jump", f.seen, nil)
			m.Tick(time.Hour)
			equal(t, fmt.Sprint("after a jump of ", jump), f.seen, []string{fmt.Sprint("timer ", due)})
		})
	}
}

func TestTheClockStandsUntilTheLastHoldIsReleased(t *testing.T) {
	for name, move := range map[string]func(*Manual){
		"Tick":    func(m *Manual) { m.Tick(time.Minute) },
		"SetTime": func(m *Manual) { m.SetTime(epoch.Add(time.Minute)) },
	} {
		onManual(t, func(t *testing.T, m *Manual) {
			m.Hold()
			m.Hold()
			go move(m)
			for _, want := range []time.Duration{0, time.Minute} {
				m.Release()
				synctest.Wait()
				equal(t, name, m.Now().Sub(epoch), want)
			}
		})
	}
}

func TestHoldsCountForNothingDuringAStall(t *testing.T) {
	onManual(t, func(t *testing.T, m *Manual) {
		m.Hold()
		ends := make(chan func(), 1)
		time.AfterFunc(time.Second, func() { ends <- m.Stall() })
		equal(t, "until the stall", took(m.Settle), time.Second)
		(<-ends)()
		time.AfterFunc(time.Second, m.Release)
		equal(t, "after it", took(m.Settle), time.Second)
	})
}

func TestConcurrentTicksAddUp(t *testing.T) {
	onManual(t, func(t *testing.T, m *Manual) {
		m.AfterFunc(time.Second, func() { time.Sleep(time.Second) })
		for range 3 {
			go m.Tick(time.Minute)
		}
		time.Sleep(time.Hour)
		equal(t, "the time", m.Now().Sub(epoch), 3*time.Minute)
	})
}

func TestOnlyAManualClockSharesValues(t *testing.T) {
	m := NewManual(epoch, patience)
	*Shared[int](m), *Shared[int](System{}) = 1, 2
	if got := []int{*Shared[int](m), *Shared[int](NewManual(epoch, patience)), *Shared[int](System{})}; !slices.Equal(got, []int{1, 0, 0}) {
		t.Errorf("on the same, another and the system's clock: %v", got)
	}
}
