package audit

import (
	"cmp"
	"slices"

	"github.com/liteboss/liteboss/translator/shape"
)

// Region is a stretch of SQL that took no part in the comparison.
type Region struct {
	shape.Span
	// Why is "ours", "differs" or the name of a rule. In a plan, "not returned" marks a result that no query computes.
	Why string
}

// Uncompared gives the regions of each text, sorted and without overlaps. A text is the SQL of a query.Statement, or
// of a plan's variant as the package rendered it. Clauses with no text of their own, such as a lock, have no region.
func (r *Review) Uncompared() map[string][]Region {
	regions := map[string][]Region{}
	add := func(why string, sources ...shape.Source) {
		for _, source := range sources {
			if span, ok := source.Span(); ok {
				regions[source.Tree.Text] = append(regions[source.Tree.Text], Region{span, why})
			}
		}
	}
	verdicts := r.Verdicts()
	computed := map[string][]string{}
	for _, s := range r.statements {
		add("ours", s.Tree.Aside...)
		for _, d := range verdicts[s] {
			for _, source := range d.Uncompared {
				// A query that only repeats a plan says nothing of what ports it.
				if source.Tree == s.Tree || len(s.Plans) > 0 {
					add(cmp.Or(d.Use.Rule, "differs"), source)
				}
			}
		}
		for _, plan := range s.Plans {
			computed[plan] = append(computed[plan], shape.Unnamed)
			for _, result := range r.queries[s].Shape.Results {
				computed[plan] = append(computed[plan], result.Name)
			}
		}
	}
	for plan, names := range computed {
		for _, variant := range r.reference.Plans[plan] {
			for _, result := range variant.Results {
				if !slices.Contains(names, result.Name) {
					add("not returned", result.Source)
				}
			}
		}
	}
	for text, list := range regions {
		regions[text] = apart(list)
	}
	return regions
}

// apart sorts regions, and gives the text that two of them share to the one that starts first.
func apart(regions []Region) (kept []Region) {
	slices.SortFunc(regions, func(a, b Region) int { return cmp.Or(a.Start-b.Start, b.End-a.End, cmp.Compare(a.Why, b.Why)) })
	end := 0
	for _, region := range regions {
		if region.End > end {
			region.Start, end = max(region.Start, end), region.End
			kept = append(kept, region)
		}
	}
	return kept
}
