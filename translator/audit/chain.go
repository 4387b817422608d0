// Package audit checks each link of the chain from pg-boss to the Go that calls our queries.
package audit

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/cite"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/gocode"
	"github.com/liteboss/liteboss/translator/pgboss"
	"github.com/liteboss/liteboss/translator/query"
)

// Chain is everything that the audit reads.
type Chain struct {
	Root      string
	Citations *cite.Set
	// Package is the pg-boss in node_modules.
	Package  *pgboss.Package
	Engines  []*query.Engine
	Mentions []gocode.Mention
	// Usages is nil until TraceCalls has run.
	Usages gocode.Usages

	locked   lockEntry
	findings finding.List
}

type lockEntry struct{ Version, Integrity string }

// Load reads the repository at root, an absolute path.
func Load(root string) (*Chain, error) {
	c := &Chain{Root: root}
	var malformed finding.List
	var err error
	if c.Citations, err = cite.Load(root); err != nil {
		return nil, err
	}
	if c.Engines, c.findings, err = query.Load(root); err != nil {
		return nil, err
	}
	if c.Mentions, malformed, err = gocode.Mentions(root); err != nil {
		return nil, err
	}
	c.findings = append(c.findings, malformed...)
	if c.locked, err = readLock(root); err != nil {
		return nil, err
	}
	c.Package, err = c.LoadPackage(filepath.Join(root, "node_modules", "pg-boss"))
	return c, err
}

// LoadPackage reads a pg-boss, and renders every statement that is cited or that a query names.
func (c *Chain) LoadPackage(dir string) (*pgboss.Package, error) {
	var calls []pgboss.Call
	for _, citation := range c.Citations.Statements {
		calls = append(calls, citation.Calls()...)
	}
	for _, s := range c.statements() {
		for _, plan := range s.Plans {
			calls = append(calls, pgboss.Call{Function: plan})
		}
	}
	return pgboss.Load(c.Root, dir, c.Citations.Pin.Samples, calls)
}

// TraceCalls fills in Usages. It is apart from Load because it needs the Go to compile.
func (c *Chain) TraceCalls() error {
	usages, findings, err := gocode.Calls(c.Root)
	c.Usages, c.findings = usages, append(c.findings, findings...)
	return err
}

func readLock(root string) (lockEntry, error) {
	text, err := os.ReadFile(filepath.Join(root, "package-lock.json"))
	if err != nil {
		return lockEntry{}, err
	}
	var lock struct{ Packages map[string]lockEntry }
	if err := json.Unmarshal(text, &lock); err != nil {
		return lockEntry{}, fmt.Errorf("package-lock.json: %w", err)
	}
	return lock.Packages["node_modules/pg-boss"], nil
}

// Findings runs every check. TraceCalls must have run.
func (c *Chain) Findings() finding.List {
	findings := slices.Clone(c.findings)
	c.checkPin(&findings)
	c.checkCitations(&findings)
	c.checkCoverage(&findings)
	reference := c.Reference(&findings)
	for _, engine := range c.Engines {
		c.Review(engine, reference).Check(&findings)
		for _, s := range engine.Statements {
			if usage := c.Usages.Of(engine.Name, s.Name); !s.Schema && len(usage.Callers) == 0 {
				findings.Addf(s.Place, "no Go code calls %s", s.Name)
			}
		}
	}
	findings.Sort()
	return findings
}

func (c *Chain) statements() []*query.Statement {
	var all []*query.Statement
	for _, engine := range c.Engines {
		all = append(all, engine.Statements...)
	}
	return all
}

// QueriesOf names the statements, of any engine, that port a plan.
func (c *Chain) QueriesOf(plan string) []string {
	var names []string
	for _, engine := range c.Engines {
		for _, s := range engine.Porting(plan) {
			if !slices.Contains(names, s.Name) {
				names = append(names, s.Name)
			}
		}
	}
	return names
}

// MentionsOf lists the Go comments that cite a function.
func (c *Chain) MentionsOf(file, function string) []gocode.Mention {
	return slices.DeleteFunc(slices.Clone(c.Mentions), func(m gocode.Mention) bool { return m.File != file || m.Function != function })
}

// Summary counts what the audit covers.
func (c *Chain) Summary() string {
	var ported, toPort, excused int
	for _, name := range c.Package.Plans() {
		switch citation := c.Citations.Statement(name); {
		case citation == nil:
		case len(citation.Queries) > 0:
			ported++
		case citation.ToPort != "":
			toPort++
		case citation.Excuse != "":
			excused++
		}
	}
	var summary strings.Builder
	fmt.Fprintf(&summary, "pg-boss %s: of the %d functions that plans.js exports, %d are ported, %d excused and %d to port. Go cites %d functions.\n",
		c.Package.Version, len(c.Package.Plans()), ported, excused, toPort, len(c.Citations.Logic))
	for _, engine := range c.Engines {
		var translations, differing int
		for _, s := range engine.Statements {
			translations += min(len(s.Plans), 1)
			differing += min(len(s.Plans), len(s.Differs), 1)
		}
		fmt.Fprintf(&summary, "%s: %d statements port a plan, %d of them with a differs line; %d are our own.\n",
			engine.Name, translations, differing, len(engine.Statements)-translations)
	}
	return summary.String()
}
