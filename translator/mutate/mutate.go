// Package mutate measures the audit and the tests: it makes every small mistake that it can in the real queries, one
// at a time, and counts those that are reported.
package mutate

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/sync/errgroup"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/query"
)

// goal is the percentage of the mutants of ported statements that the audit must catch.
const goal = 97

// Mutant is one mistake and its fate.
type Mutant struct {
	Kind      Kind
	Engine    string
	Statement *query.Statement
	// SQL is the statement with the mistake, and Detail quotes the mistake.
	SQL, Detail string
	// Caught is the check of the audit that reports it, if any does.
	Caught audit.Check

	review *audit.Review
}

func (m *Mutant) String() string {
	return fmt.Sprintf("%s: %s, %s: %s", m.Statement.Place, m.Statement.Name, m.Kind, m.Detail)
}

func (m *Mutant) ported() bool { return len(m.Statement.Plans) > 0 }

// Results lists mutants.
type Results []*Mutant

// Run tries the audit on every mutant.
func Run(chain *audit.Chain) (Results, error) {
	mutants, err := All(chain)
	if err != nil {
		return nil, err
	}
	return mutants, mutants.Audit()
}

// All lists the mutants of every query, and of the tables and unique indexes that port a plan. Other indexes change no result.
func All(chain *audit.Chain) (Results, error) {
	var mutants Results
	var before finding.List
	reference := chain.Reference(&before)
	for _, engine := range chain.Engines {
		review := chain.Review(engine, reference)
		if review.Check(&before); len(before) > 0 {
			return nil, fmt.Errorf("the audit must pass before it can be measured: %s", before[0])
		}
		for _, s := range engine.Statements {
			if s.Tree == nil || s.Schema && len(s.Plans) == 0 || len(s.Tree.Tokens()) == 0 {
				continue
			}
			if index := s.Tree.Statements[0].GetIndexStmt(); index != nil && !index.Unique {
				continue
			}
			for _, m := range mutationsOf(s.Whole) {
				mutants = append(mutants, &Mutant{Kind: m.kind, Engine: engine.Name, Statement: s, SQL: apply(s.SQL, m.edits), Detail: m.detail(s.SQL), review: review})
			}
		}
	}
	return mutants, nil
}

// detail quotes what a mutation is about, and what its first edit puts there.
func (m mutation) detail(sql string) string {
	quote := func(text string) string { return fmt.Sprintf("`%.90s`", strings.Join(strings.Fields(text), " ")) }
	detail, first := quote(sql[m.about.Start:m.about.End]), m.edits[0]
	switch m.kind {
	case ChangedFormula, ChangedState:
		detail += " with " + quote(first.with) + " for " + quote(sql[first.Start:first.End])
	case SwappedParameters, SwappedResults:
		detail += " and " + quote(first.with)
	}
	return fmt.Sprintf("%s on line %d of its SQL", detail, 1+strings.Count(sql[:first.Start], "\n"))
}

// Audit fills in Caught.
func (r Results) Audit() error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, m := range r {
		group.Go(func() (err error) {
			m.Caught, err = m.review.Try(m.Statement, m.SQL)
			return err
		})
	}
	return group.Wait()
}

// Where lists the mutants that pass a test.
func (r Results) Where(test func(*Mutant) bool) Results {
	return slices.DeleteFunc(slices.Clone(r), func(m *Mutant) bool { return !test(m) })
}

func (r Results) by(check audit.Check) int {
	return len(r.Where(func(m *Mutant) bool { return m.Caught == check }))
}

func (r Results) caught() int { return len(r) - r.by("") }

// Write lists the mutants of ported statements that went unseen, and then the shares that were caught.
func (r Results) Write(out io.Writer) {
	ported := r.Where((*Mutant).ported)
	for _, m := range ported.Where(func(m *Mutant) bool { return m.Caught == "" }) {
		fmt.Fprintln(out, "unseen:", m)
	}
	checks := []audit.Check{audit.ByPlan, audit.ByTwin, audit.ByName, audit.ByReach, audit.ByHeader, audit.ByHash}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "mistake\tmutants\tcaught\tshare")
	for _, check := range checks {
		fmt.Fprintf(table, "\tby %s", check)
	}
	row := func(name string, of Results) {
		fmt.Fprintf(table, "\n%s\t%d\t%d\t%.1f%%", name, len(of), of.caught(), 100*float64(of.caught())/float64(max(len(of), 1)))
		for _, check := range checks {
			fmt.Fprintf(table, "\t%d", of.by(check))
		}
	}
	for _, kind := range kinds {
		row(string(kind), ported.Where(func(m *Mutant) bool { return m.Kind == kind }))
	}
	row("all that port a plan", ported)
	row("all that repeat a plan", r.Where(func(m *Mutant) bool { return len(m.Statement.Repeats) > 0 }))
	row("all of our own", r.Where(func(m *Mutant) bool { return len(m.Statement.Compared()) == 0 }))
	row("all", r)
	fmt.Fprintln(table)
	table.Flush()
}

// Err reports a share below the goal.
func (r Results) Err() error {
	if ported := r.Where((*Mutant).ported); len(ported) == 0 || 100*ported.caught() < goal*len(ported) {
		return fmt.Errorf("the audit caught %d of the %d mutants of ported statements, which is under %d%%", ported.caught(), len(ported), goal)
	}
	return nil
}
