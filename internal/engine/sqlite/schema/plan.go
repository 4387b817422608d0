package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/store"
)

// plan is how a file differs from a declaration, and so what a repair has to do.
type plan struct {
	found     catalog
	installed bool
	// drop holds what is retired, and the stale indexes and triggers; create, what is missing or replaces those.
	drop, create catalog
	alter        []*tableChange
	// inTheWay is what the application has under a name that the declaration needs.
	inTheWay catalog
	report   *store.SchemaDriftReport
}

// pg-boss: drifter.js computeSchemaDrift
func (d *declaration) compare(found catalog) *plan {
	p := &plan{found: found, report: store.NewSchemaDriftReport()}
	unknownTables := p.sortUndeclared(d)
	// A table comes before its indexes and triggers.
	unknownColumns := map[string]names{}
	for _, want := range d.objects {
		have, exists := found.namesake(want)
		switch {
		case !exists:
			p.addMissing(want)
		case have.kind != want.kind, !d.owns(have.table), strings.HasPrefix(have.sql, "CREATE VIRTUAL "):
			p.addObstacle(want, have)
		case want.kind == kindTable:
			unknownColumns[want.name] = p.compareTable(d, want, have)
		case have.sql != want.sql:
			unknown := maps.Clone(unknownTables)
			maps.Copy(unknown, unknownColumns[want.table])
			p.compareAttached(want, have, unknown)
		}
	}
	p.report.OK = len(p.drop)+len(p.create)+len(p.alter) == 0
	return p
}

// sortUndeclared drops what is retired, and returns the names of the tables that are unknown.
func (p *plan) sortUndeclared(d *declaration) names {
	unknownTables := names{}
	for _, have := range p.found {
		_, declared := d.objects.namesake(have)
		switch name := (retirement{have.kind, have.name}); {
		case declared:
		case d.retired[name] && d.owns(have.table):
			p.drop = append(p.drop, have)
			p.reportRetired(name)
		case have.kind == kindTable:
			unknownTables[have.name] = true
		case have.kind == kindIndex && d.owns(have.table):
			p.report.ExtraIndexes = append(p.report.ExtraIndexes, store.ExtraIndex{Name: have.name, Table: have.table})
		}
	}
	return unknownTables
}

func (p *plan) reportRetired(retired ...retirement) {
	for _, r := range retired {
		p.report.Retired = append(p.report.Retired, r.kind+" "+r.name)
	}
}

// pg-boss: drifter.js computeSchemaDrift
func (p *plan) addMissing(want object) {
	p.create = append(p.create, want)
	switch want.kind {
	case kindTable:
		p.report.MissingTables = append(p.report.MissingTables, want.name)
	case kindIndex:
		p.report.Missing = append(p.report.Missing, parseIndex(want).managed())
	case kindTrigger:
		p.report.MissingFunctions = append(p.report.MissingFunctions, managedTrigger(want))
	}
}

func (p *plan) addObstacle(want, have object) {
	p.inTheWay = append(p.inTheWay, have)
	p.addMissing(want)
}

// pg-boss: drifter.js computeSchemaDrift
func (p *plan) compareTable(d *declaration, want, have object) (unknownColumns names) {
	if have.sql == want.sql {
		p.installed = true
		return nil
	}
	change := d.compareTable(parseTable(want), parseTable(have))
	if change.stale() && change.foreign() {
		p.addObstacle(want, have)
		return nil
	}
	if p.installed = true; change.stale() {
		p.alter = append(p.alter, change)
		store.AddTableDrift(p.report, change.columns, change.constraints)
		p.reportRetired(change.retired...)
	}
	return change.unknown
}

// compareAttached compares an index or a trigger.
//
// pg-boss: drifter.js computeSchemaDrift
func (p *plan) compareAttached(want, have object, unknown names) {
	if tokenize(have.sql).extends(tokenize(want.sql), unknown) {
		return
	}
	if want.kind == kindIndex {
		mismatch := parseIndex(want).mismatch(parseIndex(have))
		if len(mismatch.Differs) == 0 {
			return
		}
		p.report.Mismatched = append(p.report.Mismatched, mismatch)
	} else {
		if triggerBody(want).meaning() == triggerBody(have).meaning() {
			return
		}
		p.report.MismatchedFunctions = append(p.report.MismatchedFunctions, store.MismatchedFunction{
			ManagedFunction: managedTrigger(want), ActualBody: oneLine(triggerBody(have)), ActualDefinition: have.sql,
		})
	}
	p.drop, p.create = append(p.drop, have), append(p.create, want)
}

// keptOn returns the indexes and triggers of a table that a rebuild must put back.
func (p *plan) keptOn(table string) catalog {
	return slices.DeleteFunc(slices.Clone(p.found), func(o object) bool {
		return o.kind == kindTable || o.table != table || slices.Contains(p.drop, o)
	})
}

// index is a CREATE INDEX, taken apart.
type index struct {
	object
	unique          bool
	keys, predicate phrase
}

func parseIndex(o object) index {
	tokens := tokenize(o.sql)
	keys, where := tokens.parenthesized()
	return index{object: o, unique: tokens.is(1, "unique"), keys: keys, predicate: where[min(1, len(where)):].unwrapped()}
}

// pg-boss: drifter.js computeSchemaDrift
func (i index) managed() store.ManagedIndex {
	return store.ManagedIndex{Name: i.name, Table: i.table, Keys: oneLine(i.keys), Predicate: oneLine(i.predicate), Definition: i.sql}
}

// pg-boss: drifter.js computeSchemaDrift
func (i index) mismatch(actual index) store.MismatchedIndex {
	mismatch := store.MismatchedIndex{
		ManagedIndex: i.managed(), ActualDefinition: actual.sql,
		ExpectedKeys: oneLine(i.keys), ActualKeys: oneLine(actual.keys),
		ExpectedPredicate: oneLine(i.predicate), ActualPredicate: oneLine(actual.predicate),
	}
	if i.table != actual.table || i.keys.meaning() != actual.keys.meaning() {
		mismatch.Differs = append(mismatch.Differs, "keys")
	}
	if i.predicate.meaning() != actual.predicate.meaning() {
		mismatch.Differs = append(mismatch.Differs, "predicate")
	}
	if i.unique != actual.unique {
		mismatch.Differs = append(mismatch.Differs, "unique")
	}
	return mismatch
}

// triggerBody is what follows CREATE TRIGGER and the name.
func triggerBody(trigger object) phrase { return tokenize(trigger.sql)[3:] }

func managedTrigger(trigger object) store.ManagedFunction {
	return store.ManagedFunction{Name: trigger.name, ExpectedBody: oneLine(triggerBody(trigger)), Definition: trigger.sql}
}

// oneLine returns a phrase as it was written, with a space for each gap or comment.
func oneLine(p phrase) string {
	var line strings.Builder
	for i, t := range p {
		if i > 0 && t.start > p[i-1].end {
			line.WriteByte(' ')
		}
		line.WriteString(p[i : i+1].String())
	}
	return line.String()
}
