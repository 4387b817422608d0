package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/shape"
)

// judgeResult finds one of our computed results in the plans. If they have a value of its name, it must be that one.
// Otherwise any of their expressions will do.
func judgeResult(ours shape.Fact, ports []*port) []Difference {
	if ours.Value.Op == shape.OpNow {
		return []Difference{ports[0].judge(gap{fact: ours})}
	}
	var best *pairing
	try := func(p *port, theirs *shape.Expr, named bool) {
		if candidate := p.pairResult(theirs, ours, named); candidate != nil && candidate.beats(best) {
			best = candidate
		}
	}
	var namesake *shape.Fact
	for _, p := range ports {
		for _, theirs := range p.plan.namesakes(ours.Name) {
			namesake = &theirs
			try(p, theirs.Value, true)
		}
	}
	for _, p := range ports {
		if namesake == nil {
			for _, theirs := range p.plan.expressions[bare(ours.Value).Op] {
				try(p, theirs, false)
			}
		}
	}
	switch {
	case best != nil:
		return best.differences
	case namesake != nil:
		text := fmt.Sprintf("returns `%s` as %s, which the plan gives as `%s`", ours.Value, ours.Name, namesake.Value)
		return []Difference{{Subject: ours.Name, Text: text, Uncompared: []shape.Source{ours.Source, namesake.Source}}}
	}
	return []Difference{ports[0].judge(gap{fact: ours})}
}

// namesakes lists the plan's values of a name or, if there are none, those whose name only adds a word to it.
func (p *plan) namesakes(name string) []shape.Fact {
	var exact, longer []shape.Fact
	for _, fact := range p.named {
		if fact.Name == name {
			exact = append(exact, fact)
		} else if rest, ok := strings.CutPrefix(fact.Name, name+"_"); ok && !strings.Contains(rest, "_") && fact.Value.Rows != nil {
			longer = append(longer, fact)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return longer
}

// bare takes off the COALESCE with a constant by which a query tells sqlc that a result is never NULL.
func bare(e *shape.Expr) *shape.Expr {
	if e.Op == "coalesce" && len(e.Args) == 2 && e.Args[1].Op == shape.OpConstant {
		return e.Args[0]
	}
	return e
}

// pairResult compares a result with one of the plan's values, and the rows that each aggregates. It gives nil if
// they are different expressions.
func (p *port) pairResult(theirs *shape.Expr, ours shape.Fact, rearranged bool) *pairing {
	result := &pairing{}
	text := fmt.Sprintf("returns `%s` as %s", ours.Value, ours.Name)
	var m match
	if !m.equal(bare(theirs), bare(ours.Value)) {
		if m = (match{}); !rearranged || !m.equal(theirs.Expanded(), ours.Value.Expanded()) || m.bound {
			return nil
		}
		result.add(p.allow(Use{Rule: ruleArithmetic}, ours.Name, fmt.Sprintf("%s, for `%s`", text, theirs)))
	}
	// A query with one result cannot lose it or give it another's name, and its rows are those of its parts.
	if ours.Name == shape.Unnamed {
		return result
	}
	result.add(p.allow(Use{ruleComputes, ours.Name}, ours.Name, text))
	for _, use := range m.uses(ours) {
		result.add(p.allow(use, ours.Name, fmt.Sprintf("%s, for `%s`", text, theirs)))
	}
	for _, rows := range m.rows {
		paired := p.pair(rows.theirs, rows.ours)
		result.likeness += paired.likeness
		for _, d := range paired.differences {
			if d.Use == (Use{}) {
				d.Text += " in " + ours.Name
				result.add(d)
			}
		}
	}
	return result
}

// index files each of an expression's nodes under its Op.
func (p *plan) index(e *shape.Expr) {
	if e == nil {
		return
	}
	if !slices.Contains(p.expressions[e.Op], e) {
		p.expressions[e.Op] = append(p.expressions[e.Op], e)
	}
	for _, arg := range e.Args {
		p.index(arg)
	}
}
