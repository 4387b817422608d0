// Package timekeeper sends the jobs of schedules. In each interval one process wins the claim and runs the pass.
// A schedule's cursor moves in the transaction that stores its jobs, so no occurrence is sent twice.
package timekeeper

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/run/rewind"
	"github.com/liteboss/liteboss/internal/store"
)

// SendFunc sends one job as the public API does, and returns "" if it is refused.
type SendFunc func(ctx context.Context, name string, data any, options attorney.JobOptions) (string, error)

// Timekeeper runs pg-boss's cron pass.
type Timekeeper struct {
	core     *core.Core
	rewinder *rewind.Rewinder
	send     SendFunc

	// Start and Stop, which never overlap, set these.
	cronLoop, secondLoop, skewLoop *clock.Loop
	startedAt                      time.Time

	timekeeping, checkingSkew atomic.Bool

	// turn keeps a pass and a second's tick apart, and guards the rest.
	turn sync.Mutex
	memory
	punctual punctuality
}

// memory is the state that a timekeeper has gathered since it started.
type memory struct {
	// The winner of a claim holds it until leaseUntil, and until then looks at bySecond every second.
	leaseUntil time.Time
	bySecond   map[store.ScheduleRef]*entry
	// sentThrough is where each cursor is known to have reached, which saves asking again.
	sentThrough map[store.ScheduleRef]time.Time
	// unsentSince is the start of a gap whose pass failed, or zero. The claim has moved on, so only this remembers it.
	unsentSince time.Time
	// These hold the schedules that have had their warning.
	unreadable map[expression]bool
	unsendable map[store.ScheduleRef]bool
}

// New returns a timekeeper that is not yet started.
//
// pg-boss: timekeeper.js constructor
func New(c *core.Core, rewinder *rewind.Rewinder, send SendFunc) *Timekeeper {
	t := &Timekeeper{core: c, rewinder: rewinder, send: send}
	c.OnSchedule = t.lookSoon
	return t
}

// Timekeeping reports whether a cron pass, or the bid for one, is in progress.
//
// pg-boss: timekeeper.js timekeeping
func (t *Timekeeper) Timekeeping() bool { return t.timekeeping.Load() }

// CheckingSkew reports whether the database's clock is being read.
//
// pg-boss: timekeeper.js checkingSkew
func (t *Timekeeper) CheckingSkew() bool { return t.checkingSkew.Load() }

// Start bids for the pass now and in every CronMonitorInterval, unless the configuration turns schedules off.
//
// pg-boss: timekeeper.js start, scheduleSkewMonitor
func (t *Timekeeper) Start(ctx context.Context) error {
	c := t.core
	if !c.Config.Schedule.Value {
		return nil
	}
	t.checkSkew(ctx)
	if err := t.createSendIt(ctx); err != nil {
		return err
	}
	t.memory = memory{
		bySecond: map[store.ScheduleRef]*entry{}, sentThrough: map[store.ScheduleRef]time.Time{}, unsendable: map[store.ScheduleRef]bool{},
	}
	t.startedAt = c.Clock.Now()
	t.secondLoop = clock.StartLoop(c.Clock, dormant, t.onSecond)
	t.cronLoop = clock.StartLoop(c.Clock, c.Config.CronMonitorInterval.Duration(), t.onCron)
	t.skewLoop = clock.StartLoop(c.Clock, c.Config.ClockMonitorInterval.Duration(), func(ctx context.Context, _ *clock.Loop) {
		t.checkSkew(ctx)
	})
	if t.punctual.lookedAt = (time.Time{}); c.Config.Eager.Value {
		t.punctual.loop.Store(clock.StartLoop(c.Clock, dormant, t.onLook))
	}
	t.cronLoop.RunNow()
	return nil
}

// Stop ends the work in progress and waits for it.
//
// pg-boss: timekeeper.js stop
func (t *Timekeeper) Stop() {
	if !t.core.Config.Schedule.Value {
		return
	}
	// One may be waiting for another's turn to end.
	var loops sync.WaitGroup
	for _, loop := range []*clock.Loop{t.cronLoop, t.secondLoop, t.skewLoop, t.punctual.loop.Swap(nil)} {
		if loop != nil {
			loops.Go(loop.Stop)
		}
	}
	loops.Wait()
}

// pg-boss: timekeeper.js onCron
func (t *Timekeeper) onCron(ctx context.Context, loop *clock.Loop) {
	t.timekeeping.Store(true)
	defer t.timekeeping.Store(false)

	interval := t.core.Config.CronMonitorInterval.Duration()
	claim, err := t.bid(ctx, interval)
	if err == nil {
		defer t.afterBid()
	}
	switch {
	case err != nil:
		t.core.Report(ctx, err)
	case !claim.Won:
		loop.Anchor(untilNextBid(claim, interval))
	default:
		loop.Anchor(interval)
		t.turn.Lock()
		defer t.turn.Unlock()
		t.leaseUntil = claim.At.Add(interval)
		t.pass(ctx, claim.Prior)
		t.armSecond()
	}
}

// bid claims the pass, on a clock that may have been set since the last.
//
// addition: ClockSteps
func (t *Timekeeper) bid(ctx context.Context, interval time.Duration) (store.CronClaim, error) {
	_, err := t.rewinder.Passes(ctx)
	t.core.Report(ctx, err)
	claim, err := t.core.DB.ClaimCron(ctx, interval)
	if err == nil && claim.At.Sub(t.core.DatabaseNow()).Abs() > dueWindow {
		t.checkSkew(ctx)
	}
	return claim, err
}

// untilNextBid returns how long a process waits after it has lost the bid: until the claim lapses, and a moment more, so that
// its holder can renew it. Waiting a whole interval could leave more than the due window between two passes, if the holder
// stopped.
//
// pg-boss: timekeeper.js claimRetryDelay
func untilNextBid(claim store.CronClaim, interval time.Duration) time.Duration {
	age := min(max(claim.At.Sub(claim.Prior), 0), interval)
	return interval - age + min(time.Second, interval/4)
}
