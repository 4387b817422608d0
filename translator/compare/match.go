package compare

import (
	"slices"

	"github.com/liteboss/liteboss/translator/shape"
)

// match is how two facts came out equal.
type match struct {
	theirs, ours shape.Spelling
	// bound is set if one of our parameters stands for something that the plan spells out.
	bound bool
	// switched is set if a parameter picks between the plan's variants.
	switched bool
	// rows lists what the aggregates and EXISTS tests of the two sides read, which is for the caller to compare.
	rows []rowsOfBoth
}

type rowsOfBoth struct{ theirs, ours *shape.Part }

func sameSlot(a, b shape.Fact) bool {
	return a.Clause == b.Clause && a.Position == b.Position && (a.Target == nil) == (b.Target == nil) &&
		(a.Target == nil || a.Target.SameNode(b.Target))
}

func sameKind(a, b *shape.Part) bool { return a.Role == b.Role && a.Table == b.Table }

func matchFacts(theirs, ours shape.Fact) (match, bool) {
	var m match
	if !sameSlot(theirs, ours) || !m.equal(theirs.Target, ours.Target) || !m.equal(theirs.Value, ours.Value) {
		return m, false
	}
	m.switched = m.switched || !sameSwitches(theirs, ours)
	return m, true
}

func (m *match) equal(theirs, ours *shape.Expr) bool {
	if theirs == nil || ours == nil {
		return theirs == ours
	}
	if attempt := *m; theirs.SameNode(ours) && slices.EqualFunc(theirs.Args, ours.Args, attempt.equal) {
		*m = attempt
		m.theirs |= theirs.Spelling
		m.ours |= ours.Spelling
		if theirs.Rows != nil && ours.Rows != nil {
			m.rows = append(slices.Clip(m.rows), rowsOfBoth{theirs.Rows, ours.Rows})
		}
		return true
	}
	if ours.Op == shape.OpParameter || theirs.IsInput() && ours.IsInput() && theirs.Op != ours.Op {
		m.bound = true
		return true
	}
	if isChoice(ours) {
		for _, branch := range ours.Args[1:] {
			if attempt := *m; attempt.equal(theirs, branch) {
				*m = attempt
				m.switched = true
				return true
			}
		}
	}
	return false
}

// uses lists the rules on which the match of a fact rests.
func (m match) uses(ours shape.Fact) []Use {
	var uses []Use
	for _, rule := range Rules {
		if (m.theirs^m.ours)&rule.spelling != 0 {
			uses = append(uses, Use{Rule: rule.Name})
		}
	}
	if m.switched {
		uses = append(uses, Use{Rule: ruleVariants})
	}
	if m.bound {
		uses = append(uses, Use{Rule: InGo, Subject: ours.Subject()})
	}
	return uses
}

// counterpart finds the fact of ours that equals one of the plan's, preferring one that binds nothing. It is -1 if none does.
func counterpart(theirs shape.Fact, ours []shape.Fact) (int, match) {
	best, how := -1, match{}
	for i, fact := range ours {
		if m, ok := matchFacts(theirs, fact); ok && (best < 0 || how.bound && !m.bound) {
			best, how = i, m
		}
	}
	return best, how
}

// contains reports whether the list has the very fact, however it is spelled or guarded.
func contains(facts []shape.Fact, fact shape.Fact) bool {
	return slices.ContainsFunc(facts, func(f shape.Fact) bool {
		m, ok := matchFacts(f, fact)
		return ok && !m.bound
	})
}

// implied reports whether a predicate follows from one in the list that always applies.
func implied(facts []shape.Fact, fact shape.Fact) bool {
	return fact.Clause == shape.Where && slices.ContainsFunc(facts, func(f shape.Fact) bool {
		return f.Clause == shape.Where && !f.Guarded() && f.Value.Implies(fact.Value)
	})
}
