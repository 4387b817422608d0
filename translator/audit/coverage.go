package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/cite"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/gocode"
	"github.com/liteboss/liteboss/translator/pgboss"
)

// Standing is what has become of a declaration of pg-boss.
type Standing string

// The standings.
const (
	Unaccounted Standing = ""
	Ported      Standing = "ported"
	Excused     Standing = "excused"
	ToPort      Standing = "to port"
)

// Standing judges a citation, which may be nil. One that is ported in part, with an excuse for the rest, is ported.
func (c *Chain) Standing(citation *cite.Citation) Standing {
	switch {
	case citation == nil:
		return Unaccounted
	case citation.ToPort != "":
		return ToPort
	case slices.ContainsFunc(c.Carriers(citation), c.hasOwnPort):
		return Ported
	case citation.Excuse != "":
		return Excused
	}
	return Unaccounted
}

// Carriers lists a citation, the one that it is ported with, the one that that is ported with, and so on.
func (c *Chain) Carriers(citation *cite.Citation) (carriers []*cite.Citation) {
	for ; citation != nil && !slices.Contains(carriers, citation); citation = c.Citations.Of(citation.WithRef()) {
		carriers = append(carriers, citation)
	}
	return carriers
}

func (c *Chain) hasOwnPort(citation *cite.Citation) bool {
	return len(c.goOf(citation.Ref())) > 0 || len(c.queriesOf(citation)) > 0
}

func (c *Chain) queriesOf(citation *cite.Citation) []string {
	if citation.File != pgboss.PlansFile {
		return nil
	}
	return c.QueriesOf(citation.Function)
}

// goOf names the library's functions, types and files that cite a declaration. A test's citation ports nothing.
func (c *Chain) goOf(ref pgboss.Ref) (names []string) {
	for _, m := range c.MentionsOf(ref) {
		if gocode.InLibrary(m.Place.File) {
			names = append(names, m.On.String())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// checkCoverage reports each declaration that is neither ported nor excused, and each citation that misstates what ports it.
func (c *Chain) checkCoverage(findings *finding.List) {
	for _, s := range c.statements() {
		for _, plan := range s.Plans {
			if c.Package.Files[pgboss.PlansFile][plan] == nil {
				findings.Addf(s.Place, "%s names the plan %s, which plans.js does not have", s.Name, plan)
			} else if c.Citations.Statement(plan) == nil {
				findings.Addf(s.Place, "%s is not among the statements of plans/: run make cite", plan)
			}
		}
	}
	for _, citation := range c.Citations.All() {
		if c.Package.Find(citation.Ref()) == nil {
			continue
		}
		if gap := c.gapIn(citation); gap != "" {
			findings.Addf(citation.Place, "%s", gap)
		} else if c.isBehind(citation) {
			findings.Addf(citation.Place, "the citation of %s is behind the queries' headers or the Go comments: run make cite", citation.Function)
		}
	}
}

// gapIn says what a reviewer has yet to supply for a declaration that exists, or gives "".
func (c *Chain) gapIn(citation *cite.Citation) string {
	name, hasQueries := citation.Function, len(c.queriesOf(citation)) > 0
	switch {
	case citation.With != "" && !c.related(citation.Ref(), citation.WithRef()):
		return fmt.Sprintf("%s is said to be ported with %s, but neither uses the other", name, citation.With)
	case citation.With != "" && !slices.ContainsFunc(c.Carriers(citation)[1:], c.hasOwnPort):
		return fmt.Sprintf("%s is said to be ported with %s, which nothing ports", name, citation.With)
	case c.Standing(citation) == Unaccounted:
		return name + " is neither ported nor excused: name it in a Go comment or a query's header, or give it a with, an excuse or a toPort"
	case hasQueries && len(c.enginesWithout(name)) > 0 && citation.Excuse == "" && citation.ToPort == "":
		return fmt.Sprintf("%s is neither ported nor excused in queries/%s: name it in a query's header, or give it an excuse or a toPort",
			name, strings.Join(c.enginesWithout(name), " and queries/"))
	case citation.Does == "" && (hasQueries || c.Package.IsPlan(citation.Ref())):
		return name + " needs a sentence of our own on what it does: give it a does"
	}
	return ""
}

func (c *Chain) related(a, b pgboss.Ref) bool {
	return c.Package.Find(b) != nil && (slices.Contains(c.Package.Find(a).Uses, b) || slices.Contains(c.Package.Find(b).Uses, a))
}

// isBehind reports whether Cite would change what a citation says of its ports.
func (c *Chain) isBehind(citation *cite.Citation) bool {
	now := *citation
	c.notePorts(&now)
	return !slices.Equal(now.Go, citation.Go) || !slices.Equal(now.Queries, citation.Queries) ||
		len(now.Variants) != len(citation.Variants) || now.Excuse != citation.Excuse || now.ToPort != citation.ToPort
}

// notePorts writes into a citation what ports it. A statement that every engine has a query for needs no excuse.
func (c *Chain) notePorts(citation *cite.Citation) {
	citation.Go, citation.Queries = c.goOf(citation.Ref()), c.queriesOf(citation)
	if len(citation.Queries) == 0 {
		return
	}
	if len(citation.Variants) == 0 {
		citation.Variants = []*cite.Variant{{}}
	}
	if len(c.enginesWithout(citation.Function)) == 0 {
		citation.Excuse, citation.ToPort = "", ""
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

// count words the standings of some declarations.
func (c *Chain) count(what string, refs []pgboss.Ref) string {
	counts := map[Standing]int{}
	for _, ref := range refs {
		counts[c.Standing(c.Citations.Of(ref))]++
	}
	return fmt.Sprintf("of the %d %s, %d are ported, %d excused and %d to port.", len(refs), what, counts[Ported], counts[Excused], counts[ToPort])
}
