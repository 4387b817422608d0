package clock

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestWhenALoopsPassesBegin(t *testing.T) {
	const interval = 10 * time.Second
	after := func(pass func(context.Context)) *Loop {
		return StartLoop(System{}, interval, func(ctx context.Context, _ *Loop) { pass(ctx) })
	}
	every := func(pass func(context.Context)) *Loop { return Every(System{}, interval, pass) }
	for name, c := range map[string]struct {
		start   func(func(context.Context)) *Loop
		length  time.Duration
		seconds []float64
	}{
		"an interval after the last ended": {after, 3 * time.Second, []float64{10, 23, 36}},
		"on the beat":                      {every, 3 * time.Second, []float64{10, 20, 30, 40}},
		"at once after a missed beat":      {every, 15 * time.Second, []float64{10, 25, 40}},
	} {
		synctest.Test(t, func(t *testing.T) {
			var seconds []float64
			began := time.Now()
			loop := c.start(func(context.Context) {
				seconds = append(seconds, time.Since(began).Seconds())
				time.Sleep(c.length)
			})
			time.Sleep(41 * time.Second)
			loop.Stop()
			time.Sleep(time.Hour)
			equal(t, name, seconds, c.seconds)
		})
	}
}

func TestStoppingALoopEndsItsPassAndWaitsForIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		loop := Every(System{}, time.Hour, func(ctx context.Context) {
			<-ctx.Done()
			time.Sleep(time.Second)
		})
		loop.RunNow()
		synctest.Wait()
		equal(t, "the wait", took(loop.Stop), time.Second)
	})
}

func TestATickWaitsForAPassThatWasAskedFor(t *testing.T) {
	onManual(t, func(t *testing.T, m *Manual) {
		f := &firings{clock: m}
		loop := Every(m, time.Minute, func(context.Context) {
			time.Sleep(time.Second)
			f.note("pass")
		})
		defer loop.Stop()
		m.Tick(10 * time.Second)
		loop.RunNow()
		m.Tick(time.Minute)
		equal(t, "passes", f.seen, []string{"pass 10s", "pass 1m10s"})
	})
}
