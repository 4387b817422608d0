package mutate

import (
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"
	"google.golang.org/protobuf/proto"

	"github.com/liteboss/liteboss/translator/shape"
)

// edit replaces a span of a statement's text.
type edit struct {
	shape.Span
	with string
}

func apply(text string, edits []edit) string {
	var changed strings.Builder
	done := 0
	for _, e := range edits {
		changed.WriteString(text[done:e.Start] + e.with)
		done = e.End
	}
	return changed.String() + text[done:]
}

// editor makes edits from the nodes of a statement. Its numbers are indexes of tokens.
type editor struct{ *shape.Tree }

func (e editor) between(first, last int) shape.Span {
	return shape.Span{Start: e.Tokens()[first].Start, End: e.Tokens()[last].End}
}

func (e editor) span(node proto.Message) shape.Span {
	first, last, _ := e.Extent(node)
	return e.between(first, last)
}

// enclosed gives an item of a list with the parentheses around it.
func (e editor) enclosed(node proto.Message) (first, last int) {
	first, last, _ = e.Extent(node)
	for e.Word(first-1) == "(" && e.Word(last+1) == ")" {
		first, last = first-1, last+1
	}
	return first, last
}

// item is enclosed with the alias.
func (e editor) item(node *pg.Node) (first, last int) {
	if first, last = e.enclosed(node); e.Word(last+1) == "AS" {
		last += 2
	}
	return first, last
}

func (e editor) replace(first, last int, with string) edit { return edit{e.between(first, last), with} }

func (e editor) after(token int, text string) edit {
	end := e.Tokens()[token].End
	return edit{shape.Span{Start: end, End: end}, text}
}

// remove takes an item out of a list, with one of its commas.
func (e editor) remove(items []*pg.Node, i int) edit {
	first, last := e.item(items[i])
	if i == 0 {
		return e.replace(first, last+1, "")
	}
	return e.replace(first-1, last, "")
}

func (e editor) swap(a, b shape.Span) []edit {
	return []edit{{a, e.Text[b.Start:b.End]}, {b, e.Text[a.Start:a.End]}}
}
