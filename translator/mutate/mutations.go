package mutate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"
	"google.golang.org/protobuf/proto"

	"github.com/liteboss/liteboss/translator/shape"
)

// Kind is a kind of mistake.
type Kind string

// The kinds.
const (
	DroppedPredicate  Kind = "dropped predicate"
	ReversedOrder     Kind = "reversed order"
	ChangedState      Kind = "changed state"
	MissingWrite      Kind = "missing written column"
	MissingResult     Kind = "missing returned column"
	ChangedOperator   Kind = "changed comparison"
	ChangedFormula    Kind = "changed formula"
	SwappedResults    Kind = "swapped results"
	InvertedSwitch    Kind = "inverted switch"
	SwappedParameters Kind = "swapped parameters"
)

var kinds = []Kind{
	DroppedPredicate, ReversedOrder, ChangedState, MissingWrite, MissingResult, ChangedOperator,
	ChangedFormula, SwappedResults, InvertedSwitch, SwappedParameters,
}

// mutation is one mistake in the text of a statement.
type mutation struct {
	kind Kind
	// about is the text that a report quotes.
	about shape.Span
	// edits are in the order of the text.
	edits []edit
}

// mutator lists the mutations of one statement.
type mutator struct {
	editor
	list []mutation
}

// mutationsOf lists every mutation of each kind that a statement allows.
func mutationsOf(tree *shape.Tree) []mutation {
	m := &mutator{editor: editor{tree}}
	m.changeResults(tree.Statements[0])
	shape.Walk(tree.Statements[0], m.visit)
	m.swapParameters()
	return m.list
}

func (m *mutator) add(kind Kind, about proto.Message, edits ...edit) {
	m.list = append(m.list, mutation{kind, m.span(about), edits})
}

func (m *mutator) visit(message proto.Message) bool {
	switch n := message.(type) {
	case *pg.SelectStmt:
		m.dropSole(n.WhereClause)
		m.dropSole(n.HavingClause)
		m.swapResults(n.TargetList)
	case *pg.DeleteStmt:
		m.dropSole(n.WhereClause)
	case *pg.IndexStmt:
		m.dropSole(n.WhereClause)
	case *pg.JoinExpr:
		m.dropSole(n.Quals)
	case *pg.UpdateStmt:
		m.dropSole(n.WhereClause)
		m.dropEach(MissingWrite, n.TargetList)
	case *pg.OnConflictClause:
		m.dropSole(n.WhereClause)
		m.dropEach(MissingWrite, n.TargetList)
	case *pg.InsertStmt:
		m.dropInserted(n)
	case *pg.BoolExpr:
		for _, arg := range n.Args {
			if n.Boolop == pg.BoolExprType_AND_EXPR {
				m.dropPredicate(arg)
			}
			if n.Boolop != pg.BoolExprType_NOT_EXPR {
				m.invertFlag(arg)
			}
		}
	case *pg.CaseWhen:
		m.invertFlag(n.Expr)
	case *pg.NullTest:
		m.invertNullTest(n)
	case *pg.SortBy:
		m.reverse(n)
	case *pg.ResTarget:
		if n.Name == "state" {
			m.changeStates(n.Val, n)
		}
	case *pg.A_Expr:
		m.changeOperator(n)
	case *pg.MinMaxExpr:
		m.changeBound(n, n.Location, n.Args)
	case *pg.FuncCall:
		m.changeBound(n, n.Location, n.Args)
	}
	return true
}

func (m *mutator) changeResults(statement *pg.Node) {
	results := slices.Concat(statement.GetInsertStmt().GetReturningList(), statement.GetUpdateStmt().GetReturningList(),
		statement.GetDeleteStmt().GetReturningList())
	if len(results) == 1 {
		first, last := m.item(results[0])
		m.add(MissingResult, results[0], m.replace(first-1, last, ""))
	}
	// A SELECT cannot lose its only column.
	m.dropEach(MissingResult, append(results, statement.GetSelectStmt().GetTargetList()...))
}

func (m *mutator) dropEach(kind Kind, items []*pg.Node) {
	for i := 0; i < len(items) && len(items) > 1; i++ {
		m.add(kind, items[i], m.remove(items, i))
	}
}

