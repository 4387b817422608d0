package crontab

import (
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

const (
	noHour   = -1
	allHours = timeline.Set(1<<24 - 1)
	// freeMoves is more than any zone needs to reach the next time. The budget would end a walk in circles.
	freeMoves = 1000
)

// A walker searches field by field, with the moves that cron-parser makes. pg-boss has no rule for
// skipped and repeated times other than where those moves lead.
type walker struct {
	*Schedule
	at, offset int64
	found      int64 // the last result, or the start
	standIn    int   // the hour after a gap that swallowed a scheduled hour
	repeated   int   // an hour that has begun for the second time
}

func (s *Schedule) walker(start int64) walker {
	return walker{Schedule: s, at: start, offset: s.zone.Offset(start), found: start, standIn: noHour, repeated: noHour}
}

// advance moves to the next time, and reports whether there is one by limit.
func (w *walker) advance(limit int64, budget *timeline.Budget) bool {
	for moves := 0; w.at <= limit; moves++ {
		if moves > freeMoves && !budget.Spend(1) {
			break
		}
		now := w.now()
		switch {
		case !w.months.Has(int(now.Month())):
			w.startDay(w.nextMonth())
		case !w.matchesDay(now):
			w.startDay(w.nextDay())
		case !w.settleHour(now.Hour()):
		case !w.minutes.Has(now.Minute()):
			minute, ok := w.minutes.Above(now.Minute())
			if !ok {
				w.addHour()
				minute = w.minutes.First()
			}
			w.startMinute(minute)
		case !w.seconds.Has(now.Second()):
			second, ok := w.seconds.Above(now.Second())
			if !ok {
				w.tick(w.startOf(w.at+timeline.Minute, timeline.Minute))
				second = w.seconds.First()
			}
			w.shift(second - w.now().Second())
		case w.at <= w.found:
			w.addSecond()
		default:
			w.found = w.at
			return true
		}
	}
	return false
}

// settleHour reports whether the walker is in an hour that counts, and otherwise moves towards one.
func (w *walker) settleHour(hour int) bool {
	if hour == w.standIn {
		return true
	}
	w.standIn = noHour
	if hour == w.repeated {
		w.repeated = noHour
		w.addHour()
		return false
	}
	if w.hours.Has(hour) {
		return true
	}
	next, ok := w.hours.Above(hour)
	switch {
	case !ok:
		w.startDay(w.nextDay())
		return false
	case w.zone.Offset(w.startOf(w.at, timeline.Day)) == w.zone.Offset(w.nextDay()-1):
		w.shift((next - hour) * timeline.Hour)
	default:
		for range next - hour {
			if w.addHour(); w.now().Hour() >= next {
				break
			}
		}
	}
	w.startMinute(w.minutes.First())
	return false
}

func (w *walker) now() time.Time { return timeline.Civil(w.at + w.offset) }

func (w *walker) moveTo(at int64) { w.at, w.offset = at, w.zone.Offset(at) }

// shift moves the clock's hands by some seconds.
func (w *walker) shift(seconds int) { w.moveTo(w.instant(w.at+w.offset+int64(seconds), w.offset)) }

func (w *walker) startMinute(minute int) {
	w.shift((minute - w.now().Minute()) * timeline.Minute)
	w.shift(w.seconds.First() - w.now().Second())
}

// instant resolves a wall time. A repeated one keeps the given offset, and a skipped one moves forward.
func (w *walker) instant(wall, offset int64) int64 {
	second := w.zone.Offset(wall - offset)
	if second == offset {
		return wall - offset
	}
	return wall - min(second, w.zone.Offset(wall-second))
}

// startOf returns the start of the minute, hour or day that holds an instant.
func (w *walker) startOf(at, unit int64) int64 {
	offset := w.zone.Offset(at)
	return w.instant(timeline.Div(at+offset, unit)*unit, offset)
}

func (w *walker) nextDay() int64 {
	return w.startOf(w.instant(w.at+w.offset+timeline.Day, w.offset), timeline.Day)
}

func (w *walker) nextMonth() int64 {
	year, month, _ := w.now().Date()
	return w.instant(timeline.Date(year, month+1, 1)*timeline.Day, w.offset)
}

func (w *walker) startDay(at int64) {
	w.moveTo(at)
	w.noteGap(0)
}

func (w *walker) addSecond() { w.tick(w.at + 1) }

func (w *walker) addHour() {
	next := w.startOf(w.at+timeline.Hour, timeline.Hour)
	if next <= w.at {
		// Where clocks go back within an hour, as on Lord Howe Island, cron-parser goes round in circles.
		next = w.instant((timeline.Div(w.at+w.offset, timeline.Hour)+1)*timeline.Hour, w.offset)
	}
	w.tick(next)
}

// tick moves on by up to an hour, and notes a gap or a repeat on the way.
func (w *walker) tick(at int64) {
	hour, offset := w.now().Hour(), w.offset
	w.moveTo(at)
	now := w.now()
	switch passed := (now.Hour() - hour + 24) % 24; {
	case passed >= 2 && w.offset > offset:
		w.noteGap((hour + 1) % 24)
	case passed == 0 && now.Minute() == 0 && now.Second() == 0 && w.hours != allHours:
		w.repeated = hour
	}
}

// noteGap lets the present hour stand in for those that were skipped, from first on.
func (w *walker) noteGap(first int) {
	w.standIn = noHour
	for hour, skipped := w.now().Hour(), first; skipped != hour; skipped = (skipped + 1) % 24 {
		if w.hours.Has(skipped) {
			w.standIn = hour
		}
	}
}
