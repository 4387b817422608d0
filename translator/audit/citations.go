package audit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/cite"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/pgboss"
)

var pinPlace = finding.Place{File: cite.PinFile, Line: 1}

func (c *Chain) checkPin(findings *finding.List) {
	if pin := c.Citations.Pin; c.locked != (lockEntry{pin.Version, pin.Integrity}) {
		findings.Addf(pinPlace, "the pin is pg-boss %s (%.20s...), but package-lock.json has %s (%.20s...): make cite moves the pin",
			pin.Version, pin.Integrity, c.locked.Version, c.locked.Integrity)
	}
	if err := c.checkInstalled(); err != nil {
		findings.Addf(pinPlace, "%v", err)
	}
}

func (c *Chain) checkInstalled() error {
	if c.Package.Version != c.locked.Version {
		return fmt.Errorf("node_modules has pg-boss %s, but package-lock.json has %s: run npm ci", c.Package.Version, c.locked.Version)
	}
	return nil
}

// changed reports whether a function or its SQL differs from a hash that its citation holds.
func (c *Chain) changed(citation *cite.Citation) bool {
	return citation.Hash != "" && citation.Hash != c.Package.Hash(citation.File, citation.Function) ||
		slices.ContainsFunc(citation.Variants, func(v *cite.Variant) bool {
			return v.SQL != "" && v.SQL != c.Package.Rendered(citation.Call(v)).Hash()
		})
}

func (c *Chain) checkCitations(findings *finding.List) {
	for _, citation := range c.Citations.Statements {
		c.checkCitation(citation, citation.Place, strings.Join(citation.Queries, ", "), findings)
		c.checkVariants(citation, findings)
	}
	for _, citation := range c.Citations.Logic {
		if len(c.MentionsOf(citation.File, citation.Function)) == 0 {
			findings.Addf(citation.Place, "no Go comment cites %s any more: run make cite", citation.Function)
		}
	}
	for _, m := range c.Mentions {
		switch citation := c.Citations.LogicOf(m.File, m.Function); {
		case c.Package.Files[m.File][m.Function] == nil:
			findings.Addf(m.Place, "pg-boss %s has no %s in %s%s", c.Package.Version, m.Function, m.File, c.elsewhere(m.Function))
		case citation == nil:
			findings.Addf(m.Place, "%s %s has no citation in plans/logic: run make cite", m.File, m.Function)
		default:
			c.checkCitation(citation, m.Place, m.By, findings)
		}
	}
}

// elsewhere points to what a mistaken citation may have meant.
func (c *Chain) elsewhere(function string) string {
	var found []string
	bare := strings.TrimPrefix(function, "#")
	for file, declarations := range c.Package.Files {
		for _, name := range []string{bare, "#" + bare} {
			if declarations[name] != nil {
				found = append(found, file+" "+name)
			}
		}
	}
	if slices.Sort(found); len(found) == 0 {
		return ""
	}
	return " (it has " + strings.Join(found, ", ") + ")"
}

func (c *Chain) checkCitation(citation *cite.Citation, place finding.Place, ours string, findings *finding.List) {
	declaration := c.Package.Files[citation.File][citation.Function]
	if ours != "" {
		ours = " and revisit " + ours
	}
	switch {
	case declaration == nil:
		findings.Addf(place, "pg-boss %s has no %s in %s: remove the citation%s", c.Package.Version, citation.Function, citation.File, ours)
	case c.changed(citation):
		findings.Addf(place, "%s (%s:%s) no longer matches its hash: read the change%s, then run make accept NAME='%s:%s'",
			citation.Function, citation.File, declaration.Lines(), ours, citation.File, strings.TrimPrefix(citation.Function, "#"))
	case citation.Hash == "" || slices.ContainsFunc(citation.Variants, func(v *cite.Variant) bool { return v.SQL == "" }):
		findings.Addf(place, "the citation of %s lacks a hash: run make cite", citation.Function)
	case citation.Lines != declaration.Lines():
		findings.Addf(place, "%s is at %s:%s, not at %s: run make cite", citation.Function, citation.File, declaration.Lines(), citation.Lines)
	}
}

func (c *Chain) checkVariants(citation *cite.Citation, findings *finding.List) {
	var source strings.Builder
	for _, name := range c.Package.Closure(citation.File, citation.Function) {
		source.WriteString(c.Package.Files[citation.File][name].Text)
	}
	if source.Len() == 0 {
		return
	}
	for _, variant := range citation.Variants {
		call := citation.Call(variant)
		if problem := c.Package.Rendered(call).Error; problem != "" {
			findings.Addf(citation.Place, "%s does not render (%s): give the variant the args that it needs", call, problem)
		}
		for name := range variant.Args {
			if !regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`).MatchString(source.String()) {
				findings.Addf(citation.Place, "%s reads no argument %q", citation.Function, name)
			}
		}
	}
}

func (c *Chain) checkCoverage(findings *finding.List) {
	for _, name := range c.Package.Plans() {
		if c.Citations.Statement(name) == nil && len(c.QueriesOf(name)) == 0 {
			findings.Addf(finding.Place{File: "node_modules/pg-boss/dist/plans.js", Line: c.Package.Files[pgboss.PlansFile][name].First},
				"%s is neither ported nor excused: name it in a query's header, or add `- {function: %[1]s, excuse: <reason>}` (or toPort:) to a file of plans/", name)
		}
	}
	for _, s := range c.statements() {
		for _, plan := range s.Plans {
			if c.Package.Files[pgboss.PlansFile][plan] == nil {
				findings.Addf(s.Place, "%s names the plan %s, which plans.js does not have", s.Name, plan)
			} else if c.Citations.Statement(plan) == nil {
				findings.Addf(s.Place, "%s has no citation in plans/: run make cite", plan)
			}
		}
	}
	for _, citation := range c.Citations.Statements {
		queries, lacking := c.QueriesOf(citation.Function), c.enginesWithout(citation.Function)
		switch explained := citation.Excuse != "" || citation.ToPort != ""; {
		case len(lacking) > 0 && !explained:
			findings.Addf(citation.Place, "%s is neither ported nor excused in queries/%s: name it in a query's header, or give it an excuse or a toPort",
				citation.Function, strings.Join(lacking, " and queries/"))
		case !slices.Equal(queries, citation.Queries) || len(queries) > 0 && len(citation.Variants) == 0 || len(lacking) == 0 && explained:
			findings.Addf(citation.Place, "the citation of %s is behind the queries' headers: run make cite", citation.Function)
		}
	}
}

func (c *Chain) enginesWithout(plan string) []string {
	var names []string
	for _, engine := range c.Engines {
		if len(engine.Porting(plan)) == 0 {
			names = append(names, engine.Name)
		}
	}
	return names
}
