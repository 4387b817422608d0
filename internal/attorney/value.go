// Package attorney is pg-boss's validation. Its option structs have pg-boss's spelling and units, so the Go API,
// the wire and stored schedule options all go through the same checks.
package attorney

// engine (file): pg-boss's checks rest on JavaScript's values, which may be missing, null or of any type.

import (
	"encoding/json"
	"math"
	"strconv"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// Number is a numeric option as JavaScript has it: absent, null or a number. Any other JSON value reads as NaN.
type Number struct {
	Value       float64
	Given, Null bool
}

// Null is an explicit null.
var Null = Number{Given: true, Null: true}

// Int returns n, or an absent Number for 0.
func Int(n int) Number { return Number{Value: float64(n), Given: n != 0} }

// Seconds returns d in seconds, or an absent Number for 0.
func Seconds(d time.Duration) Number { return Number{Value: d.Seconds(), Given: d != 0} }

// IntAt returns *n, or an absent Number for nil.
func IntAt(n *int) Number {
	if n == nil {
		return Number{}
	}
	return Number{Value: float64(*n), Given: true}
}

// SecondsAt returns *d in seconds, or an absent Number for nil.
func SecondsAt(d *time.Duration) Number {
	if d == nil {
		return Number{}
	}
	return Number{Value: d.Seconds(), Given: true}
}

// Set reports whether there is a value.
func (n Number) Set() bool { return n.Given && !n.Null }

// Or returns n if it is set, and otherwise fallback.
func (n Number) Or(fallback float64) Number {
	if n.Set() {
		return n
	}
	return Number{Value: fallback, Given: true}
}

// Int returns the value, clamped to 32 bits.
func (n Number) Int() int { return int(min(max(n.Value, math.MinInt32), math.MaxInt32)) }

// Duration returns the value read as seconds, clamped to about two centuries.
func (n Number) Duration() time.Duration {
	const limit = 6e9
	whole, fraction := math.Modf(min(max(n.Value, -limit), limit))
	return time.Duration(whole)*time.Second + time.Duration(math.Round(fraction*1e9))
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *Number) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		*n = Null
		return nil
	}
	*n = Number{Value: math.NaN(), Given: true}
	if value, err := strconv.ParseFloat(string(text), 64); err == nil {
		n.Value = value
	}
	return nil
}

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.Set() {
		return []byte("null"), nil
	}
	return json.Marshal(n.Value)
}

// The tests below pass for an absent Number, and compare a null as JavaScript does, as 0.

func (n Number) within(low, high float64) bool { return !n.Given || n.Value >= low && n.Value <= high }
func (n Number) atLeast(low float64) bool      { return n.within(low, math.Inf(1)) }
func (n Number) atMost(high float64) bool      { return n.within(math.Inf(-1), high) }
func (n Number) whole() bool                   { return !n.Given || !n.Null && n.Value == math.Trunc(n.Value) }
func (n Number) wholeFrom(low float64) bool    { return n.whole() && n.atLeast(low) }

// Column returns the value as Postgres casts it to an integer column, or nil if it is not set.
func (n Number) Column() (*int64, error) {
	if !n.Set() {
		return nil, nil
	}
	if !n.whole() {
		return nil, errs.SQLState(errs.CodeBadText, `invalid input syntax for type integer: "%s"`, n.text())
	}
	if !n.within(math.MinInt32, math.MaxInt32) {
		return nil, errs.SQLState(errs.CodeOutOfRange, `value "%s" is out of range for type integer`, n.text())
	}
	return new(int64(n.Value)), nil
}

func (n Number) text() string { return strconv.FormatFloat(n.Value, 'f', -1, 64) }

// Flag is a boolean option as JavaScript has it. Malformed is set for any other JSON value, and Null too for null.
type Flag struct{ Value, Given, Malformed, Null bool }

// Bool returns b, or an absent Flag for false.
func Bool(b bool) Flag { return Flag{Value: b, Given: b} }

// BoolAt returns *b, or an absent Flag for nil.
func BoolAt(b *bool) Flag {
	if b == nil {
		return Flag{}
	}
	return Flag{Value: *b, Given: true}
}

// UnlessNull reads null as absent, for a flag that pg-boss leaves to Postgres.
func (f Flag) UnlessNull() Flag {
	if f.Null {
		return Flag{}
	}
	return f
}

// Pointer returns the value, or nil if there is none.
func (f Flag) Pointer() *bool {
	if !f.Given {
		return nil
	}
	return new(f.Value)
}

// UnmarshalJSON implements json.Unmarshaler.
func (f *Flag) UnmarshalJSON(text []byte) error {
	value := string(text) == "true"
	*f = Flag{Value: value, Given: true, Malformed: !value && string(text) != "false", Null: string(text) == "null"}
	return nil
}

// MarshalJSON implements json.Marshaler.
func (f Flag) MarshalJSON() ([]byte, error) { return json.Marshal(f.Value) }

// assertion is one of pg-boss's asserts.
type assertion struct {
	holds   bool
	message string
}

// assertAll returns the error of the first assertion that does not hold.
func assertAll(assertions ...assertion) error {
	for _, a := range assertions {
		if !a.holds {
			return errs.Assert("%s", a.message)
		}
	}
	return nil
}
