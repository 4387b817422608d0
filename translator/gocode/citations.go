// Package gocode reads the library's Go: the pg-boss functions that it cites, and who calls each generated query.
package gocode

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/liteboss/liteboss/translator/finding"
)

// Mention is one function named by a "// pg-boss: file.js function" comment.
type Mention struct {
	File, Function string
	// By is the Go declaration that the comment is on or in.
	By    string
	Place finding.Place
}

var mentionPattern = regexp.MustCompile(`^([\w/]+\.js) ([#\w.]+(?:, [#\w.]+)*)$`)

// Mentions reads the citation comments of every Go file under root, apart from the translator's own.
func Mentions(root string) ([]Mention, finding.List, error) {
	var mentions []Mention
	var findings finding.List
	repository := os.DirFS(root)
	err := fs.WalkDir(repository, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules" || file == "translator"):
			return fs.SkipDir
		case path.Ext(file) != ".go":
			return nil
		}
		text, err := fs.ReadFile(repository, file)
		if err != nil {
			return err
		}
		positions := token.NewFileSet()
		syntax, err := parser.ParseFile(positions, file, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, group := range syntax.Comments {
			for _, comment := range group.List {
				cited, ok := strings.CutPrefix(comment.Text, "// pg-boss: ")
				if !ok {
					continue
				}
				place := finding.Place{File: file, Line: positions.Position(comment.Pos()).Line}
				match := mentionPattern.FindStringSubmatch(cited)
				if match == nil {
					findings.Addf(place, "a citation reads `// pg-boss: file.js function, function`")
					continue
				}
				for function := range strings.SplitSeq(match[2], ", ") {
					mentions = append(mentions, Mention{match[1], function, declarationAt(syntax, comment.Pos()), place})
				}
			}
		}
		return nil
	})
	return mentions, findings, err
}

// declarationAt names the declaration that holds or follows a position.
func declarationAt(file *ast.File, position token.Pos) string {
	for _, declaration := range file.Decls {
		if declaration.End() < position {
			continue
		}
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			return file.Name.Name + "." + d.Name.Name
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				switch s := spec.(type) {
				case *ast.TypeSpec:
					return file.Name.Name + "." + s.Name.Name
				case *ast.ValueSpec:
					return file.Name.Name + "." + s.Names[0].Name
				}
			}
		}
		break
	}
	return file.Name.Name
}
