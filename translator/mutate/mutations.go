package mutate

import (
	"fmt"
	"slices"
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"

	"github.com/liteboss/liteboss/translator/shape"
)

// Kind is a kind of mistake.
type Kind string

// The kinds.
const (
	DroppedPredicate Kind = "dropped predicate"
	ReversedOrder    Kind = "reversed order"
	ChangedState     Kind = "changed state"
	MissingWrite     Kind = "missing written column"
	MissingResult    Kind = "missing returned column"
	ChangedOperator  Kind = "changed comparison"
)

var kinds = []Kind{DroppedPredicate, ReversedOrder, ChangedState, MissingWrite, MissingResult, ChangedOperator}

// mutation changes a parse tree in place.
type mutation struct {
	kind   Kind
	detail string
	apply  func() (undo func())
}

type mutations []mutation

// mutationsOf lists every mutation of each kind that a statement allows.
func mutationsOf(statement *pg.Node) mutations {
	var list mutations
	// A SELECT cannot lose its only column.
	if results := resultsOf(statement); len(*results) > 1 || statement.GetSelectStmt() == nil {
		list.dropEach(MissingResult, results)
	}
	// The visitor returns no error, so neither does Range.
	_ = protorange.Options{Stable: true}.Range(statement.ProtoReflect(), func(values protopath.Values) error {
		if message, ok := values.Index(-1).Value.Interface().(interface{ Interface() proto.Message }); ok {
			list.visit(message.Interface())
		}
		return nil
	}, nil)
	return list
}

func resultsOf(statement *pg.Node) *[]*pg.Node {
	switch n := statement.Node.(type) {
	case *pg.Node_SelectStmt:
		return &n.SelectStmt.TargetList
	case *pg.Node_InsertStmt:
		return &n.InsertStmt.ReturningList
	case *pg.Node_UpdateStmt:
		return &n.UpdateStmt.ReturningList
	case *pg.Node_DeleteStmt:
		return &n.DeleteStmt.ReturningList
	}
	return new([]*pg.Node)
}

func (m *mutations) visit(message proto.Message) {
	switch n := message.(type) {
	case *pg.SelectStmt:
		m.dropSole(&n.WhereClause)
	case *pg.DeleteStmt:
		m.dropSole(&n.WhereClause)
	case *pg.IndexStmt:
		m.dropSole(&n.WhereClause)
	case *pg.JoinExpr:
		m.dropSole(&n.Quals)
	case *pg.UpdateStmt:
		m.dropSole(&n.WhereClause)
		m.dropEach(MissingWrite, &n.TargetList)
	case *pg.OnConflictClause:
		m.dropEach(MissingWrite, &n.TargetList)
	case *pg.InsertStmt:
		m.dropInserted(n)
	case *pg.BoolExpr:
		if n.Boolop == pg.BoolExprType_AND_EXPR {
			m.dropEach(DroppedPredicate, &n.Args)
		}
	case *pg.SortBy:
		reversed := pg.SortByDir_SORTBY_DESC
		if n.SortbyDir == reversed {
			reversed = pg.SortByDir_SORTBY_ASC
		}
		*m = append(*m, mutation{ReversedOrder, text(n.Node), set(&n.SortbyDir, reversed)})
	case *pg.ResTarget:
		if n.Name == "state" {
			m.changeStates(n.Val, "state = "+text(n.Val))
		}
	case *pg.A_Expr:
		m.changeComparison(n)
	}
}

func set[T any](field *T, value T) func() func() {
	return func() func() {
		old := *field
		*field = value
		return func() { *field = old }
	}
}

func without(nodes []*pg.Node, i int) []*pg.Node { return slices.Delete(slices.Clone(nodes), i, i+1) }

func (m *mutations) dropEach(kind Kind, nodes *[]*pg.Node) {
	for i, node := range *nodes {
		*m = append(*m, mutation{kind, text(node), set(nodes, without(*nodes, i))})
	}
}

// dropSole drops a condition that is no conjunction.
func (m *mutations) dropSole(condition **pg.Node) {
	if *condition != nil && (*condition).GetBoolExpr().GetBoolop() != pg.BoolExprType_AND_EXPR {
		*m = append(*m, mutation{DroppedPredicate, text(*condition), set(condition, nil)})
	}
}

func (m *mutations) dropInserted(n *pg.InsertStmt) {
	source := n.SelectStmt.GetSelectStmt()
	if source == nil {
		return
	}
	values := &source.TargetList
	if len(source.ValuesLists) > 0 {
		values = &source.ValuesLists[0].GetList().Items
	}
	for i, column := range n.Cols[:min(len(n.Cols), len(*values))] {
		dropColumn, dropValue := set(&n.Cols, without(n.Cols, i)), set(values, without(*values, i))
		*m = append(*m, mutation{MissingWrite, text(column), func() func() {
			undoColumn, undoValue := dropColumn(), dropValue()
			return func() { undoColumn(); undoValue() }
		}})
	}
}

var neighbours = map[string]string{"=": "<>", "<>": "=", "<": "<=", "<=": "<", ">": ">=", ">=": ">"}

func (m *mutations) changeComparison(n *pg.A_Expr) {
	detail := text(&pg.Node{Node: &pg.Node_AExpr{AExpr: n}})
	if fields := n.Lexpr.GetColumnRef().GetFields(); len(fields) > 0 && fields[len(fields)-1].GetString_().GetSval() == "state" {
		m.changeStates(n.Rexpr, detail)
	}
	if operator := n.Name[0].GetString_(); n.Kind == pg.A_Expr_Kind_AEXPR_OP && neighbours[operator.Sval] != "" {
		*m = append(*m, mutation{ChangedOperator, detail, set(&operator.Sval, neighbours[operator.Sval])})
	}
}

// changeStates moves each state that an expression can give on to the next.
func (m *mutations) changeStates(node *pg.Node, detail string) {
	count := len(shape.States)
	switch n := node.GetNode().(type) {
	case *pg.Node_AConst:
		if number := n.AConst.GetIval(); number != nil {
			*m = append(*m, mutation{ChangedState, detail, set(&number.Ival, (number.Ival+1)%int32(count))})
		} else if i := slices.Index(shape.States, n.AConst.GetSval().GetSval()); i >= 0 {
			*m = append(*m, mutation{ChangedState, detail, set(&n.AConst.GetSval().Sval, shape.States[(i+1)%count])})
		}
	case *pg.Node_TypeCast:
		m.changeStates(n.TypeCast.Arg, detail)
	case *pg.Node_List:
		for _, item := range n.List.Items {
			m.changeStates(item, detail)
		}
	case *pg.Node_CaseExpr:
		for _, when := range n.CaseExpr.Args {
			m.changeStates(when.GetCaseWhen().Result, detail)
		}
		m.changeStates(n.CaseExpr.Defresult, detail)
	}
}

// text names a column, or else spells an expression.
func text(node *pg.Node) string {
	if target := node.GetResTarget(); target.GetName() != "" {
		return target.Name
	} else if target != nil {
		node = target.Val
	}
	selection := &pg.SelectStmt{TargetList: []*pg.Node{pg.MakeResTargetNodeWithVal(node, 0)}}
	sql, err := pg.Deparse(&pg.ParseResult{Stmts: []*pg.RawStmt{{Stmt: &pg.Node{Node: &pg.Node_SelectStmt{SelectStmt: selection}}}}})
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%.90s", strings.TrimPrefix(sql, "SELECT "))
}
