// Package report writes one static page that sets pg-boss's statements beside ours.
package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/cite"
	"github.com/liteboss/liteboss/translator/compare"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/gocode"
	"github.com/liteboss/liteboss/translator/pgboss"
	"github.com/liteboss/liteboss/translator/query"
)

//go:embed report.html
var layout string

var pageTemplate = template.Must(template.New("report").Funcs(template.FuncMap{"pieces": pgboss.Split}).Parse(layout))

type page struct {
	*audit.Chain
	Findings finding.List
	Rules    []compare.Rule
	// Methods maps each method of Boss to the plans of the queries that it can reach.
	Methods  map[string][]string
	Subjects map[string][]plan
	Own      []translation
	// Unported maps each reason to the functions that it is given for.
	Unported map[string][]*cite.Citation
}

type plan struct {
	*cite.Citation
	Renderings   []rendering
	Translations []translation
}

type rendering struct{ Call, SQL, Hash string }

type translation struct {
	*query.Statement
	Engine   string
	Usage    gocode.Usage
	Allowed  []compare.Difference
	Accepted []accepted
}

type accepted struct {
	query.Differs
	Departures []compare.Difference
}

// Write renders the page. The chain's TraceCalls must have run.
func Write(out io.Writer, chain *audit.Chain) error {
	p := page{
		Chain: chain, Findings: chain.Findings(), Rules: compare.Rules,
		Methods: map[string][]string{}, Subjects: map[string][]plan{}, Unported: map[string][]*cite.Citation{},
	}
	translations := translate(chain)
	for _, t := range translations {
		if len(t.Plans) == 0 {
			p.Own = append(p.Own, t)
		}
		for _, method := range t.Usage.Methods {
			p.Methods[method] = slices.Compact(slices.Sorted(slices.Values(append(p.Methods[method], t.Plans...))))
		}
	}
	for _, citation := range chain.Citations.Statements {
		entry := plan{Citation: citation}
		for _, t := range translations {
			if slices.Contains(t.Plans, citation.Function) {
				entry.Translations = append(entry.Translations, t)
			}
		}
		if len(entry.Translations) == 0 {
			reason := citation.Excuse
			if citation.ToPort != "" {
				reason = "To port: " + citation.ToPort + "."
			}
			if chain.Standing(citation) != audit.Ported {
				p.Unported[reason] = append(p.Unported[reason], citation)
			}
			continue
		}
		for _, variant := range citation.Variants {
			call := citation.Call(variant)
			entry.Renderings = append(entry.Renderings, rendering{call.String(), chain.Package.Rendered(call).SQL, variant.SQL})
		}
		p.Subjects[citation.Subject()] = append(p.Subjects[citation.Subject()], entry)
	}
	return pageTemplate.Execute(out, p)
}

func translate(chain *audit.Chain) []translation {
	var list []translation
	reference := chain.Reference(new(finding.List))
	for _, engine := range chain.Engines {
		verdicts := chain.Review(engine, reference).Verdicts()
		for _, s := range engine.Statements {
			t := translation{Statement: s, Engine: engine.Name, Usage: chain.Usages.Of(engine.Name, s.Name)}
			t.Allowed = slices.DeleteFunc(slices.Clone(verdicts[s]), func(d compare.Difference) bool { return d.Use.Rule == "" })
			slices.SortStableFunc(t.Allowed, func(a, b compare.Difference) int { return strings.Compare(a.Use.Rule, b.Use.Rule) })
			for _, line := range s.Differs {
				departures, _ := audit.Partition(verdicts[s].Departures(), line)
				t.Accepted = append(t.Accepted, accepted{line, departures})
			}
			list = append(list, t)
		}
	}
	return list
}
