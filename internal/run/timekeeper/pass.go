package timekeeper

// pg-boss (file): timekeeper.js cron, onSecond

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/store"
)

// pass sends what is due, given the time of the last pass by any process, which is zero if there was none.
//
// pg-boss: timekeeper.js cron
func (t *Timekeeper) pass(ctx context.Context, lastPass time.Time) {
	if !t.unsentSince.IsZero() {
		lastPass = t.unsentSince
	}
	m, sending := moment{now: t.core.DatabaseNow()}, ctx
	if !lastPass.IsZero() && lastPass.Before(m.windowStart()) {
		// No later pass will see this gap, so a stop waits for its jobs.
		m.gapSince, sending = lastPass, t.core.Life()
	}
	entries, err := t.sendDue(sending, m)
	if err != nil {
		if m.afterGap() {
			t.unsentSince = m.gapSince
			clear(t.bySecond)
		}
		t.core.Report(ctx, err)
		return
	}
	t.unsentSince = time.Time{}
	t.core.Report(ctx, t.drainSendIt(ctx))
	t.relabel(ctx, entries)
}

// sendDue returns an error only if the database is at fault. A faulty schedule gets a warning.
func (t *Timekeeper) sendDue(ctx context.Context, m moment) ([]*entry, error) {
	clear(t.bySecond)
	schedules, err := t.core.DB.GetSchedules(ctx, "", store.ScheduleRef{}, store.NoLimit)
	if err != nil {
		return nil, err
	}
	entries := t.prepare(ctx, schedules...)
	unreadable := map[expression]bool{}
	sentThrough := make(map[store.ScheduleRef]time.Time, len(entries))
	var batch []due
	for _, e := range entries {
		if t.sentThrough[e.ScheduleRef].After(m.now) { // the cursor may have been rewound
			delete(t.sentThrough, e.ScheduleRef)
		}
		sentThrough[e.ScheduleRef] = t.sentThrough[e.ScheduleRef]
		if e.bySecond() {
			t.bySecond[e.ScheduleRef] = e
		}
		d := t.evaluate(e, m, func(what string, cause error) {
			key := expression{e.ScheduleRef, e.Cron, e.Timezone}
			if unreadable[key] = true; !t.unreadable[key] {
				t.warn(ctx, e.Schedule, what, cause)
			}
		})
		if !d.through.IsZero() {
			batch = append(batch, d)
		}
	}
	t.unreadable, t.sentThrough = unreadable, sentThrough
	return entries, t.deliver(ctx, batch)
}

func (t *Timekeeper) evaluate(e *entry, m moment, warn func(what string, cause error)) due {
	var d due
	var err error
	if sent := t.sentThrough[e.ScheduleRef]; e.bySecond() {
		d, err = e.bySecondDue(m, sent)
	} else {
		var occurrences []time.Time
		if occurrences, err = e.inWindow(m); err == nil {
			d, err = e.byMinuteDue(catchUp(e, m, occurrences, warn), sent)
		}
	}
	if err != nil {
		warn(notEvaluated, err)
		return due{}
	}
	return d
}

// catchUp returns, for a schedule that catches up on a gap, the one occurrence that stands for the gap and the window.
func catchUp(e *entry, m moment, inWindow []time.Time, warn func(what string, cause error)) []time.Time {
	switch {
	case !m.afterGap() || !e.options.CatchesUp():
		return inWindow
	case len(inWindow) > 0:
		return inWindow[len(inWindow)-1:]
	}
	missed, err := e.missed(m)
	if err != nil {
		warn(notCaughtUp, err)
	}
	return missed
}

// relabel corrects the kind of each schedule whose expression an older pg-boss has replaced.
func (t *Timekeeper) relabel(ctx context.Context, entries []*entry) {
	for _, e := range entries {
		if kind := kindOf(e.Cron); kind != e.Kind && e.rule != nil {
			t.core.Report(ctx, t.core.DB.SetScheduleKind(ctx, e.ScheduleRef, e.Cron, kind))
		}
	}
}

// dormant is the interval of the second's loop while armSecond leaves it alone.
const dormant = 24 * time.Hour

func (t *Timekeeper) ticking() bool {
	return len(t.bySecond) > 0 && t.core.DatabaseNow().Before(t.leaseUntil)
}

// armSecond sets the next tick, on a grid of seconds from the start, if there is a use for one.
//
// pg-boss: timekeeper.js scheduleSecondTick
func (t *Timekeeper) armSecond() {
	if t.ticking() {
		t.secondLoop.Anchor(time.Second - t.core.Clock.Now().Sub(t.startedAt)%time.Second)
	}
}

// pg-boss: timekeeper.js onSecond
func (t *Timekeeper) onSecond(ctx context.Context, _ *clock.Loop) {
	t.turn.Lock()
	defer t.turn.Unlock()
	if !t.ticking() {
		return
	}
	defer t.armSecond()
	m := moment{now: t.core.DatabaseNow()}
	var batch []due
	for _, e := range t.bySecond {
		// The pass warns of an expression that fails.
		if d, err := e.bySecondDue(m, t.sentThrough[e.ScheduleRef]); err == nil && !d.through.IsZero() {
			batch = append(batch, d)
		}
	}
	t.core.Report(ctx, t.deliver(ctx, batch))
}

// reread replaces an entry whose schedule has been changed or removed, so that the next tick follows the change.
//
// pg-boss: timekeeper.js sendCursorChunk
func (t *Timekeeper) reread(ctx context.Context, ref store.ScheduleRef) {
	schedule, err := t.core.DB.GetSchedule(ctx, ref)
	if err != nil {
		t.core.Report(ctx, err)
		return
	}
	if delete(t.bySecond, ref); schedule == nil {
		return
	}
	for _, e := range t.prepare(ctx, schedule) {
		if e.bySecond() {
			t.bySecond[ref] = e
		}
	}
}
