package ical

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

// periods number the repetitions of a rule's FREQ and INTERVAL from 0, the one that holds DTSTART.
type periods interface {
	// seek returns a period such that none before it has a time after an instant.
	seek(after int64) int64
	// floor returns an instant that no time of this period or a later one is before.
	floor(period int64) int64
	// expand returns a period's times in order, and the next period that may have any.
	expand(period int64, budget *timeline.Budget) (runs []run, next int64)
}

// A Schedule is a rule in a zone.
type Schedule struct {
	periods      periods
	start, until int64
	counter      *counter // for COUNT, or nil
	added        []int64  // ascending
	excluded     map[int64]bool
}

// In returns the rule's schedule in the zone of its DTSTART or, if that has no TZID, in the one named.
func (e *Expression) In(name string) (*Schedule, error) {
	zone, ok := timeline.RuleZone(name)
	if e.start.zone != nil {
		zone = *e.start.zone
	} else if !ok {
		return nil, fmt.Errorf("a rule runs in an IANA time zone or an offset such as +05:30, not %q", name)
	}
	s := &Schedule{start: e.start.instant(zone), until: timeline.Last, excluded: map[int64]bool{}}
	if e.until != nil {
		s.until = min(s.until, e.until.instant(zone))
	}
	for _, date := range e.excluded {
		s.excluded[date.instant(zone)] = true
	}
	for _, date := range e.added {
		if at := date.instant(zone); !s.excluded[at] {
			s.added = append(s.added, at)
		}
	}
	slices.Sort(s.added)
	if e.frequency >= daily {
		s.periods = newCalendarPeriods(e, zone, s.start)
	} else {
		s.periods = newClockPeriods(e, zone, s.start)
	}
	if e.missesWeekdays(timeline.Civil(zone.Wall(s.start)).Weekday()) {
		s.until = s.start - 1
	} else if e.count != nil {
		s.applyCount(e)
	}
	return s, nil
}

// missesWeekdays reports whether a daily rule steps by whole weeks on a weekday that BYDAY leaves out.
func (e *Expression) missesWeekdays(start time.Weekday) bool {
	return e.frequency == daily && e.interval%7 == 0 && e.weekdays != nil && !slices.Contains(e.weekdays, weekday{day: start})
}

// First returns the first time in (after, limit].
//
// pg-boss: rrule.js nextOccurrence, occurrencesInWindow
func (s *Schedule) First(after, limit int64, budget *timeline.Budget) (int64, bool) {
	return s.firstFrom(s.periods.seek(after), after, limit, budget)
}

// Preview yields the times that pg-boss previews after from.
//
// pg-boss: rrule.js rruleWalker
func (s *Schedule) Preview(from int64, _ bool, budget *timeline.Budget) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for at, ok := from, true; ok; {
			period := s.periods.seek(at)
			if p, is := s.periods.(*calendarPeriods); is && p.weeks != nil && p.count == nil && p.scale == "" {
				period = max(period, p.previewPeriod(at))
			}
			at, ok = s.firstFrom(period, at, timeline.Last, budget)
			ok = ok && yield(at)
		}
	}
}

// firstFrom merges RDATE, which neither DTSTART, UNTIL nor COUNT bounds, with the rule's own times.
func (s *Schedule) firstFrom(period, after, limit int64, budget *timeline.Budget) (int64, bool) {
	i, _ := slices.BinarySearch(s.added, after+1)
	added := i < len(s.added) && s.added[i] <= limit
	if added {
		limit = s.added[i]
	}
	if s.counter == nil || s.counter.reaches(after+1, budget) {
		at, ok := s.search(period, max(after+1, s.start), min(limit, s.until), budget)
		if ok && (s.counter == nil || s.counter.reaches(at, budget)) {
			return at, true
		}
	}
	return limit, added && !budget.Exceeded()
}

// search returns the first time in [from, limit] that EXDATE does not name.
func (s *Schedule) search(period, from, limit int64, budget *timeline.Budget) (int64, bool) {
	for from <= limit && s.periods.floor(period) <= limit && budget.Spend(1) {
		var runs []run
		runs, period = s.periods.expand(period, budget)
		for _, r := range runs {
			_, r = r.cut(from)
			for i := range r.slots {
				if at := r.at(i); !s.excluded[at] {
					return at, at <= limit
				}
			}
		}
	}
	return 0, false
}
