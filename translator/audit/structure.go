package audit

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/liteboss/liteboss/translator/compare"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/pgboss"
	"github.com/liteboss/liteboss/translator/query"
	"github.com/liteboss/liteboss/translator/shape"
)

// Reference parses every cited variant.
func (c *Chain) Reference(findings *finding.List) *compare.Reference {
	reference := &compare.Reference{Plans: map[string][]*shape.Shape{}, Catalog: shape.Catalog{}, Switches: map[string]compare.Switch{}}
	type rendering struct {
		call pgboss.Call
		tree *shape.Tree
	}
	var renderings []rendering
	for _, citation := range c.Citations.Statements {
		for _, variant := range citation.Variants {
			call := citation.Call(variant)
			tree, err := shape.ParsePlan(c.Package.Rendered(call).SQL)
			if err != nil {
				findings.Addf(citation.Place, "%s does not parse (%v): give the variant the args that it needs", call, err)
				continue
			}
			renderings = append(renderings, rendering{call, tree})
			reference.Catalog.Add(shape.Of(tree, nil))
		}
	}
	for _, r := range renderings {
		variant := shape.Of(r.tree, reference.Catalog)
		variant.Call, variant.Options = r.call.String(), map[string]string{shape.Snake(r.call.Function): "true"}
		for name, value := range r.call.Args {
			if text := fmt.Sprint(value); text != "false" {
				variant.Options[shape.Snake(name)] = text
			}
		}
		reference.Plans[r.call.Function] = append(reference.Plans[r.call.Function], variant)
	}
	for _, engine := range c.Engines {
		for name, parameter := range engine.Parameters {
			reference.Switches[name] = parameter.Switch
		}
	}
	return reference
}

// Review compares an engine's statements with their plans.
type Review struct {
	chain     *Chain
	engine    *query.Engine
	reference *compare.Reference
	catalog   shape.Catalog
	// statements lists the parsed statements in the order of their files, and queries holds their structure.
	statements []*query.Statement
	queries    map[*query.Statement]*compare.Query
	// other gives the review of the other engine, or nil if there is none.
	other func() *Review
}

// Review reads the structure of an engine's statements.
func (c *Chain) Review(engine *query.Engine, reference *compare.Reference) *Review {
	r := &Review{chain: c, engine: engine, reference: reference, catalog: shape.Catalog{}, queries: map[*query.Statement]*compare.Query{}}
	r.other = sync.OnceValue(func() *Review {
		if i := slices.IndexFunc(c.Engines, func(e *query.Engine) bool { return e != engine }); i >= 0 {
			return c.Review(c.Engines[i], reference)
		}
		return nil
	})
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
			r.statements, r.queries[s] = append(r.statements, s), r.read(s)
		}
	}
	return r
}

func (r *Review) read(s *query.Statement) *compare.Query {
	plans := slices.DeleteFunc(s.Compared(), func(plan string) bool { return r.reference.Plans[plan] == nil })
	return &compare.Query{Plans: plans, Shape: shape.Of(s.Tree, r.catalog)}
}

// ports lists the queries that port a plan.
func (r *Review) ports() (ports []*compare.Query) {
	for _, s := range r.statements {
		if len(s.Plans) > 0 {
			ports = append(ports, r.queries[s])
		}
	}
	return ports
}

// Verdicts gives each parsed statement's differences from the plans that it ports or repeats.
func (r *Review) Verdicts() map[*query.Statement]compare.Verdict {
	judged := r.reference.Queries(r.ports(), r.engine.IsSQLite())
	verdicts := map[*query.Statement]compare.Verdict{}
	for _, s := range r.statements {
		if verdicts[s] = judged[r.queries[s]]; len(s.Repeats) > 0 {
			verdicts[s] = r.reference.Repeats(r.queries[s], r.engine.IsSQLite())
		}
		for i, d := range verdicts[s] {
			// Go binds nothing in the schema.
			if s.Schema && d.Use.Rule == compare.InGo {
				verdicts[s][i].Use = compare.Use{}
			}
		}
	}
	return verdicts
}

