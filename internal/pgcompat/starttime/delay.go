package starttime

import "math"

// A delay sums the terms of an interval. Years, months and days must each fit 32 bits, and
// microseconds 64, after every step.
type delay struct {
	years, months, days, micros int64
	overflowed                  bool
}

// A quantity is a number split as Postgres splits it. Both parts carry the sign.
type quantity struct {
	whole    int64
	fraction float64
}

// add adds so many of a unit. A fraction of a year rounds to months; any other spills into days,
// at 30 to a month, and then into microseconds.
func (d *delay) add(q quantity, u unit) error {
	switch {
	case u.years != 0:
		d.grow32(&d.years, q.whole, u.years)
		d.grow32(&d.months, int64(math.RoundToEven(scale(q.fraction, u.years)*12)), 1)
	case u.months != 0:
		d.grow32(&d.months, q.whole, 1)
		d.spillDays(scale(q.fraction, 30))
	case u.days != 0:
		d.grow32(&d.days, q.whole, u.days)
		d.spillDays(scale(q.fraction, u.days))
	case u.micros != 0:
		d.growMicros(q.whole, u.micros)
		d.spillMicros(scale(q.fraction, u.micros))
	default:
		return errSyntax
	}
	return d.err()
}

// scale rounds its product, so that no platform fuses it with a later step and lands on another microsecond.
func scale(fraction float64, factor int64) float64 { return float64(fraction * float64(factor)) }

func (d *delay) spillDays(days float64) {
	whole, fraction := math.Modf(days)
	d.grow32(&d.days, int64(whole), 1)
	d.spillMicros(scale(fraction, microsPerDay))
}

// spillMicros rounds an exact half towards zero.
func (d *delay) spillMicros(micros float64) {
	whole, fraction := math.Modf(micros)
	if math.Abs(fraction) > 0.5 {
		whole += math.Copysign(1, fraction)
	}
	d.growMicros(int64(whole), 1)
}

func (d *delay) grow32(counter *int64, count, size int64) {
	*counter += count * size
	if !fits32(count) || !fits32(count*size) || !fits32(*counter) {
		d.overflowed = true
	}
}

func (d *delay) growMicros(count, size int64) {
	product := count * size
	sum := d.micros + product
	if product/size != count || (sum > d.micros) != (product > 0) {
		d.overflowed = true
	}
	d.micros = sum
}

func (d *delay) negate() error {
	d.years, d.months, d.days, d.micros = -d.years, -d.months, -d.days, -d.micros
	if !fits32(d.years) || !fits32(d.months) || !fits32(d.days) || d.micros == math.MinInt64 {
		d.overflowed = true
	}
	return d.err()
}

func (d *delay) err() error {
	if d.overflowed {
		return errFieldRange
	}
	return nil
}

var errInfinite = unsupportedError("a start time must be finite")

func (d *delay) start() (Start, error) {
	months := d.years*12 + d.months
	if !fits32(months) {
		return Start{}, errResultRange
	}
	start := Start{months: int32(months), days: int32(d.days), micros: d.micros}
	switch start {
	// Postgres keeps these two values for its infinities.
	case Start{months: math.MaxInt32, days: math.MaxInt32, micros: math.MaxInt64},
		Start{months: math.MinInt32, days: math.MinInt32, micros: math.MinInt64}:
		return Start{}, errInfinite
	}
	return start, nil
}

func fits32(n int64) bool { return n == int64(int32(n)) }
