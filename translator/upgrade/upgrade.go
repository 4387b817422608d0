// Package upgrade lists every declaration that differs between two versions of pg-boss, with what of ours rests on it.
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

// Kind is what happened to a declaration.
type Kind string

// The kinds.
const (
	Added   Kind = "added"
	Removed Kind = "removed"
	Changed Kind = "changed"
	// Rendered means that a statement's own tokens are the same, but a cited variant gives other SQL.
	Rendered Kind = "SQL changed"
)

// Change is one declaration that differs between the versions.
type Change struct {
	pgboss.Ref
	Kind Kind
	// Revisit lists what of ours rests on the declaration.
	Revisit []string
	Diff    string
}

// Upgrade is the changes from one version to another.
type Upgrade struct {
	Changes []Change

	chain    *audit.Chain
	from, to *pgboss.Package
	// edits maps the edits of each SQL diff to the function that showed them.
	edits map[string]string
}

// Compare lists the changes from one package to another. Both must come from the chain's LoadPackage.
func Compare(chain *audit.Chain, from, to *pgboss.Package) *Upgrade {
	u := &Upgrade{chain: chain, from: from, to: to, edits: map[string]string{}}
	refs := slices.Concat(from.Refs(), to.Refs())
	slices.SortFunc(refs, pgboss.Ref.Compare)
	for _, ref := range slices.Compact(refs) {
		if change := u.compare(ref); change.Kind != "" {
			change.Revisit = u.restingOn(ref)
			u.Changes = append(u.Changes, change)
		}
	}
	return u
}

func (u *Upgrade) compare(ref pgboss.Ref) Change {
	before, after := u.from.Find(ref), u.to.Find(ref)
	switch {
	case before == nil:
		return Change{Ref: ref, Kind: Added, Diff: u.diff(ref.String(), "", after.Text)}
	case after == nil:
		return Change{Ref: ref, Kind: Removed, Diff: u.diff(ref.String(), before.Text, "")}
	case before.Digest != after.Digest:
		return Change{Ref: ref, Kind: Changed, Diff: u.diff(ref.String(), before.Text, after.Text) + u.sqlDiff(ref)}
	}
	if diff := u.sqlDiff(ref); diff != "" {
		return Change{Ref: ref, Kind: Rendered, Diff: diff}
	}
	return Change{}
}

func (u *Upgrade) diff(label, before, after string) string {
	return udiff.Unified(u.from.Version+" "+label, u.to.Version+" "+label, before, after)
}

// sqlDiff compares what a statement's cited variants render.
func (u *Upgrade) sqlDiff(ref pgboss.Ref) string {
	citation := u.chain.Citations.Of(ref)
	if citation == nil {
		return ""
	}
	var all strings.Builder
	for _, variant := range citation.Variants {
		call := citation.Call(variant)
		before, after := u.from.Rendered(call), u.to.Rendered(call)
		if before.Hash() == after.Hash() {
			continue
		}
		diff := u.diff(call.String(), before.Bare(), after.Bare())
		if after.Error != "" {
			diff = fmt.Sprintf("%s no longer renders: %s\n", call, after.Error)
		}
		edits := cmp.Or(editsOf(diff), diff)
		switch earlier := u.edits[edits]; earlier {
		case "":
			u.edits[edits] = ref.Name
			all.WriteString(diff)
		case ref.Name:
		default:
			fmt.Fprintf(&all, "%s changed as %s did.\n", call, earlier)
		}
	}
	return all.String()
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

// restingOn lists what ports or excuses a declaration, and the declarations that use it.
func (u *Upgrade) restingOn(ref pgboss.Ref) (list []string) {
	citation := u.chain.Citations.Of(ref)
	for _, carrier := range u.chain.Carriers(citation) {
		list = append(list, u.portsOf(carrier)...)
	}
	if citation != nil && citation.Excuse != "" {
		list = append(list, fmt.Sprintf("%s the excuse: %s", citation.Place, citation.Excuse))
	}
	if citation != nil && citation.ToPort != "" {
		list = append(list, fmt.Sprintf("%s still to port: %s", citation.Place, citation.ToPort))
	}
	var users []string
	for _, other := range u.to.Refs() {
		if other.Name != pgboss.TopLevel && slices.Contains(u.to.Find(other).Uses, ref) {
			users = append(users, strings.TrimPrefix(other.String(), ref.File+" "))
		}
	}
	if len(users) > 0 {
		list = append(list, "what uses it: "+strings.Join(users, ", "))
	}
	return list
}

func (u *Upgrade) portsOf(citation *cite.Citation) (list []string) {
	for _, m := range u.chain.MentionsOf(citation.Ref()) {
		list = append(list, strings.TrimSpace(fmt.Sprintf("%s %s", m.Place, m.On.Name)))
	}
	if citation.File != pgboss.PlansFile {
		return list
	}
	methods := map[string]bool{}
	for _, engine := range u.chain.Engines {
		for _, s := range engine.Statements {
			if !slices.Contains(s.Compared(), citation.Function) {
				continue
			}
			line := []string{fmt.Sprintf("%s %s", s.Place, s.Name)}
			usage := u.chain.Usages.Of(engine.Name, s.Name)
			for _, caller := range usage.Callers {
				line = append(line, fmt.Sprintf("called by %s (%s)", caller.Name, caller.Place))
			}
			for _, function := range s.InGo {
				line = append(line, fmt.Sprintf("in part by %s (%s)", function.Name, function.File))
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
	return list
}

// Write prints a summary by method, and then each change with its diff.
func (u *Upgrade) Write(out io.Writer) {
	u.writeSummary(out)
	for _, c := range u.Changes {
		fmt.Fprintf(out, "\n== %s: %s\n", c.Ref, c.Kind)
		for _, line := range c.Revisit {
			fmt.Fprintln(out, "revisit", line)
		}
		fmt.Fprint(out, c.Diff)
	}
}
