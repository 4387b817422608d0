package shape

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"
)

// pg-boss writes some arguments into its SQL. plans/ renders these as a string that starts with a colon,
// or as this number, and they are read as parameters.
const sampleNumber = 7777

func (s *scope) expressions(nodes []*pg.Node) []*Expr {
	list := make([]*Expr, len(nodes))
	for i, node := range nodes {
		list[i] = s.expression(node)
	}
	return list
}

func (s *scope) expression(node *pg.Node) *Expr {
	placed := *s.read(node)
	placed.node = node
	return &placed
}

func (s *scope) read(node *pg.Node) *Expr {
	switch n := node.GetNode().(type) {
	case nil:
		return constant("null")
	case *pg.Node_ColumnRef:
		return s.resolve(names(n.ColumnRef.Fields))
	case *pg.Node_ParamRef:
		return parameter()
	case *pg.Node_AConst:
		return literal(n.AConst)
	case *pg.Node_TypeCast:
		if text := n.TypeCast.Arg.GetAConst().GetSval(); text != nil && lastName(n.TypeCast.TypeName.Names) == "interval" {
			return interval(text.Sval)
		}
		return s.expression(n.TypeCast.Arg)
	case *pg.Node_AExpr:
		return s.operator(n.AExpr)
	case *pg.Node_BoolExpr:
		return logic(strings.ToLower(strings.TrimSuffix(n.BoolExpr.Boolop.String(), "_EXPR")), s.expressions(n.BoolExpr.Args)...)
	case *pg.Node_NullTest:
		if n.NullTest.Nulltesttype == pg.NullTestType_IS_NULL {
			return call("is", s.expression(n.NullTest.Arg), constant("null"))
		}
		return call("is", s.expression(n.NullTest.Arg), constant("not null"))
	case *pg.Node_BooleanTest:
		return call(strings.ToLower(n.BooleanTest.Booltesttype.String()), s.expression(n.BooleanTest.Arg))
	case *pg.Node_CoalesceExpr:
		return function("coalesce", s.expressions(n.CoalesceExpr.Args))
	case *pg.Node_MinMaxExpr:
		return call(strings.ToLower(strings.TrimPrefix(n.MinMaxExpr.Op.String(), "IS_")), s.expressions(n.MinMaxExpr.Args)...)
	case *pg.Node_CaseExpr:
		return s.choice(n.CaseExpr)
	case *pg.Node_RowExpr:
		return call("row", s.expressions(n.RowExpr.Args)...)
	case *pg.Node_List:
		return call("list", s.expressions(n.List.Items)...)
	case *pg.Node_AArrayExpr:
		return call("list", s.expressions(n.AArrayExpr.Elements)...)
	case *pg.Node_CollateClause:
		return s.expression(n.CollateClause.Arg)
	case *pg.Node_JsonArrayConstructor:
		array := call("json_build_array")
		for _, item := range n.JsonArrayConstructor.Exprs {
			array.Args = append(array.Args, s.expression(item.GetJsonValueExpr().GetRawExpr()))
		}
		return array
	case *pg.Node_NamedArgExpr:
		return s.expression(n.NamedArgExpr.Arg)
	case *pg.Node_FuncCall:
		return s.call(n.FuncCall)
	case *pg.Node_SubLink:
		return s.subquery(n.SubLink)
	default:
		return call(strings.TrimPrefix(fmt.Sprintf("%T", n), "*pg_query.Node_"))
	}
}

func literal(c *pg.A_Const) *Expr {
	switch v := c.Val.(type) {
	case *pg.A_Const_Ival:
		if v.Ival.Ival == sampleNumber {
			return parameter()
		}
		return number(int64(v.Ival.Ival))
	case *pg.A_Const_Fval:
		return constant(v.Fval.Fval)
	case *pg.A_Const_Boolval:
		return flag(v.Boolval.Boolval)
	case *pg.A_Const_Sval:
		if text := v.Sval.Sval; len(text) > 1 && text[0] == ':' || text == strconv.Itoa(sampleNumber) {
			return parameter()
		}
		return constant("'" + v.Sval.Sval + "'")
	}
	return constant("null")
}

func flag(set bool) *Expr {
	if set {
		return number(1).spelled(AsInteger)
	}
	return number(0).spelled(AsInteger)
}

const second = 1_000_000

var microseconds = map[string]int64{
	"microsecond": 1, "": second, "second": second, "minute": 60 * second, "hour": 3600 * second, "day": 86400 * second, "week": 7 * 86400 * second,
}

// interval reads a literal of one unit as microseconds.
func interval(text string) *Expr {
	unit := strings.TrimLeft(text, "0123456789")
	count, err := strconv.ParseInt(strings.TrimSuffix(text, unit), 10, 64)
	size, known := microseconds[strings.TrimSuffix(strings.TrimSpace(unit), "s")]
	switch {
	case err != nil || !known:
		return call("interval", constant("'"+text+"'"))
	case count == sampleNumber:
		return call("*", parameter(), number(size)).spelled(AsInterval)
	}
	return number(count * size).spelled(AsInterval)
}

