package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/shape"
)

// Switch says for which of pg-boss's variants Go sets a parameter, where that is more than an option of the same name.
type Switch struct {
	// With lists options and functions, any of which sets it.
	With []string `yaml:"with"`
	// Without lists options. It is set when none of them is.
	Without []string `yaml:"without"`
}

// setting is what Go binds to our parameters for one call of pg-boss.
type setting struct {
	switches map[string]Switch
	options  map[string]string
	// all is set to stand for a call that gives every option.
	all bool
}

// value gives a parameter's value as text, which is empty if the parameter is not set.
func (s setting) value(parameter string) string {
	given := func(option string) bool { return s.all || s.options[shape.Snake(option)] != "" }
	switch rule := s.switches[parameter]; {
	case s.options[parameter] != "":
		return s.options[parameter]
	case len(rule.Without) > 0 && slices.ContainsFunc(rule.Without, given):
		return ""
	case len(rule.Without) > 0, s.all, slices.ContainsFunc(rule.With, given):
		return "set"
	}
	return ""
}

var unset = []string{"null", "0", "''", "'[]'", "'{}'"}

// holds evaluates a condition on parameters. It knows only whether each is set, and the value of one named as an option.
func (s setting) holds(e *shape.Expr) (result, known bool) {
	switch e.Op {
	case shape.OpParameter:
		return s.value(e.Label) != "", e.Label != ""
	case "not":
		result, known = s.holds(e.Args[0])
		return !result, known
	case "and", "or":
		for _, arg := range e.Args {
			if result, known = s.holds(arg); !known || result == (e.Op == "or") {
				break
			}
		}
		return result, known
	case "is", "=", "<>":
		if e.Args[0].Op != shape.OpParameter || e.Args[1].Op != shape.OpConstant {
			return false, false
		}
		value, constant := s.value(e.Args[0].Label), e.Args[1].Name
		equal := "'"+value+"'" == constant || value == "" && slices.Contains(unset, constant) || value != "" && constant == "not null"
		return equal == (e.Op != "<>"), true
	}
	return false, false
}

// applies reports whether a predicate's switches leave it on.
func (s setting) applies(fact shape.Fact) (on, known bool) {
	off, known := s.holds(&shape.Expr{Op: "or", Args: fact.Switches})
	return !off, known
}

// checkSwitches works out each switch for each cited variant, and checks that it gives that variant's clauses.
func checkSwitches(query *shape.Shape, ports []*port) []Difference {
	var differences []Difference
	for _, facts := range clausesOf(query) {
		for _, fact := range facts {
			problem := ""
			if fact.Guarded() {
				problem = checkGuard(fact, facts, ports)
			} else if fact.Clause == shape.Set && isChoice(fact.Value) {
				problem = checkChoice(fact, ports)
			}
			if problem != "" {
				differences = append(differences, Difference{Subject: fact.Subject(), Text: problem, Uncompared: []shape.Source{fact.Source}})
			}
		}
	}
	return differences
}

// clausesOf lists the facts of each part, and the loose ones.
func clausesOf(s *shape.Shape) [][]shape.Fact {
	lists := [][]shape.Fact{s.Loose}
	for _, part := range s.Parts {
		lists = append(lists, part.Facts)
	}
	return lists
}

// serves reports whether a part can serve a variant: it names no rows by a key that only other variants use.
func (p *port) serves(variant *shape.Shape, part []shape.Fact) bool {
	return !slices.ContainsFunc(part, func(fact shape.Fact) bool {
		has := func(v *shape.Shape) bool {
			_, found := p.find(v, fact)
			return found
		}
		return fact.IsAddress() && !has(variant) && slices.ContainsFunc(p.plan.variants, has)
	})
}

// checkGuard wants a predicate off for every variant that lacks it, and on for one that has it.
func checkGuard(ours shape.Fact, part []shape.Fact, ports []*port) string {
	var wrong, having string
	reached := false
	for _, p := range ports {
		for _, variant := range p.plan.variants {
			s := setting{switches: p.switches, options: variant.Options}
			on, known := s.applies(ours)
			theirs, has := p.find(variant, ours)
			if has && theirs.Guarded() {
				// The plan has a switch of its own here, which its caller sets by giving the option.
				has, s.all = false, true
				given, _ := s.applies(ours)
				having, reached = variant.Call, reached || given
			}
			switch {
			case !known:
				return fmt.Sprintf("has `%s`, whose switch cannot be worked out", ours)
			case has:
				having, reached = variant.Call, reached || on
			case on && wrong == "" && p.serves(variant, part):
				wrong = variant.Call
			}
		}
	}
	switch {
	case having == "":
		// No variant has the predicate, which is a departure already.
		return ""
	case wrong != "":
		return fmt.Sprintf("has `%s`, which leaves it on for %s, where the plan has it off", ours, wrong)
	case !reached:
		return fmt.Sprintf("has `%s`, which turns it off for %s, where the plan has it on", ours, having)
	}
	return ""
}

func isChoice(e *shape.Expr) bool {
	return e.Op == shape.OpCase && len(e.Args) == 3 && e.Args[0].IsInput()
}

// checkChoice wants the branch that a parameter picks to be the value that each variant writes.
func checkChoice(ours shape.Fact, ports []*port) string {
	for _, p := range ports {
		for _, variant := range p.plan.variants {
			first, known := setting{switches: p.switches, options: variant.Options}.holds(ours.Value.Args[0])
			picked, other := ours, ours
			if picked.Value, other.Value = ours.Value.Args[2], ours.Value.Args[1]; first {
				picked, other = other, picked
			}
			if _, right := p.find(variant, picked); known && !right {
				if _, swapped := p.find(variant, other); swapped {
					return fmt.Sprintf("has `set %s = %s`, which picks the wrong branch for %s", ours.Target, ours.Value.Labelled(), variant.Call)
				}
			}
		}
	}
	return ""
}

// find looks for one of our facts in a variant, with the same conditions inside its subqueries.
func (p *port) find(variant *shape.Shape, ours shape.Fact) (shape.Fact, bool) {
	for _, facts := range clausesOf(variant) {
		for _, theirs := range facts {
			m, ok := matchFacts(theirs, ours)
			if ok && !slices.ContainsFunc(m.rows, func(rows rowsOfBoth) bool { return p.pair(rows.theirs, rows.ours).departed > 0 }) {
				return theirs, true
			}
		}
	}
	return shape.Fact{}, false
}

// sameSwitches reports whether two predicates are turned off by the same conditions. Names count if both sides have them.
func sameSwitches(theirs, ours shape.Fact) bool {
	return slices.EqualFunc(theirs.Switches, ours.Switches, func(a, b *shape.Expr) bool {
		if named := a.Labelled(); strings.Contains(named, "@") {
			return named == b.Labelled()
		}
		return a.String() == b.String()
	})
}

// LeftOn lists the predicates on some parameters that have a switch, and that it leaves on in a call with no options.
func (r *Reference) LeftOn(s *shape.Shape, parameters []string) []shape.Fact {
	return slices.DeleteFunc(s.Facts(), func(fact shape.Fact) bool {
		on, known := setting{switches: r.Switches}.applies(fact)
		return !fact.Guarded() || known && !on || !slices.ContainsFunc(fact.Parameters(), func(name string) bool { return slices.Contains(parameters, name) })
	})
}
