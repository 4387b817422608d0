package audit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/compare"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/query"
	"github.com/liteboss/liteboss/translator/shape"
)

// whole gives a statement's structure with the conditions that an ours line sets aside.
func (r *Review) whole(s *query.Statement) *shape.Shape {
	if s.Whole != s.Tree {
		return shape.Of(s.Whole, r.catalog)
	}
	return r.queries[s].Shape
}

// checkParameters reports each parameter that stands against a column that its name does not allow, and each
// addition's switch that is on for a caller who does not use the addition.
func (r *Review) checkParameters(s *query.Statement, findings *finding.List) {
	whole := r.whole(s)
	for _, fact := range r.reference.LeftOn(whole, s.Ours) {
		findings.Addf(s.Place, "%s has `%s`, which is on even where the addition is not used", s.Name, fact)
	}
	for _, m := range whole.Meetings() {
		if !r.engine.Parameters.Allow(m) {
			findings.Addf(s.Place, "%s has @%s at `%s`\n\tif that is right, name the parameter %s, or list the place under %s in %s",
				s.Name, m.Parameter, m.Place(), m.Column, m.Parameter, query.ParametersFile)
		}
	}
}

// checkReach reports a query that leaves its queue, or its keys, in another way than its header declares.
func (r *Review) checkReach(s *query.Statement, findings *finding.List) {
	if s.Schema {
		return
	}
	switch reach := shape.Reach(s.Whole, r.catalog); {
	case slices.Equal(reach, s.Reach):
	case len(reach) == 0:
		findings.Addf(s.Place, "%s keeps to the queues and rows that it names: if that is right, remove its reach line", s.Name)
	default:
		findings.Addf(s.Place, "%s reads a table across queues, or rows other than a key's\n\tif that is right, its line is\n\t-- reach: %s",
			s.Name, strings.Join(reach, ", "))
	}
}

// checkGlossary reports the places that are listed for a parameter and that no query of either engine uses.
func (r *Review) checkGlossary(findings *finding.List) {
	used := map[[2]string]bool{}
	for _, review := range []*Review{r, r.other()} {
		for i := 0; review != nil && i < len(review.statements); i++ {
			for _, m := range review.whole(review.statements[i]).Meetings() {
				used[[2]string{m.Parameter, m.Place()}] = true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.engine.Parameters)) {
		for _, place := range r.engine.Parameters[name].Meets {
			if !used[[2]string{name, place}] {
				findings.Addf(finding.Place{File: query.ParametersFile, Line: 1}, "no query has @%s at `%s`: if that is right, remove the place", name, place)
			}
		}
	}
}

// checkRepeats reports a query of our own that has a plan's rules and does not say so.
func (r *Review) checkRepeats(s *query.Statement, findings *finding.List) {
	for _, plan := range s.Repeats {
		if r.reference.Plans[plan] == nil {
			findings.Addf(s.Place, "%s repeats %s, which is not a cited plan", s.Name, plan)
		}
	}
	if !s.Schema && len(s.Compared()) == 0 {
		if plans := r.reference.Repeated(r.queries[s].Shape); len(plans) > 0 {
			findings.Addf(s.Place, "%s has several of the rules of %s: add `-- repeats: <function>`", s.Name, strings.Join(plans, " or "))
		}
	}
}

func (r *Review) checkInGo(s *query.Statement, findings *finding.List) {
	switch inGo := slices.ContainsFunc(s.Rules, func(use compare.Use) bool { return use.Rule == compare.InGo }); {
	case inGo && len(s.InGo) == 0:
		findings.Addf(s.Place, "%s leaves work to Go and does not say where: add `-- in-go: <file> <function>`", s.Name)
	case !inGo && len(s.InGo) > 0:
		findings.Addf(s.Place, "%s has an in-go line without the in-go rule: remove the line", s.Name)
	}
	for _, function := range s.InGo {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(r.chain.Root, function.File), nil, parser.SkipObjectResolution)
		if err != nil || !slices.ContainsFunc(file.Decls, func(declaration ast.Decl) bool {
			d, ok := declaration.(*ast.FuncDecl)
			return ok && d.Name.Name == function.Name
		}) {
			findings.Addf(s.Place, "%s leaves work to %s, which is not a function of %s", s.Name, function.Name, function.File)
		}
	}
}

// twinOf finds the statement of the same name for the other engine, and gives its structure.
func (r *Review) twinOf(s *query.Statement) (*query.Statement, *compare.Query) {
	if r.other() == nil {
		return nil, nil
	}
	twin := r.other().engine.Named(s.Name)
	return twin, r.other().queries[twin]
}

// checkTwin compares a query with the one of its name for the other engine. The one for Postgres has the same-as line.
func (r *Review) checkTwin(s *query.Statement, findings *finding.List) {
	twin, structure := r.twinOf(s)
	if structure == nil || s.Twin != nil && r.engine.IsSQLite() {
		findings.Addf(s.Place, "%s has a same-as line, which is for a Postgres query with a namesake in queries/sqlite", s.Name)
		return
	}
	header, onPostgres, onSQLite, tables := s.Header, r.queries[s], structure, r.catalog
	if r.engine.IsSQLite() {
		header, onPostgres, onSQLite, tables = twin.Header, structure, r.queries[s], r.other().catalog
	}
	excepted, rest := Partition(compare.Twins(onPostgres.Shape, onSQLite.Shape, tables), query.Differs{Subjects: header.Twin.Except})
	if len(rest) > 0 {
		findings.Addf(s.Place, "%s is not the same on both engines. The query for SQLite%s\n\tcorrect one of them, or add to the same-as line: except %s",
			s.Name, describe(rest), strings.Join(subjectsOf(rest), ", "))
	}
	for _, subject := range header.Twin.Except {
		if len(rest) == 0 && !slices.Contains(subjectsOf(excepted), subject) {
			findings.Addf(s.Place, "%s no longer differs between the engines on %s: if that is right, take it off the same-as line", s.Name, subject)
		}
	}
}
