// Package compare sets the structure of pg-boss's statements against that of the queries that port them.
//
// Each part of a plan is paired with the closest part among its queries, and each part of a query with the
// closest among its plans. A fact that one side of a pair lacks needs a rule, or else is a departure.
package compare

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/liteboss/liteboss/translator/shape"
)

// Query is one of our statements.
type Query struct {
	Plans []string
	Shape *shape.Shape
}

// Reference is pg-boss's side.
type Reference struct {
	// Plans holds the shape of each variant, by function.
	Plans   map[string][]*shape.Shape
	Catalog shape.Catalog
	// Switches holds, by parameter, those that do not simply follow an option of their own name.
	Switches map[string]Switch

	// read holds the plans that have been put together, by planKey.
	read sync.Map
}

// Use is a rule with the column that it is applied to, for the rules that take one.
type Use struct {
	Rule, Subject string
}

// Difference is one way in which a query differs from its plan.
type Difference struct {
	// Use is the rule that allows the difference. It is zero for a departure.
	Use Use
	// Subject is the column, table or clause that differs.
	Subject string
	Text    string
	// Uncompared lists the text, on either side, that has no counterpart because of the difference.
	Uncompared []shape.Source
}

// Verdict lists a query's differences, sorted and without repeats.
type Verdict []Difference

// Departures lists the differences that no rule allows.
func (v Verdict) Departures() []Difference {
	return slices.DeleteFunc(slices.Clone(v), func(d Difference) bool { return d.Use != Use{} })
}

// Uses lists the rules that the query needs, in the order of Rules.
func (v Verdict) Uses() []Use {
	var uses []Use
	for _, rule := range Rules {
		for _, d := range v {
			if d.Use.Rule == rule.Name && !slices.Contains(uses, d.Use) {
				uses = append(uses, d.Use)
			}
		}
	}
	return uses
}

// plan is the facts of all of a function's variants.
type plan struct {
	variants []*shape.Shape
	parts    []*shape.Part
	loose    []shape.Fact
	// named holds the values that have an alias.
	named []shape.Fact
	// expressions holds every node of every value, by its Op.
	expressions map[string][]*shape.Expr
}

// planKey names a plan, whole or cut down to the rules that another query can repeat.
type planKey struct {
	name  string
	rules bool
}

// port is a plan with the queries that name it.
type port struct {
	plan     *plan
	queries  []*Query
	catalog  shape.Catalog
	switches map[string]Switch
	sqlite   bool
	// repeats is set if the query only repeats some of the plan's rules.
	repeats  bool
	pairings map[[2]*shape.Part]*pairing
}

// Queries judges one engine's queries. Every query of a plan must be among them, since they port it together.
func (r *Reference) Queries(queries []*Query, sqlite bool) map[*Query]Verdict {
	verdicts := map[*Query]Verdict{}
	ports := r.ports(queries, sqlite)
	for _, p := range ports {
		p.cover(verdicts)
	}
	for _, query := range queries {
		verdicts[query] = tidy(slices.Concat(verdicts[query], justify(query, ports.of(query))))
	}
	return verdicts
}

// Justify gives the part of one query's verdict that comes from looking for its clauses in its plans, which is the quicker half.
func (r *Reference) Justify(query *Query, among []*Query, sqlite bool) Verdict {
	return tidy(justify(query, r.ports(among, sqlite).of(query)))
}

type portsByPlan map[string]*port

func (r *Reference) ports(queries []*Query, sqlite bool) portsByPlan {
	ports := portsByPlan{}
	for _, query := range queries {
		for _, name := range query.Plans {
			if ports[name] == nil {
				ports[name] = r.port(planKey{name: name}, sqlite)
			}
			ports[name].queries = append(ports[name].queries, query)
		}
	}
	return ports
}

func (ports portsByPlan) of(query *Query) (own []*port) {
	for _, name := range query.Plans {
		own = append(own, ports[name])
	}
	return own
}

// tidy sorts differences and merges those that say the same.
func tidy(differences []Difference) Verdict {
	order := func(a, b Difference) int {
		return cmp.Or(strings.Compare(a.Subject, b.Subject), strings.Compare(a.Text, b.Text), strings.Compare(a.Use.Rule, b.Use.Rule))
	}
	slices.SortFunc(differences, order)
	var verdict Verdict
	for _, d := range differences {
		if last := len(verdict) - 1; last >= 0 && order(verdict[last], d) == 0 && verdict[last].Use == d.Use {
			verdict[last].Uncompared = slices.Concat(verdict[last].Uncompared, d.Uncompared)
		} else {
			verdict = append(verdict, d)
		}
	}
	return verdict
}

func (r *Reference) port(key planKey, sqlite bool) *port {
	return &port{plan: r.plan(key), catalog: r.Catalog, switches: r.Switches, sqlite: sqlite, pairings: map[[2]*shape.Part]*pairing{}}
}

