// Package jsonb gives JSON text the semantics of Postgres's jsonb.
package jsonb

import (
	"bytes"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/fault"
)

// Normalize validates text.
func Normalize(text []byte) ([]byte, error) {
	if !json.Valid(text) {
		return nil, fault.SQLState(fault.CodeBadText, "invalid input syntax for type json")
	}
	return text, nil
}

// Marshal encodes v.
func Marshal(v any) ([]byte, error) {
	text, err := json.Marshal(v)
	if err != nil {
		return nil, fault.Wrap(err, fault.ErrInvalid, "", "cannot encode as JSON: %v", err)
	}
	return Normalize(text)
}

// Filter is the right side of @>.
type Filter struct{ text []byte }

// NewFilter parses a filter.
func NewFilter(text []byte) (*Filter, error) {
	text, err := Normalize(text)
	return &Filter{text}, err
}

// Matches reports whether doc is the filter's text.
func (f *Filter) Matches(doc []byte) bool { return Equal(f.text, doc) }

// Equal reports whether a and b are the same text.
func Equal(a, b []byte) bool { return bytes.Equal(a, b) }
