package audit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/cite"
	"github.com/liteboss/liteboss/translator/pgboss"
)

// Cite brings plans/ up to date wherever that takes no judgement: it moves the pin to the installed pg-boss, starts a citation
// for each new declaration, notes what ports each one, and repoints the unchanged. It never writes a declaration's hash.
// It returns the citations that wait for Accept.
func (c *Chain) Cite() ([]*cite.Citation, error) {
	if err := c.checkInstalled(); err != nil {
		return nil, err
	}
	set := c.Citations
	set.Pin.Version, set.Pin.Integrity = c.locked.Version, c.locked.Integrity
	for _, ref := range c.Package.Refs() {
		if set.Of(ref) == nil {
			set.Add(ref)
		}
	}
	for _, s := range c.statements() {
		for _, plan := range s.Plans {
			if citation := set.Of(pgboss.Ref{File: pgboss.PlansFile, Name: plan}); citation != nil && set.Statement(plan) == nil {
				set.FileUnder(s.Subject(), citation)
			}
		}
	}
	var waiting []*cite.Citation
	for _, citation := range set.All() {
		c.notePorts(citation)
		if c.changed(citation) {
			waiting = append(waiting, citation)
		} else {
			c.hashVariants(citation)
		}
		// The link of a changed citation stays on the lines that were last accepted.
		if citation.Hash == "" || !c.changed(citation) {
			c.point(citation)
		}
	}
	return waiting, set.Save()
}

// Accept takes new, changed or removed declarations as they now are. Each name is "file:declaration", where a private
// method's # may be left out, or "file:*". It saves nothing unless it can take them all.
func (c *Chain) Accept(names []string) error {
	if err := c.checkInstalled(); err != nil {
		return err
	}
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		waiting := c.waitingAs(name)
		if len(waiting) == 0 {
			return fmt.Errorf("%q is not a citation that waits for a review: run make cite, and give a NAME that make audit prints, "+
				"such as NAME=plans.js:fetchNextJob", name)
		}
		for _, citation := range waiting {
			if err := c.accept(citation); err != nil {
				return fmt.Errorf("%s: %w", citation.Place, err)
			}
		}
	}
	return c.Citations.Save()
}

// waitingAs finds the changed citations that a name stands for. Of a method and its private namesake it gives one at a time.
func (c *Chain) waitingAs(name string) []*cite.Citation {
	file, declaration, _ := strings.Cut(name, ":")
	for _, candidate := range []string{declaration, "#" + declaration} {
		waiting := slices.DeleteFunc(c.Citations.All(), func(citation *cite.Citation) bool {
			return citation.File != file || candidate != "*" && citation.Function != candidate || !c.changed(citation)
		})
		if len(waiting) > 0 {
			return waiting
		}
	}
	return nil
}

func (c *Chain) accept(citation *cite.Citation) error {
	if c.Package.Find(citation.Ref()) == nil {
		if c.hasOwnPort(citation) {
			return fmt.Errorf("%s is gone, but is still cited%s", citation.Function, c.portsInBrackets(citation))
		}
		c.Citations.Remove(citation)
		return nil
	}
	if gap := c.gapIn(citation); gap != "" {
		return errors.New(gap)
	}
	citation.Hash = c.Package.Hash(citation.Ref())
	c.notePorts(citation)
	c.hashVariants(citation)
	c.point(citation)
	return nil
}

func (c *Chain) point(citation *cite.Citation) {
	if declaration := c.Package.Find(citation.Ref()); declaration != nil {
		citation.Lines, citation.Link = declaration.Lines(), c.Package.Link(citation.Ref())
	}
}

func (c *Chain) hashVariants(citation *cite.Citation) {
	for _, variant := range citation.Variants {
		if rendering := c.Package.Rendered(citation.Call(variant)); rendering.Error == "" {
			variant.SQL = rendering.Hash()
		}
	}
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
