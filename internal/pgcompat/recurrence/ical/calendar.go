package ical

import (
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

// calendarPeriods are the days, weeks, months or years of a rule that is daily or longer. Its times
// are wall times: a skipped one is left out, and a repeated one happens once, at its first instant.
type calendarPeriods struct {
	*Expression
	zone      timeline.Zone
	startAt   int64
	startUnit int64
	days      *daySet
	slots     []int32
	movesDays bool  // SKIP replaces a day that a month lacks
	spill     int64 // how many days a period can reach into its neighbours
}

func newCalendarPeriods(e *Expression, zone timeline.Zone, startAt int64) *calendarPeriods {
	wall := zone.Wall(startAt)
	start := timeline.Civil(wall)
	p := &calendarPeriods{
		Expression: e, zone: zone, startAt: startAt, days: newDaySet(e, start),
		slots: clockSlots(orElse(e.hours, start.Hour()), orElse(e.minutes, start.Minute()), orElse(e.seconds, start.Second())),
	}
	p.startUnit = p.unitOf(timeline.Div(wall, timeline.Day))
	// pg-boss applies SKIP to DTSTART's own day, and to a yearly rule's BYMONTHDAY.
	byMonthDay := e.monthDays != nil && e.yearDays == nil && e.weeks == nil && (e.months != nil || !e.numbersWeekdays())
	p.movesDays = (e.skip == "BACKWARD" || e.skip == "FORWARD") &&
		(e.frequency >= monthly && !e.namesDays() || e.frequency == yearly && byMonthDay)
	if p.movesDays || e.weeks != nil {
		p.spill = 3
	}
	return p
}

// unitOf numbers the day, week, month or year that holds a day.
func (p *calendarPeriods) unitOf(day int64) int64 {
	switch p.frequency {
	case daily:
		return day
	case weekly:
		return timeline.Div(day-p.weekZero(), 7)
	}
	year, month, _ := timeline.Civil(day * timeline.Day).Date()
	if p.frequency == monthly {
		return int64(year)*12 + int64(month-1)
	}
	return int64(year)
}

// firstDay is the inverse of unitOf.
func (p *calendarPeriods) firstDay(unit int64) int64 {
	const pastLastYear = 10_002
	switch p.frequency {
	case daily:
		return unit
	case weekly:
		return unit*7 + p.weekZero()
	case monthly:
		return timeline.Date(0, time.Month(min(unit, pastLastYear*12)+1), 1)
	}
	return timeline.Date(int(min(unit, pastLastYear)), time.January, 1)
}

// weekZero returns a day on which a week starts. Day 0 was a Thursday.
func (p *calendarPeriods) weekZero() int64 { return int64(p.weekStart - time.Thursday) }

func (p *calendarPeriods) periodOf(day int64) int64 {
	return max(0, timeline.Div(p.unitOf(day)-p.startUnit, p.interval))
}

func (p *calendarPeriods) seek(after int64) int64 {
	return p.periodOf(timeline.Div(p.zone.Wall(after), timeline.Day) - 1 - p.spill)
}

func (p *calendarPeriods) floor(period int64) int64 {
	return (p.firstDay(p.startUnit+period*p.interval) - 1 - p.spill) * timeline.Day
}

func (p *calendarPeriods) expand(period int64, budget *timeline.Budget) ([]run, int64) {
	unit := p.startUnit + period*p.interval
	first, last := p.firstDay(unit), p.firstDay(unit+1)-1
	var days []int64
	if p.weeks != nil {
		days = p.daysOfWeeks(first, last)
	} else {
		days = p.days.appendRange(nil, first, last)
	}
	if p.movesDays {
		days = p.addMovedDays(days, first, last)
	}
	budget.Spend(len(days) + len(p.weeks) + len(p.positions))
	if len(days) == 0 && p.spill == 0 {
		return nil, max(period+1, p.periodOf(p.days.next(last+1, lastDay)))
	}
	runs := make([]run, 0, len(days))
	for _, day := range days {
		runs = p.appendDay(runs, day)
	}
	return pick(runs, p.positions), period + 1
}

// daysOfWeeks applies BYWEEKNO to a year. Week 1 holds 4 January, and a week keeps its days in the
// year before or after, which rrule-go would give to that year.
func (p *calendarPeriods) daysOfWeeks(first, last int64) []int64 {
	weekOne := func(newYear int64) int64 { return newYear + 3 - timeline.Mod(newYear+3-p.weekZero(), 7) }
	begin, end := weekOne(first), weekOne(last+1)
	var days []int64
	for _, week := range p.weeks {
		from := begin + 7*int64(week-1)
		if week < 0 {
			from = end + 7*int64(week)
		}
		if from >= begin && from < end {
			days = p.days.appendRange(days, from, from+6)
		}
	}
	slices.Sort(days)
	return slices.Compact(days)
}

// addMovedDays applies SKIP to each month that has no day because it is too short.
func (p *calendarPeriods) addMovedDays(days []int64, first, last int64) []int64 {
	wanted := p.days.monthDays[0]
	for from := first; from <= last; {
		year, month, _ := timeline.Civil(from * timeline.Day).Date()
		length := timeline.MonthLength(year, month)
		end := from + int64(length)
		named := p.days.months == nil || slices.Contains(p.days.months, int(month))
		if named && max(wanted, -wanted) > length && p.days.next(from, end) >= end {
			if p.skip == "FORWARD" {
				days = append(days, end)
			} else {
				days = append(days, end-1)
			}
		}
		from = end
	}
	slices.Sort(days)
	return slices.Compact(days)
}

// appendDay appends a day's times, as one run for each offset that the day has.
func (p *calendarPeriods) appendDay(runs []run, day int64) []run {
	midnight := day * timeline.Day
	change, near := p.zone.NextChange(midnight-timeline.Day, midnight+2*timeline.Day)
	if !near {
		return append(runs, run{midnight - p.zone.Offset(midnight), p.slots})
	}
	before, _ := run{midnight - change.Before, p.slots}.cut(change.At)
	repeatEnd := change.At + max(0, change.Before-change.After)
	repeated, after := run{midnight - change.After, p.slots}.cut(repeatEnd)
	runs = append(runs, before)
	// A DTSTART in UTC can name the second instant of a repeated time.
	if _, rest := repeated.cut(p.startAt); p.startAt >= change.At && len(rest.slots) > 0 && rest.at(0) == p.startAt {
		runs = append(runs, run{rest.base, rest.slots[:1]})
	}
	return append(runs, after)
}

// previewPeriod returns the period that pg-boss's preview sets out from: that of DTSTART's latest
// anniversary. In the first days of January this loses the rest of the old year's last week.
func (p *calendarPeriods) previewPeriod(after int64) int64 {
	start, now := timeline.Civil(p.zone.Wall(p.startAt)), timeline.Civil(p.zone.Wall(after))
	years := now.Year() - start.Year()
	anniversary := start.AddDate(years, 0, 0)
	if anniversary.After(now) {
		today := run{timeline.Div(now.Unix(), timeline.Day) * timeline.Day, p.slots}
		_, rest := today.cut(now.Unix())
		if anniversary.YearDay() != now.YearDay() || len(rest.slots) > 0 && rest.at(0) < anniversary.Unix() {
			years--
		}
	}
	return int64(years) / p.interval
}
