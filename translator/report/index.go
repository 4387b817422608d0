package report

import (
	"path"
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

// index is the page of the statements.
type index struct {
	*audit.Chain
	Findings finding.List
	Rules    []compare.Rule
	Files    []string
	Methods  map[string]method
	Subjects map[string][]plan
	Own      []translation
	// Unported maps each reason to the functions that it is given for.
	Unported map[string][]*cite.Citation

	translations []translation
	// uncompared holds the regions of each SQL text, on all engines.
	uncompared map[string][]audit.Region
}

// method lists the plans whose queries a method of Boss can reach. Own are those that its namesake in pg-boss reaches too.
type method struct{ Own, Others []string }

type plan struct {
	*cite.Citation
	Renderings   []rendering
	Translations []translation
}

type rendering struct {
	Call, Hash string
	Shaded     []stretch
}

type translation struct {
	*query.Statement
	Shaded   []stretch
	Usage    gocode.Usage
	DoneInGo []code
	Allowed  []compare.Difference
	Accepted []accepted
}

type accepted struct {
	query.Differs
	Departures []compare.Difference
}

func (s *site) writeIndex() error {
	p := &index{
		Chain: s.chain, Findings: s.chain.Findings(), Rules: compare.Rules, Files: s.files(), Methods: map[string]method{},
		Subjects: map[string][]plan{}, Unported: map[string][]*cite.Citation{}, uncompared: map[string][]audit.Region{},
	}
	reference := p.Reference(new(finding.List))
	for _, engine := range p.Engines {
		p.addEngine(engine, p.Review(engine, reference))
	}
	for _, citation := range p.Citations.Statements {
		p.addPlan(citation)
	}
	p.addMethods()
	return write(s, Index, "index", p)
}

func (p *index) addEngine(engine *query.Engine, review *audit.Review) {
	verdicts, uncompared := review.Verdicts(), review.Uncompared()
	for text, regions := range uncompared {
		for _, region := range regions {
			region.Why = engine.Name + ": " + region.Why
			p.uncompared[text] = append(p.uncompared[text], region)
		}
	}
	for _, s := range engine.Statements {
		t := translation{Statement: s, Shaded: shade(s.SQL, uncompared[s.SQL]), Usage: p.Usages.Of(engine.Name, s.Name)}
		t.Allowed = slices.DeleteFunc(slices.Clone(verdicts[s]), func(d compare.Difference) bool { return d.Use.Rule == "" })
		slices.SortStableFunc(t.Allowed, func(a, b compare.Difference) int { return strings.Compare(a.Use.Rule, b.Use.Rule) })
		for _, line := range s.Differs {
			departures, _ := audit.Partition(verdicts[s].Departures(), line)
			t.Accepted = append(t.Accepted, accepted{line, departures})
		}
		for _, f := range p.Code.Functions {
			if slices.Contains(s.InGo, query.Function{File: f.File, Name: strings.TrimPrefix(path.Ext("."+f.Name), ".")}) {
				t.DoneInGo = append(t.DoneInGo, code{Name: f.Name, Place: finding.Place{File: f.File, Line: f.First}})
			}
		}
		if p.translations = append(p.translations, t); len(s.Compared()) == 0 {
			p.Own = append(p.Own, t)
		}
	}
}

func (p *index) addPlan(citation *cite.Citation) {
	entry := plan{Citation: citation}
	var repeating []translation
	for _, t := range p.translations {
		if slices.Contains(t.Plans, citation.Function) {
			entry.Translations = append(entry.Translations, t)
		} else if slices.Contains(t.Repeats, citation.Function) {
			repeating = append(repeating, t)
		}
	}
	if entry.Translations = append(entry.Translations, repeating...); len(entry.Translations) == 0 {
		reason := citation.Excuse
		if citation.ToPort != "" {
			reason = "To port: " + citation.ToPort + "."
		}
		if p.Standing(citation) != audit.Ported {
			p.Unported[reason] = append(p.Unported[reason], citation)
		}
		return
	}
	for _, variant := range citation.Variants {
		call := citation.Call(variant)
		sql := p.Package.Rendered(call).SQL
		entry.Renderings = append(entry.Renderings, rendering{call.String(), variant.SQL, shade(sql, p.uncompared[sql])})
	}
	p.Subjects[citation.Subject()] = append(p.Subjects[citation.Subject()], entry)
}

func (p *index) addMethods() {
	reached := map[string][]string{}
	for _, t := range p.translations {
		for _, name := range t.Usage.Methods {
			reached[name] = append(reached[name], t.Plans...)
		}
	}
	for name, plans := range reached {
		var m method
		for _, ref := range p.Package.Closure(p.namesake(name)) {
			if p.Package.IsPlan(ref) && slices.Contains(plans, ref.Name) {
				m.Own = append(m.Own, ref.Name)
			}
		}
		m.Others = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(plans))), func(plan string) bool { return slices.Contains(m.Own, plan) })
		p.Methods[name] = m
	}
}

// namesake finds pg-boss's method of a Go method's name. An addition has none.
func (p *index) namesake(method string) pgboss.Ref {
	for name := range p.Package.Files[pgboss.APIFile] {
		if strings.EqualFold(name, method) {
			return pgboss.Ref{File: pgboss.APIFile, Name: name}
		}
	}
	return pgboss.Ref{}
}