// dropSole drops a condition that is no conjunction.
func (m *mutator) dropSole(condition *pg.Node) {
	if condition != nil && condition.GetBoolExpr().GetBoolop() != pg.BoolExprType_AND_EXPR {
		m.dropPredicate(condition)
	}
}

func (m *mutator) dropPredicate(condition *pg.Node) {
	if condition.GetAConst() == nil {
		m.add(DroppedPredicate, condition, edit{m.span(condition), "TRUE"})
	}
}

func (m *mutator) dropInserted(n *pg.InsertStmt) {
	source := n.SelectStmt.GetSelectStmt()
	values := source.GetTargetList()
	if len(source.GetValuesLists()) > 0 {
		values = source.ValuesLists[0].GetList().Items
	}
	for i := 0; i < len(values) && len(values) > 1 && len(values) == len(n.Cols); i++ {
		m.add(MissingWrite, n.Cols[i], m.remove(n.Cols, i), m.remove(values, i))
	}
}

func (m *mutator) reverse(n *pg.SortBy) {
	_, last := m.enclosed(n.Node)
	if direction := m.Word(last + 1); direction == "DESC" {
		m.add(ReversedOrder, n, m.replace(last+1, last+1, ""))
	} else if direction == "ASC" {
		m.add(ReversedOrder, n, m.replace(last+1, last+1, "DESC"))
	} else {
		m.add(ReversedOrder, n, m.after(last, " DESC"))
	}
}

var (
	neighbours = map[string]string{"=": "<>", "<>": "=", "<": "<=", "<=": "<", ">": ">=", ">=": ">"}
	// The inverse of a shift is the other shift, and a power or a mask has only its constants changed.
	inverses = map[string]string{"+": "-", "-": "+", "*": "/", "/": "*", "<<": ">>", "^": "", "&": ""}
	bounds   = map[string]string{"MIN": "max", "MAX": "min", "LEAST": "GREATEST", "GREATEST": "LEAST"}
)

func (m *mutator) changeOperator(n *pg.A_Expr) {
	if fields := n.Lexpr.GetColumnRef().GetFields(); len(fields) > 0 && fields[len(fields)-1].GetString_().GetSval() == "state" {
		m.changeStates(n.Rexpr, n)
	}
	at, operator := m.TokenAt(n.Location), n.Name[0].GetString_().GetSval()
	if n.Kind != pg.A_Expr_Kind_AEXPR_OP || n.Lexpr == nil {
		return
	}
	if neighbour := neighbours[operator]; neighbour != "" {
		kind := ChangedOperator
		if isInput(n) && (operator == "=" || operator == "<>") {
			kind = InvertedSwitch
		}
		m.add(kind, n, m.replace(at, at, neighbour))
	}
	if inverse, arithmetic := inverses[operator]; arithmetic {
		if inverse != "" {
			m.add(ChangedFormula, n, m.replace(at, at, inverse))
		}
		m.changeNumbers(n, n.Lexpr, n.Rexpr)
	}
}

func (m *mutator) changeBound(call proto.Message, location int32, args []*pg.Node) {
	if at := m.TokenAt(location); bounds[m.Word(at)] != "" {
		m.add(ChangedFormula, call, m.replace(at, at, bounds[m.Word(at)]))
		m.changeNumbers(call, args...)
	}
}

// changeNumbers doubles each number among a formula's operands, or makes a zero into a one.
func (m *mutator) changeNumbers(formula proto.Message, operands ...*pg.Node) {
	for _, operand := range operands {
		constant := operand.GetAConst()
		if constant == nil {
			continue
		}
		at := m.TokenAt(constant.Location)
		if value, err := strconv.ParseFloat(m.Word(at), 64); err == nil {
			doubled := strconv.FormatFloat(cmp.Or(2*value, 1), 'f', strings.Count(m.Word(at), "."), 64)
			m.add(ChangedFormula, formula, m.replace(at, at, doubled))
		}
	}
}

