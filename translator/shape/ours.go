package shape

import (
	"slices"

	pg "github.com/pganalyze/pg_query_go/v5"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// SetAside removes the conditions that use a parameter, and reports whether there were any. Only an operand of AND is
// removed, so what is set aside can narrow a statement's rows but never widen them.
func (t *Tree) SetAside(parameter string) (found bool) {
	for _, statement := range t.Statements {
		innermostFirst(statement, func(node *pg.Node) {
			and := node.GetBoolExpr()
			if and.GetBoolop() != pg.BoolExprType_AND_EXPR {
				return
			}
			kept := slices.DeleteFunc(slices.Clone(and.Args), func(operand *pg.Node) bool { return uses(operand, parameter) })
			if len(kept) == len(and.Args) || len(kept) == 0 {
				return
			}
			if and.Args, found = kept, true; len(kept) == 1 {
				node.Node = kept[0].Node
			}
		})
	}
	return found
}

// uses reports whether there is a sqlc.arg of that name under root.
func uses(root *pg.Node, parameter string) (found bool) {
	innermostFirst(root, func(node *pg.Node) {
		if call := node.GetFuncCall(); slices.Equal(names(call.GetFuncname()), []string{"sqlc", "arg"}) {
			name := call.Args[0]
			found = found || name.GetAConst().GetSval().GetSval() == parameter || lastName(name.GetColumnRef().GetFields()) == parameter
		}
	})
	return found
}

func innermostFirst(root *pg.Node, visit func(*pg.Node)) {
	_ = protorange.Options{}.Range(root.ProtoReflect(), nil, func(path protopath.Values) error { // fails only if this function does
		if message, ok := path.Index(-1).Value.Interface().(protoreflect.Message); ok {
			if node, ok := message.Interface().(*pg.Node); ok {
				visit(node)
			}
		}
		return nil
	})
}
