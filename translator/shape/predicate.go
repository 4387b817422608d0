package shape

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"
)

// States lists the job states in the order of pg-boss's enum. SQLite stores a state as its index here.
var States = []string{"created", "retry", "active", "completed", "cancelled", "failed"}

// predicates splits a condition into the facts that must all hold.
func (s *scope) predicates(node *pg.Node) []Fact {
	if node == nil {
		return nil
	}
	return s.conjuncts(condition(s.expression(node)), nil)
}

func (s *scope) conjuncts(e *Expr, switches []*Expr) []Fact {
	fact := s.fact(Where, e)
	fact.Switches = switches
	switch {
	case e.Op == "and":
		var facts []Fact
		for _, arg := range e.Args {
			facts = append(facts, s.conjuncts(arg, switches)...)
		}
		return facts
	case e.IsInput() && s.tree.ours && !slices.ContainsFunc(s.relations, func(r *relation) bool { return r.input || r.system }):
		fact.Clause = OnlyIf
	case e.isFixed():
		return nil
	case e.Op == "or" && slices.ContainsFunc(e.Args, (*Expr).IsInput):
		var rest []*Expr
		for _, arg := range e.Args {
			if arg.IsInput() {
				switches = append(slices.Clip(switches), arg)
			} else {
				rest = append(rest, arg)
			}
		}
		guarded := *logic("or", rest...)
		guarded.node = cmp.Or(guarded.node, e.node)
		return s.conjuncts(&guarded, switches)
	case e.Op == ">=" && e.Args[0].Op == "count" && e.Args[1].is("0"):
		// Always true: pg-boss writes it to make Postgres run a CTE.
		return nil
	}
	return []Fact{fact}
}

// condition spells a bare flag as a comparison.
func condition(e *Expr) *Expr {
	if e.Op == OpColumn {
		return &Expr{Op: "=", Args: []*Expr{e, flag(true)}, node: e.node}
	}
	return e
}

func logic(op string, args ...*Expr) *Expr {
	if op == "not" {
		switch e := args[0]; e.Op {
		case OpColumn:
			return call("=", e, flag(false))
		case "=":
			return call("<>", e.Args...).spelled(e.Spelling)
		}
		return call(op, args...)
	}
	var operands []*Expr
	for _, arg := range args {
		if arg.Op == op {
			operands = append(operands, arg.Args...)
		} else if op != "and" || !arg.is("1") {
			operands = append(operands, condition(arg))
		}
	}
	switch len(operands) {
	case 0:
		return flag(true)
	case 1:
		return operands[0]
	}
	if op == "or" && !slices.ContainsFunc(operands, func(e *Expr) bool { return e.Op != OpStates || !e.Args[0].SameNode(operands[0].Args[0]) }) {
		return stateTest(operands[0].Args[0], func(i int) bool {
			return slices.ContainsFunc(operands, func(e *Expr) bool { return e.allows(States[i]) })
		}).spelled(operands[0].Spelling)
	}
	return call(op, operands...)
}

// membership reads IN and = ANY as a comparison with each item of the list.
func membership(op string, left, right *Expr) *Expr {
	if left.Op == "row" && right.Op == "row" && op == "=" && len(left.Args) == len(right.Args) {
		tests := make([]*Expr, len(left.Args))
		for i := range tests {
			tests[i] = membership(op, left.Args[i], right.Args[i])
			tests[i].node = left.node
		}
		return logic("and", tests...)
	}
	if columns := left.find(OpColumn); left.Op == "||" && len(columns) == 2 && columns[0].isKey() {
		// pg-boss fences by attempt with a list of "id:retry_count".
		left = columns[1]
	}
	if right.IsInput() {
		return comparison(op, left, right).spelled(AsList)
	}
	return comparison(op, left, right)
}

func comparison(op string, left, right *Expr) *Expr {
	holds, compares := comparisons[op]
	if compares && left.Op == "epoch" && right.Op == OpParameter {
		left = left.Args[0].spelled(AsInterval)
	}
	if named := stateResults(right); compares && left.Op == OpColumn && left.Name == "state" {
		if index := slices.Index(States, strings.Trim(named.Name, "'")); index >= 0 {
			return stateTest(left, func(i int) bool { return holds(i, index) }).spelled(named.Spelling)
		}
	}
	return call(op, left, right)
}

var comparisons = map[string]func(a, b int) bool{
	"=":  func(a, b int) bool { return a == b },
	"<>": func(a, b int) bool { return a != b },
	"<":  func(a, b int) bool { return a < b },
	"<=": func(a, b int) bool { return a <= b },
	">":  func(a, b int) bool { return a > b },
	">=": func(a, b int) bool { return a >= b },
}

var mirrored = map[string]string{"=": "=", "<>": "<>", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

// stateTest spells any test of a state as the list of the states that pass it.
func stateTest(state *Expr, passes func(int) bool) *Expr {
	test := call(OpStates, state)
	for i, name := range States {
		if passes(i) {
			test.Args = append(test.Args, constant(name))
		}
	}
	return test
}

func (e *Expr) allows(state string) bool {
	return slices.ContainsFunc(e.Args[1:], func(arg *Expr) bool { return arg.is(state) })
}

// stateResults names the integer states that an expression can result in.
func stateResults(e *Expr) *Expr {
	if i, err := strconv.Atoi(e.Name); err == nil && i >= 0 && i < len(States) {
		return constant("'" + States[i] + "'").spelled(AsInteger)
	}
	if e.Op != OpCase && e.Op != "coalesce" {
		return e
	}
	named := call(e.Op, slices.Clone(e.Args)...)
	for i, arg := range e.Args {
		if e.Op != OpCase || i%2 == 1 || i == len(e.Args)-1 {
			named.Args[i] = stateResults(arg)
		}
	}
	return named
}

// Implies reports whether a predicate adds nothing to this one.
func (e *Expr) Implies(weaker *Expr) bool {
	if len(e.Args) == 0 || len(weaker.Args) == 0 || e.Args[0].Op != OpColumn || !e.Args[0].SameNode(weaker.Args[0]) {
		return false
	}
	if e.Op == OpStates && weaker.Op == OpStates {
		return !slices.ContainsFunc(e.Args[1:], func(state *Expr) bool { return !weaker.allows(state.Name) })
	}
	return comparisons[e.Op] != nil && weaker.Op == "is" && weaker.Args[1].is("not null")
}

// seenFrom restates a predicate from the side of the table that it filters, which may be nil. The keys of other rows
// become parameters, since a join hands them over as Go does, and the table's own columns move to the left.
func seenFrom(owner *relation, predicate *Expr) *Expr {
	own := func(e *Expr) bool {
		return slices.ContainsFunc(e.find(OpColumn), func(c *Expr) bool { return owner == nil || c.source == owner })
	}
	return predicate.rewrite(func(e *Expr) *Expr {
		foreign := e.Op == OpColumn && (owner == nil || e.source != owner)
		switch {
		case foreign && e.isKey():
			return parameter()
		case foreign:
			e.other = owner != nil && e.Table == owner.part.Table
		case mirrored[e.Op] != "" && !own(e.Args[0]) && !e.Args[0].Contains("count") && own(e.Args[1]):
			return comparison(mirrored[e.Op], e.Args[1], e.Args[0]).spelled(e.Spelling)
		case e.Op == "and" || e.Op == "or":
			slices.SortStableFunc(e.Args, func(a, b *Expr) int {
				return cmp.Or(len(a.String())-len(b.String()), strings.Compare(a.String(), b.String()))
			})
		}
		return e
	})
}
