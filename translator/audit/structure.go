package audit

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/compare"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/query"
	"github.com/liteboss/liteboss/translator/shape"
)

// Reference parses every cited variant.
func (c *Chain) Reference(findings *finding.List) compare.Reference {
	reference := compare.Reference{Plans: map[string][]*shape.Shape{}, Catalog: shape.Catalog{}}
	trees := map[string][]*shape.Tree{}
	for _, citation := range c.Citations.Statements {
		for _, variant := range citation.Variants {
			call := citation.Call(variant)
			tree, err := shape.ParsePlan(c.Package.Rendered(call).SQL)
			if err != nil {
				findings.Addf(citation.Place, "%s does not parse (%v): give the variant the args that it needs", call, err)
				continue
			}
			trees[citation.Function] = append(trees[citation.Function], tree)
			reference.Catalog.Add(shape.Of(tree, nil))
		}
	}
	for function, variants := range trees {
		for _, tree := range variants {
			reference.Plans[function] = append(reference.Plans[function], shape.Of(tree, reference.Catalog))
		}
	}
	return reference
}

// Review compares an engine's statements with their plans.
type Review struct {
	engine    *query.Engine
	reference compare.Reference
	catalog   shape.Catalog
	// model is the engine whose headers this one's twins may copy whole. It is nil for the first.
	model   *query.Engine
	queries map[*query.Statement]*compare.Query
}

// Review reads the structure of an engine's statements.
func (c *Chain) Review(engine *query.Engine, reference compare.Reference) *Review {
	r := &Review{engine: engine, reference: reference, catalog: shape.Catalog{}, queries: map[*query.Statement]*compare.Query{}}
	if engine != c.Engines[0] {
		r.model = c.Engines[0]
	}
	for _, s := range engine.Statements {
		if s.Schema && s.Tree != nil {
			r.catalog.Add(shape.Of(s.Tree, nil))
		}
	}
	for table, columns := range reference.Catalog {
		if r.catalog[table] == nil {
			r.catalog[table] = columns
		}
	}
	for _, s := range engine.Statements {
		if s.Tree != nil {
			r.Reread(s)
		}
	}
	return r
}

// Reread takes in a change to a statement's Tree.
func (r *Review) Reread(s *query.Statement) {
	plans := slices.DeleteFunc(slices.Clone(s.Plans), func(plan string) bool { return r.reference.Plans[plan] == nil })
	r.queries[s] = &compare.Query{Plans: plans, Shape: shape.Of(s.Tree, r.catalog)}
}

// Around narrows the review to a statement and those that it shares a plan with, directly or not.
func (r *Review) Around(s *query.Statement) *Review {
	narrow := *r
	narrow.queries = map[*query.Statement]*compare.Query{}
	for pending := []*query.Statement{s}; len(pending) > 0; pending = pending[1:] {
		if next := pending[0]; narrow.queries[next] == nil && r.queries[next] != nil {
			narrow.queries[next] = r.queries[next]
			for _, plan := range next.Plans {
				pending = append(pending, r.engine.Porting(plan)...)
			}
		}
	}
	return &narrow
}

// Verdicts gives each parsed statement's differences from its plans.
func (r *Review) Verdicts() map[*query.Statement]compare.Verdict {
	var queries []*compare.Query
	for _, s := range r.engine.Statements {
		if q := r.queries[s]; q != nil {
			queries = append(queries, q)
		}
	}
	judged := r.reference.Queries(queries, r.engine.IsSQLite())
	verdicts := map[*query.Statement]compare.Verdict{}
	for s, q := range r.queries {
		verdicts[s] = judged[q]
	}
	return verdicts
}

