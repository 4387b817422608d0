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

// changed reports whether a declaration is new or gone, or it or its SQL differs from a hash that its citation holds.
func (c *Chain) changed(citation *cite.Citation) bool {
	return citation.Hash == "" || citation.Hash != c.Package.Hash(citation.Ref()) ||
		slices.ContainsFunc(citation.Variants, func(v *cite.Variant) bool {
			return v.SQL != "" && v.SQL != c.Package.Rendered(citation.Call(v)).Hash()
		})
}

// checkCitations holds plans/ and the Go comments to the installed pg-boss.
func (c *Chain) checkCitations(findings *finding.List) {
	for _, ref := range c.Package.Refs() {
		if c.Citations.Of(ref) == nil {
			place := finding.Place{File: "node_modules/pg-boss/" + pgboss.PathOf(ref.File), Line: c.Package.Find(ref).First}
			findings.Addf(place, "%s is new: run make cite, port or excuse it, then run %s", ref.Name, acceptCommand(ref))
		}
	}
	for _, citation := range c.Citations.All() {
		c.checkCitation(citation, findings)
		c.checkVariants(citation, findings)
	}
	for _, m := range c.Code.Mentions {
		if c.Package.Find(m.Ref) == nil {
			findings.Addf(m.Place, "pg-boss %s has no %s in %s%s", c.Package.Version, m.Name, m.File, c.elsewhere(m.Name))
		}
	}
}

func acceptCommand(ref pgboss.Ref) string {
	return fmt.Sprintf("make accept NAME='%s:%s'", ref.File, strings.TrimPrefix(ref.Name, "#"))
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

func (c *Chain) checkCitation(citation *cite.Citation, findings *finding.List) {
	ref, place := citation.Ref(), citation.Place
	switch declaration := c.Package.Find(ref); {
	case declaration == nil:
		findings.Addf(place, "pg-boss %s has no %s in %s: remove what ports it%s, then run %s",
			c.Package.Version, ref.Name, ref.File, c.portsInBrackets(citation), acceptCommand(ref))
	case citation.Hash == "":
		findings.Addf(place, "%s (%s:%s) is new: read it, then run %s", ref.Name, ref.File, declaration.Lines(), acceptCommand(ref))
	case c.changed(citation):
		findings.Addf(place, "%s (%s:%s) no longer matches its hash: read the change, revisit what ports or excuses it%s, then run %s",
			ref.Name, ref.File, declaration.Lines(), c.portsInBrackets(citation), acceptCommand(ref))
	case slices.ContainsFunc(citation.Variants, func(v *cite.Variant) bool { return v.SQL == "" }):
		findings.Addf(place, "a variant of %s lacks a hash: run make cite", ref.Name)
	case citation.Lines != declaration.Lines():
		findings.Addf(place, "%s is at %s:%s, not at %s: run make cite", ref.Name, ref.File, declaration.Lines(), citation.Lines)
	case citation.Link != c.Package.Link(ref):
		findings.Addf(place, "the link of %s is not to its lines in pg-boss %s: run make cite", ref.Name, c.Package.Version)
	}
}

func (c *Chain) portsInBrackets(citation *cite.Citation) string {
	var ports []string
	for _, carrier := range c.Carriers(citation) {
		ports = slices.Concat(ports, carrier.Queries, c.goOf(carrier.Ref()))
	}
	if len(ports) == 0 {
		return ""
	}
	return " (" + strings.Join(ports, ", ") + ")"
}

func (c *Chain) checkVariants(citation *cite.Citation, findings *finding.List) {
	if len(citation.Variants) == 0 {
		return
	}
	var source strings.Builder
	for _, ref := range c.Package.Closure(citation.Ref()) {
		source.WriteString(c.Package.Find(ref).Text)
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
