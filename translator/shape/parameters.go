package shape

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Meeting is a named parameter with what it stands against.
type Meeting struct {
	Parameter string
	// Column is the column that the parameter is written to or compared with, or else the clause, as in "limit".
	Column string
	// How is a comparison's operator, read from the column's side. It is "if" for a switch, and empty for a write.
	How string
}

// Place spells what the parameter meets: "priority >=", "if state" or "output".
func (m Meeting) Place() string {
	if m.How == "if" {
		return "if " + m.Column
	}
	return strings.TrimSpace(m.Column + " " + m.How)
}

// Meetings lists where each of the shape's named parameters stands.
func (s *Shape) Meetings() []Meeting {
	var meetings []Meeting
	facts := s.Facts()
	for _, fact := range facts {
		at := Meeting{Column: fact.Subject()}
		if fact.Clause == Limit || fact.Clause == Offset {
			at.Column = string(fact.Clause)
		}
		meetings = fact.Value.meetings(at, meetings)
		for _, guard := range fact.Switches {
			if !testsOwnParameter(guard, facts) {
				meetings = guard.meetings(Meeting{Column: at.Column, How: "if"}, meetings)
			}
		}
	}
	return meetings
}

// testsOwnParameter reports whether a switch asks about a parameter that a predicate under it uses, which needs no explaining.
func testsOwnParameter(guard *Expr, facts []Fact) bool {
	label := guard.asParameter().Label
	return slices.ContainsFunc(facts, func(f Fact) bool {
		return slices.Contains(f.Switches, guard) && slices.Contains(Fact{Value: f.Value}.Parameters(), label)
	})
}

func (e *Expr) meetings(at Meeting, list []Meeting) []Meeting {
	switch {
	case e == nil:
	case e.Op == OpParameter:
		if at.Parameter = e.Label; e.Label != "" && !slices.Contains(list, at) {
			list = append(list, at)
		}
	case len(e.Args) == 2 && (mirrored[e.Op] != "" || e.Op == "is" || e.Op == "@>"):
		left, right := []*Expr{e.Args[0]}, []*Expr{e.Args[1]}
		if e.Args[0].Op == "row" && e.Args[0].SameNode(e.Args[1]) {
			left, right = e.Args[0].Args, e.Args[1].Args
		}
		for i := range left {
			list = left[i].meetings(against(right[i], cmp.Or(mirrored[e.Op], e.Op), at), list)
			list = right[i].meetings(against(left[i], e.Op, at), list)
		}
	default:
		for i, arg := range e.Args {
			if e.isCondition(i) && arg.IsInput() {
				list = arg.meetings(Meeting{Column: at.Column, How: "if"}, list)
			} else {
				list = arg.meetings(at, list)
			}
		}
	}
	return list
}

// against gives the meeting with the other side of a comparison. If that has no column, the meeting stays as it was.
func against(other *Expr, op string, outer Meeting) Meeting {
	switch columns := other.find(OpColumn); {
	case len(columns) == 0:
		return outer
	case columns[0].Spelling&AsSeq != 0:
		return Meeting{Column: "seq", How: op}
	default:
		return Meeting{Column: columns[0].Name, How: op}
	}
}

// isCondition reports whether an argument is the condition of a WHEN.
func (e *Expr) isCondition(i int) bool { return e.Op == OpCase && i%2 == 0 && i < len(e.Args)-1 }

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// Snake spells one of pg-boss's camel-case names as ours are spelled.
func Snake(name string) string { return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2")) }
