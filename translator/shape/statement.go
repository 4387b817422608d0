package shape

import (
	"cmp"
	"slices"
	"strconv"

	pg "github.com/pganalyze/pg_query_go/v5"
)

// Of reads the structure of parsed SQL whose tables are in the catalog.
func Of(tree *Tree, catalog Catalog) *Shape {
	shape := &Shape{}
	root := &scope{shape: shape, tree: tree, catalog: catalog}
	for _, statement := range tree.Statements {
		for _, out := range root.child().statement(statement).outputs {
			fact := root.named(out)
			if value := out.value; value.Op == OpColumn {
				shape.Loose = append(shape.Loose, Fact{Clause: Returns, Target: column(value.Table, value.Name), Source: fact.Source})
			}
			if out.isComputed(catalog) {
				shape.Results = append(shape.Results, fact)
			}
		}
	}
	shape.Unknown = slices.DeleteFunc(shape.Unknown, func(name string) bool { return slices.Contains(tree.variables, name) })
	for _, part := range shape.Parts {
		if tree.ignoresConflicts && (part.Role == Insert || part.Role == Update) {
			part.add(Conflict, constant("do nothing"))
		}
	}
	return shape
}

// isComputed reports whether a result is more than a column, or is a column under the name of another.
// A bare EXISTS says no more than its table's part does.
func (out output) isComputed(catalog Catalog) bool {
	switch value := out.value; value.Op {
	case OpColumn:
		return out.name != value.Name && value.Spelling&AsSeq == 0 && catalog.Has(value.Table, out.name)
	case OpParameter:
		return value.Label != ""
	case "exists":
		return !out.unnamed
	}
	return true
}

// Unnamed is the name of a result that has no alias.
const Unnamed = "result"

func (s *scope) named(out output) Fact {
	fact := s.fact(Computes, out.value)
	if fact.Name = Snake(out.name); out.unnamed {
		fact.Name = Unnamed
	}
	return fact
}

// statement records a statement's parts, and returns the rows that it gives.
func (s *scope) statement(node *pg.Node) *relation {
	switch n := node.GetNode().(type) {
	case *pg.Node_SelectStmt:
		return derive(s.selection(n.SelectStmt))
	case *pg.Node_InsertStmt:
		return returning(s.insert(n.InsertStmt))
	case *pg.Node_UpdateStmt:
		return returning(s.update(n.UpdateStmt))
	case *pg.Node_DeleteStmt:
		return s.delete(n.DeleteStmt)
	case *pg.Node_TruncateStmt:
		for _, table := range n.TruncateStmt.Relations {
			s.newPart(Delete, tableName(table.GetRangeVar()))
		}
	case *pg.Node_CreateStmt:
		s.createTable(n.CreateStmt)
	case *pg.Node_IndexStmt:
		s.createIndex(n.IndexStmt)
	case *pg.Node_AlterTableStmt:
		s.alterTable(n.AlterTableStmt)
	}
	return &relation{}
}

// derive makes a subquery's outputs into a relation, which no longer filters the tables that they came from.
func derive(outputs []output) *relation {
	r := &relation{}
	for _, out := range outputs {
		out.value = out.value.rewrite(func(e *Expr) *Expr {
			e.source = nil
			return e
		})
		r.outputs = append(r.outputs, out)
	}
	return r
}

func returning(outputs []output) *relation {
	r := derive(outputs)
	r.returned = true
	return r
}

func (s *scope) with(clause *pg.WithClause) {
	for _, node := range clause.GetCtes() {
		cte := node.GetCommonTableExpr()
		if first := cte.Ctequery.GetSelectStmt().GetLarg(); clause.Recursive && first != nil {
			s.ctes[cte.Ctename] = derive(s.child().selection(first)) // for the second term to read
		}
		rows := s.child().statement(cte.Ctequery)
		for i, name := range names(cte.Aliascolnames[:min(len(cte.Aliascolnames), len(rows.outputs))]) {
			rows.outputs[i].name = name
		}
		s.ctes[cte.Ctename] = rows
	}
}

// filter brings a FROM list into scope and records its join conditions and WHERE.
func (s *scope) filter(from []*pg.Node, where *pg.Node) {
	var conditions []*pg.Node
	for _, item := range from {
		conditions = append(conditions, s.addFrom(item)...)
	}
	if first := s.firstTable(); first != nil && len(s.relations) > 1 {
		first.part.Joined = s.relations[1].part
	}
	for _, condition := range append(conditions, where) {
		for _, fact := range s.predicates(condition) {
			if fact.Clause == OnlyIf {
				s.record(nil, fact)
				continue
			}
			if e := fact.Value; len(s.relations) == 1 && s.relations[0].input && e.Op == "=" && e.Args[0].Op == OpParameter {
				s.lookups = append(s.lookups, e.Args[1])
				continue
			}
			owner := s.owner(fact.Value)
			if fact.Value = seenFrom(owner, fact.Value); !fact.Value.isFixed() {
				s.record(owner, fact)
				s.conditions = append(s.conditions, fact)
			}
		}
	}
}

