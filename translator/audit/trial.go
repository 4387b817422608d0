package audit

import (
	"fmt"
	"slices"

	"github.com/liteboss/liteboss/translator/compare"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/query"
)

// Check names one of the audit's checks on a statement.
type Check string

// The checks, from the strongest. A change is put down to the first that reports it.
const (
	ByPlan   Check = "plan"
	ByTwin   Check = "twin"
	ByName   Check = "parameters"
	ByReach  Check = "reach"
	ByHeader Check = "header's list"
	ByHash   Check = "differs hash"
)

// Try gives the check that would fail if a statement had other SQL, or nothing if the audit would still pass.
// It may be called from several goroutines.
func (r *Review) Try(s *query.Statement, sql string) (Check, error) {
	var listed, twin, names, reach finding.List
	changed := s.With(sql, &listed)
	if changed.Tree == nil {
		return "", fmt.Errorf("%s\n%s", listed[0], sql)
	}
	near := r.around(s, changed)
	if len(near.queries[changed].Shape.Unknown) > 0 {
		return ByPlan, nil
	}
	if len(s.Plans) > 0 && !s.Schema && undeclared(s, r.reference.Justify(near.queries[changed], near.ports(), r.engine.IsSQLite())) {
		return ByPlan, nil
	}
	var stale finding.List
	for statement, verdict := range near.Verdicts() {
		if !sharesPlan(statement, changed) {
			continue
		}
		if undeclared(statement, verdict) {
			return ByPlan, nil
		}
		near.checkRules(statement, verdict, &listed)
		checkDepartures(statement, verdict.Departures(), &stale)
	}
	if other, _ := r.twinOf(s); s.Twin != nil || other != nil && other.Twin != nil {
		near.checkTwin(changed, &twin)
	}
	near.checkParameters(changed, &names)
	near.checkReach(changed, &reach)
	switch {
	case len(twin) > 0:
		return ByTwin, nil
	case len(names) > 0:
		return ByName, nil
	case len(reach) > 0:
		return ByReach, nil
	case len(listed) > 0:
		return ByHeader, nil
	case len(stale) > 0:
		return ByHash, nil
	}
	return "", nil
}

// undeclared reports whether a verdict has a rule or a subject that the header does not name.
func undeclared(s *query.Statement, verdict compare.Verdict) bool {
	departures := verdict.Departures()
	for _, line := range s.Differs {
		_, departures = Partition(departures, line)
	}
	return len(departures) > 0 || slices.ContainsFunc(verdict.Uses(), func(use compare.Use) bool { return !slices.Contains(s.Rules, use) })
}

func sharesPlan(a, b *query.Statement) bool {
	return a == b || slices.ContainsFunc(a.Plans, func(plan string) bool { return slices.Contains(b.Plans, plan) })
}

// around replaces a statement, and narrows the review to those that share a plan with it, and those that share one with them.
func (r *Review) around(s, changed *query.Statement) *Review {
	neighbours := slices.DeleteFunc(slices.Clone(r.statements), func(other *query.Statement) bool { return !sharesPlan(s, other) })
	near := *r
	near.statements, near.queries = nil, map[*query.Statement]*compare.Query{changed: r.read(changed)}
	for _, other := range r.statements {
		switch {
		case other == s:
			near.statements = append(near.statements, changed)
		case slices.ContainsFunc(neighbours, func(n *query.Statement) bool { return sharesPlan(n, other) }):
			near.statements, near.queries[other] = append(near.statements, other), r.queries[other]
		}
	}
	return &near
}
