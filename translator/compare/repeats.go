package compare

import (
	"slices"

	"github.com/liteboss/liteboss/translator/shape"
)

// rulesOf keeps what says which of pg-boss's rows a statement picks, and in what order. The rest, such as its limits and
// what it returns, serves the statement's own purpose.
func rulesOf(s *shape.Shape, catalog shape.Catalog) *shape.Shape {
	rules := &shape.Shape{Loose: picking(s.Loose), Options: s.Options, Call: s.Call}
	for _, part := range s.Parts {
		kept := *part
		if kept.Facts = picking(part.Facts); catalog[part.Table] != nil && len(kept.Facts) > 0 && !kept.IsAddress() && !kept.Summed {
			rules.Parts = append(rules.Parts, &kept)
		}
	}
	return rules
}

func picking(facts []shape.Fact) []shape.Fact {
	return slices.DeleteFunc(slices.Clone(facts), func(f shape.Fact) bool {
		return f.Clause != shape.Where && f.Clause != shape.Order || len(f.Columns()) == 0 && len(f.Value.Tables()) == 0
	})
}

// gathered puts the clauses on a table's rows with that table, wherever the query has them: on a subquery's rows, or
// on one of our tables that leads the join and has copies of its columns.
func gathered(s *shape.Shape, catalog shape.Catalog) *shape.Shape {
	result := &shape.Shape{}
	copies := map[*shape.Part]*shape.Part{}
	for _, part := range s.Parts {
		copied := *part
		copied.Facts = slices.Clone(part.Facts)
		result.Parts, copies[part] = append(result.Parts, &copied), &copied
	}
	stray := picking(s.Loose)
	for _, part := range s.Parts {
		if catalog[part.Table] != nil {
			continue
		}
		for _, fact := range picking(part.Facts) {
			joined := copies[part.Joined]
			if joined != nil {
				fact.Value = fact.Value.Moved(part.Table, joined.Table)
			}
			switch {
			case slices.ContainsFunc(fact.Columns(), func(c *shape.Expr) bool { return !catalog.Has(c.Table, c.Name) }):
			case joined != nil:
				joined.Facts = append(joined.Facts, fact)
			case len(fact.Columns()) > 0:
				stray = append(stray, fact)
			}
		}
	}
	for _, fact := range stray {
		columns := fact.Columns()
		if i := slices.IndexFunc(result.Parts, func(p *shape.Part) bool { return len(columns) > 0 && p.Table == columns[0].Table }); i >= 0 {
			result.Parts[i].Facts = append(result.Parts[i].Facts, fact)
		} else {
			result.Loose = append(result.Loose, fact)
		}
	}
	return result
}

// dropLeadingKey takes off a first sort key that only sets runs of rows apart: a column of our own, or the key of a DISTINCT ON.
func (p *port) dropLeadingKey(part *shape.Part) {
	i := slices.IndexFunc(part.Facts, func(f shape.Fact) bool {
		return f.Clause == shape.Order && f.Position == 1 && f.Value.Op == shape.OpColumn &&
			(!p.catalog.Has(f.Value.Table, f.Value.Name) || slices.ContainsFunc(p.plan.expressions["="], func(e *shape.Expr) bool {
				return e.Spelling&shape.AsDistinctOn != 0 && e.Args[0].SameNode(f.Value)
			}))
	})
	if i < 0 {
		return
	}
	part.Facts = slices.Delete(part.Facts, i, i+1)
	for i := range part.Facts {
		part.Facts[i].Position = max(part.Facts[i].Position-1, 0)
	}
}

// Repeats judges a query of our own that repeats the rules of some plans. It need not have all of their parts.
func (r *Reference) Repeats(query *Query, sqlite bool) Verdict {
	rules := &Query{Plans: query.Plans, Shape: rulesOf(gathered(query.Shape, r.Catalog), r.Catalog)}
	var ports []*port
	for _, name := range query.Plans {
		p := r.port(planKey{name, true}, sqlite)
		p.queries, p.repeats = []*Query{rules}, true
		ports = append(ports, p)
		for _, part := range rules.Shape.Parts {
			p.dropLeadingKey(part)
		}
	}
	return tidy(justify(rules, ports))
}

// telling is how many of a plan's clauses one use of a table must share with it to count as a repeat.
const telling = 4

// Repeated lists the plans with which one part of a query shares several clauses, besides those that name rows.
func (r *Reference) Repeated(s *shape.Shape) []string {
	var plans []string
	for name := range r.Plans {
		if slices.ContainsFunc(r.plan(planKey{name, true}).parts, func(theirs *shape.Part) bool {
			return slices.ContainsFunc(s.Parts, func(ours *shape.Part) bool { return sameKind(theirs, ours) && shared(theirs, ours) >= telling })
		}) {
			plans = append(plans, name)
		}
	}
	slices.Sort(plans)
	return plans
}

func shared(theirs, ours *shape.Part) (count int) {
	for _, fact := range theirs.Facts {
		if !fact.IsAddress() && contains(ours.Facts, fact) {
			count++
		}
	}
	return count
}

// Twins lists how a query for SQLite differs from the one for Postgres, apart from what the dialects spell differently.
func Twins(onPostgres, onSQLite *shape.Shape, postgresTables shape.Catalog) []Difference {
	const name = "twin"
	reference := &Reference{Plans: map[string][]*shape.Shape{name: {onPostgres}}, Catalog: postgresTables}
	query := &Query{Plans: []string{name}, Shape: onSQLite}
	p := reference.port(planKey{name: name}, true)
	p.queries = []*Query{query}
	verdicts := map[*Query]Verdict{}
	p.cover(verdicts)
	differences := slices.Concat(verdicts[query], justifyClauses(query, []*port{p}))
	for _, theirs := range onPostgres.Results {
		if !slices.ContainsFunc(onSQLite.Results, func(ours shape.Fact) bool { return ours.Name == theirs.Name }) {
			differences = append(differences, Difference{Subject: theirs.Name, Text: "lacks `" + theirs.String() + "`"})
		}
	}
	return tidy(slices.DeleteFunc(differences, func(d Difference) bool {
		rule, allowed := Find(d.Use.Rule)
		return allowed && rule.dialect
	}))
}
