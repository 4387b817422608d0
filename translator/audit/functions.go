package audit

import (
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/liteboss/liteboss/translator/cite"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/gocode"
)

// tracing is why a function of the library exists, and what says so. Both are empty if nothing does.
type tracing struct {
	gocode.Function
	kind gocode.Kind
	by   string
}

// The things that can say why a function exists, nearest first.
const (
	byOwnMark = "a mark of their own"
	byQuery   = "a ported query that they run"
	byFile    = "their file's mark"
	byPackage = "their package's mark"
)

func (c *Chain) traceFunctions() []tracing {
	runsAPlan := map[finding.Place]bool{}
	for _, engine := range c.Engines {
		for _, s := range engine.Statements {
			for _, caller := range c.Usages.Of(engine.Name, s.Name).Callers {
				runsAPlan[caller.Place] = runsAPlan[caller.Place] || len(s.Plans) > 0
			}
		}
	}
	tracings := make([]tracing, len(c.Code.Functions))
	for i, f := range c.Code.Functions {
		switch {
		case f.Mark != nil && f.Mark.Scope == gocode.OfDeclaration:
			tracings[i] = tracing{f, f.Mark.Kind, byOwnMark}
		case runsAPlan[finding.Place{File: f.File, Line: f.First}]:
			tracings[i] = tracing{f, gocode.Citation, byQuery}
		case f.Mark == nil:
			tracings[i] = tracing{Function: f}
		case f.Mark.Scope == gocode.OfFile:
			tracings[i] = tracing{f, f.Mark.Kind, byFile}
		default:
			tracings[i] = tracing{f, f.Mark.Kind, byPackage}
		}
	}
	return tracings
}

// checkFunctions reports each function that nothing accounts for, and holds the marks to the list of additions.
func (c *Chain) checkFunctions(findings *finding.List) {
	for _, t := range c.traceFunctions() {
		if t.kind == "" {
			findings.Addf(finding.Place{File: t.File, Line: t.First},
				"%s traces to nothing: mark it or its file with `// pg-boss: file.js name`, `// addition: <name>` or `// engine: <reason>`", t.Name)
		}
	}
	unused := maps.Clone(c.Citations.Additions)
	for _, mark := range c.Code.Marks {
		if mark.Kind != gocode.Addition {
			continue
		}
		for name := range strings.SplitSeq(mark.Text, ", ") {
			if delete(unused, name); c.Citations.Additions[name] == "" {
				findings.Addf(mark.Place, "%q is not an addition that %s describes", name, cite.AdditionsFile)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		findings.Addf(finding.Place{File: cite.AdditionsFile, Line: 1}, "no Go is marked as the addition %s", name)
	}
}

// writeShares prints, for each part of the library, the share of its functions' lines that each kind of mark accounts for.
func (c *Chain) writeShares(out io.Writer) {
	const whole = "all"
	type part struct {
		functions, lines int
		linesOf          map[gocode.Kind]int
	}
	parts, by := map[string]*part{}, map[string]int{}
	tracings := c.traceFunctions()
	for _, t := range tracings {
		by[t.by]++
		folders := strings.Split(path.Dir(t.File), "/")
		for _, name := range []string{whole, path.Join(folders[:min(len(folders), 2)]...)} {
			if parts[name] == nil {
				parts[name] = &part{linesOf: map[gocode.Kind]int{}}
			}
			parts[name].functions++
			parts[name].lines += t.Last - t.First + 1
			parts[name].linesOf[t.kind] += t.Last - t.First + 1
		}
	}
	fmt.Fprintf(out, "Go: of %d functions, %d trace by %s, %d by %s, %d by %s and %d by %s. By lines:\n",
		len(tracings), by[byOwnMark], byOwnMark, by[byQuery], byQuery, by[byFile], byFile, by[byPackage], byPackage)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\t\tfunctions\tlines\tcited\taddition\tengine\tnothing")
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		p := parts[name]
		fmt.Fprintf(table, "\t%s\t%d\t%d", name, p.functions, p.lines)
		for _, kind := range []gocode.Kind{gocode.Citation, gocode.Addition, gocode.EngineNeed, ""} {
			fmt.Fprintf(table, "\t%.0f%%", 100*float64(p.linesOf[kind])/float64(p.lines))
		}
		fmt.Fprintln(table)
	}
	table.Flush()
}
