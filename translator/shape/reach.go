package shape

import (
	"cmp"
	"slices"

	pg "github.com/pganalyze/pg_query_go/v5"
	"google.golang.org/protobuf/proto"
)

// queueKeys are the columns of which one value belongs to one queue. A job's id is not among them: it may recur in another.
var queueKeys = []string{"name", "child_name", "parent_name", "seq", "window_id"}

// rowKeys are the columns that name a row.
var rowKeys = []string{"id", "job_id", "child_id", "parent_id", "seq", "window_id", "name"}

// Reach lists what lets a statement touch rows that it has not named, in order of spelling: a table, once for each use
// that no equality ties to a queue, and a key, as "<> id", once for each test that it differs from a value.
func Reach(tree *Tree, catalog Catalog) (reach []string) {
	ctes := map[string]bool{}
	for _, statement := range tree.Statements {
		Walk(statement, func(m proto.Message) bool {
			from := fromList{catalog: catalog, ctes: ctes}
			switch n := m.(type) {
			case *pg.SelectStmt:
				from.read(n.WithClause, nil, n.FromClause, n.WhereClause)
			case *pg.UpdateStmt:
				from.read(n.WithClause, n.Relation, n.FromClause, n.WhereClause)
			case *pg.DeleteStmt:
				from.read(n.WithClause, n.Relation, n.UsingClause, n.WhereClause)
			case *pg.InsertStmt:
				from.read(n.WithClause, nil, nil, nil)
			case *pg.A_Expr:
				if key := cmp.Or(rowKeyOf(n.Lexpr), rowKeyOf(n.Rexpr)); key != "" && n.Kind == pg.A_Expr_Kind_AEXPR_OP && lastName(n.Name) == "<>" {
					reach = append(reach, "<> "+key)
				}
			}
			reach = append(reach, from.untied()...)
			return true
		})
	}
	slices.Sort(reach)
	return reach
}

// Bare takes the casts off an expression.
func Bare(node *pg.Node) *pg.Node {
	for node.GetTypeCast() != nil {
		node = node.GetTypeCast().Arg
	}
	return node
}

func rowKeyOf(node *pg.Node) string {
	if name := lastName(Bare(node).GetColumnRef().GetFields()); slices.Contains(rowKeys, name) {
		return name
	}
	return ""
}

// fromList is the tables of one SELECT, UPDATE or DELETE whose rows belong to queues, with the equalities that must hold.
type fromList struct {
	catalog Catalog
	ctes    map[string]bool
	// tables holds each table's name under its alias, until it is found to be tied.
	tables     map[string]string
	equalities [][2]*pg.Node
}

func (f *fromList) read(with *pg.WithClause, target *pg.RangeVar, items []*pg.Node, where *pg.Node) {
	for _, cte := range with.GetCtes() {
		f.ctes[cte.GetCommonTableExpr().Ctename] = true
	}
	f.tables = map[string]string{}
	f.addTable(target)
	for _, item := range items {
		f.addItem(item)
	}
	f.addCondition(where)
}

func (f *fromList) addTable(v *pg.RangeVar) {
	if v == nil || v.Schemaname == "" && f.ctes[v.Relname] {
		return
	}
	if table := tableName(v); slices.ContainsFunc(queueKeys, func(key string) bool { return f.catalog.Has(table, key) }) {
		f.tables[cmp.Or(v.GetAlias().GetAliasname(), v.Relname)] = table
	}
}

func (f *fromList) addItem(item *pg.Node) {
	f.addTable(item.GetRangeVar())
	if join := item.GetJoinExpr(); join != nil {
		f.addItem(join.Larg)
		f.addItem(join.Rarg)
		f.addCondition(join.Quals)
	}
}

func (f *fromList) addCondition(node *pg.Node) {
	switch test, link, all := node.GetAExpr(), node.GetSubLink(), node.GetBoolExpr(); {
	case all.GetBoolop() == pg.BoolExprType_AND_EXPR:
		for _, arg := range all.Args {
			f.addCondition(arg)
		}
	case test != nil && lastName(test.Name) == "=" && test.Kind != pg.A_Expr_Kind_AEXPR_DISTINCT:
		f.equalities = append(f.equalities, [2]*pg.Node{test.Lexpr, test.Rexpr}, [2]*pg.Node{test.Rexpr, test.Lexpr})
	case link.GetSubLinkType() == pg.SubLinkType_ANY_SUBLINK && cmp.Or(lastName(link.OperName), "=") == "=":
		f.equalities = append(f.equalities, [2]*pg.Node{link.Testexpr, nil})
		for _, member := range link.Testexpr.GetRowExpr().GetArgs() {
			f.equalities = append(f.equalities, [2]*pg.Node{member, nil})
		}
	}
}

// untied lists the tables that are left once each is tied whose key equals a value from outside them.
func (f *fromList) untied() (tables []string) {
	for before := -1; before != len(f.tables); {
		before = len(f.tables)
		for _, sides := range f.equalities {
			alias, column := f.columnOf(sides[0])
			ties := slices.Contains(queueKeys, column) || column == "ctid" || column == "id" && f.tables[alias] != "job"
			if other, _ := f.columnOf(sides[1]); ties && other == "" {
				delete(f.tables, alias)
			}
		}
	}
	for _, table := range f.tables {
		tables = append(tables, table)
	}
	return tables
}

// columnOf gives the alias and the name, if a node is a column of a table that is not yet tied.
func (f *fromList) columnOf(node *pg.Node) (alias, column string) {
	path := names(Bare(node).GetColumnRef().GetFields())
	if len(path) == 0 {
		return "", ""
	}
	column = path[len(path)-1]
	for alias, table := range f.tables {
		if len(path) > 1 && path[len(path)-2] == alias || len(path) == 1 && (f.catalog.Has(table, column) || IsSystemColumn(column)) {
			return alias, column
		}
	}
	return "", ""
}
