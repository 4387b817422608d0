package shape

import (
	"maps"

	pg "github.com/pganalyze/pg_query_go/v5"
)

func (s *scope) createTable(n *pg.CreateStmt) {
	part := s.newPart(Table, tableName(n.Relation))
	for _, element := range n.TableElts {
		if definition := element.GetColumnDef(); definition != nil {
			part.Facts = append(part.Facts, Fact{Clause: Column, Target: column(part.Table, ColumnName(definition.Colname)), Source: Source{s.tree, definition}})
		}
	}
	known := Catalog{}
	maps.Copy(known, s.catalog)
	known.Add(s.shape)
	s.catalog = known
	s.addTable(n.Relation, part)
	for _, element := range n.TableElts {
		definition := element.GetColumnDef()
		for _, node := range definition.GetConstraints() {
			s.constraint(part, node.GetConstraint(), []string{ColumnName(definition.Colname)})
		}
		if c := element.GetConstraint(); c != nil {
			s.constraint(part, c, nil)
		}
	}
}

func (s *scope) alterTable(n *pg.AlterTableStmt) {
	part := &Part{Role: Table, Table: tableName(n.Relation)}
	s.addTable(n.Relation, part)
	for _, command := range n.Cmds {
		if c := command.GetAlterTableCmd().GetDef().GetConstraint(); c != nil {
			s.constraint(part, c, nil)
		}
	}
}

// constraint records a constraint. The columns are those of a constraint written beside its column.
func (s *scope) constraint(table *Part, c *pg.Constraint, columns []string) {
	if columns == nil {
		columns = append(names(c.Keys), names(c.FkAttrs)...)
	}
	switch c.Contype {
	case pg.ConstrType_CONSTR_DEFAULT:
		table.write(Default, columns[0], s.expression(c.RawExpr), Source{s.tree, c})
	case pg.ConstrType_CONSTR_CHECK:
		s.record(nil, Fact{Clause: Check, Value: seenFrom(s.firstTable(), condition(s.expression(c.RawExpr))), Source: Source{s.tree, c}})
	case pg.ConstrType_CONSTR_FOREIGN:
		s.record(nil, Fact{Clause: ForeignKey, Target: column(table.Table, columns[0]), Source: Source{s.tree, c}})
	case pg.ConstrType_CONSTR_PRIMARY, pg.ConstrType_CONSTR_UNIQUE:
		index := s.newPart(Unique, table.Table)
		for i, name := range columns {
			index.Facts = append(index.Facts, Fact{Clause: Key, Position: i + 1, Value: column(table.Table, name)})
		}
	}
}

func (s *scope) createIndex(n *pg.IndexStmt) {
	part := s.newPart(Index, tableName(n.Relation))
	if n.Unique {
		part.Role = Unique
	}
	s.addTable(n.Relation, part)
	for i, node := range n.IndexParams {
		part.Facts = append(part.Facts, Fact{Clause: Key, Position: i + 1, Value: s.indexKey(node.GetIndexElem())})
	}
	s.filter(nil, n.WhereClause)
}

func (s *scope) indexKey(element *pg.IndexElem) *Expr {
	var key *Expr
	if element.Expr != nil {
		key = s.expression(element.Expr)
	} else {
		key = s.resolve([]string{element.Name})
	}
	if element.Ordering == pg.SortByDir_SORTBY_DESC {
		return call(OpDescending, key)
	}
	return key
}
