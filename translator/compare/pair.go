package compare

import (
	"slices"

	"github.com/liteboss/liteboss/translator/shape"
)

// pairing is the outcome of comparing one part with another.
type pairing struct {
	differences       []Difference
	matched, departed int
	// likeness weighs what the parts share against what they do not.
	likeness int
	// lacked and added count the predicates among the departures.
	lacked, added int
}

// beats prefers a pairing without departures, and then the one whose parts have more in common.
func (a *pairing) beats(b *pairing) bool {
	if b == nil || (a.departed == 0) != (b.departed == 0) {
		return b == nil || a.departed == 0
	}
	return a.likeness > b.likeness
}

// unrelated reports whether each part has several predicates that the other lacks.
func (a *pairing) unrelated() bool { return a.lacked > 1 && a.added > 1 }

func predicates(fact shape.Fact) int {
	if fact.Clause == shape.Where {
		return 1
	}
	return 0
}

func (a *pairing) add(d Difference) {
	a.differences = append(a.differences, d)
	if d.Use == (Use{}) {
		a.departed++
		a.likeness -= 3
	}
	a.likeness--
}

func (p *port) pair(theirs, ours *shape.Part) *pairing {
	key := [2]*shape.Part{theirs, ours}
	if p.pairings[key] == nil {
		p.pairings[key] = p.compare(theirs, ours)
	}
	return p.pairings[key]
}

func (p *port) compare(theirs, ours *shape.Part) *pairing {
	result := &pairing{}
	if theirs.Write == nil && ours.Write == nil || theirs.Write != nil && ours.Write != nil && sameKind(theirs.Write, ours.Write) {
		result.likeness++
	}
	found := make([]bool, len(ours.Facts))
	for _, fact := range theirs.Facts {
		i, how := counterpart(fact, ours.Facts)
		switch {
		case i >= 0:
			found[i] = true
			result.matched++
			if result.likeness += weight(fact); p.repeats && !fact.IsAddress() {
				// A repeat is expected to lack some clauses, so what it shares decides.
				result.likeness += 50
			}
			for _, use := range how.uses(ours.Facts[i]) {
				difference := p.allow(use, fact.Subject(), "has `"+ours.Facts[i].String()+"` for `"+fact.String()+"`")
				if use.Rule == InGo {
					difference.Uncompared = []shape.Source{fact.Source, ours.Facts[i].Source}
				}
				result.add(difference)
			}
		// We may do without a default, since a write that leaves the column out then fails.
		case fact.Clause != shape.Default && !implied(ours.Facts, fact):
			difference := p.judge(gap{fact: fact, missing: true, theirs: theirs, ours: ours})
			if result.add(difference); difference.Use == (Use{}) {
				result.likeness -= weight(fact)
				result.lacked += predicates(fact)
			}
		}
	}
	for i, fact := range ours.Facts {
		if !found[i] && !contains(theirs.Facts, fact) && !implied(theirs.Facts, fact) {
			difference := p.judge(gap{fact: fact, theirs: theirs, ours: ours})
			if result.add(difference); difference.Use == (Use{}) {
				result.added += predicates(fact)
			}
		}
	}
	return result
}

// writesOtherwise reports whether our read serves another variant's write: its own differs from the one that
// the plan's read serves, and another query has that one.
func (p *port) writesOtherwise(theirs, ours *shape.Part) bool {
	if theirs.Write == nil || ours.Write == nil {
		return false
	}
	agrees := func(write *shape.Part) bool {
		return sameKind(write, theirs.Write) && p.pair(theirs.Write, write).departed == 0
	}
	return sameKind(theirs.Write, ours.Write) && !agrees(ours.Write) && slices.ContainsFunc(p.parts(), agrees)
}

// weight says how much a shared fact shows that two parts do the same job.
func weight(fact shape.Fact) int {
	switch {
	case fact.IsAddress():
		return 24
	case fact.Clause == shape.Where:
		return 6
	}
	return 2
}

// unpaired judges a part that has no counterpart: as a whole, and then each of its facts unless a rule covers the whole.
func (p *port) unpaired(g gap, part *shape.Part) *pairing {
	result := &pairing{}
	if g.fact = part.AsFact(); part.Role != shape.Unique {
		if result.add(p.judge(g)); result.departed == 0 {
			return result
		}
	}
	for _, g.fact = range part.Facts {
		result.add(p.judge(g))
	}
	return result
}

func (p *port) judge(g gap) Difference {
	g.port = p
	text := "adds `" + g.fact.String() + "`"
	if g.missing {
		text = "lacks `" + g.fact.String() + "`"
	}
	difference := Difference{Subject: g.fact.Subject(), Text: text}
	for _, rule := range Rules {
		if rule.excuses != nil {
			if subject, ok := rule.excuses(g); ok {
				difference = p.allow(Use{rule.Name, subject}, difference.Subject, text)
				break
			}
		}
	}
	// Under these two rules the fact has its counterpart elsewhere.
	if difference.Use.Rule != ruleVariants && difference.Use.Rule != ruleSplit {
		difference.Uncompared = []shape.Source{g.fact.Source}
	}
	return difference
}

// allow puts a difference under a rule, unless the rule has no ground on this engine.
func (p *port) allow(use Use, subject, text string) Difference {
	if rule, _ := Find(use.Rule); rule.SQLiteOnly && !p.sqlite {
		use = Use{}
	}
	return Difference{Use: use, Subject: subject, Text: text}
}

// anyPart reports whether another part of the same kind has the fact.
func anyPart(parts []*shape.Part, like *shape.Part, fact shape.Fact) bool {
	return slices.ContainsFunc(parts, func(part *shape.Part) bool {
		return part != like && sameKind(part, like) && contains(part.Facts, fact)
	})
}
