package shape

import (
	"slices"

	pg "github.com/pganalyze/pg_query_go/v5"
)

func (s *scope) update(n *pg.UpdateStmt) []output {
	s.with(n.WithClause)
	table := tableName(n.Relation)
	read := s.addTable(n.Relation, s.newPart(Read, table)).part
	s.filter(n.FromClause, n.WhereClause)
	read.Write = s.newPart(Update, table)
	s.assign(read.Write, Set, n.TargetList)
	return s.targets(n.ReturningList)
}

func (s *scope) delete(n *pg.DeleteStmt) *relation {
	s.with(n.WithClause)
	table := tableName(n.Relation)
	read := s.addTable(n.Relation, s.newPart(Read, table)).part
	s.filter(n.UsingClause, n.WhereClause)
	rows := returning(s.targets(n.ReturningList))
	read.Write = s.newPart(Delete, table)
	rows.deletion = read.Write
	return rows
}

func (s *scope) insert(n *pg.InsertStmt) []output {
	s.with(n.WithClause)
	part := s.newPart(Insert, tableName(n.Relation))
	source := s.child()
	excluded := &relation{alias: "excluded"}
	if rows := n.SelectStmt.GetSelectStmt(); rows != nil {
		excluded.outputs = source.selection(rows)
	}
	for i, node := range n.Cols[:min(len(n.Cols), len(excluded.outputs))] {
		out := &excluded.outputs[i]
		out.name = ColumnName(node.GetResTarget().Name)
		part.write(Set, out.name, out.value, Source{s.tree, out.value.node})
	}
	if len(source.relations) > 0 {
		if deletion := source.relations[0].deletion; deletion != nil && deletion.Table == part.Table {
			s.reinsert(part, deletion)
		}
	}

	s.addTable(n.Relation, part)
	returned := s.targets(n.ReturningList)
	s.relations = append(s.relations, excluded)
	s.onConflict(part, n.OnConflictClause)
	return returned
}

// reinsert restates the insertion of rows that the statement has just deleted as the update that it amounts to.
func (s *scope) reinsert(part, deletion *Part) {
	s.shape.Parts = slices.DeleteFunc(s.shape.Parts, func(p *Part) bool { return p == deletion })
	part.Role = Update
	for _, name := range s.catalog[part.Table] {
		if !slices.ContainsFunc(part.Facts, func(f Fact) bool { return f.Target.Name == name }) {
			part.write(Set, name, constant("null"), Source{})
		}
	}
	part.Facts = slices.DeleteFunc(part.Facts, changesNothing)
	for i, fact := range part.Facts {
		part.Facts[i].Target = fact.Target.spelled(AsReinsertion)
	}
}

func (s *scope) onConflict(part *Part, clause *pg.OnConflictClause) {
	if clause == nil {
		return
	}
	var keys []*Expr
	for _, node := range clause.GetInfer().GetIndexElems() {
		keys = append(keys, s.indexKey(node.GetIndexElem()))
	}
	action := constant("do nothing")
	if clause.Action == pg.OnConflictAction_ONCONFLICT_UPDATE {
		action = constant("do update")
	}
	if len(keys) > 0 {
		action = call(action.Name, keys...)
	}
	part.add(Conflict, action)
	s.assign(part, ConflictDo, clause.TargetList)
	// The conflicting row already has the key's values.
	part.Facts = slices.DeleteFunc(part.Facts, func(f Fact) bool {
		return f.Clause == ConflictDo && f.Value.Op == OpParameter && slices.ContainsFunc(keys, f.Target.SameNode)
	})
	part.Facts = append(part.Facts, s.predicates(clause.WhereClause)...)
}

func (s *scope) assign(part *Part, clause Clause, targets []*pg.Node) {
	for _, node := range targets {
		target := node.GetResTarget()
		part.write(clause, ColumnName(target.Name), s.expression(target.Val), Source{s.tree, target})
	}
	part.Facts = slices.DeleteFunc(part.Facts, func(f Fact) bool { return f.Clause == clause && changesNothing(f) })
}

func changesNothing(f Fact) bool { return f.Target.SameNode(f.Value) }

func (p *Part) write(clause Clause, name string, value *Expr, source Source) {
	switch {
	case name == "state":
		value = stateResults(value)
	case name == "upsert_by_key" && value.is("null"):
		// pg-boss's one nullable flag, where NULL means false.
		value = flag(false)
	case value.Op == OpColumn && value.Table == "queue" && value.Name == "name" && value.source != nil:
		value = value.source.boundName(value)
	}
	p.Facts = append(p.Facts, Fact{Clause: clause, Target: column(p.Table, name), Value: value, Source: source})
}

// boundName gives what the relation's name column was equated with.
func (r *relation) boundName(name *Expr) *Expr {
	for _, fact := range r.part.Facts {
		if fact.Clause == Where && fact.Value.Op == "=" && fact.Value.Spelling == 0 && fact.Value.Args[0].SameNode(name) {
			return fact.Value.Args[1]
		}
	}
	return name
}
