package upgrade

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/pgboss"
)

// mostMethods is how many methods a change may be listed under, and mostNames how many changes a line names.
const mostMethods, mostNames = 4, 5

// lifecycle holds the methods that reach every service, and so would gather all the background work under one name.
var lifecycle = []string{"constructor", "start", "stop"}

var signs = map[Kind]string{Added: "+", Removed: "-"}

// writeSummary lists each change under the public methods from which the fewest calls reach it, or else under its file.
func (u *Upgrade) writeSummary(out io.Writer) {
	nearest := u.nearestMethods(u.from)
	maps.Copy(nearest, u.nearestMethods(u.to))
	kinds, byMethod, byFile := map[Kind]int{}, map[string][]string{}, map[string][]string{}
	for _, c := range u.Changes {
		kinds[c.Kind]++
		groups, labels := byMethod, nearest[c.Ref]
		if len(labels) == 0 || len(labels) > mostMethods || slices.ContainsFunc(labels, isLifecycle) && c.File != pgboss.APIFile {
			groups, labels = byFile, []string{c.File}
		}
		for _, label := range labels {
			groups[label] = append(groups[label], signs[c.Kind]+c.Name)
		}
	}
	fmt.Fprintf(out, "pg-boss %s to %s: %d declarations added (+), %d removed (-) and %d changed. %d more render other SQL.\n",
		u.from.Version, u.to.Version, kinds[Added], kinds[Removed], kinds[Changed], kinds[Rendered])
	writeGroups(out, "By method", byMethod)
	writeGroups(out, "In the background, shared by many methods or reached by none", byFile)
	writeGroups(out, "Other files that differ", u.otherFiles())
}

func isLifecycle(method string) bool { return slices.Contains(lifecycle, method) }

func writeGroups(out io.Writer, title string, groups map[string][]string) {
	if len(groups) > 0 {
		fmt.Fprintf(out, "\n%s\n", title)
	}
	for _, label := range slices.Sorted(maps.Keys(groups)) {
		// A method often has namesakes in the files below it.
		var names []string
		for _, name := range groups[label] {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		shown := strings.Join(names[:min(len(names), mostNames)], ", ")
		if len(names) > mostNames {
			shown += ", ..."
		}
		fmt.Fprintf(out, "%5d %s: %s\n", len(groups[label]), label, shown)
	}
}

// nearestMethods maps each declaration that a public method reaches to the methods that reach it in the fewest steps.
// The methods that liteboss leaves out do not count.
func (u *Upgrade) nearestMethods(p *pgboss.Package) map[pgboss.Ref][]string {
	nearest, level := map[pgboss.Ref][]string{}, map[pgboss.Ref][]string{}
	for name, d := range p.Files[pgboss.APIFile] {
		ref := pgboss.Ref{File: pgboss.APIFile, Name: name}
		public := d.Function && (d.Member || d.Exported) && !strings.HasPrefix(name, "#")
		if public && u.chain.Standing(u.chain.Citations.Of(ref)) != audit.Excused {
			level[ref] = []string{name}
		}
	}
	for len(level) > 0 {
		maps.Copy(nearest, level)
		next := map[pgboss.Ref][]string{}
		for ref, methods := range level {
			for _, used := range p.Find(ref).Uses {
				if nearest[used] == nil {
					next[used] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(next[used], methods))))
				}
			}
		}
		level = next
	}
	return nearest
}

// otherFiles groups the files whose bytes differ though none of their declarations does, by why that is.
func (u *Upgrade) otherFiles() map[string][]string {
	all := maps.Clone(u.from.Published)
	maps.Copy(all, u.to.Published)
	for _, c := range u.Changes {
		delete(all, pgboss.PathOf(c.File))
	}
	groups := map[string][]string{}
	for _, path := range slices.Sorted(maps.Keys(all)) {
		why := "outside dist/"
		switch {
		case u.from.Published[path] == u.to.Published[path]:
			continue
		case pgboss.IsTypes(path):
			why = "types and maps"
		case strings.HasPrefix(path, "dist/"):
			why = "in comments or layout only"
		}
		groups[why] = append(groups[why], strings.TrimPrefix(path, "dist/"))
	}
	return groups
}
