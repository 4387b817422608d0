// Package upgrade lists what another version of pg-boss changes among the things that we cite.
package upgrade

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/cite"
	"github.com/liteboss/liteboss/translator/pgboss"
)

// Kind is what happened to a function.
type Kind string

// The kinds.
const (
	Added   Kind = "added"
	Removed Kind = "removed"
	// Rendered means that a cited variant gives other SQL.
	Rendered Kind = "SQL changed"
	// Changed means that the function or something that it uses has other tokens, though no cited variant shows it.
	Changed Kind = "source changed"
)

// Change is one function that differs between the versions.
type Change struct {
	Kind           Kind
	File, Function string
	// Logic marks a function that Go cites, as against a statement.
	Logic bool
	// Revisit lists what of ours rests on the function.
	Revisit []string
	Diff    string
}

// Upgrade is the changes from one version to another.
type Upgrade struct {
	Changes []Change

	chain    *audit.Chain
	from, to *pgboss.Package
	// shown holds the declarations whose diff an earlier change has.
	shown map[string]bool
	// edits maps the edits of each SQL diff to the function that showed them.
	edits map[string]string
}

// Compare lists the changes from one package to another. Both must come from the chain's LoadPackage.
func Compare(chain *audit.Chain, from, to *pgboss.Package) *Upgrade {
	u := &Upgrade{chain: chain, from: from, to: to, shown: map[string]bool{}, edits: map[string]string{}}
	for _, name := range to.Plans() {
		if from.Files[pgboss.PlansFile][name] == nil {
			u.Changes = append(u.Changes, Change{Kind: Added, File: pgboss.PlansFile, Function: name, Diff: u.sourceDiff(pgboss.PlansFile, name)})
		}
	}
	for _, citation := range chain.Citations.Statements {
		if change, changed := u.compare(citation, citation.Calls()); changed {
			change.Revisit = u.portsOf(citation)
			u.Changes = append(u.Changes, change)
		}
	}
	for _, citation := range chain.Citations.Logic {
		if change, changed := u.compare(citation, nil); changed {
			change.Logic = true
			for _, m := range chain.MentionsOf(citation.File, citation.Function) {
				change.Revisit = append(change.Revisit, fmt.Sprintf("%s %s", m.Place, m.By))
			}
			u.Changes = append(u.Changes, change)
		}
	}
	return u
}

func (u *Upgrade) compare(citation *cite.Citation, calls []pgboss.Call) (Change, bool) {
	file, function := citation.File, citation.Function
	change := Change{File: file, Function: function}
	if u.to.Files[file][function] == nil {
		change.Kind = Removed
		return change, u.from.Files[file][function] != nil
	}
	for _, call := range calls {
		before, after := u.from.Rendered(call), u.to.Rendered(call)
		if before.Hash() == after.Hash() {
			continue
		}
		change.Kind = Rendered
		diff := udiff.Unified(u.from.Version+" "+call.String(), u.to.Version+" "+call.String(), before.Bare(), after.Bare())
		if after.Error != "" {
			diff = fmt.Sprintf("%s no longer renders: %s\n", call, after.Error)
		}
		edits := cmp.Or(editsOf(diff), diff)
		switch earlier := u.edits[edits]; earlier {
		case "":
			u.edits[edits], change.Diff = function, change.Diff+diff
		case function:
		default:
			change.Diff += fmt.Sprintf("%s changed as %s did.\n", call, earlier)
		}
	}
	if change.Kind == "" && u.from.Hash(file, function) != u.to.Hash(file, function) {
		change.Kind, change.Diff = Changed, u.sourceDiff(file, function)
	}
	return change, change.Kind != ""
}

// editsOf keeps a diff's added and removed lines, by which statements that changed alike are shown once.
func editsOf(diff string) string {
	var edits strings.Builder
	for line := range strings.Lines(diff) {
		if strings.ContainsAny(line[:1], "+-") && !strings.HasPrefix(line, "+++ ") && !strings.HasPrefix(line, "--- ") {
			edits.WriteString(line)
		}
	}
	return edits.String()
}

// sourceDiff compares a function and each declaration that it uses.
func (u *Upgrade) sourceDiff(file, function string) string {
	var diff strings.Builder
	for _, name := range u.to.Closure(file, function) {
		before, after := u.from.Files[file][name], u.to.Files[file][name]
		if before == nil {
			before = &pgboss.Declaration{}
		}
		switch label := file + " " + name; {
		case before.Digest == after.Digest:
		case u.shown[label]:
			fmt.Fprintf(&diff, "The change to %s is above.\n", name)
		default:
			u.shown[label] = true
			diff.WriteString(udiff.Unified(u.from.Version+" "+label, u.to.Version+" "+label, before.Text, after.Text))
		}
	}
	return diff.String()
}

func (u *Upgrade) portsOf(citation *cite.Citation) []string {
	var list []string
	methods := map[string]bool{}
	for _, engine := range u.chain.Engines {
		for _, s := range engine.Porting(citation.Function) {
			line := []string{fmt.Sprintf("%s %s", s.Place, s.Name)}
			usage := u.chain.Usages.Of(engine.Name, s.Name)
			for _, caller := range usage.Callers {
				line = append(line, fmt.Sprintf("called by %s (%s)", caller.Name, caller.Place))
			}
			list = append(list, strings.Join(line, ", "))
			for _, method := range usage.Methods {
				methods[method] = true
			}
		}
	}
	if len(methods) > 0 {
		list = append(list, "the methods "+strings.Join(slices.Sorted(maps.Keys(methods)), ", "))
	}
	if citation.Excuse != "" {
		list = append(list, fmt.Sprintf("%s only the excuse: %s", citation.Place, citation.Excuse))
	}
	if citation.ToPort != "" {
		list = append(list, fmt.Sprintf("%s still to port: %s", citation.Place, citation.ToPort))
	}
	return list
}

// Write prints each change with its diff, and then a summary.
func (u *Upgrade) Write(out io.Writer) {
	for _, c := range u.Changes {
		fmt.Fprintf(out, "== %s %s: %s\n", c.File, c.Function, c.Kind)
		for _, line := range c.Revisit {
			fmt.Fprintln(out, "revisit", line)
		}
		fmt.Fprintln(out, c.Diff)
	}
	fmt.Fprintf(out, "pg-boss %s to %s\n", u.from.Version, u.to.Version)
	u.summarize(out, "Statements", false, Added, Removed, Rendered, Changed)
	u.summarize(out, "Functions that Go cites", true, Removed, Changed)
}

func (u *Upgrade) summarize(out io.Writer, title string, logic bool, kinds ...Kind) {
	fmt.Fprintln(out, title)
	for _, kind := range kinds {
		var names []string
		for _, c := range u.Changes {
			if c.Logic == logic && c.Kind == kind {
				names = append(names, c.Function)
			}
		}
		fmt.Fprintln(out, strings.TrimSuffix(fmt.Sprintf("  %3d %s: %s", len(names), kind, strings.Join(names, ", ")), ": "))
	}
}
