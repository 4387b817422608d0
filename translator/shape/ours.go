package shape

import (
	"slices"

	pg "github.com/pganalyze/pg_query_go/v5"
	"google.golang.org/protobuf/proto"
)

// SetAside removes the conditions that use a parameter, and reports whether there were any. Only an operand of AND is
// removed, so what is set aside can narrow a statement's rows but never widen them.
func (t *Tree) SetAside(parameter string) (found bool) {
	var conjunctions []*pg.Node
	for _, statement := range t.Statements {
		Walk(statement, func(m proto.Message) bool {
			if node, ok := m.(*pg.Node); ok && node.GetBoolExpr().GetBoolop() == pg.BoolExprType_AND_EXPR {
				conjunctions = append(conjunctions, node)
			}
			return true
		})
	}
	// The innermost go first, so that as little as possible is set aside.
	for _, node := range slices.Backward(conjunctions) {
		and := node.GetBoolExpr()
		var kept []*pg.Node
		var aside []Source
		for _, operand := range and.Args {
			if uses(operand, parameter) {
				aside = append(aside, Source{t, operand})
			} else {
				kept = append(kept, operand)
			}
		}
		if len(aside) == 0 || len(kept) == 0 {
			continue
		}
		t.Aside = append(t.Aside, aside...)
		if and.Args, found = kept, true; len(kept) == 1 {
			node.Node = kept[0].Node
		}
	}
	return found
}

func uses(root *pg.Node, parameter string) (found bool) {
	Walk(root, func(m proto.Message) bool {
		if call, ok := m.(*pg.FuncCall); ok && ParameterName(call) == parameter {
			found = true
		}
		return !found
	})
	return found
}

// ParameterName gives the name in a sqlc.arg or sqlc.narg, and nothing for any other call.
func ParameterName(call *pg.FuncCall) string {
	path := names(call.GetFuncname())
	if len(path) != 2 || path[0] != "sqlc" || path[1] == "embed" || len(call.Args) != 1 {
		return ""
	}
	return lastName(call.Args[0].GetColumnRef().GetFields()) + call.Args[0].GetAConst().GetSval().GetSval()
}
