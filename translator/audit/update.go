package audit

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/cite"
	"github.com/liteboss/liteboss/translator/pgboss"
)

// Cite brings plans/ up to date wherever that takes no judgement: it moves the pin to the installed pg-boss, cites what
// headers and Go comments newly name, and repoints unchanged citations. It returns the changed ones, which it leaves alone.
func (c *Chain) Cite() ([]*cite.Citation, error) {
	if err := c.checkInstalled(); err != nil {
		return nil, err
	}
	set := c.Citations
	set.Pin.Version, set.Pin.Integrity = c.locked.Version, c.locked.Integrity
	for _, s := range c.statements() {
		for _, plan := range s.Plans {
			if set.Statement(plan) == nil && c.Package.Files[pgboss.PlansFile][plan] != nil {
				set.AddStatement(s.Subject(), plan)
			}
		}
	}
	for _, m := range c.Mentions {
		if set.LogicOf(m.File, m.Function) == nil && c.Package.Files[m.File][m.Function] != nil {
			set.AddLogic(m.File, m.Function)
		}
	}
	set.Logic = slices.DeleteFunc(set.Logic, func(l *cite.Citation) bool { return len(c.MentionsOf(l.File, l.Function)) == 0 })
	for _, citation := range set.Statements {
		citation.Queries = c.QueriesOf(citation.Function)
		if len(citation.Queries) > 0 && len(citation.Variants) == 0 {
			citation.Variants = []*cite.Variant{{}}
		}
		if len(c.enginesWithout(citation.Function)) == 0 {
			citation.Excuse, citation.ToPort = "", ""
		}
	}
	var changed []*cite.Citation
	for _, citation := range slices.Concat(set.Statements, set.Logic) {
		if c.changed(citation) {
			changed = append(changed, citation)
		} else {
			c.point(citation)
		}
	}
	return changed, set.Save()
}

// Accept takes one changed function as it now is. The name is "file.js:function", where a private method's # may be left out.
func (c *Chain) Accept(name string) error {
	if err := c.checkInstalled(); err != nil {
		return err
	}
	file, function, _ := strings.Cut(name, ":")
	// A file may have both a method and its private namesake: each takes a run of its own.
	for _, candidate := range []string{function, "#" + function} {
		accepted := false
		for _, citation := range slices.Concat(c.Citations.Statements, c.Citations.Logic) {
			if citation.File == file && citation.Function == candidate && c.changed(citation) && c.point(citation) {
				accepted = true
			}
		}
		if accepted {
			return c.Citations.Save()
		}
	}
	return fmt.Errorf("%q is not a changed citation: give a NAME that make audit prints, such as NAME=plans.js:fetchNextJob", name)
}

// point fills a citation in from the installed pg-boss, and reports whether that has the function.
func (c *Chain) point(citation *cite.Citation) bool {
	declaration := c.Package.Files[citation.File][citation.Function]
	if declaration == nil {
		return false
	}
	citation.Lines, citation.Hash = declaration.Lines(), c.Package.Hash(citation.File, citation.Function)
	for _, variant := range citation.Variants {
		if rendering := c.Package.Rendered(citation.Call(variant)); rendering.Error == "" {
			variant.SQL = rendering.Hash()
		}
	}
	return true
}

// CopyPlans writes each cited statement to plans/sql/<subject>/<function>.sql, and returns how many there are.
func (c *Chain) CopyPlans() (int, error) {
	dir := filepath.Join(c.Root, "plans", "sql")
	if err := os.RemoveAll(dir); err != nil {
		return 0, err
	}
	count := 0
	for _, citation := range c.Citations.Statements {
		if len(citation.Variants) == 0 {
			continue
		}
		if c.changed(citation) {
			return 0, fmt.Errorf("%s: %s no longer matches its citation: run make audit", citation.Place, citation.Function)
		}
		text := fmt.Sprintf("-- Copied from pg-boss %s (MIT licence), dist/%s lines %s.\n", c.Package.Version, citation.File, citation.Lines)
		if len(citation.Queries) > 0 {
			text += "-- Ported by " + strings.Join(citation.Queries, ", ") + ".\n"
		}
		var variants strings.Builder
		for _, variant := range citation.Variants {
			call := citation.Call(variant)
			fmt.Fprintf(&variants, "\n-- %s, tokens %s\n%s;\n", call, variant.SQL, strings.TrimRight(c.Package.Rendered(call).SQL, ";\n"))
			count++
		}
		subject := filepath.Join(dir, citation.Subject())
		if err := os.MkdirAll(subject, 0o755); err != nil {
			return 0, err
		}
		if err := os.WriteFile(filepath.Join(subject, citation.Function+".sql"), []byte(text+variants.String()), 0o644); err != nil {
			return 0, err
		}
	}
	return count, nil
}
