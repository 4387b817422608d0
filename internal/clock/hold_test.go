package clock

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAHandlersHoldLapsesAndCanBeRenewedUntilItEnds(t *testing.T) {
	onManual(t, func(t *testing.T, m *Manual) {
		hold := m.HoldForHandler()
		equal(t, "a slow handler", took(m.Settle), patience)
		hold.Renew()
		hold.Renew()
		equal(t, "renewed", took(m.Settle), patience)
		hold.Renew()
		time.AfterFunc(patience/2, hold.Yield)
		equal(t, "yielded", took(m.Settle), patience/2)
		hold.Renew()
		equal(t, "renewed before the old lapse was due", took(m.Settle), patience)
		hold.Renew()
		hold.End()
		hold.End()
		hold.Renew()
		equal(t, "ended", took(m.Settle), 0)
		equal(t, "holds", m.holds, 0)
	})
}

func TestAHandlersContextCarriesItsHoldIfItHasOne(t *testing.T) {
	for _, c := range []Clock{System{}, NewManual(epoch, patience)} {
		hold := c.HoldForHandler()
		carried := HandlerHoldOf(WithHandlerHold(t.Context(), hold))
		carried.Yield()
		carried.Renew()
		carried.End()
		equal(t, "the same hold", carried == hold, true)
	}
}

func TestABellHoldsTheClockForItsSleeper(t *testing.T) {
	onManual(t, func(t *testing.T, m *Manual) {
		bell := NewBell(m)
		var done atomic.Bool
		m.Hold()
		go func() {
			defer m.Release()
			bell.Until(done.Load)
			time.Sleep(time.Second)
		}()
		m.Settle()
		bell.Ring()
		equal(t, "woken for nothing", took(m.Settle), 0)
		done.Store(true)
		bell.Ring()
		equal(t, "woken for work", took(m.Settle), time.Second)
	})
}

func TestARingJustBeforeTheWaitIsNotLost(t *testing.T) {
	onManual(t, func(t *testing.T, m *Manual) {
		bell, looks := NewBell(m), 0
		bell.Until(func() bool {
			bell.Ring()
			looks++
			return looks == 2
		})
		equal(t, "looks and holds", []int{looks, m.holds}, []int{2, 0})
	})
}

func TestLingerOutlastsItsParentByItsTime(t *testing.T) {
	type key struct{}
	synctest.Test(t, func(t *testing.T) {
		parent, end := context.WithTimeout(context.WithValue(t.Context(), key{}, "kept"), time.Hour)
		defer end()
		lingering, cancel := Linger(parent, time.Second)
		defer cancel()
		equal(t, "its value", lingering.Value(key{}), "kept")
		equal(t, "its life", took(func() { <-lingering.Done() }), time.Hour+time.Second)

		// The bubble fails if a goroutine is left waiting out the hour.
		lingering, cancel = Linger(parent, time.Hour)
		synctest.Wait()
		equal(t, "under a parent that has ended", lingering.Err(), nil)
		cancel()
		equal(t, "cancelled", lingering.Err() != nil, true)
	})
}
