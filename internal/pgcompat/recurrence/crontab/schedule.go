package crontab

import (
	"iter"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

// A Schedule is an expression in a zone. robfig/cron finds its times while the offset is steady,
// and a walker finds those around each change.
type Schedule struct {
	Expression
	zone timeline.Zone
}

// In returns the expression's schedule in a zone.
func (e *Expression) In(zone timeline.Zone) *Schedule { return &Schedule{*e, zone} }

// How far on either side of a change the walker takes over. What it finds depends on where it sets
// out: a preview follows pg-boss from the caller's start, and delivery always sets out just before
// the change, so that its times are one fixed set.
const (
	previewReach  = 2 * timeline.Day
	deliveryReach = 3 * timeline.Hour
)

// stretchSteps is the flat price of one stretch, whose length bounds the work of a walker.
const stretchSteps = 20

// First returns the first time to deliver in (after, limit].
//
// pg-boss: timekeeper.js passedOver, repeatsLocalTime
func (s *Schedule) First(after, limit int64, budget *timeline.Budget) (int64, bool) {
	// Every second of a minute shares its fate, so walking by minutes is enough.
	minutes := *s
	minutes.seconds = timeline.SetOf(0)
	for minute := range minutes.times(after-timeline.Minute, limit, deliveryReach, minutes.walker, budget) {
		if second, ok := s.seconds.Above(int(max(after-minute, -1))); ok {
			return minute + int64(second), minute+int64(second) <= limit
		}
	}
	return 0, false
}

// Preview yields the times that pg-boss previews after from. fraction says whether from was cut to whole seconds.
//
// pg-boss: timekeeper.js occurrenceWalker
func (s *Schedule) Preview(from int64, fraction bool, budget *timeline.Budget) iter.Seq[int64] {
	return s.times(from, timeline.Last, previewReach, func(start int64) walker {
		w := s.walker(max(start, from))
		if fraction && from >= start {
			w.addSecond()
		}
		return w
	}, budget)
}

// times yields the times in (after, limit]. setOut gives the walker for a stretch around a change.
//
// pg-boss: timekeeper.js passedOver, repeatsLocalTime
func (s *Schedule) times(after, limit, reach int64, setOut func(start int64) walker, budget *timeline.Budget) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for at := after; at < limit && budget.Spend(stretchSteps); {
			start, end := s.unsteady(at, limit, reach)
			for at < start {
				next, ok := s.steadyNext(at, min(start, limit), budget)
				if !ok {
					break
				}
				if at = next; !yield(at) {
					return
				}
			}
			if start >= limit {
				return
			}
			for w := setOut(start); w.advance(min(end, limit), budget); {
				if w.at > at && !yield(w.at) {
					return
				}
			}
			at = end
		}
	}
}

// unsteady returns the first stretch (start, end] around a change that ends after at, or an empty one at limit.
func (s *Schedule) unsteady(at, limit, reach int64) (start, end int64) {
	const largestChange = timeline.Day
	for from := at - reach - largestChange; ; {
		change, ok := s.zone.NextChange(from, limit+previewReach+largestChange)
		if !ok {
			return limit, limit
		}
		if margin := reach + change.Size(); change.At+margin > at {
			lead := margin
			// Which of two midnights the walker lands on depends on its whole day before.
			if change.After < change.Before && timeline.Mod(change.At+change.After, timeline.Day) == 0 {
				lead = previewReach + change.Size()
			}
			return change.At - lead, change.At + margin
		}
		from = change.At
	}
}

const (
	// robfigWildcard marks a day field as unrestricted.
	robfigWildcard = 1 << 63
	// robfigHorizon is a span within the five years that robfig/cron searches.
	robfigHorizon = 4 * 365 * timeline.Day
	robfigSteps   = 10
	// robfigShift is one whole cycle of the calendar. It keeps a search clear of Go's zero time, by which robfig/cron means none.
	robfigShift = 146_097 * timeline.Day
)

// steadyNext returns the first time in (after, limit], where the offset does not change.
func (s *Schedule) steadyNext(after, limit int64, budget *timeline.Budget) (int64, bool) {
	spec, offset := s.spec(), s.zone.Offset(after)+robfigShift
	for wall := after + offset; wall < limit+offset && budget.Spend(robfigSteps); {
		switch next := spec.Next(timeline.Civil(wall)); {
		case next.IsZero():
			wall += robfigHorizon
		case s.matchesDay(next):
			return next.Unix() - offset, next.Unix()-offset <= limit
		default:
			wall = (timeline.Div(next.Unix(), timeline.Day)+1)*timeline.Day - 1
		}
	}
	return 0, false
}

// spec returns the expression for robfig/cron, which knows neither L nor #: it gets every day that
// they could mean.
func (e *Expression) spec() cron.SpecSchedule {
	days, weekdays := e.days, e.weekdays|e.lastWeekdays
	if e.lastDay {
		days |= timeline.SetOf(28, 29, 30, 31)
	}
	if e.anyDay || e.anyWeekday {
		days |= robfigWildcard
	}
	return cron.SpecSchedule{
		Second: uint64(e.seconds), Minute: uint64(e.minutes), Hour: uint64(e.hours),
		Dom: uint64(days), Month: uint64(e.months), Dow: uint64(weekdays), Location: time.UTC,
	}
}
