package timekeeper

// addition (file): Eager

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/store"
)

// An eager process does not wait for the pass. It knows when each schedule is next due, and then sends what a pass would.
// The cursors keep it apart from every other process. Catching up on a gap is left to the pass.

// changesInterval is the time between looks for another process's changes to the schedules.
const changesInterval = 800 * time.Millisecond

type punctuality struct {
	// loop is nil unless the process is eager, and started.
	loop atomic.Pointer[clock.Loop]
	// stale has the next look read the schedules again.
	stale atomic.Bool

	// The timekeeper's turn guards the rest.
	version  string
	upcoming []upcoming
	lookedAt time.Time
	failing  bool
}

type upcoming struct {
	*entry
	// due is zero if the schedule has no more occurrences.
	due time.Time
}

// lookSoon has an eager process read the schedules again.
func (t *Timekeeper) lookSoon() {
	if loop := t.punctual.loop.Load(); loop != nil {
		t.punctual.stale.Store(true)
		loop.Anchor(0)
	}
}

// afterBid has an eager process look at the schedules again after each bid for the cron pass. The pass has by then dealt with
// any gap.
func (t *Timekeeper) afterBid() {
	if t.core.Config.Eager.Value {
		t.turn.Lock()
		t.punctual.lookedAt = t.core.DatabaseNow()
		t.turn.Unlock()
		t.lookSoon()
	}
}

func (t *Timekeeper) onLook(ctx context.Context, loop *clock.Loop) {
	t.turn.Lock()
	defer t.turn.Unlock()
	p := &t.punctual
	if t.inGap() {
		t.cronLoop.Anchor(0)
		return
	}
	next, err := t.sendPunctually(ctx)
	if !p.failing {
		t.core.Report(ctx, err)
	}
	rest := dormant // a test clock would have to stop at each look, so on one the bids do
	if _, realTime := t.core.Clock.(clock.System); realTime {
		rest = changesInterval
	}
	if p.failing = err != nil; !p.failing && !next.IsZero() {
		rest = min(rest, next.Sub(t.core.DatabaseNow()))
	}
	if loop.Anchor(rest); !p.failing && p.stale.Load() {
		loop.Anchor(0)
	}
}

func (t *Timekeeper) inGap() bool {
	return t.core.DatabaseNow().Sub(t.punctual.lookedAt).Abs() > dueWindow
}

// SendDue sends, in an eager process, the jobs that have fallen due. It is called once, after Stop.
func (t *Timekeeper) SendDue(ctx context.Context) {
	if !t.core.Config.Eager.Value || !t.core.Config.Schedule.Value {
		return
	}
	if t.inGap() {
		t.onCron(ctx, t.cronLoop)
	}
	t.turn.Lock()
	defer t.turn.Unlock()
	if !t.inGap() {
		_, err := t.sendPunctually(ctx)
		t.core.Report(ctx, err)
	}
}

// sendPunctually sends what is due, and returns when the next occurrence is, if there is one.
func (t *Timekeeper) sendPunctually(ctx context.Context) (next time.Time, _ error) {
	p, m := &t.punctual, moment{now: t.core.DatabaseNow()}
	if p.lookedAt = m.now; !t.unsentSince.IsZero() {
		return next, nil // moving a cursor would lose the gap that the next pass has to send
	}
	if err := t.readUpcoming(ctx, m); err != nil {
		return next, err
	}
	isDue := func(u upcoming) bool { return !u.due.IsZero() && !u.due.After(m.now) }
	var batch []due
	for _, u := range p.upcoming {
		if isDue(u) {
			// The pass warns of an expression that fails.
			if d := t.evaluate(u.entry, m, func(string, error) {}); !d.through.IsZero() {
				batch = append(batch, d)
			}
		}
	}
	if err := t.deliver(ctx, batch); err != nil {
		return next, err
	}
	for i := range p.upcoming {
		u := &p.upcoming[i]
		if isDue(*u) {
			u.due = u.firstAfter(m.now)
		}
		if !u.due.IsZero() && (next.IsZero() || u.due.Before(next)) {
			next = u.due
		}
	}
	return next, nil
}

// readUpcoming reads the schedules if they have changed. An occurrence within the due window counts as still to send.
func (t *Timekeeper) readUpcoming(ctx context.Context, m moment) error {
	p := &t.punctual
	if p.stale.Swap(false) {
		p.version = ""
	}
	version, err := t.core.DB.SchedulesVersion(ctx)
	if err != nil || version == p.version {
		return err
	}
	schedules, err := t.core.DB.GetSchedules(ctx, "", store.ScheduleRef{}, store.NoLimit)
	if err != nil {
		return err
	}
	p.version, p.upcoming = version, nil
	for _, e := range t.prepare(ctx, schedules...) {
		if t.sentThrough[e.ScheduleRef].After(m.now) { // the cursor may have been rewound
			delete(t.sentThrough, e.ScheduleRef)
		}
		p.upcoming = append(p.upcoming, upcoming{e, e.firstAfter(m.windowStart())})
	}
	return nil
}

// firstAfter returns the zero time if there is no occurrence, or the expression fails.
func (e *entry) firstAfter(after time.Time) time.Time {
	if e.rule != nil {
		if next, ok, err := e.rule.Next(after); ok && err == nil {
			return next
		}
	}
	return time.Time{}
}
