// Package gocode reads the library's Go: the marks that say why each function exists, and who calls each generated query.
package gocode

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/pgboss"
)

// Kind is why some Go exists. Its value is the word that begins the mark.
type Kind string

// The kinds.
const (
	Citation   Kind = "pg-boss"
	Addition   Kind = "addition"
	EngineNeed Kind = "engine"
)

// Scope is how much a mark speaks for.
type Scope string

// The scopes.
const (
	OfDeclaration Scope = ""
	OfFile        Scope = "file"
	OfPackage     Scope = "package"
)

// Mark is a comment such as "// pg-boss: manager.js send", "// addition (file): Labels" or "// engine: a reason".
type Mark struct {
	Kind  Kind
	Scope Scope
	Text  string
	Place finding.Place
	// On is the declaration that the mark is on or in, or else its whole file.
	On Span
}

// Span is a run of lines of a Go file. Name is that of the declaration which they hold, or "" for the whole file.
type Span struct {
	File, Name  string
	First, Last int
}

func (s Span) String() string { return strings.TrimSpace(s.File + " " + s.Name) }

// Function is a function of the library, or a variable that holds some.
type Function struct {
	Span
	// Mark is the function's own first mark or, failing that, its file's or its package's. It may be nil.
	Mark *Mark
}

// Mention is one declaration that a citation names.
type Mention struct {
	pgboss.Ref
	*Mark
}

// Code is what the repository's Go says of itself.
type Code struct {
	Functions []Function
	Marks     []*Mark
	Mentions  []Mention
}

// InLibrary reports whether a file is product code, written by hand.
func InLibrary(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return slices.Contains([]string{"queue", "internal", "cmd"}, top) &&
		!strings.HasSuffix(file, "_test.go") && !strings.HasPrefix(file, "internal/testkit/") && !strings.Contains(file, "/testdata/")
}

// unread lists the folders whose comments only look like marks. Those of generated/ are the queries' headers.
var unread = []string{"generated", "translator"}

// Read reads the Go files under root.
func Read(root string) (*Code, finding.List, error) {
	code := &Code{}
	var findings finding.List
	repository := os.DirFS(root)
	err := fs.WalkDir(repository, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules" || slices.Contains(unread, file)):
			return fs.SkipDir
		case path.Ext(file) != ".go":
			return nil
		}
		text, err := fs.ReadFile(repository, file)
		if err != nil {
			return err
		}
		return code.readFile(file, text, &findings)
	})
	code.applyMarks()
	return code, findings, err
}

var (
	markPattern     = regexp.MustCompile(`^// (pg-boss|addition|engine)(?: \((\w+)\))?:(?: (.*))?$`)
	citationPattern = regexp.MustCompile(`^([\w/.-]+\.\w+) ([#\w.-]+(?:, [#\w.-]+)*)$`)
)

func (c *Code) readFile(file string, text []byte, findings *finding.List) error {
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, file, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	declarations := declarationsOf(positions, syntax)
	for _, d := range declarations {
		if d.function && InLibrary(file) {
			c.Functions = append(c.Functions, Function{Span: d.Span})
		}
	}
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			match := markPattern.FindStringSubmatch(comment.Text)
			if match == nil {
				continue
			}
			mark := &Mark{Kind: Kind(match[1]), Scope: Scope(match[2]), Text: strings.TrimSpace(match[3])}
			mark.Place = finding.Place{File: file, Line: positions.Position(comment.Pos()).Line}
			mark.On = Span{File: file, First: 1, Last: positions.File(comment.Pos()).LineCount()}
			on := slices.IndexFunc(declarations, func(d declaration) bool { return d.doc <= mark.Place.Line && mark.Place.Line <= d.Last })
			if on >= 0 && mark.Scope == OfDeclaration {
				mark.On = declarations[on].Span
			}
			c.add(mark, findings)
		}
	}
	return nil
}

func (c *Code) add(mark *Mark, findings *finding.List) {
	cited := citationPattern.FindStringSubmatch(mark.Text)
	switch {
	case mark.Kind == Citation && cited == nil:
		findings.Addf(mark.Place, "a citation reads `// pg-boss: file.js name, name`")
	case mark.Text == "":
		findings.Addf(mark.Place, "the mark is empty: an addition needs its name, and an engine need its reason")
	case !slices.Contains([]Scope{OfDeclaration, OfFile, OfPackage}, mark.Scope):
		findings.Addf(mark.Place, "a mark is for a (file) or a (package), not a (%s)", mark.Scope)
	case mark.Scope == OfDeclaration && mark.On.Name == "":
		findings.Addf(mark.Place, "the mark is on no declaration: move it, or write `// %s (file):`", mark.Kind)
	default:
		c.Marks = append(c.Marks, mark)
		if mark.Kind == Citation {
			for name := range strings.SplitSeq(cited[2], ", ") {
				c.Mentions = append(c.Mentions, Mention{pgboss.Ref{File: cited[1], Name: name}, mark})
			}
		}
	}
}

// applyMarks gives each function its nearest mark.
func (c *Code) applyMarks() {
	type target struct {
		scope Scope
		path  string
		line  int
	}
	targetsOf := func(s Span) []target {
		return []target{{OfDeclaration, s.File, s.First}, {OfFile, s.File, 0}, {OfPackage, path.Dir(s.File), 0}}
	}
	first := map[target]*Mark{}
	for _, mark := range slices.Backward(c.Marks) {
		for _, t := range targetsOf(mark.On) {
			if t.scope == mark.Scope && InLibrary(mark.Place.File) {
				first[t] = mark
			}
		}
	}
	for i, function := range c.Functions {
		for _, t := range targetsOf(function.Span) {
			if c.Functions[i].Mark == nil {
				c.Functions[i].Mark = first[t]
			}
		}
	}
}
