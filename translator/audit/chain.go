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
	Package *pgboss.Package
	Engines []*query.Engine
	Code    *gocode.Code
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
	if c.Code, malformed, err = gocode.Read(root); err != nil {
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
	c.checkFunctions(&findings)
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

// MentionsOf lists the Go comments that cite a declaration. Each one's On is the function, type or file that it is on.
func (c *Chain) MentionsOf(ref pgboss.Ref) (mentions []gocode.Mention) {
	for _, m := range c.Code.Mentions {
		if m.Ref == ref {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// Summary counts what the audit covers. TraceCalls must have run.
func (c *Chain) Summary() string {
	var summary strings.Builder
	fmt.Fprintf(&summary, "pg-boss %s: %s\n", c.Package.Version, c.count("declarations", c.Package.Refs()))
	plans := slices.DeleteFunc(c.Package.Refs(), func(ref pgboss.Ref) bool { return !c.Package.IsPlan(ref) })
	fmt.Fprintf(&summary, "plans.js: %s\n", c.count("functions that it exports", plans))
	for _, engine := range c.Engines {
		var translations, differing int
		for _, s := range engine.Statements {
			translations += min(len(s.Plans), 1)
			differing += min(len(s.Plans), len(s.Differs), 1)
		}
		fmt.Fprintf(&summary, "%s: %d statements port a plan, %d of them with a differs line; %d are our own.\n",
			engine.Name, translations, differing, len(engine.Statements)-translations)
	}
	c.writeShares(&summary)
	return summary.String()
}
