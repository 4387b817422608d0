package main

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"

	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/query"
	"github.com/liteboss/liteboss/translator/shape"
)

// rewrites names each engine's UPDATEs that take a row's settings as a whole. Any other leaves a new column as it is.
var rewrites = map[string][]string{
	"sqlite":   {"UpdateJob", "UpdateQueue"},
	"postgres": {"UpdateJobs", "UpdateQueue", "WriteQueueRows"},
}

// These match the names of the queries by which a copy reads its source, and of those that undo a wrong clock.
var (
	copyReader = regexp.MustCompile(`^Read\w+Rows$`)
	rewinder   = regexp.MustCompile(`^Re(wind|date)`)
)

func throughSQL(dialects []*dialect) (passages []passage, _ error) {
	times := map[string]bool{}
	for _, d := range dialects {
		for _, c := range d.columns() {
			times[c.String()] = times[c.String()] || c.isTime
		}
	}
	for _, d := range dialects {
		updates, err := d.updates()
		if err != nil {
			return nil, err
		}
		passages = slices.Concat(passages, d.twins(dialects), d.inserts(), updates, d.copies(), d.rewinds(times))
	}
	return passages, nil
}

func (d *dialect) columns() (all []column) {
	for _, table := range slices.Sorted(maps.Keys(d.tables)) {
		all = append(all, d.tables[table]...)
	}
	return all
}

// twins holds this engine's schema to each column of the others'.
func (d *dialect) twins(dialects []*dialect) (passages []passage) {
	for _, other := range dialects {
		for _, c := range other.columns() {
			has := slices.ContainsFunc(d.tables[c.table], func(ours column) bool { return ours.name == c.name })
			if other != d {
				passages = append(passages, passage{d.Name, "schema", c.String(), has, c.at, fmt.Sprintf("%s has no %s", d.Name, c)})
			}
		}
	}
	return passages
}

// writing holds one write to every column of its table.
func (d *dialect) writing(place string, at finding.Place, columns []column, targets []*pg.Node) (passages []passage) {
	names := written(targets)
	for _, c := range columns {
		passages = append(passages, passage{d.Name, place, c.name, names[c.name], at, fmt.Sprintf("%s does not write %s", place, c)})
	}
	return passages
}

// inserts holds every INSERT to its table, and its DO UPDATE to what it inserts. One in a WITH is named after that too.
func (d *dialect) inserts() (passages []passage) {
	for _, s := range d.Statements {
		parts := map[*pg.InsertStmt]string{}
		for with := range nodesIn[*pg.CommonTableExpr](s) {
			parts[with.Ctequery.GetInsertStmt()] = "/" + with.Ctename
		}
		inserts := slices.Collect(nodesIn[*pg.InsertStmt](s))
		for _, insert := range inserts {
			place, columns := strings.TrimPrefix(s.Name, "pgboss."), d.tables[tableName(insert.Relation)]
			if len(inserts) > 1 {
				place += parts[insert]
			}
			passages = append(passages, d.writing(place, s.Place, columns, insert.Cols)...)
			if conflict := insert.OnConflictClause; conflict.GetAction() == pg.OnConflictAction_ONCONFLICT_UPDATE {
				changeable := written(insert.Cols)
				for key := range nodes[*pg.IndexElem](conflict) {
					delete(changeable, key.Name)
				}
				columns = slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !changeable[c.name] })
				passages = append(passages, d.writing(place+"/conflict", s.Place, columns, conflict.TargetList)...)
			}
		}
	}
	return passages
}

func (d *dialect) updates() (passages []passage, _ error) {
	for _, name := range rewrites[d.Name] {
		s, before := d.Named(name), len(passages)
		if s != nil {
			for update := range nodesIn[*pg.UpdateStmt](s) {
				passages = append(passages, d.writing(name, s.Place, d.tables[tableName(update.Relation)], update.TargetList)...)
			}
		}
		if len(passages) == before {
			return nil, fmt.Errorf("%s has no UPDATE named %s: correct the list in translator/columns/sql.go", d.Name, name)
		}
	}
	return passages, nil
}

// copies holds what a copy reads to every column of every table. What it reads it also verifies in the target.
func (d *dialect) copies() (passages []passage) {
	read, readers := map[string]bool{}, map[string]*query.Statement{}
	for _, s := range d.Statements {
		if !copyReader.MatchString(s.Name) {
			continue
		}
		for _, c := range d.selected(s) {
			if read[c.String()] = true; readers[c.table] == nil {
				readers[c.table] = s
			}
		}
	}
	for _, c := range d.columns() {
		p := passage{d.Name, "copy", c.String(), read[c.String()], c.at, "a copy does not read " + c.String()}
		if reader := readers[c.table]; reader != nil {
			p.at = reader.Place
		}
		passages = append(passages, p)
	}
	return passages
}

// selected returns the columns that a SELECT's results are made from.
func (d *dialect) selected(s *query.Statement) (columns []column) {
	for relation := range nodesIn[*pg.RangeVar](s) {
		alias := cmp.Or(relation.GetAlias().GetAliasname(), relation.Relname)
		for reference := range nodes[*pg.ColumnRef](&pg.List{Items: s.Tree.Statements[0].GetSelectStmt().GetTargetList()}) {
			first, last := reference.Fields[0], reference.Fields[len(reference.Fields)-1]
			if first != last && first.GetString_().GetSval() != alias {
				continue
			}
			for _, c := range d.tables[tableName(relation)] {
				if last.GetAStar() != nil || shape.ColumnName(last.GetString_().GetSval()) == c.name {
					columns = append(columns, c)
				}
			}
		}
	}
	return columns
}

// rewinds holds the queries that follow a clock which has stepped back to every column that is a time on either engine.
func (d *dialect) rewinds(times map[string]bool) (passages []passage) {
	rewound, at := map[string]bool{}, finding.Place{File: "queries/" + d.Name + "/rewind.sql", Line: 1}
	for _, s := range d.Statements {
		if !rewinder.MatchString(s.Name) {
			continue
		}
		for update := range nodesIn[*pg.UpdateStmt](s) {
			for name := range written(update.TargetList) {
				rewound[tableName(update.Relation)+"."+name] = true
			}
		}
	}
	for _, c := range d.columns() {
		if times[c.String()] {
			fault := "the rewind of a wrong clock does not write " + c.String()
			passages = append(passages, passage{d.Name, "rewind", c.String(), rewound[c.String()], at, fault})
		}
	}
	return passages
}