func (r *Reference) plan(key planKey) *plan {
	if known, ok := r.read.Load(key); ok {
		return known.(*plan)
	}
	p := &plan{expressions: map[string][]*shape.Expr{}}
	for _, variant := range r.Plans[key.name] {
		if key.rules {
			variant = rulesOf(variant, r.Catalog)
		}
		p.variants = append(p.variants, variant)
		p.parts = append(p.parts, variant.Parts...)
		p.loose = append(p.loose, variant.Loose...)
		p.named = append(p.named, variant.Named...)
		for _, fact := range slices.Concat(variant.Facts(), variant.Named) {
			p.index(fact.Value)
		}
	}
	r.read.Store(key, p)
	return p
}

// cover checks that everything in the plan is in one of its queries.
func (p *port) cover(verdicts map[*Query]Verdict) {
	for _, theirs := range p.plan.parts {
		// A statement that joins back to the rows that it picked adds nothing by doing so.
		if theirs.Summed || theirs.IsAddress() {
			continue
		}
		var best *pairing
		var owner *Query
		for _, query := range p.queries {
			for _, ours := range query.Shape.Parts {
				if sameKind(theirs, ours) && !p.writesOtherwise(theirs, ours) {
					if candidate := p.pair(theirs, ours); candidate.beats(best) {
						best, owner = candidate, query
					}
				}
			}
		}
		if best == nil || best.unrelated() {
			owner = p.answerable(theirs.Table)
			best = p.unpaired(gap{theirs: theirs, missing: true}, theirs)
		}
		verdicts[owner] = append(verdicts[owner], best.differences...)
	}
	for _, fact := range p.plan.loose {
		if !slices.ContainsFunc(p.queries, func(query *Query) bool { return states(query.Shape, fact) }) {
			owner := p.answerableFor(fact)
			verdicts[owner] = append(verdicts[owner], p.judge(gap{fact: fact, missing: true}))
		}
	}
}

// states reports whether a shape has one of the plan's loose facts, loose or as a predicate.
func states(s *shape.Shape, fact shape.Fact) bool {
	return contains(s.Loose, fact) || fact.Clause == shape.Where &&
		slices.ContainsFunc(s.Parts, func(part *shape.Part) bool { return contains(part.Facts, fact) })
}

// answerableFor picks the query to blame for a loose fact: one that has its like, if any does.
func (p *port) answerableFor(fact shape.Fact) *Query {
	for _, query := range p.queries {
		if slices.ContainsFunc(query.Shape.Loose, func(f shape.Fact) bool { return f.Clause == fact.Clause && f.Subject() == fact.Subject() }) {
			return query
		}
	}
	if columns := fact.Columns(); len(columns) > 0 {
		return p.answerable(columns[0].Table)
	}
	return p.answerable("")
}

// answerable picks the query to blame for what none of them has: the first that updates the table,
// or else the first that writes it, or else the first. A fact about no table goes with any.
func (p *port) answerable(table string) *Query {
	for _, role := range []shape.Role{shape.Update, shape.Insert, shape.Delete} {
		for _, query := range p.queries {
			if slices.ContainsFunc(query.Shape.Parts, func(part *shape.Part) bool { return part.Role == role && (table == "" || part.Table == table) }) {
				return query
			}
		}
	}
	return p.queries[0]
}

// justify checks that everything in the query is in one of its plans.
func justify(query *Query, ports []*port) []Difference {
	if len(ports) == 0 {
		return nil
	}
	return append(justifyClauses(query, ports), checkSwitches(query.Shape, ports)...)
}

func justifyClauses(query *Query, ports []*port) []Difference {
	var differences []Difference
	for _, ours := range query.Shape.Parts {
		var best *pairing
		for _, p := range ports {
			for _, theirs := range p.plan.parts {
				if sameKind(theirs, ours) {
					if candidate := p.pair(theirs, ours); candidate.beats(best) {
						best = candidate
					}
				}
			}
		}
		if best == nil || ours.Role == shape.Unique && best.matched == 0 {
			best = ports[0].unpaired(gap{ours: ours}, ours)
		}
		differences = append(differences, best.differences...)
	}
	for _, fact := range query.Shape.Loose {
		if !slices.ContainsFunc(ports, func(p *port) bool {
			return states(&shape.Shape{Parts: p.plan.parts, Loose: p.plan.loose}, fact)
		}) {
			differences = append(differences, ports[0].judge(gap{fact: fact}))
		}
	}
	for _, result := range query.Shape.Results {
		differences = append(differences, judgeResult(result, ports)...)
	}
	return differences
}

func isWrite(part *shape.Part) bool {
	return part.Role == shape.Insert || part.Role == shape.Update || part.Role == shape.Delete
}

// parts lists the parts of all the plan's queries.
func (p *port) parts() []*shape.Part {
	var parts []*shape.Part
	for _, query := range p.queries {
		parts = append(parts, query.Shape.Parts...)
	}
	return parts
}

func (p *port) writes() bool { return slices.ContainsFunc(p.parts(), isWrite) }

func (p *port) returns(column *shape.Expr) bool {
	return slices.ContainsFunc(p.queries, func(query *Query) bool {
		return contains(query.Shape.Loose, shape.Fact{Clause: shape.Returns, Target: column})
	})
}
