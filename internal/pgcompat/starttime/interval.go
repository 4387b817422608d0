package starttime

import (
	"errors"
	"slices"
	"strings"
)

// parseInterval reads interval text or, if it is not that, an ISO 8601 duration.
func parseInterval(text string) (Start, error) {
	sum, err := parsePhrase(text)
	if errors.Is(err, errSyntax) {
		sum, err = parseDuration(text)
	}
	if err != nil {
		return Start{}, err
	}
	return sum.start()
}

// A phrase reads text such as "1 day 02:00:00 ago" from the right, so that a unit comes before its number.
type phrase struct {
	sum           delay
	stated        part
	unit          unit // of the next number
	needsNumber   bool
	ago, infinite bool
}

func parsePhrase(text string) (delay, error) {
	tokens, err := tokenize(text, intervalRoom)
	if err != nil {
		return delay{}, err
	}
	p := phrase{unit: second}
	for i, t := range slices.Backward(tokens) {
		if t.shape == shapeWord {
			err = p.word(t.text, i == len(tokens)-1)
		} else {
			err = p.amount(t)
			p.needsNumber = false
		}
		if err != nil {
			return delay{}, err
		}
	}
	if p.stated == 0 || p.needsNumber {
		return delay{}, errSyntax
	}
	if p.infinite {
		return delay{}, errInfinite
	}
	if p.ago {
		err = p.sum.negate()
	}
	return p.sum, err
}

func (p *phrase) word(word string, last bool) error {
	named, isUnit := units[word[:min(len(word), significantLetters)]]
	switch {
	case p.needsNumber:
		return errSyntax
	case isUnit:
		p.unit, p.needsNumber = named, true
	case keywords[word].role == roleFiller:
		p.unit = second
	case last && word == "ago":
		p.unit, p.ago = noUnit, true
	case last && strings.TrimLeft(word, "+-") == "infinity":
		p.unit, p.infinite = noUnit, true
		return p.stated.add(partDate | partTime)
	default:
		return errSyntax
	}
	return nil
}

func (p *phrase) amount(t token) error {
	if t.shape == shapeClock || t.shape == shapeSigned {
		length, err := parseClock(strings.TrimLeft(t.text, "+-"))
		if err == nil {
			// As in Postgres, a clock replaces the microseconds that a fraction to its right spilled.
			p.sum.micros, p.unit = length.total(), day
			if t.text[0] == '-' {
				p.sum.micros = -p.sum.micros
			}
			return p.stated.add(partTime)
		}
		if t.shape == shapeClock {
			return err
		}
	}
	q, err := p.quantity(t.text)
	if err != nil {
		return err
	}
	if err := p.sum.add(q, p.unit); err != nil {
		return err
	}
	stated := p.unit.part
	switch {
	case p.unit == hour:
		p.unit = day // "1 2 hours"
	case p.unit == second && q.fraction != 0:
		stated = partAllSeconds
	}
	return p.stated.add(stated)
}

// quantity reads a decimal number, or years-months, which sets the unit to months.
func (p *phrase) quantity(text string) (q quantity, err error) {
	s := scanner{text}
	negative := s.at("-")
	if q.whole, err = s.integer(64); err != nil {
		return q, err
	}
	if s.accept("-") == "" {
		if q.fraction, err = s.fraction(); negative {
			q.fraction = -q.fraction
		}
		return q, err
	}
	months, err := s.integer(32)
	switch {
	case err != nil, months < 0, months > 11:
		return q, errFieldRange
	case !s.done():
		return q, errSyntax
	case !fits32(q.whole):
		return q, errFieldRange
	case negative:
		months = -months
	}
	p.unit = month
	return quantity{whole: q.whole*12 + months}, nil
}
