package jsonb_test

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
)

type marshalerFunc func() ([]byte, error)

func (f marshalerFunc) MarshalJSON() ([]byte, error) { return f() }

func TestMarshal(t *testing.T) {
	tests := []struct {
		value any
		want  string
	}{
		{nil, `null`},
		{json.RawMessage(nil), `null`},
		{(*json.RawMessage)(nil), `null`},
		{"<a>&", `"<a>&"`},
		{"\xff", `"\ufffd"`},
		{uint64(math.MaxUint64), `18446744073709551615`},
		{json.RawMessage(` {"a": 1.50} `), ` {"a": 1.50} `},
		{new(json.RawMessage(`{"a":1, "a": "<"}`)), `{"a": "<"}`},
		{map[string]any{"raw": json.RawMessage(`{"a":1, "a": "<"}`)}, `{"raw":{"a":"<"}}`},
	}
	// All are encoded before any is read, to show that results share no buffer.
	texts := make([][]byte, len(tests))
	for i, test := range tests {
		var err error
		if texts[i], err = jsonb.Marshal(test.value); err != nil {
			t.Errorf("Marshal(%#v): %v", test.value, err)
		}
	}
	for i, test := range tests {
		if string(texts[i]) != test.want {
			t.Errorf("Marshal(%#v) = %s, want %s", test.value, texts[i], test.want)
		}
	}
}

func TestMarshalRefuses(t *testing.T) {
	type ring struct{ Next *ring }
	cycle := new(ring)
	cycle.Next = cycle
	for _, test := range []struct {
		value         any
		code, message string
	}{
		{"a\x00", errs.CodeBadEscape, "unsupported Unicode escape"},
		{json.RawMessage{}, errs.CodeBadText, "invalid input syntax"},
		{[]json.RawMessage{[]byte("\"\xff\"")}, errs.CodeBadEncoding, "0xff"},
		{math.NaN(), "", "NaN"},
		{make(chan int), "", "chan int"},
		{cycle, "", "cycle"},
		{marshalerFunc(func() ([]byte, error) { return nil, io.ErrClosedPipe }), "", "closed pipe"},
		{[]any{1, marshalerFunc(func() ([]byte, error) { panic("boom") })}, "", "panic: boom"},
	} {
		_, err := jsonb.Marshal(test.value)
		if !errors.Is(err, errs.ErrInvalid) || errs.Code(err) != test.code || !strings.Contains(err.Error(), test.message) {
			t.Errorf("Marshal(%T): got %v, want %s %s", test.value, err, test.code, test.message)
		}
		if text, err := jsonb.Marshal(1); string(text) != "1" {
			t.Errorf("after Marshal(%T): got %s, %v", test.value, text, err)
		}
	}
}

func TestMarshalNestingLimit(t *testing.T) {
	wrap := func(depth int) (value any) {
		for range depth {
			value = []any{value}
		}
		return value
	}
	if _, err := jsonb.Marshal(wrap(jsonb.MaxDepth)); err != nil {
		t.Error(err)
	}
	cycle := map[string]any{}
	cycle["self"] = cycle
	for _, value := range []any{wrap(jsonb.MaxDepth + 1), struct{ A any }{wrap(jsonb.MaxDepth)}, cycle} {
		_, err := jsonb.Marshal(value)
		wantTooDeep(t, err)
	}
}

func BenchmarkMarshal(b *testing.B) {
	var typed struct {
		To, Subject string
		Attempt     int
		Total       float64
		Tags        []string
	}
	var untyped map[string]any
	if err := errors.Join(json.Unmarshal([]byte(email), &typed), json.Unmarshal([]byte(email), &untyped)); err != nil {
		b.Fatal(err)
	}
	for name, value := range map[string]any{"struct": typed, "map": untyped, "raw": json.RawMessage(email)} {
		for suffix, marshal := range map[string]func(any) ([]byte, error){"": jsonb.Marshal, "/json.Marshal": json.Marshal} {
			b.Run(name+suffix, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if _, err := marshal(value); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
