// Package wire maps pg-boss's JSON to the Go API and back, for the parity suite, the command line and HTTP.
//
// A method decodes its arguments into the option structs of package attorney, runs pg-boss's checks on them, and only
// then converts them, so that a value which Go's types cannot carry is refused and never read as unset.
// docs/wire.md describes the format.
package wire

// addition (package): Wire

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"unicode/utf8"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/queue"
)

// Request is a call of a method with pg-boss's positional arguments.
type Request struct {
	Method string            `json:"method"`
	Args   []json.RawMessage `json:"args"`
	// ID is a string or a number that the reply repeats, or nil.
	ID json.RawMessage `json:"id,omitempty"`
}

// ParseRequest reads a request's JSON. Beside an error it returns the ID, if there is one.
func ParseRequest(text []byte) (Request, error) {
	var request Request
	err := request.decode(text)
	if err != nil { // which should reach its sender too
		members, _ := ParseArgs(text)
		request.ID = members["id"]
	}
	if id := request.ID; isNull(id) || !utf8.Valid(id) {
		request.ID = nil
	} else if id[0] != '"' && !isNumber(id) {
		return Request{}, invalid("a request's id must be a string or a number")
	}
	return request, err
}

func (r *Request) decode(text []byte) error {
	if !utf8.Valid(text) {
		return invalid("the request is not UTF-8")
	}
	var object view
	if err := json.Unmarshal(text, &object); err != nil {
		return invalid("the request is not JSON: %v", err)
	}
	if object[0] != '{' {
		return invalid(`a request must be an object with "method" and "args"`)
	}
	return decodeObject("request", json.RawMessage(object), r)
}

// Reply is a result or an error.
type Reply struct {
	Result any
	Err    error
}

// MarshalJSON implements json.Marshaler.
func (r Reply) MarshalJSON() ([]byte, error) {
	if r.Err != nil {
		return Marshal(struct {
			OK    bool  `json:"ok"`
			Error Error `json:"error"`
		}{false, ErrorOf(r.Err)})
	}
	return Marshal(struct {
		OK     bool `json:"ok"`
		Result any  `json:"result"`
	}{true, r.Result})
}

// Line returns the reply as one line of JSON, with its newline.
func (r Reply) Line() []byte {
	text, err := r.MarshalJSON()
	if err != nil {
		// A stored payload that something else has damaged.
		return Reply{Err: errs.Wrap(err, nil, "", "the result cannot be encoded: %v", err)}.Line()
	}
	return append(text, '\n')
}

// Marshal is json.Marshal, but leaves <, > and & as they are.
func Marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}

// Error is an error as pg-boss words it.
type Error struct {
	Message string  `json:"message"`
	Code    *string `json:"code"`
}

// ErrorOf returns the wire's form of err.
func ErrorOf(err error) Error {
	return Error{Message: err.Error(), Code: orNull(errs.Code(err))}
}

// invalid refuses what is wrong with a request itself, for which pg-boss has no error.
func invalid(format string, args ...any) error {
	return errs.New(errs.ErrInvalid, "", format, args...)
}

// Session answers requests for one Boss.
type Session struct {
	Boss *queue.Boss
	// Clock is the queue's clock if it is a manual one, which requests may then move.
	Clock *clock.Manual
	// Stream, if set, is for the reply to the next request.
	Stream *Stream
}

// Do answers a request. On a manual clock it also waits for the background work that the request set off.
func (s Session) Do(ctx context.Context, request Request) Reply {
	if move, ok := clockMoves[request.Method]; ok {
		return Reply{Err: s.moveClock(request, move)}
	}
	method, ok := Lookup(request.Method)
	if !ok {
		return Reply{Err: invalid("unknown method %q", request.Method)}
	}
	args, err := method.Bind(request.Args)
	if err != nil {
		return Reply{Err: err}
	}
	if s.Clock != nil {
		defer s.Clock.Settle()
	}
	return method.CallInto(ctx, s.Boss, args, s.Stream)
}

// nullIfNotFound returns pg-boss's null for a getter's ErrNotFound, and otherwise the value's wire form.
func nullIfNotFound[T, R any](value T, err error, encode func(T) R) (any, error) {
	switch {
	case errors.Is(err, queue.ErrNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return encode(value), nil
}

// list returns the wire form of each item, and never nil, which would print as null.
func list[T, R any](items []T, encode func(T) R) []R {
	encoded := make([]R, len(items))
	for i, item := range items {
		encoded[i] = encode(item)
	}
	return encoded
}

func same[T any](value T) T { return value }

// orNull returns nil for the zero value, by which the Go API means null.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
