package jsonb

import (
	"bytes"
	"encoding/binary"
	"math"
)

// The range of Postgres's numeric type.
const (
	maxWholeDigits    = 131_072
	maxFractionDigits = 16_383
	maxExponent       = math.MaxInt32 / 2
)

// scanNumber checks the number at start, and returns the index after it.
func scanNumber(text []byte, start int) (int, flaw) {
	first := start
	if byteAt(text, first) == '-' {
		first++
	}
	end := skipDigits(text, first)
	if end == first || text[first] == '0' && end > first+1 {
		return end, badSyntax
	}
	if byteAt(text, end) == '.' {
		first = end + 1
		if end = skipDigits(text, first); end == first {
			return end, badSyntax
		}
	}
	hasExponent := byteAt(text, end)|0x20 == 'e'
	if hasExponent {
		first = end + 1
		if sign := byteAt(text, first); sign == '+' || sign == '-' {
			first++
		}
		if end = skipDigits(text, first); end == first {
			return end, badSyntax
		}
	}
	if (hasExponent || end-start > maxFractionDigits) && !splitNumber(text[start:end]).fitsNumeric() {
		return end, numberOverflow
	}
	return end, sound
}

func skipDigits(text []byte, i int) int {
	for i < len(text) && text[i]-'0' <= 9 {
		i++
	}
	return i
}

// A number is the parts of a well-formed JSON number.
type number struct {
	negative        bool
	whole, fraction []byte
	exponent        int64 // held just past maxExponent if it is larger
}

func splitNumber(text []byte) number {
	var n number
	text, n.negative = bytes.CutPrefix(text, []byte("-"))
	end := skipDigits(text, 0)
	n.whole, text = text[:end], text[end:]
	if byteAt(text, 0) == '.' {
		end = skipDigits(text, 1)
		n.fraction, text = text[1:end], text[end:]
	}
	for _, c := range text {
		if digit := c - '0'; digit <= 9 {
			n.exponent = min(n.exponent*10+int64(digit), maxExponent+1)
		}
	}
	if byteAt(text, 1) == '-' {
		n.exponent = -n.exponent
	}
	return n
}

// magnitude returns the count of digits before the decimal point, from the first that is not zero:
// 3 for 120, and -1 for 0.012. Zero has none.
func (n number) magnitude() (digits int64, nonzero bool) {
	if n.whole[0] != '0' {
		return n.exponent + int64(len(n.whole)), true
	}
	significant := bytes.TrimLeft(n.fraction, "0")
	return n.exponent - int64(len(n.fraction)-len(significant)), len(significant) > 0
}

func (n number) fitsNumeric() bool {
	// Trailing zeros count towards the fraction: numeric keeps them.
	if n.exponent > maxExponent || int64(len(n.fraction))-n.exponent > maxFractionDigits {
		return false
	}
	digits, nonzero := n.magnitude()
	return !nonzero || digits <= maxWholeDigits
}

// appendCanonical appends bytes that two numbers share exactly when they are equal. Their length
// does not grow with the exponent.
func (n number) appendCanonical(dst []byte) []byte {
	digits, nonzero := n.magnitude()
	if !nonzero {
		return append(dst, '0')
	}
	sign := byte('+')
	if n.negative {
		sign = '-'
	}
	dst = binary.AppendVarint(append(dst, sign), digits)
	if n.whole[0] == '0' {
		return append(dst, bytes.Trim(n.fraction, "0")...)
	}
	return bytes.TrimRight(append(append(dst, n.whole...), n.fraction...), "0")
}
