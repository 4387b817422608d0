// Package jsonb gives JSON text the semantics of Postgres's jsonb: its refusals, its rule for
// duplicate keys, its equality and its containment.
//
// Values stay text, so no digit is ever lost. Key order, spacing and the spelling of numbers and
// strings are kept as given, and never affect a comparison.
package jsonb

// engine (package): SQLite has no jsonb, so Go refuses, compares and matches JSON as Postgres does.

import (
	"fmt"
	"math/bits"
	"unicode/utf8"

	"github.com/liteboss/liteboss/internal/errs"
)

// MaxDepth is the deepest nesting of arrays and objects. It bounds every recursion in the package.
const MaxDepth = 10_000

// Normalize validates text as jsonb does, and removes each object member whose key comes again
// later. Valid text with no duplicate key is returned itself, not a copy. Text is never modified.
func Normalize(text []byte) ([]byte, error) {
	v := validators.Get().(*validator)
	defer v.release()
	if found := v.validate(text); found != sound {
		// Postgres checks the encoding of the whole text before it parses any.
		if err := checkEncoding(text); err != nil {
			return nil, err
		}
		return nil, found.err()
	}
	return v.keys.withoutOverridden(text), nil
}

// A flaw is a reason to refuse a text.
type flaw uint8

const (
	sound flaw = iota
	badSyntax
	escapedNUL
	numberOverflow
	tooDeep
)

func (f flaw) err() error {
	switch f {
	case escapedNUL:
		return errs.SQLState(errs.CodeBadEscape, "unsupported Unicode escape sequence")
	case numberOverflow:
		return errs.SQLState(errs.CodeOutOfRange, "value overflows numeric format")
	case tooDeep:
		return errs.SQLState(errs.CodeLimitExceeded, "JSON nesting exceeds the limit of %d levels", MaxDepth)
	default:
		return errs.SQLState(errs.CodeBadText, "invalid input syntax for type json")
	}
}

// checkEncoding refuses the first NUL or invalid UTF-8 sequence. The message shows as many bytes
// as the sequence's first byte announces.
func checkEncoding(text []byte) error {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r == 0 || r == utf8.RuneError && size == 1 {
			if announced := bits.LeadingZeros8(^text[0]); announced <= utf8.UTFMax {
				size = min(max(announced, 1), len(text))
			}
			shown := fmt.Sprintf("% #x", text[:size])
			return errs.SQLState(errs.CodeBadEncoding, `invalid byte sequence for encoding "UTF8": %s`, shown)
		}
		text = text[size:]
	}
	return nil
}

// A span is the bytes of a text from start up to end.
type span struct{ start, end int }
