package starttime

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A section is the date or the time of an ISO 8601 duration. It is written with designators (1Y2M3D),
// with separators (1-2-3), or packed (00010203).
type section struct {
	designators map[string]unit
	separator   string
	positions   [3]unit
	packedWidth int
	// packedFraction is the unit that Postgres gives a fraction after the packed form.
	packedFraction unit
	// closers may follow a number that has no designator, as may the end of the text.
	closers string
}

var (
	dateSection = section{
		designators: map[string]unit{"Y": year, "M": month, "W": week, "D": day},
		separator:   "-", positions: [3]unit{year, month, day},
		packedWidth: len("YYYYMMDD"), packedFraction: day,
		closers: "T",
	}
	timeSection = section{
		designators: map[string]unit{"H": hour, "M": minute, "S": second},
		separator:   ":", positions: [3]unit{hour, minute, second},
		packedWidth: len("hhmmss"), packedFraction: microsecond,
	}
)

// A duration reads text such as P1DT12H.
type duration struct {
	scanner
	sum delay
}

func parseDuration(text string) (delay, error) {
	d := duration{scanner: scanner{text}}
	if d.accept("P") == "" || d.done() {
		return delay{}, errSyntax
	}
	current, first := &dateSection, true
	for !d.done() {
		if d.accept("T") != "" {
			current, first = &timeSection, true
			continue
		}
		if err := d.term(current, first); err != nil {
			return delay{}, err
		}
		first = false
	}
	return d.sum, nil
}

// term reads a number and its designator or, first in a section, the whole section without designators.
func (d *duration) term(in *section, first bool) error {
	width := len((&scanner{strings.TrimPrefix(d.rest, "-")}).run(digits))
	q, err := d.number()
	if err != nil {
		return err
	}
	if u, designated := in.designators[d.rest[:min(len(d.rest), 1)]]; designated {
		d.rest = d.rest[1:]
		return d.sum.add(q, u)
	}
	switch {
	case !first, !d.closes(in) && !d.at(in.separator):
		return errSyntax
	case d.closes(in) && width == in.packedWidth:
		return d.packed(in, q)
	}
	return d.separated(in, q)
}

func (d *duration) closes(in *section) bool { return d.done() || d.at(in.closers) }

func (d *duration) packed(in *section, q quantity) error {
	for i, whole := range []int64{q.whole / 10_000, q.whole / 100 % 100, q.whole % 100} {
		if err := d.sum.add(quantity{whole: whole}, in.positions[i]); err != nil {
			return err
		}
	}
	return d.sum.add(quantity{fraction: q.fraction}, in.packedFraction)
}

func (d *duration) separated(in *section, q quantity) error {
	for i := 0; ; i++ {
		err := d.sum.add(q, in.positions[i])
		if err != nil || d.closes(in) {
			return err
		}
		if i == len(in.positions)-1 || d.accept(in.separator) == "" {
			return errSyntax
		}
		if q, err = d.number(); err != nil {
			return err
		}
	}
}

// cNumber matches what Postgres lets C's strtod read in a duration.
var cNumber = regexp.MustCompile(`^(?i:(-inf|-nan)` +
	`|-?0x([\da-f]+\.?[\da-f]*|\.[\da-f]+)(p[+-]?\d+)?` +
	`|-?(\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)`)

const (
	largestDurationNumber = 1e15
	smallestNormalFloat   = 0x1p-1022
)

func (d *duration) number() (quantity, error) {
	match := cNumber.FindStringSubmatch(d.rest)
	if match == nil {
		return quantity{}, errSyntax
	}
	text, nonFinite, hexDigits, hexExponent, decimalDigits := match[0], match[1], match[2], match[3], match[4]
	if nonFinite != "" {
		return quantity{}, errFieldRange
	}
	d.rest = d.rest[len(text):]
	if hexDigits != "" && hexExponent == "" {
		text += "p0"
	}
	value, err := strconv.ParseFloat(text, 64)
	underflowed := math.Abs(value) < smallestNormalFloat && strings.Trim(hexDigits+decimalDigits, "0.") != ""
	switch {
	case err != nil, underflowed:
		return quantity{}, errSyntax
	case math.Abs(value) > largestDurationNumber:
		return quantity{}, errFieldRange
	}
	whole, fraction := math.Modf(value)
	return quantity{int64(whole), fraction}, nil
}
