package starttime

import "time"

// A date is the calendar fields of a timestamp, as written.
type date struct {
	year, month, day int
	dayOfYear        int
	shortYear        bool // of one or two digits
	namedMonth       bool
	bc               bool
	julian           bool // the year is astronomical, with a year zero
}

// nextField takes a number of so many characters as the field that comes next. A date that starts
// with a long number is year-month-day; else it is month-day-year, Postgres's default order.
func (d *date) nextField(value, width int, stated part, namedMonth bool) (part, error) {
	long := width >= 3
	switch stated &= partDate; {
	case stated == partYear && width == 3 && value >= 1 && value <= 366:
		d.dayOfYear = value
		return partDayOfYear | partMonth | partDay, nil
	case stated == partMonth|partDay, long && (stated == 0 || stated == partMonth && namedMonth):
		d.year, d.shortYear = value, !long
		return partYear, nil
	case stated == 0, stated == partYear, stated == partDay:
		d.month = value
		return partMonth, nil
	case stated == partMonth, stated == partYear|partMonth:
		d.day = value
		return partDay, nil
	}
	return 0, errSyntax
}

// nameMonth takes a month's name. In "1 March", the number that was read as the month becomes the day.
func (d *date) nameMonth(month int, stated part) part {
	states := partMonth
	if stated&(partMonth|partDay) == partMonth && !d.namedMonth && d.month >= 1 && d.month <= 31 {
		d.day, states = d.month, partDay
	}
	d.month, d.namedMonth = month, true
	return states
}

func (d *date) setJulianDay(number int64) {
	year, month, day := addSeconds(earliest, number*secondsPerDay).Date()
	d.year, d.month, d.day, d.julian = year, int(month), day, true
}

// midnight checks the fields that were stated, and returns the start of the day as if in UTC.
func (d date) midnight(stated part) (time.Time, error) {
	switch {
	case !stated.has(partYear), d.julian:
	case d.shortYear && !d.bc && d.year >= 0 && d.year < 100:
		d.year = 1970 + (d.year+30)%100
	case d.year <= 0:
		return time.Time{}, errFieldRange
	case d.bc:
		d.year = 1 - d.year
	}
	if stated.has(partDayOfYear) {
		return midnight(d.year, 1, d.dayOfYear), nil
	}
	if stated.has(partMonth) && (d.month < 1 || d.month > 12) ||
		stated.has(partDay) && (d.day < 1 || d.day > 31) ||
		stated.has(partDate) && d.day > daysInMonth(d.year, d.month) {
		return time.Time{}, errFieldRange
	}
	return midnight(d.year, d.month, d.day), nil
}