// Check reports each header that does not account for its statement's differences, or accounts for more.
func (r *Review) Check(findings *finding.List) {
	for s, verdict := range r.Verdicts() {
		if unknown := r.queries[s].Shape.Unknown; len(unknown) > 0 {
			findings.Addf(s.Place, "%s reads %s, which none of its tables has", s.Name, strings.Join(unknown, ", "))
			continue
		}
		if len(r.queries[s].Plans) < len(s.Plans) {
			continue
		}
		var twin query.Header
		if r.model != nil && r.model.Named(s.Name) != nil {
			twin = r.model.Named(s.Name).Header
		}
		checkRules(s, verdict, twin, findings)
		checkDepartures(s, verdict.Departures(), twin, findings)
	}
}

func checkRules(s *query.Statement, verdict compare.Verdict, twin query.Header, findings *finding.List) {
	needed := verdict.Uses()
	var problems strings.Builder
	for _, use := range needed {
		if !slices.Contains(s.Rules, use) {
			first := verdict[slices.IndexFunc(verdict, func(d compare.Difference) bool { return d.Use == use })]
			fmt.Fprintf(&problems, "\n\tneeds %s: it %s", query.FormatRules([]compare.Use{use}), first.Text)
		}
	}
	for _, use := range s.Rules {
		if !slices.Contains(needed, use) && !slices.Contains(twin.Rules, use) {
			fmt.Fprintf(&problems, "\n\tnames %s, which excuses nothing", query.FormatRules([]compare.Use{use}))
		}
	}
	switch {
	case problems.Len() == 0:
	case len(needed) == 0:
		findings.Addf(s.Place, "%s names the wrong rules%s\n\tif the query is right, remove its rules line", s.Name, &problems)
	default:
		findings.Addf(s.Place, "%s names the wrong rules%s\n\tif the query is right, its line is\n\t-- rules: %s", s.Name, &problems, query.FormatRules(needed))
	}
}

func checkDepartures(s *query.Statement, departures []compare.Difference, twin query.Header, findings *finding.List) {
	for _, line := range s.Differs {
		var accepted []compare.Difference
		accepted, departures = Partition(departures, line)
		subjects := strings.Join(line.Subjects, ", ")
		switch {
		case len(accepted) == 0 && slices.ContainsFunc(twin.Differs, func(d query.Differs) bool { return slices.Equal(d.Subjects, line.Subjects) }):
		case len(accepted) == 0:
			findings.Addf(s.Place, "%s no longer departs from its plan on %s: remove that differs line", s.Name, subjects)
		case hashOf(accepted) != line.Hash:
			findings.Addf(s.Place, "%s %s on %s%s\n\tif the reason still holds, the line's hash is [%s]", s.Name, StaleDiffers, subjects, describe(accepted), hashOf(accepted))
		}
	}
	if len(departures) > 0 {
		subjects := map[string]bool{}
		for _, d := range departures {
			subjects[d.Subject] = true
		}
		findings.Addf(s.Place, "%s departs from %s, and no rule allows it%s\n\tcorrect it, cite a variant that it follows, or accept exactly this with\n\t-- differs: %s [%s] <reason>",
			s.Name, strings.Join(s.Plans, ", "), describe(departures), strings.Join(slices.Sorted(maps.Keys(subjects)), ", "), hashOf(departures))
	}
}

// StaleDiffers is in each finding about a differs line whose hash no longer matches.
const StaleDiffers = "departs from its plan in a new way"

// Partition separates the departures that a differs line is about from the rest.
func Partition(departures []compare.Difference, line query.Differs) (accepted, rest []compare.Difference) {
	for _, d := range departures {
		if slices.Contains(line.Subjects, d.Subject) {
			accepted = append(accepted, d)
		} else {
			rest = append(rest, d)
		}
	}
	return accepted, rest
}

func describe(departures []compare.Difference) string {
	var text strings.Builder
	for _, d := range departures {
		text.WriteString("\n\t" + d.Text)
	}
	return text.String()
}

func hashOf(departures []compare.Difference) string {
	sum := sha256.Sum256([]byte(describe(departures)))
	return hex.EncodeToString(sum[:3])
}
