package main

import (
	"fmt"
	"iter"
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"
	"google.golang.org/protobuf/proto"

	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/query"
	"github.com/liteboss/liteboss/translator/shape"
)

// A dialect is one engine's tables and statements.
type dialect struct {
	*query.Engine
	// tables are by the name that both engines share, which has no liteboss_ prefix.
	tables map[string][]column
}

type column struct {
	table, name string
	isTime      bool
	at          finding.Place
}

func (c column) String() string { return c.table + "." + c.name }

func readDialects(engines []*query.Engine) ([]*dialect, error) {
	var dialects []*dialect
	for _, engine := range engines {
		d := &dialect{engine, map[string][]column{}}
		for _, s := range engine.Statements {
			if s.Tree == nil && (!s.Schema || strings.HasPrefix(s.SQL, "CREATE TABLE")) {
				return nil, fmt.Errorf("%s: %s does not parse: make audit says why", s.Place, s.Name)
			}
			for create := range nodesIn[*pg.CreateStmt](s) {
				d.declare(s, create.Relation, create)
			}
			for alter := range nodesIn[*pg.AlterTableStmt](s) {
				d.declare(s, alter.Relation, alter)
			}
		}
		dialects = append(dialects, d)
	}
	return dialects, nil
}

// declare adds the columns that a statement defines. SQLite has no type for a time, so there the name tells.
func (d *dialect) declare(s *query.Statement, relation *pg.RangeVar, statement proto.Message) {
	table := tableName(relation)
	for definition := range nodes[*pg.ColumnDef](statement) {
		types := definition.GetTypeName().GetNames()
		isTime := strings.HasSuffix(definition.Colname, "_on") || strings.HasPrefix(types[len(types)-1].GetString_().GetSval(), "timestamp")
		d.tables[table] = append(d.tables[table], column{table, shape.ColumnName(definition.Colname), isTime, s.Place})
	}
}

func tableName(relation *pg.RangeVar) string {
	name := strings.TrimPrefix(relation.Relname, "liteboss_")
	if name == "version" {
		return "upkeep"
	}
	return name
}

// nodes yields every node of one type in a tree.
func nodes[Node proto.Message](tree proto.Message) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		more := true
		shape.Walk(tree, func(m proto.Message) bool {
			if node, ok := m.(Node); ok && more {
				more = yield(node)
			}
			return more
		})
	}
}

// nodesIn is nodes for a statement, which has none if it is a part of the schema that is not parsed.
func nodesIn[Node proto.Message](s *query.Statement) iter.Seq[Node] {
	all := &pg.List{}
	if s.Tree != nil {
		all.Items = s.Tree.Statements
	}
	return nodes[Node](all)
}

// written returns the columns that a list of an INSERT or a SET names.
func written(targets []*pg.Node) map[string]bool {
	names := map[string]bool{}
	for _, target := range targets {
		names[shape.ColumnName(target.GetResTarget().GetName())] = true
	}
	return names
}
