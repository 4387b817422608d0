package starttime

import (
	"math"
	"strconv"
	"strings"
)

// A scanner consumes a text from the left. A set is a string of ASCII characters.
type scanner struct{ rest string }

func (s *scanner) done() bool { return s.rest == "" }

func (s *scanner) at(set string) bool { return !s.done() && strings.IndexByte(set, s.rest[0]) >= 0 }

// since returns what has been consumed since the rest was start.
func (s *scanner) since(start string) string { return start[:len(start)-len(s.rest)] }

// accept consumes and returns one character of a set, or none.
func (s *scanner) accept(set string) string {
	start := s.rest
	if s.at(set) {
		s.rest = s.rest[1:]
	}
	return s.since(start)
}

// run consumes and returns all the leading characters that are in a set.
func (s *scanner) run(set string) string {
	start := s.rest
	for s.at(set) {
		s.rest = s.rest[1:]
	}
	return s.since(start)
}

// integer consumes a signed integer. As with C's strtol, no digits read as zero and consume nothing.
func (s *scanner) integer(bits int) (int64, error) {
	start := s.rest
	s.accept("+-")
	if s.run(digits) == "" {
		s.rest = start
		return 0, nil
	}
	value, err := strconv.ParseInt(s.since(start), 10, bits)
	if err != nil {
		return 0, errFieldRange
	}
	return value, nil
}

// fraction reads the rest, which must be nothing, or a point and any digits.
func (s *scanner) fraction() (float64, error) {
	if !s.done() && s.accept(".") == "" {
		return 0, errSyntax
	}
	value, err := strconv.ParseFloat("0."+s.run(digits), 64)
	if err != nil || !s.done() {
		return 0, errSyntax
	}
	return value, nil
}

// fractionMicros reads the rest as a fraction of a second.
func (s *scanner) fractionMicros() (int64, error) {
	value, err := s.fraction()
	return int64(math.RoundToEven(value * microsPerSecond)), err
}
