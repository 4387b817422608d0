package shape

import (
	"cmp"
	"slices"

	pg "github.com/pganalyze/pg_query_go/v5"
	"google.golang.org/protobuf/proto"
)

// scope is the names that one SELECT, INSERT, UPDATE or DELETE can see.
type scope struct {
	shape     *Shape
	tree      *Tree
	catalog   Catalog
	parent    *scope
	ctes      map[string]*relation
	relations []*relation
	// lookups holds the keys by which a SELECT picks from a parameter's rows.
	lookups []*Expr
	// conditions holds the predicates of its joins and its WHERE.
	conditions []Fact
}

// relation is a FROM item.
type relation struct {
	alias   string
	outputs []output
	// part is nil unless the relation is a table.
	part *Part
	// input marks rows that come from a parameter.
	input bool
	// system marks a table of Postgres's own catalog, whose columns sqlc checks.
	system bool
	// returned marks rows that come from a RETURNING.
	returned bool
	// deletion is the part that deleted these rows, if they come from a DELETE's RETURNING.
	deletion *Part
}

type output struct {
	name  string
	value *Expr
	// unnamed marks a value that is no column and has no alias.
	unnamed bool
}

func (s *scope) child() *scope {
	return &scope{shape: s.shape, tree: s.tree, catalog: s.catalog, parent: s, ctes: map[string]*relation{}}
}

func (s *scope) newPart(role Role, table string) *Part {
	part := &Part{Role: role, Table: table}
	s.shape.Parts = append(s.shape.Parts, part)
	return part
}

// addTable brings a table's columns into scope, and records what filters them in part.
func (s *scope) addTable(v *pg.RangeVar, part *Part) *relation {
	r := &relation{alias: cmp.Or(v.GetAlias().GetAliasname(), v.Relname), part: part}
	part.source = Source{s.tree, v}
	for _, name := range s.catalog[part.Table] {
		value := column(part.Table, name)
		if part.Role == Read && part.Table == "job" && name == "seq" {
			value.Name, value.Spelling = "id", AsSeq
		}
		value.source = r
		r.outputs = append(r.outputs, output{name: name, value: value})
	}
	s.relations = append(s.relations, r)
	return r
}

// addFrom brings a FROM item into scope, and returns its join conditions.
func (s *scope) addFrom(node *pg.Node) []*pg.Node {
	switch n := node.Node.(type) {
	case *pg.Node_RangeVar:
		if cte := s.cte(n.RangeVar); cte != nil {
			use := *cte
			use.alias = cmp.Or(n.RangeVar.GetAlias().GetAliasname(), n.RangeVar.Relname)
			s.relations = append(s.relations, &use)
		} else if n.RangeVar.Schemaname == "pg_catalog" {
			s.relations = append(s.relations, &relation{system: true})
		} else {
			s.addTable(n.RangeVar, s.newPart(Read, tableName(n.RangeVar)))
		}
	case *pg.Node_RangeSubselect:
		r := s.child().statement(n.RangeSubselect.Subquery)
		r.alias = n.RangeSubselect.GetAlias().GetAliasname()
		s.relations = append(s.relations, r)
	case *pg.Node_RangeFunction:
		s.relations = append(s.relations, s.inputRows(n.RangeFunction))
	case *pg.Node_JoinExpr:
		conditions := slices.Concat(s.addFrom(n.JoinExpr.Larg), s.addFrom(n.JoinExpr.Rarg), []*pg.Node{n.JoinExpr.Quals})
		if joined := s.relations[len(s.relations)-1]; n.JoinExpr.Jointype != pg.JoinType_JOIN_INNER && joined.part != nil {
			joined.part.add(OuterJoin, nil)
		}
		return conditions
	}
	return nil
}

