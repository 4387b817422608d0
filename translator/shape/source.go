package shape

import (
	"reflect"
	"slices"
	"sort"
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"
	"google.golang.org/protobuf/proto"
)

// Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// Source is where a fact is written.
type Source struct {
	Tree *Tree
	Node proto.Message
}

// Walk visits a node and then everything under it, in the order of the fields. If visit returns false, it skips what is under that node.
func Walk(root proto.Message, visit func(proto.Message) bool) { walk(reflect.ValueOf(root), visit) }

// walk uses Go's reflection, which is many times quicker than protobuf's on a node with hundreds of alternatives.
func walk(value reflect.Value, visit func(proto.Message) bool) {
	switch value.Kind() {
	case reflect.Interface:
		walk(value.Elem(), visit)
	case reflect.Slice:
		for i := range value.Len() {
			walk(value.Index(i), visit)
		}
	case reflect.Pointer:
		if value.IsNil() {
			return
		}
		if message, ok := reflect.TypeAssert[proto.Message](value); ok && !visit(message) {
			return
		}
		for _, field := range value.Elem().Fields() {
			if field.CanInterface() {
				walk(field, visit)
			}
		}
	}
}

// Token is a word or a sign of a statement.
type Token struct {
	Span
	// Word is the token's text, in upper case.
	Word string
	// parsedAt is its offset in the text that the parser read.
	parsedAt int
}

// Tokens lists the tokens without the comments. Their spans are in the text as it was written, so those of one
// respelled phrase overlap. The statements of a PL/pgSQL body have none.
func (t *Tree) Tokens() []Token {
	t.scan.Do(func() {
		scanned, _ := pg.Scan(t.parsed) // it has been parsed already
		for _, token := range scanned.GetTokens() {
			if start, end := int(token.Start), int(token.End); token.Token != pg.Token_SQL_COMMENT && token.Token != pg.Token_C_COMMENT {
				span := Span{t.written(start).Start, t.written(end - 1).End}
				t.tokens = append(t.tokens, Token{span, strings.ToUpper(t.parsed[start:end]), start})
			}
		}
	})
	return t.tokens
}

// written gives the place in Text of one byte of what the parser read.
func (t *Tree) written(offset int) Span {
	shift := 0
	for _, r := range t.respellings {
		if offset < r.parsed.Start {
			break
		}
		if offset < r.parsed.End {
			return r.written
		}
		shift = r.written.End - r.parsed.End
	}
	return Span{offset + shift, offset + shift + 1}
}

// TokenAt gives the index of the token at a location that the parser reported.
func (t *Tree) TokenAt(location int32) int {
	tokens := t.Tokens()
	return sort.Search(len(tokens), func(i int) bool { return tokens[i].parsedAt >= int(location) })
}

// Word gives the text of a token, or nothing beyond either end.
func (t *Tree) Word(i int) string {
	if tokens := t.Tokens(); i >= 0 && i < len(tokens) {
		return tokens[i].Word
	}
	return ""
}

// Extent gives the indexes of a node's first and last tokens, without any parentheses around it. The parser
// locates only the starts of nodes, so the rest is read from the tokens.
func (t *Tree) Extent(node proto.Message) (first, last int, ok bool) {
	var locations []int32
	Walk(node, func(m proto.Message) bool {
		if located, ok := m.(interface{ GetLocation() int32 }); ok && located.GetLocation() > 0 {
			locations = append(locations, located.GetLocation())
		}
		return true
	})
	if len(locations) == 0 || len(t.Tokens()) == 0 {
		return 0, 0, false
	}
	first, last = t.TokenAt(slices.Min(locations)), t.TokenAt(slices.Max(locations))
	switch {
	case t.Word(last) == "IS" && t.Word(last+1) == "NOT":
		last += 2
	case t.Word(last) == "IS", t.Word(last) == "COLLATE", t.Word(last) == "-":
		last++
	}
	for t.Word(last+1) == "." {
		last += 2
	}
	if next := t.Word(last + 1); next == "(" || next == "[" {
		last++
	}
	depth := 0
	for i := first; i <= last || depth > 0 && i < len(t.tokens); i++ {
		for depth += nesting[t.Word(i)]; depth < 0 && first > 0; depth += nesting[t.Word(first)] {
			first--
		}
		last = max(last, i)
	}
	return first, last, true
}

var nesting = map[string]int{"(": 1, "[": 1, "CASE": 1, ")": -1, "]": -1, "END": -1}

// Span gives the place of the source in its tree's Text.
func (s Source) Span() (Span, bool) {
	if s.Tree == nil {
		return Span{}, false
	}
	first, last, ok := s.Tree.Extent(s.Node)
	if !ok {
		return Span{}, false
	}
	return Span{s.Tree.tokens[first].Start, s.Tree.tokens[last].End}, true
}
