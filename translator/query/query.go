// Package query reads queries/: each statement with the header that ties it to pg-boss.
package query

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/shape"
)

// engines lists the folders of queries/ and generated/. One that does not exist is skipped.
var engines = []string{"sqlite", "postgres"}

// Engine is the statements of one dialect.
type Engine struct {
	Name       string
	Statements []*Statement
	// Parameters is shared by all engines.
	Parameters Parameters
}

// IsSQLite reports whether the rules that rest on SQLite apply.
func (e *Engine) IsSQLite() bool { return e.Name == "sqlite" }

// Named finds a statement, or gives nil.
func (e *Engine) Named(name string) *Statement {
	if i := slices.IndexFunc(e.Statements, func(s *Statement) bool { return s.Name == name }); i >= 0 {
		return e.Statements[i]
	}
	return nil
}

// Porting lists the statements that name a plan.
func (e *Engine) Porting(plan string) []*Statement {
	return slices.DeleteFunc(slices.Clone(e.Statements), func(s *Statement) bool { return !slices.Contains(s.Plans, plan) })
}

// Statement is a query, or an object of the schema.
type Statement struct {
	Header
	// Name is sqlc's name for a query, or the name of the table, index or trigger.
	Name string
	// Command is sqlc's word for what a query returns, as in ":many".
	Command string
	Schema  bool
	SQL     string
	Place   finding.Place
	// Tree is nil if the statement could not be parsed, or is part of the schema that nothing is compared with.
	Tree *shape.Tree
	// Whole is Tree with the conditions that an ours line sets aside.
	Whole *shape.Tree
}

// With gives the statement as it would be with other SQL under the same header.
func (s *Statement) With(sql string, findings *finding.List) *Statement {
	changed := *s
	changed.SQL, changed.Tree, changed.Whole = sql, nil, nil
	changed.parse(findings)
	return &changed
}

// Subject is the name of the statement's file, or "schema".
func (s *Statement) Subject() string {
	if s.Schema {
		return "schema"
	}
	return strings.TrimSuffix(path.Base(s.Place.File), ".sql")
}

// Load reads every engine's statements, and reports those that are malformed or would trap sqlc.
func Load(root string) ([]*Engine, finding.List, error) {
	repository := os.DirFS(root)
	var loaded []*Engine
	var findings finding.List
	parameters, err := loadParameters(repository)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range engines {
		engine := &Engine{Name: name, Parameters: parameters}
		for _, dir := range []string{"queries/" + name + "/schema", "queries/" + name} {
			err := eachFile(repository, dir+"/*.sql", func(file, text string) {
				checkASCII(file, text, &findings)
				engine.Statements = append(engine.Statements, split(file, text, path.Base(dir) == "schema", &findings)...)
			})
			if err != nil {
				return nil, nil, err
			}
		}
		if len(engine.Statements) == 0 {
			continue
		}
		loaded = append(loaded, engine)
		if err := checkGenerated(repository, engine, &findings); err != nil {
			return nil, nil, err
		}
	}
	return loaded, findings, nil
}

func eachFile(repository fs.FS, pattern string, visit func(file, text string)) error {
	files, err := fs.Glob(repository, pattern)
	if err != nil {
		return err
	}
	for _, file := range files {
		text, err := fs.ReadFile(repository, file)
		if err != nil {
			return err
		}
		visit(file, string(text))
	}
	return nil
}

var objectName = regexp.MustCompile(`(?i)^(?:CREATE|ALTER)\s+(?:OR\s+REPLACE\s+|UNIQUE\s+)?(\w+)\s+(?:IF\s+NOT\s+EXISTS\s+)?([\w.]+)`)

// split cuts a file at each query's name, or in the schema at each CREATE or ALTER that starts a line.
// The comment lines that touch a statement from above are its header.
func split(file, text string, schema bool, findings *finding.List) []*Statement {
	var statements []*Statement
	var current *Statement
	var header []string
	for i, line := range strings.Split(text, "\n") {
		place := finding.Place{File: file, Line: i + 1}
		name, named := strings.CutPrefix(line, "-- name: ")
		switch {
		case named && !schema:
			name, command, _ := strings.Cut(name, " ")
			current, header = &Statement{Name: name, Command: command, Place: place}, nil
			statements = append(statements, current)
		case strings.HasPrefix(line, "--"):
			header = append(header, line)
		case strings.TrimSpace(line) == "":
			header = nil
		default:
			if match := objectName.FindStringSubmatch(line); schema && match != nil {
				current = &Statement{Name: match[2], Schema: true, Place: place}
				statements = append(statements, current)
			}
			if current == nil {
				findings.Addf(place, "SQL outside any statement: sqlc would drop it")
				continue
			}
			if current.SQL == "" {
				current.Header = parseHeader(header, current, findings)
			}
			current.SQL, header = current.SQL+line+"\n", nil
		}
	}
	for _, s := range statements {
		s.parse(findings)
	}
	return statements
}

func (s *Statement) parse(findings *finding.List) {
	if s.Schema && len(s.Plans) == 0 && !strings.EqualFold(objectName.FindStringSubmatch(s.SQL)[1], "table") {
		return
	}
	tree, err := shape.ParseQuery(s.SQL)
	switch {
	case err != nil:
		findings.Addf(s.Place, "%s does not parse: %v (keep to syntax that Postgres shares, or extend ParseQuery in translator/shape)", s.Name, err)
	case len(tree.Statements) != 1 && !s.Schema:
		findings.Addf(s.Place, "%s holds %d statements: sqlc keeps one a name and drops the others silently", s.Name, len(tree.Statements))
	default:
		if s.Tree, s.Whole = tree, tree; len(s.Ours) > 0 {
			s.Whole, _ = shape.ParseQuery(s.SQL) // it has just been parsed
		}
		for _, parameter := range s.Ours {
			if !tree.SetAside(parameter) {
				findings.Addf(s.Place, "%s calls %s ours, but no condition after an AND uses it", s.Name, parameter)
			}
		}
	}
}
