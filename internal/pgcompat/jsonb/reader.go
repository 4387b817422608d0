package jsonb

// A reader walks a normalized text. It checks nothing.
type reader struct {
	text []byte
	pos  int
}

// peek moves to the next value, key or closing bracket, and returns its first byte.
func (r *reader) peek() byte {
	for c := r.text[r.pos]; c <= ' ' || c == ',' || c == ':'; c = r.text[r.pos] {
		r.pos++
	}
	return r.text[r.pos]
}

// more reports whether the current container has another item. If not, it leaves the container.
func (r *reader) more() bool {
	if c := r.peek(); c == ']' || c == '}' {
		r.pos++
		return false
	}
	return true
}

// appendToken reads a scalar, a key or an opening bracket. It appends a byte for the token's kind
// and then its value, spelled so that equal tokens give equal bytes.
func (r *reader) appendToken(dst []byte) []byte {
	first := r.peek()
	start := r.pos
	r.skipToken(first)
	switch first {
	case '"':
		return appendUnescaped(append(dst, first), r.text[start+1:r.pos-1])
	case '{', '[', 't', 'f', 'n':
		return append(dst, first)
	default:
		return splitNumber(r.text[start:r.pos]).appendCanonical(dst)
	}
}

// appendKey reads a member's key, and appends it with a NUL, which no key holds, to end it.
func (r *reader) appendKey(dst []byte) []byte { return append(r.appendToken(dst), 0) }

func (r *reader) skipToken(first byte) {
	switch first {
	case '"':
		r.pos, _, _ = scanString(r.text, r.pos)
	case '{', '[':
		r.pos++
	case 't', 'n':
		r.pos += len("true")
	case 'f':
		r.pos += len("false")
	default:
		r.pos, _ = scanNumber(r.text, r.pos)
	}
}

// leave skips what is left of the current container.
func (r *reader) leave() {
	for depth := 1; depth > 0; {
		if !r.more() {
			depth--
			continue
		}
		first := r.text[r.pos]
		if isContainer(first) {
			depth++
		}
		r.skipToken(first)
	}
}

func isContainer(first byte) bool { return first == '{' || first == '[' }
