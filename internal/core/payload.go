package core

// pg-boss (file): manager.js mapCompletionDataArg

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
)

// Payloads turns Go values into the JSON that is stored. Nil stands for NULL.
type Payloads struct {
	MaxBytes int
}

// Data encodes a job's payload.
//
// engine: a Go value has to become JSON that Postgres would accept.
func (p Payloads) Data(value any) ([]byte, error) {
	if value == nil {
		return nil, nil
	}
	if text, ok := value.(json.RawMessage); ok && len(text) > p.MaxBytes {
		return nil, p.tooLarge(text)
	}
	text, err := jsonb.Marshal(value)
	switch {
	case err != nil:
		return nil, err
	case len(text) > p.MaxBytes:
		return nil, p.tooLarge(text)
	case firstByte(text) == 'n':
		return nil, nil
	}
	return text, nil
}

// addition: PayloadLimit
func (p Payloads) tooLarge(text []byte) error {
	return errs.SQLState(errs.CodeLimitExceeded,
		"JSON of %d bytes exceeds the limit of %d bytes (Config.MaxPayloadBytes)", len(text), p.MaxBytes)
}

// Output encodes a job's output: an object as it is, an error as Failure does, and anything else under "value".
//
// pg-boss: manager.js mapCompletionDataArg
func (p Payloads) Output(value any) ([]byte, error) {
	if err, ok := value.(error); ok {
		return Failure(err), nil
	}
	text, err := p.Data(value)
	if text == nil || firstByte(text) == '{' {
		return text, err
	}
	return slices.Concat([]byte(`{"value":`), text, []byte(`}`)), nil
}

// Directed pairs a failure's output with a directive, such as a snooze. The wire needs it, since its outputs are JSON
// and not Go errors.
type Directed struct {
	errs.Directive
	Output any
}

// DirectiveOf splits a failure's output into its directive, if it has one, and the value to store.
//
// addition: Snooze
func DirectiveOf(output any) (errs.Directive, any) {
	switch output := output.(type) {
	case Directed:
		return output.Directive, output.Output
	case error:
		failure := usercode.Read(output)
		return failure.Directive, failure
	}
	return errs.Directive{}, output
}

func firstByte(text []byte) byte {
	return text[slices.IndexFunc(text, func(c byte) bool { return c > ' ' })]
}

// maxFailureText bounds a stored message or stack.
const maxFailureText = 256 << 10

// Failure encodes an error as pg-boss stores one. It cannot fail, since the job must fail whatever the error says.
//
// pg-boss: package.json dependencies
func Failure(err error) []byte {
	read := usercode.Read(err)
	failure := struct {
		Name    string `json:"name"`
		Message string `json:"message"`
		Code    string `json:"code,omitempty"`
		Stack   string `json:"stack,omitempty"`
	}{Name: "Error", Message: storable(read.Message), Code: storable(errs.Code(read)), Stack: storable(read.Stack)}
	text, _ := json.Marshal(failure)
	return text
}

func storable(text string) string {
	return strings.ReplaceAll(text[:min(len(text), maxFailureText)], "\x00", "\uFFFD")
}