// changeStates moves each state that an expression can give on to the next.
func (m *mutator) changeStates(node *pg.Node, about proto.Message) {
	switch n := node.GetNode().(type) {
	case *pg.Node_AConst:
		at, count := m.TokenAt(n.AConst.Location), len(shape.States)
		if number := n.AConst.GetIval(); number != nil {
			m.add(ChangedState, about, m.replace(at, at, strconv.Itoa(int(number.Ival+1)%count)))
		} else if i := slices.Index(shape.States, n.AConst.GetSval().GetSval()); i >= 0 {
			m.add(ChangedState, about, m.replace(at, at, "'"+shape.States[(i+1)%count]+"'"))
		}
	case *pg.Node_TypeCast:
		m.changeStates(n.TypeCast.Arg, about)
	case *pg.Node_List:
		for _, item := range n.List.Items {
			m.changeStates(item, about)
		}
	case *pg.Node_CaseExpr:
		for _, when := range n.CaseExpr.Args {
			m.changeStates(when.GetCaseWhen().Result, about)
		}
		m.changeStates(n.CaseExpr.Defresult, about)
	}
}

// invertFlag negates a condition that is one parameter, or takes the NOT off it.
func (m *mutator) invertFlag(condition *pg.Node) {
	first, _, _ := m.Extent(condition)
	if not := condition.GetBoolExpr(); not.GetBoolop() == pg.BoolExprType_NOT_EXPR && parameterIn(not.Args[0]) != nil {
		m.add(InvertedSwitch, condition, m.replace(first, first, ""))
	} else if parameterIn(condition) != nil {
		m.add(InvertedSwitch, condition, m.after(first-1, " NOT "))
	}
}

func (m *mutator) invertNullTest(n *pg.NullTest) {
	kind, is := ChangedOperator, m.TokenAt(n.Location)
	if parameters, _ := leavesOf(n); parameters > 0 {
		kind = InvertedSwitch
	}
	if n.Nulltesttype == pg.NullTestType_IS_NULL {
		m.add(kind, n, m.after(is, " NOT"))
	} else {
		m.add(kind, n, m.replace(is+1, is+1, ""))
	}
}

// swapResults puts each value that has an alias under the next alias, and that one's value in its place.
func (m *mutator) swapResults(items []*pg.Node) {
	aliased := slices.DeleteFunc(slices.Clone(items), func(item *pg.Node) bool { return item.GetResTarget().GetName() == "" })
	for i := 1; i < len(aliased); i++ {
		a, b := m.between(m.enclosed(aliased[i-1].GetResTarget().Val)), m.between(m.enclosed(aliased[i].GetResTarget().Val))
		m.list = append(m.list, mutation{SwappedResults, m.between(m.item(aliased[i-1])), m.swap(a, b)})
	}
}

// swapParameters exchanges each use of a parameter with the next use of another that has the same cast, so that the types agree.
func (m *mutator) swapParameters() {
	type use struct {
		name, cast string
		span       shape.Span
	}
	var uses []use
	shape.Walk(m.Statements[0], func(message proto.Message) bool {
		node, _ := message.(*pg.Node)
		call := parameterIn(node)
		if call != nil {
			span, whole := m.span(call), m.span(node)
			uses = append(uses, use{shape.ParameterName(call), m.Text[span.End:whole.End], span})
		}
		return call == nil
	})
	slices.SortFunc(uses, func(a, b use) int { return a.span.Start - b.span.Start })
	for i, a := range uses {
		if j := slices.IndexFunc(uses[i:], func(b use) bool { return b.name != a.name && b.cast == a.cast }); j >= 0 {
			b := uses[i+j]
			m.list = append(m.list, mutation{SwappedParameters, a.span, m.swap(a.span, b.span)})
		}
	}
}

// parameterIn gives the parameter that a node is, under any casts, or else nil.
func parameterIn(node *pg.Node) *pg.FuncCall {
	node = shape.Bare(node)
	if shape.ParameterName(node.GetFuncCall()) == "" {
		return nil
	}
	return node.GetFuncCall()
}

func isInput(node proto.Message) bool {
	parameters, columns := leavesOf(node)
	return parameters > 0 && columns == 0
}

func leavesOf(node proto.Message) (parameters, columns int) {
	shape.Walk(node, func(message proto.Message) bool {
		switch n := message.(type) {
		case *pg.FuncCall:
			if shape.ParameterName(n) != "" {
				parameters++
				return false
			}
		case *pg.ColumnRef:
			columns++
		}
		return true
	})
	return parameters, columns
}
