package ical

import (
	"slices"
	"sync"
	"time"

	"github.com/teambition/rrule-go"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

// lastDay is past the end of the timeline in any zone.
const lastDay = timeline.Last/timeline.Day + 2

var (
	everyMonth    = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}
	rruleWeekdays = [...]rrule.Weekday{rrule.SU, rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA}
)

// A daySet is the days that pass BYMONTH, BYMONTHDAY, BYYEARDAY and BYDAY.
type daySet struct {
	months, monthDays, yearDays []int
	weekdays                    []weekday
	nthInMonth                  bool // a numbered weekday counts within its month, not its year

	// A year's list depends only on its first weekday and on whether it is a leap year.
	kinds [7][2]struct {
		once sync.Once
		days []int64 // counted from 1 January
	}
}

// newDaySet takes from DTSTART what the rule leaves open.
func newDaySet(e *Expression, start time.Time) *daySet {
	s := &daySet{
		months: e.months, monthDays: e.monthDays, yearDays: e.yearDays, weekdays: e.weekdays,
		nthInMonth: e.frequency == monthly || e.months != nil,
	}
	switch {
	case e.weekdays != nil || e.monthDays != nil || e.yearDays != nil:
	case e.frequency == weekly || e.weeks != nil:
		s.weekdays = []weekday{{day: start.Weekday()}}
	case e.frequency >= monthly:
		s.monthDays = []int{start.Day()}
		if e.frequency == yearly && e.months == nil {
			s.months = []int{int(start.Month())}
		}
	}
	return s
}

// next returns the first member from one day to another, or a day after both.
func (s *daySet) next(from, to int64) int64 {
	if s.months == nil && s.monthDays == nil && s.yearDays == nil && s.weekdays == nil {
		return from
	}
	for year := timeline.Civil(from * timeline.Day).Year(); from <= to; year++ {
		first, end := timeline.Date(year, time.January, 1), timeline.Date(year+1, time.January, 1)
		kind := &s.kinds[timeline.Mod(first, 7)][end-first-365]
		kind.once.Do(func() { kind.days = s.list(year) })
		if i, _ := slices.BinarySearch(kind.days, from-first); i < len(kind.days) {
			return first + kind.days[i]
		}
		from = end
	}
	return from
}

// appendRange appends the members from one day to another.
func (s *daySet) appendRange(days []int64, from, to int64) []int64 {
	for day := s.next(from, to); day <= to; day = s.next(day+1, to) {
		days = append(days, day)
	}
	return days
}

// list returns a year's members. rrule-go intersects plain weekdays with numbered ones, where the
// RFC unites them, so it is asked for each sort in turn.
func (s *daySet) list(year int) []int64 {
	if s.weekdays == nil {
		return s.ask(year, rruleWeekdays[:])
	}
	most := 53
	if s.nthInMonth {
		most = 5
	}
	var plain, numbered []rrule.Weekday
	for _, w := range distinct(slices.Clone(s.weekdays)) {
		day := rruleWeekdays[w.day]
		if w.nth == 0 {
			plain = append(plain, day)
		} else if max(w.nth, -w.nth) <= most { // rrule-go panics on a higher number
			numbered = append(numbered, day.Nth(w.nth))
		}
	}
	days := append(s.ask(year, plain), s.ask(year, numbered)...)
	slices.Sort(days)
	return slices.Compact(days)
}

func (s *daySet) ask(year int, weekdays []rrule.Weekday) []int64 {
	if weekdays == nil {
		return nil
	}
	// The calendar repeats every 400 years. An interval that leaps past rrule-go's last year ends its search after this one.
	first := time.Date(2000+year%400, time.January, 1, 0, 0, 0, 0, time.UTC)
	options := rrule.ROption{
		Freq: rrule.YEARLY, Interval: rrule.MAXYEAR, Dtstart: first,
		Bymonth: s.months, Bymonthday: s.monthDays, Byyearday: s.yearDays, Byweekday: weekdays,
	}
	if s.nthInMonth && s.months == nil {
		options.Bymonth = everyMonth
	}
	rule, err := rrule.NewRRule(options)
	if err != nil {
		return nil // it checks only ranges, as Parse has
	}
	var days []int64
	for _, date := range rule.All() {
		days = append(days, int64(date.YearDay()-1))
	}
	return days
}