func (s *scope) operator(n *pg.A_Expr) *Expr {
	op, right := lastName(n.Name), s.expression(n.Rexpr)
	if n.Lexpr == nil {
		return call(op, right)
	}
	left := s.expression(n.Lexpr)
	switch n.Kind {
	case pg.A_Expr_Kind_AEXPR_OP_ANY, pg.A_Expr_Kind_AEXPR_OP_ALL:
		if right.IsInput() {
			right = right.asParameter()
		}
		return membership(op, left, right)
	case pg.A_Expr_Kind_AEXPR_IN:
		tests := make([]*Expr, len(right.Args))
		for i, item := range right.Args {
			tests[i] = comparison(op, left, item)
		}
		if op == "=" {
			return logic("or", tests...)
		}
		return logic("and", tests...)
	case pg.A_Expr_Kind_AEXPR_DISTINCT:
		return logic("not", call("is", left, right))
	case pg.A_Expr_Kind_AEXPR_NOT_DISTINCT:
		return call("is", left, right)
	case pg.A_Expr_Kind_AEXPR_NULLIF:
		return call("nullif", left, right)
	}
	switch {
	case (op == "->" || op == "->>") && left.Op == OpParameter && (right.isFixed() || right.Op == OpColumn && right.isKey()):
		// A member of a parameter: a fixed one, or each row's own.
		return left
	case op == "*" && left.Op == "epoch" && right.is(strconv.Itoa(second)):
		return left.Args[0].spelled(AsInterval)
	}
	return comparison(op, left, right)
}

func (s *scope) choice(n *pg.CaseExpr) *Expr {
	var args []*Expr
	for _, node := range n.Args {
		when := node.GetCaseWhen()
		test := s.expression(when.Expr)
		if n.Arg != nil {
			test = comparison("=", s.expression(n.Arg), test)
		}
		args = append(args, condition(test), s.expression(when.Result))
	}
	otherwise := s.expression(n.Defresult)
	if len(args) == 2 && args[0].IsInput() && !args[0].isNegative() && (args[1].Op == OpParameter || args[1].Contains(OpParameter) && otherwise.Op == OpColumn) {
		// "The input, if it was given."
		return call("coalesce", args[1], otherwise)
	}
	return call(OpCase, append(args, otherwise)...)
}

// isNegative reports whether a condition holds when its parameter is not set.
func (e *Expr) isNegative() bool { return e.Op == "not" || e.Op == "is" && e.Args[1].is("null") }

var aggregates = []string{"count", "sum", "total", "min", "max", "array_agg"}

func (s *scope) call(n *pg.FuncCall) *Expr {
	if name := ParameterName(n); name == "now" {
		return call(OpNow)
	} else if name != "" {
		return labelled(name)
	}
	rows := s.rows()
	if n.AggFilter != nil {
		rows.Facts = append(rows.Facts, s.aggregateFilter(n.AggFilter)...)
	}
	if n.Over != nil {
		s.window(n.Over)
	}
	e := function(lastName(n.Funcname), s.expressions(n.Args))
	if slices.Contains(aggregates, e.Op) {
		e.Rows = rows
	}
	return e
}

func function(name string, args []*Expr) *Expr {
	e := call(name, args...)
	switch {
	case name == "job_now", name == "coalesce" && !slices.ContainsFunc(args, func(arg *Expr) bool { return arg.Op != OpNow }):
		return call(OpNow)
	case (name == "json_extract" || name == "unnest") && len(args) > 0 && args[0].Op == OpParameter && e.isFixed():
		return args[0]
	case name == "json_group_array":
		e.Op = "array_agg"
	case name == "max" && len(args) > 1:
		e.Op = "greatest"
	case name == "min" && len(args) > 1:
		e.Op = "least"
	case (name == "extract" || name == "date_part") && len(args) == 2 && args[0].is("'epoch'"):
		return call("epoch", args[1])
	case name == "to_timestamp" && e.IsInput():
		return e.asParameter().spelled(AsInterval)
	}
	return e
}

// aggregateFilter records FILTER (WHERE ...) as a read of its own, with the predicates of the read that it narrows.
func (s *scope) aggregateFilter(node *pg.Node) (facts []Fact) {
	var narrowed *relation
	if base := s.firstTable(); base != nil {
		base.part.Summed = true
		narrowed = &relation{part: s.newPart(Read, base.part.Table)}
		narrowed.part.Facts = slices.Clone(base.part.Facts)
	}
	for _, fact := range s.predicates(node) {
		fact.Value = seenFrom(s.firstTable(), fact.Value)
		s.record(narrowed, fact)
		facts = append(facts, fact)
	}
	return facts
}

func (s *scope) window(over *pg.WindowDef) {
	var facts []Fact
	for _, key := range s.expressions(over.PartitionClause) {
		facts = append(facts, s.fact(Group, key))
	}
	facts = append(facts, s.order(over.OrderClause, nil)...)
	for _, fact := range facts {
		if columns := fact.Columns(); len(columns) > 0 {
			s.newPart(Window, columns[0].Table).Facts = facts
			return
		}
	}
}

// subquery records a subquery's parts. It stands for the value that it selects.
func (s *scope) subquery(n *pg.SubLink) *Expr {
	inner := s.child()
	rows := inner.statement(n.Subselect)
	if n.SubLinkType == pg.SubLinkType_EXISTS_SUBLINK {
		if first := inner.firstTable(); first != nil {
			return &Expr{Op: "exists", Args: []*Expr{{Op: OpTable, Table: first.part.Table}}, Rows: inner.rows()}
		}
		return call("exists")
	}
	selected := call("row")
	for _, out := range rows.outputs {
		selected.Args = append(selected.Args, out.value)
	}
	if len(selected.Args) == 1 {
		selected = selected.Args[0]
	}
	for _, key := range inner.lookups {
		selected = call("->>", selected, key)
	}
	if n.Testexpr == nil {
		return selected
	}
	op := lastName(n.OperName)
	if op == "" {
		op = "="
	}
	return membership(op, s.expression(n.Testexpr), selected)
}
