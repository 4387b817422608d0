package jsonb

import (
	"slices"
	"sort"
	"sync"
)

// Filter is the right side of jsonb's @> operator. It is safe for concurrent use.
//
// A value's place is the chain of containers and keys that leads to it, with no array positions,
// and then its own token. A document can contain the filter only if it has a value at each of the
// filter's places. So Matches reads a document once, noting where those values lie, and then checks
// that they nest as in the filter.
type Filter struct {
	text     []byte
	places   catalog
	patterns []pattern // each after its items, so the whole filter is the last
	scalar   bool
	searches sync.Pool
}

// A pattern is one distinct value within a filter.
type pattern struct {
	place int
	items []int // the patterns of its members or elements
}

// topLevel stands for the place of a whole text's container.
const topLevel = -1

// NewFilter compiles a filter. It refuses what Normalize refuses.
func NewFilter(text []byte) (*Filter, error) {
	text, err := Normalize(text)
	if err != nil {
		return nil, err
	}
	r := placeReader{reader: reader{text: text}}
	f := &Filter{text: text, places: catalog{}, scalar: !isContainer(r.peek())}
	f.compile(&r, catalog{}, topLevel, false)
	f.searches.New = func() any {
		return &search{filter: f, at: make([][]span, len(f.places)), rarest: make([]int, len(f.patterns))}
	}
	return f, nil
}

// JSON returns the filter's text, or nil for a nil filter.
func (f *Filter) JSON() []byte {
	if f == nil {
		return nil
	}
	return f.text
}

// compile reads a value, and returns the index of its pattern.
func (f *Filter) compile(r *placeReader, distinct catalog, container int, keyed bool) int {
	first, _ := r.next(container, keyed)
	p := pattern{place: f.places.number(r.place)}
	for isContainer(first) && r.more() {
		p.items = append(p.items, f.compile(r, distinct, p.place, first == '{'))
	}
	slices.Sort(p.items)
	p.items = slices.Compact(p.items)
	index := distinct.number(appendIDs(appendIDs(nil, p.place), p.items...))
	if index == len(f.patterns) {
		f.patterns = append(f.patterns, p)
	}
	return index
}

// Matches reports whether doc contains the filter. Text that Normalize refuses contains nothing.
func (f *Filter) Matches(doc []byte) bool {
	doc, err := Normalize(doc)
	if err != nil {
		return false
	}
	s := f.searches.Get().(*search)
	defer s.release()
	s.reader = reader{text: doc}
	if f.scalar && s.peek() == '[' {
		// At the top level alone, an array contains its scalars bare.
		for s.pos++; s.more(); {
			s.note(topLevel, false)
		}
	} else {
		s.note(topLevel, false)
	}
	if len(s.occupied) < len(f.places) {
		return false
	}
	s.chooseRarest()
	return s.find(len(f.patterns)-1, span{0, len(doc)})
}

// A placeReader spells the place of each value that it reads.
type placeReader struct {
	reader
	place []byte
}

// next reads a value's key, if it has one, and its first token. It returns the value's first byte
// and offset.
func (r *placeReader) next(container int, keyed bool) (first byte, start int) {
	r.place = appendIDs(r.place[:0], container)
	if keyed {
		r.place = r.appendKey(r.place)
	}
	first = r.peek()
	start = r.pos
	r.place = r.appendToken(r.place)
	return first, start
}

// A search is the state of one call of Matches.
type search struct {
	placeReader
	filter   *Filter
	at       [][]span // for each place, the document's values there, in order
	occupied []int    // the places that have any
	rarest   []int    // for each pattern, the place in it that has the fewest
}

func (s *search) release() {
	for _, place := range s.occupied {
		s.at[place] = s.at[place][:0]
	}
	s.occupied, s.text = s.occupied[:0], nil
	s.filter.searches.Put(s)
}

// note reads a value, and records those parts of it that lie at one of the filter's places.
func (s *search) note(container int, keyed bool) {
	first, start := s.next(container, keyed)
	place, wanted := s.filter.places[string(s.place)]
	if !wanted {
		if isContainer(first) {
			s.leave()
		}
		return
	}
	for isContainer(first) && s.more() {
		s.note(place, first == '{')
	}
	if len(s.at[place]) == 0 {
		s.occupied = append(s.occupied, place)
	}
	s.at[place] = append(s.at[place], span{start, s.pos})
}

func (s *search) chooseRarest() {
	for i, p := range s.filter.patterns {
		rarest := p.place
		for _, item := range p.items {
			if len(s.at[s.rarest[item]]) < len(s.at[rarest]) {
				rarest = s.rarest[item]
			}
		}
		s.rarest[i] = rarest
	}
}

// find reports whether some value within a span contains a pattern. It tries only the values that
// hold the pattern's rarest part, so two long arrays of records are not compared pair by pair.
func (s *search) find(index int, within span) bool {
	p := s.filter.patterns[index]
	values, clues := s.at[p.place], s.at[s.rarest[index]]
	for {
		clues = clues[countBefore(clues, within.start):]
		if len(clues) == 0 || clues[0].start >= within.end {
			return false
		}
		candidate := values[countBefore(values, clues[0].start+1)-1]
		if s.findAll(p.items, candidate) {
			return true
		}
		within.start = candidate.end
	}
}

func (s *search) findAll(patterns []int, within span) bool {
	for _, index := range patterns {
		if !s.find(index, within) {
			return false
		}
	}
	return true
}

// countBefore returns how many of the ordered spans start before an offset.
func countBefore(spans []span, offset int) int {
	return sort.Search(len(spans), func(i int) bool { return spans[i].start >= offset })
}
