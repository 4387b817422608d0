package jsonb

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
)

// scanString checks the string whose opening quote is at start. It returns the index after the
// closing quote, and whether the string holds an escape.
func scanString(text []byte, start int) (end int, escaped bool, found flaw) {
	i := start + 1
	for {
		for i+8 <= len(text) {
			if special := specialBytes(binary.LittleEndian.Uint64(text[i:])); special != 0 {
				i += bits.TrailingZeros64(special) / 8
				break
			}
			i += 8
		}
		switch c := byteAt(text, i); {
		case c == '"':
			return i + 1, escaped, sound
		case c == '\\':
			_, size, found := readEscape(text[i:])
			if found != sound {
				return i, escaped, found
			}
			i, escaped = i+size, true
		case c < ' ':
			return i, escaped, badSyntax
		case c < utf8.RuneSelf:
			i++
		default:
			for byteAt(text, i) >= utf8.RuneSelf {
				_, size := utf8.DecodeRune(text[i:])
				if size == 1 {
					return i, escaped, badSyntax
				}
				i += size
			}
		}
	}
}

// specialBytes tests eight bytes at once. The lowest bit set in the result lies in the first byte
// that is a quote, a backslash, a control character or not ASCII.
func specialBytes(word uint64) uint64 {
	const each = 0x0101010101010101
	quote, backslash := word^(each*'"'), word^(each*'\\')
	return (word | (word - each*' ') | (quote - each) | (backslash - each)) & (each * 0x80)
}

var shortEscapes = [256]byte{
	'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t',
}

const unicodeEscapeSize = len(`\u0000`)

// readEscape decodes the escape, or the surrogate pair of escapes, that text starts with.
func readEscape(text []byte) (r rune, size int, found flaw) {
	if c := shortEscapes[byteAt(text, 1)]; c != 0 {
		return rune(c), 2, sound
	}
	r, ok := readCodeUnit(text)
	switch {
	case !ok:
		return 0, 0, badSyntax
	case r == 0:
		return 0, 0, escapedNUL
	case !utf16.IsSurrogate(r):
		return r, unicodeEscapeSize, sound
	}
	low, _ := readCodeUnit(text[unicodeEscapeSize:])
	if r = utf16.DecodeRune(r, low); r == utf8.RuneError {
		return 0, 0, badSyntax
	}
	return r, 2 * unicodeEscapeSize, sound
}

func readCodeUnit(text []byte) (rune, bool) {
	if len(text) < unicodeEscapeSize || text[0] != '\\' || text[1] != 'u' {
		return 0, false
	}
	var unit [2]byte
	if _, err := hex.Decode(unit[:], text[2:unicodeEscapeSize]); err != nil {
		return 0, false
	}
	return rune(binary.BigEndian.Uint16(unit[:])), true
}

// appendUnescaped appends the characters that the inside of a valid string stands for.
func appendUnescaped(dst, inside []byte) []byte {
	for {
		i := bytes.IndexByte(inside, '\\')
		if i < 0 {
			return append(dst, inside...)
		}
		r, size, _ := readEscape(inside[i:])
		dst = utf8.AppendRune(append(dst, inside[:i]...), r)
		inside = inside[i+size:]
	}
}
