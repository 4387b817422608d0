package timekeeper

// pg-boss (file): timekeeper.js cron, minuteSend

import (
	"time"
)

// dueWindow is how long an occurrence stays due. Passes come closer together than that, so none goes unseen while
// any process runs.
const dueWindow = time.Minute

// moment is the one time at which a pass or a tick judges every schedule.
type moment struct {
	now time.Time
	// gapSince is the time of the last pass if that is before the due window, and otherwise zero.
	gapSince time.Time
}

func (m moment) windowStart() time.Time { return m.now.Add(-dueWindow) }

func (m moment) afterGap() bool { return !m.gapSince.IsZero() }

// due is what a schedule has to send.
type due struct {
	*entry
	// times has one occurrence for each job, oldest first. Only those past the cursor are sent.
	times []time.Time
	// through is where the cursor moves to. It is zero if there is nothing to do.
	through time.Time
}

// bySecondDue returns every occurrence in the window after sent. After a gap it returns only the latest, or none.
//
// pg-boss: timekeeper.js secondSend, cronOccurrencesBetween
func (e *entry) bySecondDue(m moment, sent time.Time) (due, error) {
	if m.afterGap() && !e.options.CatchesUp() {
		return due{entry: e, through: m.now}, nil
	}
	after := later(sent, m.windowStart())
	if m.afterGap() {
		after = later(m.gapSince, e.CreatedOn)
	}
	last, ok, err := e.latest(after, m.now)
	if !ok {
		return due{}, err
	}
	d := due{entry: e, through: last}
	for !m.afterGap() {
		if after, ok, err = e.rule.Next(after); !ok || !after.Before(last) {
			break
		}
		d.times = append(d.times, after)
	}
	d.times = append(d.times, last)
	return d, err
}

// inWindow returns the last occurrence in the window and, for a rule, before it the last of the minute before.
//
// pg-boss: timekeeper.js dueOccurrences, readOccurrences
func (e *entry) inWindow(m moment) ([]time.Time, error) {
	if e.ruleErr != nil {
		return nil, e.ruleErr
	}
	last, ok, err := e.latest(m.windowStart(), m.now)
	if !ok {
		return nil, err
	}
	if kindOf(e.Cron) == KindRRule {
		if before, ok, err := e.latest(m.windowStart(), eveOfMinute(last)); ok || err != nil {
			return []time.Time{before, last}, err
		}
	}
	return []time.Time{last}, nil
}

// missed returns the last occurrence of the gap, if there is one and the schedule existed by then.
//
// pg-boss: timekeeper.js missedOccurrence
func (e *entry) missed(m moment) ([]time.Time, error) {
	last, ok, err := e.latest(later(m.gapSince, e.CreatedOn), m.windowStart())
	if !ok {
		return nil, err
	}
	return []time.Time{last}, nil
}

// byMinuteDue returns a job for the minute of each occurrence, unless they are all sent. A job stands for the first
// occurrence of its minute, so a cursor that has passed that one holds back the rest.
//
// pg-boss: timekeeper.js minuteSend, firstOccurrenceOfMinute
func (e *entry) byMinuteDue(occurrences []time.Time, sent time.Time) (due, error) {
	if len(occurrences) == 0 || !occurrences[len(occurrences)-1].After(sent) {
		return due{}, nil
	}
	d := due{entry: e, through: occurrences[len(occurrences)-1]}
	for _, occurrence := range occurrences {
		first, ok, err := e.rule.Next(eveOfMinute(occurrence))
		if err != nil {
			return due{}, err
		}
		if !ok || first.After(occurrence) {
			first = occurrence
		}
		d.times = append(d.times, first)
	}
	return d, nil
}

// latest returns the last occurrence in (after, until].
//
// pg-boss: timekeeper.js latestOccurrenceBefore
func (e *entry) latest(after, until time.Time) (time.Time, bool, error) {
	if !after.Before(until) {
		return time.Time{}, false, nil
	}
	last, ok, err := e.rule.Latest(after, until)
	return last, ok && err == nil, err
}

// eveOfMinute returns the instant before the minute that t is in.
func eveOfMinute(t time.Time) time.Time { return t.Truncate(time.Minute).Add(-time.Millisecond) }

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
