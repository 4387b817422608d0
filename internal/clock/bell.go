package clock

// engine (file): a test clock has to know when a goroutine is asleep.

import "sync"

// Bell wakes one goroutine that has a hold on the clock. The goroutine releases its hold while it sleeps, and Ring
// takes a new one on its behalf, so that a test clock never sees a gap between the ring and the work that follows.
type Bell struct {
	clock Clock
	woken chan struct{}

	mu            sync.Mutex
	rung, waiting bool
}

// NewBell returns a bell that has not been rung.
func NewBell(clock Clock) *Bell {
	return &Bell{clock: clock, woken: make(chan struct{}, 1)}
}

// Ring ends the current wait or, if there is none, the next one.
func (b *Bell) Ring() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.waiting {
		b.rung = true
		return
	}
	b.waiting = false
	b.clock.Hold()
	b.woken <- struct{}{}
}

// Until sleeps until done reports true. Whoever makes it true must ring afterwards.
func (b *Bell) Until(done func() bool) {
	for !done() {
		b.wait()
	}
}

func (b *Bell) wait() {
	b.mu.Lock()
	if b.rung {
		b.rung = false
		b.mu.Unlock()
		return
	}
	b.waiting = true
	b.mu.Unlock()
	b.clock.Release()
	<-b.woken
}