// inputRows reads json_each, json_to_recordset and unnest, whose columns count as parameters. A record's fields
// keep their names, and the other columns take that of the parameter that holds them.
func (s *scope) inputRows(f *pg.RangeFunction) *relation {
	r := &relation{alias: f.GetAlias().GetAliasname(), input: true}
	holder := ""
	Walk(f, func(m proto.Message) bool {
		if call, ok := m.(*pg.FuncCall); ok {
			holder = cmp.Or(holder, ParameterName(call))
		}
		return true
	})
	columns := names(f.GetAlias().GetColnames())
	if len(columns) == 0 && len(f.Coldeflist) == 0 {
		columns = []string{"key", "value", r.alias}
	}
	for _, name := range columns {
		r.outputs = append(r.outputs, output{name: name, value: labelled(holder)})
	}
	for _, definition := range f.Coldeflist {
		field := output{name: definition.GetColumnDef().GetColname(), value: parameter()}
		if s.tree.ours {
			field.value = labelled(field.name)
		}
		r.outputs = append(r.outputs, field)
	}
	return r
}

func (s *scope) cte(v *pg.RangeVar) *relation {
	for ; s != nil && v.Schemaname == ""; s = s.parent {
		if r := s.ctes[v.Relname]; r != nil {
			return r
		}
	}
	return nil
}

// resolve looks a column up from the innermost scope outwards.
func (s *scope) resolve(path []string) *Expr {
	name := ColumnName(path[len(path)-1])
	for outer := s; outer != nil; outer = outer.parent {
		for _, out := range outer.outputs(path) {
			if out.name == name {
				return out.value
			}
		}
		if slices.ContainsFunc(outer.relations, func(r *relation) bool { return r.system }) {
			return parameter()
		}
		if value := outer.systemColumn(name, path); value != nil {
			return value
		}
	}
	s.shape.Unknown = append(s.shape.Unknown, name)
	return parameter()
}

// IsSystemColumn reports whether every Postgres table has a column, which a star leaves out.
func IsSystemColumn(name string) bool { return name == "ctid" || name == "xmin" }

func (s *scope) systemColumn(name string, path []string) *Expr {
	for _, r := range s.relations {
		if IsSystemColumn(name) && r.part != nil && (len(path) == 1 || r.alias == path[len(path)-2]) {
			value := column(r.part.Table, name)
			value.source = r
			return value
		}
	}
	return nil
}

// outputs lists the columns of the relation that qualifies path, or of every relation if none does.
func (s *scope) outputs(path []string) []output {
	var list []output
	for _, r := range s.relations {
		if len(path) == 1 || r.alias == path[len(path)-2] {
			list = append(list, r.outputs...)
		}
	}
	return list
}

// owner finds the table that a clause filters: the last of this scope's that it names,
// or the first if it names only an outer query's. It is nil for a clause on a subquery's rows.
func (s *scope) owner(e *Expr) *relation {
	columns := e.find(OpColumn)
	for _, r := range slices.Backward(s.relations) {
		if r.part != nil && slices.ContainsFunc(columns, func(c *Expr) bool { return c.source == r }) {
			return r
		}
	}
	if e.Contains(OpTable) || slices.ContainsFunc(columns, func(c *Expr) bool { return c.source != nil }) {
		return s.firstTable()
	}
	return nil
}

func (s *scope) firstTable() *relation {
	if len(s.relations) > 0 && s.relations[0].part != nil {
		return s.relations[0]
	}
	return nil
}

func (s *scope) readsReturned() bool { return len(s.relations) == 1 && s.relations[0].returned }

// rows describes the rows that pass this scope's conditions, apart from those that only name rows.
func (s *scope) rows() *Part {
	rows := &Part{Role: Read, Facts: slices.DeleteFunc(slices.Clone(s.conditions), Fact.IsAddress)}
	if first := s.firstTable(); first != nil {
		rows.Table = first.part.Table
	}
	return rows
}

// fact makes a fact that is written where its value is.
func (s *scope) fact(clause Clause, value *Expr) Fact {
	fact := Fact{Clause: clause, Value: value}
	if value != nil {
		fact.Source = Source{s.tree, value.node}
	}
	return fact
}

// record files a fact under a relation, or as loose if there is none.
func (s *scope) record(r *relation, fact Fact) {
	if r == nil {
		fact.OnReturned = s.readsReturned()
		s.shape.Loose = append(s.shape.Loose, fact)
	} else {
		r.part.Facts = append(r.part.Facts, fact)
	}
}
