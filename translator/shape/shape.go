// Package shape reduces SQL to facts that can be compared across dialects: which rows a statement reads,
// in what order, what it writes and what it returns.
package shape

import (
	"cmp"
	"slices"
	"strings"
)

// Shape is the structure of one or more statements.
type Shape struct {
	Parts []*Part
	// Loose holds the facts that belong to no one part: returned columns, constraints,
	// and the clauses that apply to the rows of a CTE or a subquery.
	Loose []Fact
	// Results holds the returned values that are no plain column, under their names.
	Results []Fact
	// Named holds every computed value that has a name, returned or not.
	Named []Fact
	// Call spells the call that rendered a plan's variant. Options holds its arguments and its function's name, in snake case.
	Call    string
	Options map[string]string
	// Unknown lists the column names that no table in scope has. They are read as parameters.
	Unknown []string
}

// Facts lists the facts of all the parts, the loose ones and the results.
func (s *Shape) Facts() []Fact {
	facts := slices.Concat(s.Loose, s.Results)
	for _, part := range s.Parts {
		facts = append(facts, part.Facts...)
	}
	return facts
}

// Part is one use of one table.
type Part struct {
	Role  Role
	Table string
	Facts []Fact
	// Summed marks a read whose rows are described again by the FILTER clauses that count them.
	Summed bool
	// Write is the UPDATE or DELETE whose rows a Read picks, if any.
	Write *Part
	// Joined is the next table of the same FROM list, if this one is the first.
	Joined *Part

	source Source
}

// Role is what a part does with its table.
type Role string

// The roles. The WHERE of an UPDATE or a DELETE is a Read of its own.
const (
	Read   Role = "read"
	Window Role = "window"
	Insert Role = "insert"
	Update Role = "update"
	Delete Role = "delete"
	Table  Role = "table"
	Index  Role = "index"
	Unique Role = "unique index"
)

// Clause is the kind of a fact.
type Clause string

// The clauses.
const (
	Where      Clause = "where"
	Order      Clause = "order"
	Group      Clause = "group by"
	Distinct   Clause = "distinct"
	Limit      Clause = "limit"
	Offset     Clause = "offset"
	Lock       Clause = "lock"
	OuterJoin  Clause = "outer join"
	Set        Clause = "set"
	Conflict   Clause = "on conflict"
	ConflictDo Clause = "on conflict set"
	Returns    Clause = "returns"
	Computes   Clause = "computes"
	OnlyIf     Clause = "only if"
	Column     Clause = "column"
	Default    Clause = "default"
	Key        Clause = "key"
	Check      Clause = "check"
	ForeignKey Clause = "foreign key"
	// Whole stands for a part that has no counterpart at all.
	Whole Clause = "the"
)

// Fact is one predicate, sort key, written column or other clause.
type Fact struct {
	Clause Clause
	// Target is the column that the fact is about, where it has one apart from Value.
	Target *Expr
	// Position counts sort and index keys from 1.
	Position int
	Value    *Expr
	// Name is what a result is returned as.
	Name string
	// Switches are the conditions on parameters, any of which turns the predicate off.
	Switches []*Expr
	// OnReturned marks a predicate on the rows that a write returned.
	OnReturned bool
	Source     Source
}

// Guarded reports whether a parameter can switch the predicate off.
func (f Fact) Guarded() bool { return len(f.Switches) > 0 }

func (f Fact) String() string {
	words := []string{string(f.Clause)}
	if f.Position > 0 {
		words = append(words, "#"+number(int64(f.Position)).Name)
	}
	if f.Target != nil {
		words = append(words, f.Target.String())
	}
	if f.Name != "" {
		words = append(words, f.Name)
	}
	if (f.Target != nil || f.Name != "") && f.Value != nil {
		words = append(words, "=")
	}
	if f.Clause == OnlyIf {
		words = append(words, f.Value.Labelled())
	} else if f.Value != nil {
		words = append(words, f.Value.String())
	}
	for _, guard := range f.Switches {
		words = append(words, "unless", guard.Labelled())
	}
	return strings.Join(words, " ")
}

// Columns lists the columns that the fact mentions, its target first.
func (f Fact) Columns() []*Expr {
	return slices.Concat(f.Target.find(OpColumn), f.Value.find(OpColumn))
}

// Parameters lists the names of the parameters in the fact and its switches.
func (f Fact) Parameters() (names []string) {
	for _, e := range append([]*Expr{f.Value}, f.Switches...) {
		for _, parameter := range e.find(OpParameter) {
			names = append(names, parameter.Label)
		}
	}
	return names
}

// Subject is the one word by which a header refers to the fact: its name, its first column, or else its clause.
func (f Fact) Subject() string {
	if f.Name != "" {
		return f.Name
	}
	if f.Clause == OnlyIf {
		return cmp.Or(f.Value.find(OpParameter)[0].Label, "if")
	}
	if first := cmp.Or(f.Target.first(OpColumn), f.Value.first(OpColumn)); first != nil {
		return first.Name
	}
	if tables := f.Value.find(OpTable); len(tables) > 0 {
		return tables[0].Table
	}
	words := strings.Fields(string(f.Clause))
	if f.Clause == Group {
		return words[0]
	}
	return words[len(words)-1]
}

// IsAddress reports whether the fact only equates a key column with an input.
func (f Fact) IsAddress() bool {
	return f.Clause == Where && !f.Guarded() && f.Value.Op == "=" &&
		f.Value.Args[0].isKey() && f.Value.Args[1].Op == OpParameter
}

// Has reports whether the part has a fact of the clause.
func (p *Part) Has(clause Clause) bool {
	return slices.ContainsFunc(p.Facts, func(f Fact) bool { return f.Clause == clause })
}

// IsAddress reports whether the part does nothing but name rows by their key.
func (p *Part) IsAddress() bool {
	return p.Role == Read && len(p.Facts) > 0 && !slices.ContainsFunc(p.Facts, func(f Fact) bool { return !f.IsAddress() })
}

// AsFact describes the part itself.
func (p *Part) AsFact() Fact {
	return Fact{Clause: Whole, Value: call(string(p.Role), &Expr{Op: OpTable, Table: p.Table}), Source: p.source}
}

func (p *Part) add(clause Clause, value *Expr) {
	p.Facts = append(p.Facts, Fact{Clause: clause, Value: value})
}

// Catalog maps each table, under pg-boss's name for it, to its columns.
type Catalog map[string][]string

// Has reports whether the table has the column.
func (c Catalog) Has(table, column string) bool {
	return slices.Contains(c[table], column)
}

// Add records the tables that the shape creates.
func (c Catalog) Add(s *Shape) {
	for _, part := range s.Parts {
		for _, fact := range part.Facts {
			if fact.Clause == Column && !c.Has(part.Table, fact.Target.Name) {
				c[part.Table] = append(slices.Clip(c[part.Table]), fact.Target.Name)
			}
		}
	}
}
