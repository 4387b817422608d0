package jsonb

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"math/bits"
	"slices"
)

// A keyStack holds the keys of the unclosed objects, and finds the members that a later one overrides.
// It keeps offsets only, so a pooled stack retains no caller's text.
type keyStack struct {
	members    []member
	unescaped  []byte
	table      []int
	overridden []span
}

type member struct {
	start   int  // of the key's opening quote
	key     span // in unescaped if escaped, else in the text
	escaped bool
}

// Up to this many members, comparing every pair of keys beats hashing them.
const fewMembers = 16

var keySeed = maphash.MakeSeed()

func (s *keyStack) reset() {
	s.members, s.unescaped, s.overridden = s.members[:0], s.unescaped[:0], s.overridden[:0]
}

func (s *keyStack) push(text []byte, quoted span, escaped bool) {
	key := span{quoted.start + 1, quoted.end - 1}
	if escaped {
		from := len(s.unescaped)
		s.unescaped = appendUnescaped(s.unescaped, text[key.start:key.end])
		key = span{from, len(s.unescaped)}
	}
	s.members = append(s.members, member{quoted.start, key, escaped})
}

func (s *keyStack) key(text []byte, index int) []byte {
	m := &s.members[index]
	if m.escaped {
		text = s.unescaped
	}
	return text[m.key.start:m.key.end]
}

// closeObject pops the members from index first on.
func (s *keyStack) closeObject(text []byte, first int) {
	if len(s.members)-first <= fewMembers {
		s.comparePairs(text, first)
	} else {
		s.compareByHash(text, first)
	}
	s.members = s.members[:first]
}

func (s *keyStack) comparePairs(text []byte, first int) {
	// Only keys that agree in length and last byte can be equal, and one word notes those seen.
	var seen uint64
	for i := len(s.members) - 1; i >= first; i-- {
		key := s.key(text, i)
		mark := uint64(1) << ((uint(len(key))*7 + uint(byteAt(key, len(key)-1))) % 64)
		for later := i + 1; seen&mark != 0 && later < len(s.members); later++ {
			if bytes.Equal(key, s.key(text, later)) {
				s.override(i)
				break
			}
		}
		seen |= mark
	}
}

func (s *keyStack) compareByHash(text []byte, first int) {
	// Open addressing, at most half full. A slot holds a member's index plus one.
	size := 2 << bits.Len(uint(len(s.members)-first))
	s.table = slices.Grow(s.table[:0], size)[:size]
	clear(s.table)
	mask := uint64(size - 1)
	for i := first; i < len(s.members); i++ {
		key := s.key(text, i)
		slot := maphash.Bytes(keySeed, key) & mask
		for ; s.table[slot] != 0; slot = (slot + 1) & mask {
			if earlier := s.table[slot] - 1; bytes.Equal(key, s.key(text, earlier)) {
				s.override(earlier)
				break
			}
		}
		s.table[slot] = i + 1
	}
}

// override marks a member and its comma for removal. Such a member is never its object's last.
func (s *keyStack) override(index int) {
	s.overridden = append(s.overridden, span{s.members[index].start, s.members[index+1].start})
}

func (s *keyStack) withoutOverridden(text []byte) []byte {
	if len(s.overridden) == 0 {
		return text
	}
	slices.SortFunc(s.overridden, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	kept, from := make([]byte, 0, len(text)), 0
	for _, cut := range s.overridden {
		if cut.start >= from { // else it lies inside an earlier cut
			kept = append(kept, text[from:cut.start]...)
			from = cut.end
		}
	}
	return append(kept, text[from:]...)
}
