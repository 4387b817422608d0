package wire

import (
	"cmp"
	"encoding/json"
	"math"
	"reflect"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/queue"
)

// arguments reads, checks and converts a call's arguments. It keeps the first error, so a method looks at err once,
// before it calls the queue.
type arguments struct {
	method string
	raw    Args
	err    error
	// optionsType is what the options were decoded into.
	optionsType reflect.Type
	// stream takes the items of a long result. With none, they are gathered.
	stream   *Stream
	gathered []any
}

func (a *arguments) check(err error) { a.err = cmp.Or(a.err, err) }

// assert is one of pg-boss's asserts.
func (a *arguments) assert(holds bool, format string, args ...any) {
	if !holds {
		a.check(errs.Assert(format, args...))
	}
}

// value decodes an argument, if it is given.
func (a *arguments) value(param string, into any) {
	if text, given := a.raw[param]; given {
		a.check(decodeField(param, text, into))
	}
}

// text returns a string argument, or "" for a missing or null one.
func (a *arguments) text(param string) (value string) {
	a.value(param, &value)
	return value
}

// array returns the items of an argument that must be an array.
func (a *arguments) array(param, refusal string) []json.RawMessage {
	items, err := itemsOf(a.raw[param])
	a.assert(err == nil && items != nil, "%s", refusal)
	return items
}

// decodeEach converts an array's items, and gives up at the first error.
func decodeEach[T any](a *arguments, items []json.RawMessage, decode func(json.RawMessage) T) []T {
	decoded := make([]T, len(items))
	for i := 0; i < len(items) && a.err == nil; i++ {
		decoded[i] = decode(items[i])
	}
	if a.err != nil {
		return nil
	}
	return decoded
}

// name returns the queue's name, which is not yet checked.
func (a *arguments) name() (name string) {
	text := a.raw["name"]
	a.assert(isNull(text) || json.Unmarshal(text, &name) == nil, "Name must be a string")
	return name
}

// queueName returns the queue's name for a method that checks it before all else.
func (a *arguments) queueName() string {
	name := a.name()
	a.check(attorney.QueueName(name))
	return name
}

// optionalQueueName is queueName for a method that, with no name, acts on every queue.
func (a *arguments) optionalQueueName() string {
	if isNull(a.raw["name"]) {
		return ""
	}
	return a.queueName()
}

// options decodes the options into a struct. ignored lists the other names that pg-boss knows.
func (a *arguments) options(into any, ignored ...string) {
	a.optionsType = reflect.TypeOf(into).Elem()
	a.check(decodeObject("options", a.raw["options"], into, ignored...))
}

// noOptions is for a method whose only option in pg-boss is db, which JSON cannot carry.
func (a *arguments) noOptions() { a.options(&struct{}{}) }

// payload returns JSON text as the API's data or output: nil if it is missing, and otherwise the text, null included.
func payload(text json.RawMessage) any {
	if text == nil {
		return nil
	}
	return text
}

// integer converts an option that Postgres casts to an integer column, or returns nil if it is not set.
func (a *arguments) integer(n attorney.Number) *int {
	column, err := n.Column()
	if a.check(err); column == nil {
		return nil
	}
	return new(int(*column))
}

// seconds is integer for a whole number of seconds.
func (a *arguments) seconds(n attorney.Number) *time.Duration {
	if seconds := a.integer(n); seconds != nil {
		return new(time.Duration(*seconds) * time.Second)
	}
	return nil
}

// someSeconds is seconds for a field whose zero means unset.
func (a *arguments) someSeconds(option string, n attorney.Number) time.Duration {
	a.assert(!n.Set() || n.Value != 0, "%s must not be 0", option)
	return orZero(a.seconds(n))
}

// span converts seconds that may have a fraction, and that a check has found to be positive or unset.
func span(n attorney.Number) time.Duration {
	if !n.Set() {
		return 0
	}
	return max(n.Duration(), time.Nanosecond)
}

// number refuses another type for an option that pg-boss does not check.
func (a *arguments) number(option string, n attorney.Number) attorney.Number {
	a.assert(!math.IsNaN(n.Value), "%s must be a number", option)
	return n
}

// flag refuses another type for an option that pg-boss may not have checked.
func (a *arguments) flag(option string, f attorney.Flag) *bool {
	a.assert(!f.Malformed, "%s must be a boolean", option)
	return f.Pointer()
}

// limit checks the size of a page.
func (a *arguments) limit(n attorney.Number) int {
	limit, err := attorney.ListLimit(a.method, n)
	a.check(err)
	return limit
}

// nonEmpty reads an option of a listing that, if it is given, must be a string with something in it.
//
// pg-boss: attorney.js assertListAfter
func (a *arguments) nonEmpty(option string, text json.RawMessage) (value string) {
	a.assert(text == nil || json.Unmarshal(text, &value) == nil && value != "", "%s: %s must be a non-empty string", a.method, option)
	return value
}

// afterRow reads the two fields of the row after which a page starts. The row may have others.
//
// pg-boss: attorney.js assertListAfterRow
func (a *arguments) afterRow(text json.RawMessage, first, second string) (string, string) {
	var row map[string]any
	_ = json.Unmarshal(text, &row) // Anything else leaves the fields missing.
	one, hasOne := row[first].(string)
	two, hasTwo := row[second].(string)
	a.assert(text == nil || hasOne && hasTwo, "%s: after must be an object with string %s and %s", a.method, first, second)
	return one, two
}

// pageOptions are the options of a listing.
type pageOptions struct {
	Limit attorney.Number `json:"limit"`
	After json.RawMessage `json:"after"`
}

// page returns the options of a listing that is ordered by name.
func (a *arguments) page() *queue.ListOptions {
	var options pageOptions
	a.options(&options)
	return &queue.ListOptions{Limit: a.limit(options.Limit), After: a.nonEmpty("after", options.After)}
}

// id reads an option that holds a job's id. An empty one is no uuid, and must not pass for none.
func (a *arguments) id(given *string) queue.ID {
	if given != nil && *given == "" {
		_, err := attorney.UUID("")
		a.check(err)
	}
	return queue.ID(orZero(given))
}
