package schema

import (
	"slices"

	"github.com/liteboss/liteboss/internal/store"
)

// tableChange is how a table in the file differs from its declaration.
type tableChange struct {
	// target is the declared table, with all that the file's has besides and keeps.
	found, target table
	unknown       names
	added         []column
	// reshaped is set when adding columns is not enough.
	reshaped    bool
	columns     store.TableColumnDrift
	constraints store.ConstraintDrift
	retired     []retirement
}

func (d *declaration) compareTable(want, found table) *tableChange {
	change := &tableChange{
		found: found, target: table{name: want.name, options: want.options}, unknown: names{},
		columns: store.NewTableColumnDrift(want.name), constraints: store.NewConstraintDrift(want.name),
	}
	d.compareColumns(change, want)
	d.compareConstraints(change, want)
	change.compareClauses("", want.options, found.options)
	return change
}

func (c *tableChange) stale() bool { return c.reshaped || len(c.added) > 0 }

// foreign reports whether the table is someone else's under our name: ours are STRICT, and their columns mostly known.
func (c *tableChange) foreign() bool {
	return !slices.Contains(c.found.options, "STRICT") && 2*len(c.unknown) >= len(c.found.columns)
}

// compareColumns keeps the file's order, which is not drift and which an application's SELECT * may rest on.
//
// pg-boss: drifter.js computeColumnDrift
func (d *declaration) compareColumns(c *tableChange, want table) {
	for _, found := range c.found.columns {
		wanted, declared := want.column(found.name)
		switch name := (retirement{kindColumn, want.name + "." + found.name}); {
		case declared:
			c.target.columns = append(c.target.columns, wanted)
			c.compareColumn(wanted, found)
		case d.retired[name]:
			c.reshaped, c.retired = true, append(c.retired, name)
			c.columns.UnexpectedColumns = append(c.columns.UnexpectedColumns, found.name)
		default:
			c.unknown[found.name] = true
			c.target.columns = append(c.target.columns, found)
		}
	}
	for _, wanted := range want.columns {
		if !c.found.has(wanted.name) {
			c.added, c.target.columns = append(c.added, wanted), append(c.target.columns, wanted)
			c.columns.MissingColumns = append(c.columns.MissingColumns, wanted.name)
		}
	}
}

// pg-boss: drifter.js computeColumnDrift
func (c *tableChange) compareColumn(want, found column) {
	compare := func(mismatches *[]store.ColumnMismatch[string], expected, actual phrase) {
		if expected.meaning() != actual.meaning() {
			c.reshaped = true
			*mismatches = append(*mismatches,
				store.ColumnMismatch[string]{Column: want.name, Expected: expected.String(), Actual: actual.String()})
		}
	}
	compare(&c.columns.TypeMismatches, want.dataType, found.dataType)
	compare(&c.columns.DefaultMismatches, want.fallback, found.fallback)
	if want.notNull != found.notNull {
		c.reshaped = true
		c.columns.NullabilityMismatches = append(c.columns.NullabilityMismatches,
			store.ColumnMismatch[bool]{Column: want.name, Expected: want.notNull, Actual: found.notNull})
	}
	c.compareClauses(want.name+" ", want.traits, found.traits)
}

// compareClauses reports as constraints the clauses that pg-boss's report has no place for.
//
// pg-boss: drifter.js computeConstraintDrift
func (c *tableChange) compareClauses(label string, want, found []string) {
	collect := func(into *[]string, these, others []string) {
		for _, clause := range these {
			if !slices.Contains(others, clause) {
				c.reshaped, *into = true, append(*into, label+clause)
			}
		}
	}
	collect(&c.constraints.MissingConstraints, want, found)
	collect(&c.constraints.UnexpectedConstraints, found, want)
}

// pg-boss: drifter.js computeConstraintDrift
func (d *declaration) compareConstraints(c *tableChange, want table) {
	others := slices.Clone(c.found.constraints)
	for _, wanted := range want.constraints {
		i := slices.IndexFunc(others, func(found constraint) bool { return found.meaning() == wanted.meaning() })
		if i < 0 {
			i = slices.IndexFunc(others, func(found constraint) bool { return found.rule.extends(wanted.rule, c.unknown) })
		}
		if i >= 0 && (others[i].column == "" || c.target.has(others[i].column)) {
			c.target.constraints = append(c.target.constraints, others[i])
			others = slices.Delete(others, i, i+1)
			continue
		}
		c.target.constraints = append(c.target.constraints, wanted)
		c.constraints.MissingConstraints = append(c.constraints.MissingConstraints, wanted.rule.String())
		comesWithItsColumn := wanted.column != "" && !c.found.has(wanted.column)
		c.reshaped = c.reshaped || !comesWithItsColumn
	}
	for _, found := range others {
		name := retirement{kindConstraint, want.name + "." + found.name}
		if d.retired[name] {
			c.retired = append(c.retired, name)
		} else if c.isUnknown(found, want) {
			c.target.constraints = append(c.target.constraints, found)
			continue
		}
		c.reshaped = true
		c.constraints.UnexpectedConstraints = append(c.constraints.UnexpectedConstraints, found.rule.String())
	}
}

// isUnknown tells a constraint that someone else added from a stale form of a declared one: it has a name that the
// declaration lacks, or uses such a column.
func (c *tableChange) isUnknown(found constraint, want table) bool {
	switch {
	case found.isPrimary(), found.column != "" && !c.target.has(found.column):
		return false
	case found.name == "":
		return found.uses(c.unknown)
	}
	return !slices.ContainsFunc(want.constraints, func(wanted constraint) bool { return wanted.name == found.name })
}
