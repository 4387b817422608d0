// Package mutate measures the audit: it makes every small mistake that it can in the real queries, one at a time,
// and counts those that the comparison with the plans reports.
package mutate

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/finding"
)

// goal is the percentage of mutants that the audit must catch.
const goal = 95

// Mutant is one mistake and its fate.
type Mutant struct {
	Kind          Kind
	Query, Detail string
	Place         finding.Place
	Caught        bool
	// ByHash marks a mutant that only the hash of a differs line caught.
	ByHash bool
}

// Results lists the mutants.
type Results []Mutant

// Run mutates each statement that ports a plan. Indexes that are not unique are left out, as they change no result.
func Run(chain *audit.Chain) (Results, error) {
	var results Results
	var before finding.List
	reference := chain.Reference(&before)
	for _, engine := range chain.Engines {
		review := chain.Review(engine, reference)
		if review.Check(&before); len(before) > 0 {
			return nil, fmt.Errorf("the audit must pass before it can be measured: %s", before[0])
		}
		for _, s := range engine.Statements {
			if len(s.Plans) == 0 || s.Tree == nil {
				continue
			}
			statement := s.Tree.Statements[0]
			if index := statement.GetIndexStmt(); index != nil && !index.Unique {
				continue
			}
			near := review.Around(s)
			for _, m := range mutationsOf(statement) {
				undo := m.apply()
				near.Reread(s)
				undo()
				var findings finding.List
				near.Check(&findings)
				plain := slices.ContainsFunc(findings, func(f finding.Finding) bool { return !strings.Contains(f.Message, audit.StaleDiffers) })
				results = append(results, Mutant{m.kind, s.Name, m.detail, s.Place, len(findings) > 0, len(findings) > 0 && !plain})
			}
		}
	}
	return results, nil
}

func (r Results) count(test func(Mutant) bool) int {
	n := 0
	for _, m := range r {
		if test(m) {
			n++
		}
	}
	return n
}

func (r Results) caught() int { return r.count(func(m Mutant) bool { return m.Caught }) }

// Write lists the mutants that went unseen, and then the share caught of each kind.
func (r Results) Write(out io.Writer) {
	for _, m := range r {
		if !m.Caught {
			fmt.Fprintf(out, "%s: unseen in %s, %s: %s\n", m.Place, m.Query, m.Kind, m.Detail)
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "mistake\tmutants\tcaught\tshare\tonly by a differs hash")
	row := func(name string, of Results) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%.1f%%\t%d\n", name, len(of), of.caught(),
			100*float64(of.caught())/float64(max(len(of), 1)), of.count(func(m Mutant) bool { return m.ByHash }))
	}
	for _, kind := range kinds {
		row(string(kind), slices.DeleteFunc(slices.Clone(r), func(m Mutant) bool { return m.Kind != kind }))
	}
	row("all", r)
	table.Flush()
}

// Err reports a share below the goal.
func (r Results) Err() error {
	if len(r) == 0 || 100*r.caught() < goal*len(r) {
		return fmt.Errorf("the audit caught %d of %d mutants, which is under %d%%", r.caught(), len(r), goal)
	}
	return nil
}