// Check reports each header that does not account for its statement's differences, or accounts for more.
func (r *Review) Check(findings *finding.List) {
	verdicts := r.Verdicts()
	for _, s := range r.statements {
		if unknown := r.queries[s].Shape.Unknown; len(unknown) > 0 {
			findings.Addf(s.Place, "%s reads %s, which none of its tables has", s.Name, strings.Join(unknown, ", "))
			continue
		}
		r.checkParameters(s, findings)
		r.checkReach(s, findings)
		if len(r.queries[s].Plans) == len(s.Compared()) {
			r.checkVerdict(s, verdicts[s], findings)
		}
		r.checkRepeats(s, findings)
		r.checkInGo(s, findings)
		if s.Twin != nil {
			r.checkTwin(s, findings)
		}
	}
	if r.engine == r.chain.Engines[0] {
		r.checkGlossary(findings)
	}
}

// checkVerdict leaves the rules line alone while there is a departure, since a mistake also changes which rules apply.
func (r *Review) checkVerdict(s *query.Statement, verdict compare.Verdict, findings *finding.List) {
	before := len(*findings)
	if checkDepartures(s, verdict.Departures(), findings); len(*findings) == before {
		r.checkRules(s, verdict, findings)
	}
}

func (r *Review) checkRules(s *query.Statement, verdict compare.Verdict, findings *finding.List) {
	needed := verdict.Uses()
	var problems []string
	for _, use := range needed {
		if !slices.Contains(s.Rules, use) {
			first := verdict[slices.IndexFunc(verdict, func(d compare.Difference) bool { return d.Use == use })]
			problems = append(problems, fmt.Sprintf("%s, which needs %s", first.Text, query.FormatRules([]compare.Use{use})))
		}
	}
	for _, use := range s.Rules {
		// A twin may keep the header of the query for SQLite.
		if rule, _ := compare.Find(use.Rule); slices.Contains(needed, use) || rule.SQLiteOnly && !r.engine.IsSQLite() {
			continue
		}
		problem := fmt.Sprintf("names %s, which excuses nothing", query.FormatRules([]compare.Use{use}))
		if use.Subject != "" {
			problem = fmt.Sprintf("has lost or changed its clause on %s: it %s", use.Subject, problem)
		}
		problems = append(problems, problem)
	}
	switch text := strings.Join(problems, "\n\t"); {
	case len(problems) == 0:
	case len(needed) == 0:
		findings.Addf(s.Place, "%s %s\n\tif the query is right, remove its rules line", s.Name, text)
	default:
		findings.Addf(s.Place, "%s %s\n\tif the query is right, its line is\n\t-- rules: %s", s.Name, text, query.FormatRules(needed))
	}
}

func checkDepartures(s *query.Statement, departures []compare.Difference, findings *finding.List) {
	var stale finding.List
	for _, line := range s.Differs {
		var accepted []compare.Difference
		accepted, departures = Partition(departures, line)
		subjects := strings.Join(line.Subjects, ", ")
		switch {
		case len(accepted) == 0:
			stale.Addf(s.Place, "%s no longer departs from its plan on %s: if that is right, remove that differs line", s.Name, subjects)
		case hashOf(accepted) != line.Hash:
			stale.Addf(s.Place, "%s departs from its plan in a new way on %s%s\n\tif the reason still holds, the line's hash is [%s]",
				s.Name, subjects, describe(newAmong(accepted, line.Hash)), hashOf(accepted))
		}
	}
	if len(departures) > 0 {
		findings.Addf(s.Place, "%s departs from %s, and no rule allows it%s\n\tcorrect it, cite a variant that it follows, or accept exactly this with\n\t-- differs: %s [%s] <reason>",
			s.Name, strings.Join(s.Compared(), ", "), describe(departures), strings.Join(subjectsOf(departures), ", "), hashOf(departures))
	}
	*findings = append(*findings, stale...)
}

// newAmong picks out the one or two departures without which the hash would match. Failing that, it gives them all.
func newAmong(departures []compare.Difference, hash string) []compare.Difference {
	for i := range departures {
		rest := slices.Delete(slices.Clone(departures), i, i+1)
		if hashOf(rest) == hash {
			return departures[i : i+1]
		}
		for j := i; j < len(rest) && rest[j].Subject == departures[i].Subject; j++ {
			if hashOf(slices.Delete(slices.Clone(rest), j, j+1)) == hash {
				return []compare.Difference{departures[i], rest[j]}
			}
		}
	}
	return departures
}

func subjectsOf(differences []compare.Difference) []string {
	subjects := map[string]bool{}
	for _, d := range differences {
		subjects[d.Subject] = true
	}
	return slices.Sorted(maps.Keys(subjects))
}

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
