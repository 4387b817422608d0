package starttime

import "strings"

// A token is one field of a date, time or interval, in lower case.
type token struct {
	shape shape
	text  string
}

type shape uint8

const (
	shapeNumber   shape = iota // 12, 1.5, .5
	shapeClock                 // 08:00:00.5
	shapeCompound              // 2026-03-01, 1-2, america/new_york, utc+3
	shapeSigned                // -5, +05:30
	shapeWord                  // hours, -infinity
)

// Postgres's limits: a count of tokens, and room for their text with one more byte for each.
const (
	maxTokens     = 25
	intervalRoom  = 256
	timestampRoom = 153
)

const (
	digits      = "0123456789"
	letters     = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	spaces      = " \t\n\v\f\r"
	punctuation = "!\"#$%&'()*,/:;<=>?@[\\]^_`{|}~" // all but + - and ., which start tokens
)

// tokenize splits text where Postgres does. Spaces and stray punctuation only separate tokens.
func tokenize(text string, room int) ([]token, error) {
	var tokens []token
	for s := (scanner{rest: text}); ; {
		if s.run(spaces) != "" {
			continue
		}
		if s.done() {
			return tokens, nil
		}
		if len(tokens) == maxTokens {
			return nil, errSyntax
		}
		if s.run(punctuation) != "" {
			continue
		}
		next, ok := s.token()
		if room -= len(next.text) + 1; !ok || room < 0 {
			return nil, errSyntax
		}
		tokens = append(tokens, token{next.shape, strings.ToLower(next.text)})
	}
}

func (s *scanner) token() (token, bool) {
	start := s.rest
	var found shape
	switch {
	case s.at(digits):
		found = s.afterDigit()
	case s.at(letters):
		found = s.afterLetter()
	case s.accept(".") != "":
		s.run(digits)
		found = shapeNumber
	case s.at("+-"):
		sign := s.accept("+-")
		s.run(spaces)
		if s.at(digits) {
			return token{shapeSigned, sign + s.run(digits+":.-")}, true
		}
		word := s.run(letters)
		return token{shapeWord, sign + word}, word != ""
	default:
		return token{}, false
	}
	return token{found, s.since(start)}, true
}

func (s *scanner) afterDigit() shape {
	s.run(digits)
	if s.at(":") {
		s.run(digits + ":.")
		return shapeClock
	}
	separator := s.accept("-/.")
	switch {
	case separator == "":
		return shapeNumber
	case s.run(digits) == "":
		s.run(digits + letters + separator)
	case s.at(separator):
		s.run(digits + separator)
	case separator == ".":
		return shapeNumber
	}
	return shapeCompound
}

func (s *scanner) afterLetter() shape {
	// A keyword ends before a digit, so 1h30m has four tokens; other letters may start a zone, as in est5edt.
	_, known := keywords[strings.ToLower(s.run(letters))]
	if s.at("-/.") || !known && s.at(digits+"+") {
		s.run(digits + letters + "+-/_.:")
		return shapeCompound
	}
	return shapeWord
}
