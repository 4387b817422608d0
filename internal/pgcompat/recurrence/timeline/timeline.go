// Package timeline holds the arithmetic that cron expressions and recurrence rules share.
//
// An instant is a count of Unix seconds. A wall time is what a zone's clocks show, counted as if
// the zone were UTC. A day is a wall time divided by Day.
package timeline

// engine (package): Go lacks the calendar arithmetic and the names of zones that JavaScript's date libraries have.

import (
	"math/bits"
	"time"
)

// Lengths in seconds.
const (
	Minute = 60
	Hour   = 60 * Minute
	Day    = 24 * Hour
)

// Every search stays between these instants.
const (
	Earliest = -62167219200 // 0000-01-01T00:00:00Z
	Last     = 253402300799 // 9999-12-31T23:59:59Z
)

// Div divides, rounding down.
func Div(a, b int64) int64 { return (a - Mod(a, b)) / b }

// Mod returns the remainder of Div, which is never negative.
func Mod(a, b int64) int64 { return (a%b + b) % b }

// Civil returns a wall time as a time in UTC, for reading its fields.
func Civil(wall int64) time.Time { return time.Unix(wall, 0).UTC() }

// Date returns the day of a date, which is normalised as by time.Date.
func Date(year int, month time.Month, day int) int64 {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / Day
}

// MonthLength returns the number of days in a month.
func MonthLength(year int, month time.Month) int {
	return int(Date(year, month+1, 1) - Date(year, month, 1))
}

// A Set holds numbers from 0 to 63.
type Set uint64

// SetOf returns the set of values.
func SetOf(values ...int) Set {
	var set Set
	for _, value := range values {
		set |= 1 << value
	}
	return set
}

// Has reports whether value is in the set.
func (s Set) Has(value int) bool { return s>>value&1 != 0 }

// First returns the least member.
func (s Set) First() int { return bits.TrailingZeros64(uint64(s)) }

// Above returns the least member greater than value, and whether there is one.
func (s Set) Above(value int) (int, bool) {
	rest := s >> (value + 1) << (value + 1)
	return rest.First(), rest != 0
}

// SearchSteps is the Budget of one search. A step is about the work of looking at one day or period.
const SearchSteps = 100_000

// A Budget is the number of steps that a search may still take. It counts steps and not time, so
// that every machine gives the same answer.
type Budget int

// Spend takes steps from the budget, and reports whether it had them.
func (b *Budget) Spend(steps int) bool {
	*b -= Budget(steps)
	return !b.Exceeded()
}

// Exceeded reports whether the search has given up, which voids its result.
func (b *Budget) Exceeded() bool { return *b < 0 }
