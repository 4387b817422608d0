package jsonb

import "sync"

// A validator checks a text in one pass, with its own stack. It is pooled for its buffers.
type validator struct {
	// open holds, for each unclosed container, inArray or the index of its first member in keys.
	open []int
	keys keyStack
	// overflow is reported last, since pg-boss has Postgres parse a whole payload before it converts a number.
	overflow flaw
}

const inArray = -1

var validators = sync.Pool{New: func() any { return new(validator) }}

func (v *validator) release() {
	v.open, v.overflow = v.open[:0], sound
	v.keys.reset()
	validators.Put(v)
}

func (v *validator) validate(text []byte) flaw {
	i := skipSpace(text, 0)
	for {
		// A value starts at i.
		var found flaw
		switch c := byteAt(text, i); c {
		case '{', '[':
			if len(v.open) == MaxDepth {
				return tooDeep
			}
			i = skipSpace(text, i+1)
			if byteAt(text, i) == closerOf(c) {
				i++
				break
			}
			if c == '[' {
				v.open = append(v.open, inArray)
				continue
			}
			v.open = append(v.open, len(v.keys.members))
			if i, found = v.key(text, i); found != sound {
				return found
			}
			continue
		case '"':
			i, _, found = scanString(text, i)
		case 't':
			i, found = scanLiteral(text, i, "true")
		case 'f':
			i, found = scanLiteral(text, i, "false")
		case 'n':
			i, found = scanLiteral(text, i, "null")
		default:
			if i, found = scanNumber(text, i); found == numberOverflow {
				v.overflow, found = found, sound
			}
		}
		if found != sound {
			return found
		}
		if i, found = v.afterValue(text, i); found != sound || len(v.open) == 0 {
			return found
		}
	}
}

// afterValue closes the containers that end at i, and returns where the next value starts. With no
// container left open, the text must end.
func (v *validator) afterValue(text []byte, i int) (int, flaw) {
	for {
		i = skipSpace(text, i)
		if len(v.open) == 0 {
			if i < len(text) {
				return i, badSyntax
			}
			return i, v.overflow
		}
		innermost := v.open[len(v.open)-1]
		switch c := byteAt(text, i); {
		case c == ',' && innermost == inArray:
			return skipSpace(text, i+1), sound
		case c == ',':
			return v.key(text, skipSpace(text, i+1))
		case c == ']' && innermost == inArray:
		case c == '}' && innermost != inArray:
			v.keys.closeObject(text, innermost)
		default:
			return i, badSyntax
		}
		v.open = v.open[:len(v.open)-1]
		i++
	}
}

// key reads a member's key and colon, and returns where its value starts.
func (v *validator) key(text []byte, start int) (int, flaw) {
	if byteAt(text, start) != '"' {
		return start, badSyntax
	}
	end, escaped, found := scanString(text, start)
	if found != sound {
		return end, found
	}
	v.keys.push(text, span{start, end}, escaped)
	colon := skipSpace(text, end)
	if byteAt(text, colon) != ':' {
		return colon, badSyntax
	}
	return skipSpace(text, colon+1), sound
}

func scanLiteral(text []byte, start int, literal string) (int, flaw) {
	end := start + len(literal)
	if end > len(text) || string(text[start:end]) != literal {
		return start, badSyntax
	}
	return end, sound
}

func closerOf(opener byte) byte { return opener + (']' - '[') }

// byteAt returns NUL, which no valid text holds, past the end.
func byteAt(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func skipSpace(text []byte, i int) int {
	for ; i < len(text); i++ {
		if c := text[i]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			break
		}
	}
	return i
}
