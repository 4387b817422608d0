package schema

import (
	"slices"
	"strings"
)

// table is a CREATE TABLE, taken apart.
type table struct {
	name        string
	columns     []column
	constraints []constraint
	// options are STRICT and WITHOUT ROWID.
	options []string
}

type column struct {
	name string
	// sql is the definition as written, less its constraints.
	sql                string
	dataType, fallback phrase
	notNull, generated bool
	// traits are the clauses that have no field: a collation, a generating expression, a conflict rule.
	traits []string
}

// constraint is a key or a check.
type constraint struct {
	// name is "" if it has none, and column unless it is written in that column's definition.
	name, column string
	sql          string
	// rule is the constraint with no name, as it would be written apart from any column.
	rule phrase
}

const withoutRowID = "WITHOUT ROWID"

func parseTable(o object) table {
	t := table{name: o.name}
	body, options := tokenize(o.sql).parenthesized()
	for _, option := range options.items() {
		t.options = append(t.options, strings.ToUpper(option.meaning()))
	}
	for _, item := range body.items() {
		if !item.is(0, "constraint", "primary", "unique", "check", "foreign") {
			t.parseColumn(item)
			continue
		}
		for _, clause := range clauses(item) {
			if name, rule := named(clause); len(rule) > 0 {
				t.constraints = append(t.constraints, constraint{name: name, sql: clause.String(), rule: rule})
			}
		}
	}
	return t
}

func (t *table) parseColumn(definition phrase) {
	c := column{name: definition[0].name(), sql: definition[:1].String()}
	for _, clause := range clauses(definition[1:]) {
		name, rule := named(clause)
		switch {
		case rule.is(0, "primary", "unique", "check", "references"):
			t.constraints = append(t.constraints, constraint{name, c.name, clause.String(), apart(rule, c.name)})
			continue
		case !startsClause(clause, 0):
			c.dataType = clause
		case rule.is(0, "default"):
			if value := rule[1:].unwrapped(); len(value) > 1 || !value.is(0, "null") {
				c.fallback = value
			}
		case rule.is(0, "not"):
			if c.notNull = true; len(rule) > 2 {
				c.traits = append(c.traits, rule.meaning())
			}
		case rule.is(0, "generated", "as"):
			c.generated, c.traits = true, append(c.traits, rule[rule.find("as"):].meaning())
		case rule.is(0, "collate") && rule[1].name() != "binary":
			c.traits = append(c.traits, rule.meaning())
		}
		c.sql += " " + clause.String()
	}
	t.columns = append(t.columns, c)
}

// clauses cuts what follows a column's name, or a run of table constraints, before each clause.
func clauses(p phrase) []phrase {
	var cut []phrase
	start := 0
	for i := 1; i <= len(p); i++ {
		if i == len(p) || p[i].depth == p[0].depth && startsClause(p[start:], i-start) {
			cut, start = append(cut, p[start:i]), i
		}
	}
	return cut
}

// startsClause reports whether the token at i starts a clause, given that no other has since the start of p.
func startsClause(p phrase, i int) bool {
	switch {
	case p.is(0, "constraint") && (i == 1 || i == 2):
		return false
	case p.is(i, "not"):
		return p.is(i+1, "null")
	case p.is(i, "null", "default"):
		return !p.is(i-1, "not", "default", "set")
	case p.is(i, "generated"):
		return p.is(i+1, "always")
	case p.is(i, "as"):
		return !p.is(i-1, "always")
	case p.is(i, "references"):
		return p.find("foreign") > i
	}
	return p.is(i, "constraint", "primary", "unique", "check", "foreign", "collate")
}

func named(clause phrase) (name string, rule phrase) {
	if clause.is(0, "constraint") {
		return clause[1].name(), clause[2:]
	}
	return "", clause
}

// apart rewrites a column's constraint as the table's.
func apart(rule phrase, column string) phrase {
	key := " (" + quote(column) + ") "
	switch {
	case rule.is(0, "primary"):
		return tokenize("PRIMARY KEY" + key + rule[2:].String())
	case rule.is(0, "unique"):
		return tokenize("UNIQUE" + key + rule[1:].String())
	case rule.is(0, "references"):
		return tokenize("FOREIGN KEY" + key + rule.String())
	}
	return rule
}

func (t table) column(name string) (column, bool) {
	i := slices.IndexFunc(t.columns, func(c column) bool { return c.name == name })
	if i < 0 {
		return column{}, false
	}
	return t.columns[i], true
}

func (t table) has(column string) bool {
	_, ok := t.column(column)
	return ok
}

func (t table) hasRowID() bool { return !slices.Contains(t.options, withoutRowID) }

// rowID returns the column that is the rowid under another name, or "".
func (t table) rowID() string {
	for _, key := range t.constraints {
		if inside, _ := key.rule.parenthesized(); key.isPrimary() && len(inside.items()) == 1 && t.hasRowID() {
			if c, _ := t.column(inside[0].name()); c.dataType.meaning() == "integer" {
				return c.name
			}
		}
	}
	return ""
}

func (t table) autoincrements() bool {
	return slices.ContainsFunc(t.constraints, func(c constraint) bool { return c.isPrimary() && c.rule.words()["autoincrement"] })
}

// definition returns a column as CREATE TABLE and ADD COLUMN take it.
func (t table) definition(c column) string {
	parts := []string{c.sql}
	for _, rule := range t.constraints {
		if rule.column == c.name {
			parts = append(parts, rule.sql)
		}
	}
	return strings.Join(parts, " ")
}

func (t table) createStatement() string {
	var items []string
	for _, c := range t.columns {
		items = append(items, t.definition(c))
	}
	for _, rule := range t.constraints {
		if rule.column == "" {
			items = append(items, rule.sql)
		}
	}
	return "CREATE TABLE " + t.name + " (\n  " + strings.Join(items, ",\n  ") + "\n) " + strings.Join(t.options, ", ")
}

func (c constraint) isPrimary() bool { return c.rule.is(0, "primary") }

func (c constraint) meaning() string {
	if c.rule.is(0, "check") {
		return "check " + c.rule[1:].unwrapped().meaning()
	}
	return c.rule.meaning()
}

// uses reports whether the constraint belongs to one of the columns, or names one.
func (c constraint) uses(columns names) bool {
	inside, _ := c.rule.parenthesized()
	for word := range inside.words() {
		if columns[word] {
			return true
		}
	}
	return columns[c.column]
}
