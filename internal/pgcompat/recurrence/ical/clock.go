package ical

import (
	"slices"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

// clockPeriods are the hours, minutes or seconds of a rule shorter than daily. They are a grid in
// elapsed time from DTSTART. A BY part as long as the period or longer filters the grid's points by
// their wall time, and a shorter one spreads each point over its hour or minute.
type clockPeriods struct {
	*Expression
	zone       timeline.Zone
	startAt    int64
	unit, step int64
	days       *daySet
	sieves     []sieve
	slots      []int32 // the spread
	picked     []int32 // the spread after BYSETPOS
}

// A sieve is BYHOUR, BYMINUTE or BYSECOND as a filter.
type sieve struct {
	values     timeline.Set
	unit, size int64
}

func newClockPeriods(e *Expression, zone timeline.Zone, startAt int64) *clockPeriods {
	p := &clockPeriods{Expression: e, zone: zone, startAt: startAt, days: newDaySet(e, timeline.Civil(zone.Wall(startAt)))}
	p.unit = map[frequency]int64{secondly: 1, minutely: timeline.Minute, hourly: timeline.Hour}[e.frequency]
	p.step = p.unit * e.interval
	spread := func(values []int, unit, size int64) []int {
		if values != nil && unit >= p.unit {
			p.sieves = append(p.sieves, sieve{timeline.SetOf(values...), unit, size})
			values = nil
		}
		return orElse(values, 0)
	}
	p.slots = clockSlots(spread(e.hours, timeline.Hour, 24), spread(e.minutes, timeline.Minute, 60), spread(e.seconds, 1, 60))
	for _, r := range pick([]run{{0, p.slots}}, e.positions) {
		p.picked = append(p.picked, r.slots...)
	}
	return p
}

// A change of offset can carry a time up to two units from its point.

func (p *clockPeriods) seek(after int64) int64 {
	if len(p.picked) == 0 {
		return p.periodFrom(timeline.Last + timeline.Day)
	}
	return p.periodFrom(after - 2*p.unit)
}

func (p *clockPeriods) floor(period int64) int64 { return p.startAt + period*p.step - 2*p.unit }

// periodFrom returns the first period whose point is not before an instant.
func (p *clockPeriods) periodFrom(at int64) int64 {
	return max(0, timeline.Div(at-p.startAt+p.step-1, p.step))
}

// skipsRepeatedHour reports whether the rule runs once in each hour of wall time.
func (p *clockPeriods) skipsRepeatedHour() bool { return p.frequency == hourly && p.interval == 1 }

func (p *clockPeriods) expand(period int64, budget *timeline.Budget) ([]run, int64) {
	at := p.startAt + period*p.step
	offset := p.zone.Offset(at)
	wall := at + offset
	if resume, passes := p.sift(at, wall); !passes {
		return nil, max(period+1, p.periodFrom(resume))
	}
	if p.skipsRepeatedHour() && period > 0 &&
		timeline.Div(p.zone.Wall(at-timeline.Hour), timeline.Hour) == timeline.Div(wall, timeline.Hour) {
		return nil, period + 1
	}
	all := run{at, p.slots}
	if p.minutes != nil && p.frequency == hourly {
		all.base -= timeline.Mod(wall, timeline.Hour) - timeline.Mod(wall, timeline.Minute)
	}
	if p.seconds != nil && p.frequency != secondly {
		all.base -= timeline.Mod(wall, timeline.Minute)
	}
	if p.zone.Offset(all.at(0)) == offset && p.zone.Offset(all.at(len(all.slots)-1)) == offset {
		return []run{{all.base, p.picked}}, period + 1
	}
	budget.Spend(len(all.slots) + len(p.positions))
	return pick([]run{p.acrossChange(all, offset)}, p.positions), period + 1
}

// sift reports whether a point passes the filters, and if not, the first instant that might.
func (p *clockPeriods) sift(at, wall int64) (resume int64, passes bool) {
	today := timeline.Div(wall, timeline.Day)
	if day := p.days.next(today, lastDay); day != today {
		resume, _ = p.zone.Instant(day * timeline.Day)
		return resume, false
	}
	for _, s := range p.sieves {
		value := int(timeline.Mod(timeline.Div(wall, s.unit), s.size))
		if s.values.Has(value) {
			continue
		}
		next, ok := s.values.Above(value)
		if !ok {
			next = int(s.size)
		}
		resume = at + int64(next-value)*s.unit - timeline.Mod(wall, s.unit)
		if change, ok := p.zone.NextChange(at, resume); ok {
			resume = change.At
		}
		return resume, false
	}
	return 0, true
}

// acrossChange keeps the wall times of a run that was laid out in one offset and meets another.
func (p *clockPeriods) acrossChange(r run, offset int64) run {
	var slots []int32
	for i := range r.slots {
		at, exact := r.at(i), true
		if p.zone.Offset(at) != offset {
			at, exact = p.zone.Instant(at + offset)
		}
		if exact {
			slots = append(slots, int32(at-r.base))
		}
	}
	slices.Sort(slots)
	return run{r.base, slots}
}