func (s *scope) selection(n *pg.SelectStmt) []output {
	s.with(n.WithClause)
	var outputs []output
	switch {
	case n.Larg != nil:
		outputs = derive(s.child().selection(n.Larg)).outputs
		s.child().selection(n.Rarg)
	case len(n.ValuesLists) > 0:
		for _, value := range s.expressions(n.ValuesLists[0].GetList().GetItems()) {
			outputs = append(outputs, output{value: value})
		}
	default:
		s.filter(n.FromClause, n.WhereClause)
		for _, fact := range s.predicates(n.HavingClause) {
			s.record(s.firstTable(), fact)
		}
		outputs = s.targets(n.TargetList)
	}
	s.arrange(n, outputs)
	return outputs
}

func (s *scope) targets(list []*pg.Node) []output {
	var outputs []output
	for _, node := range list {
		target := node.GetResTarget()
		value := Bare(target.Val)
		fields := value.GetColumnRef().GetFields()
		switch function := value.GetFuncCall(); {
		case lastName(fields) == "*":
			outputs = append(outputs, s.outputs(names(fields))...)
		case lastName(function.GetFuncname()) == "embed":
			outputs = append(outputs, s.outputs([]string{lastName(function.Args[0].GetColumnRef().GetFields()), "*"})...)
		default:
			name := cmp.Or(target.Name, lastName(fields))
			out := output{cmp.Or(name, lastName(function.GetFuncname())), s.expression(target.Val), name == ""}
			if outputs = append(outputs, out); target.Name != "" {
				s.shape.Named = append(s.shape.Named, s.named(out))
			}
		}
	}
	return outputs
}

// arrange records a SELECT's grouping, order, limits and locks against its first table.
func (s *scope) arrange(n *pg.SelectStmt, outputs []output) {
	first := s.firstTable()
	record := func(clause Clause, value *Expr) { s.record(first, s.fact(clause, value)) }
	for _, node := range n.GroupClause {
		key := s.sortKey(node, outputs)
		s.record(s.owner(key), s.fact(Group, key))
	}
	order := n.SortClause
	switch on := n.DistinctClause; {
	case len(on) > 0 && on[0].GetNode() == nil:
		record(Distinct, nil)
	case len(on) > 0:
		// DISTINCT ON takes the first row of each key, as a correlated LIMIT 1 does.
		for _, node := range on {
			key := s.sortKey(node, outputs)
			other := *key
			other.other = true
			record(Where, call("=", key, &other).spelled(AsDistinctOn))
		}
		record(Limit, number(1).spelled(AsDistinctOn))
		order = order[min(len(on), len(order)):]
	}
	for _, fact := range s.order(order, outputs) {
		s.record(first, fact)
	}
	// pg-boss limits the rows that a write returned only to notify once.
	if n.LimitCount != nil && !s.readsReturned() {
		record(Limit, s.expression(n.LimitCount))
	}
	if n.LimitOffset != nil {
		record(Offset, s.expression(n.LimitOffset))
	}
	for _, node := range n.LockingClause {
		if node.GetLockingClause().WaitPolicy == pg.LockWaitPolicy_LockWaitSkip {
			record(Lock, constant("skip locked"))
		} else {
			record(Lock, constant("wait"))
		}
	}
}

func (s *scope) order(keys []*pg.Node, outputs []output) []Fact {
	var facts []Fact
	for i, node := range keys {
		by := node.GetSortBy()
		key := s.sortKey(by.Node, outputs)
		if by.SortbyDir == pg.SortByDir_SORTBY_DESC {
			key = call(OpDescending, key)
		}
		if by.SortbyNulls != pg.SortByNulls_SORTBY_NULLS_DEFAULT {
			key = call("nulls", key, constant(by.SortbyNulls.String()))
		}
		facts = append(facts, Fact{Clause: Order, Position: i + 1, Value: key, Source: Source{s.tree, by}})
	}
	return facts
}

// sortKey reads a key that may be an output's name or number.
func (s *scope) sortKey(node *pg.Node, outputs []output) *Expr {
	if fields := node.GetColumnRef().GetFields(); len(fields) == 1 {
		if i := slices.IndexFunc(outputs, func(out output) bool { return out.name == lastName(fields) }); i >= 0 {
			return outputs[i].value
		}
	}
	key := s.expression(node)
	if i, err := strconv.Atoi(key.Name); err == nil && i >= 1 && i <= len(outputs) {
		return outputs[i-1].value
	}
	return key
}
