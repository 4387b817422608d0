// Package jstext reads white space and numbers as pg-boss's JavaScript does.
package jstext

// engine (package): JavaScript and Go differ on what white space and a number are.

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// SpaceClass is JavaScript's \s, for use inside the brackets of a regular expression.
const SpaceClass = `\t-\r\p{Z}\x{FEFF}`

func isSpace(r rune) bool { return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r) }

// Trim removes the white space around text.
func Trim(text string) string { return strings.TrimFunc(text, isSpace) }

// Fields splits text at white space.
func Fields(text string) []string { return strings.FieldsFunc(text, isSpace) }

// Integer64 reads digits with an optional sign. A large value is no error: it is clamped to ±2³⁹, which is more seconds
// than 10,000 years have.
func Integer64(text string) (int64, bool) {
	value, err := strconv.ParseInt(text, 10, 40)
	if errors.Is(err, strconv.ErrRange) && strings.Trim(text[1:], "0123456789") == "" {
		err = nil
	}
	return value, err == nil
}

// Integer is Integer64 clamped to what an int can negate on every platform.
func Integer(text string) (int, bool) {
	value, ok := Integer64(text)
	return int(min(max(value, -math.MaxInt32), math.MaxInt32)), ok
}
