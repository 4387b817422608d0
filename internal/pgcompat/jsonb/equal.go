package jsonb

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Equal reports whether a and b are the same jsonb value. Text that Normalize refuses equals only
// the very same text.
func Equal(a, b []byte) bool {
	if bytes.Equal(a, b) {
		return true
	}
	a, errA := Normalize(a)
	b, errB := Normalize(b)
	if errA != nil || errB != nil {
		return false
	}
	values := catalog{}
	return values.identify(&reader{text: a}, false) == values.identify(&reader{text: b}, false)
}

// A catalog numbers distinct byte strings from zero.
type catalog map[string]int

func (c catalog) number(entry []byte) int {
	id, known := c[string(entry)]
	if !known {
		id = len(c)
		c[string(entry)] = id
	}
	return id
}

// identify reads a value, after its key if it has one, and returns a number that only equal
// values with equal keys share.
func (c catalog) identify(r *reader, keyed bool) int {
	var entry []byte
	if keyed {
		entry = r.appendKey(entry)
	}
	first := r.peek()
	entry = r.appendToken(entry)
	var items []int
	for isContainer(first) && r.more() {
		items = append(items, c.identify(r, first == '{'))
	}
	if first == '{' {
		slices.Sort(items)
	}
	return c.number(appendIDs(entry, items...))
}

func appendIDs(dst []byte, ids ...int) []byte {
	for _, id := range ids {
		dst = binary.AppendVarint(dst, int64(id))
	}
	return dst
}
