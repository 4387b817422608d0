package api

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A mapping is what docs/api.md says of one of pg-boss's names.
type mapping struct {
	name
	// goNames are qualified by their package, as in "queue.Boss.Send". There are none for what is left out.
	goNames []string
	note    string
}

var code = regexp.MustCompile("`([^`]+)`")

func codeIn(cell string) (spans []string) {
	for _, match := range code.FindAllStringSubmatch(cell, -1) {
		spans = append(spans, match[1])
	}
	return spans
}

// mappings reads the page's tables. A heading row names the owners on each side, and a row holds for all of them.
func mappings(t *testing.T) (all []mapping) {
	var owners, goOwners []string
	inTable := false
	for line := range strings.Lines(readFile(t, "../../docs/api.md")) {
		cells := strings.Split(line, "|")
		switch {
		case line[0] != '|':
			inTable = false
		case len(cells) != 5:
			t.Fatalf("not three cells: %s", line)
		case !inTable:
			inTable, owners, goOwners = true, codeIn(cells[1]), codeIn(cells[2])
		default:
			goNames := qualified(goOwners, codeIn(cells[2]))
			for _, owner := range owners {
				for _, member := range codeIn(cells[1]) {
					all = append(all, mapping{name{owner, member}, goNames, strings.TrimSpace(cells[3])})
				}
			}
		}
	}
	return all
}

// qualified puts a name without a dot under each owner, and any name without a package in package queue.
func qualified(owners, members []string) (names []string) {
	for _, member := range members {
		if strings.Contains(member, ".") || len(owners) == 0 {
			names = append(names, member)
			continue
		}
		for _, owner := range owners {
			names = append(names, owner+"."+member)
		}
	}
	for i, goName := range names {
		if ast.IsExported(goName) {
			names[i] = "queue." + goName
		}
	}
	return names
}

// goAPI returns the declarations, methods and fields of the public packages.
func goAPI(t *testing.T) map[string]bool {
	top, _ := filepath.Glob("../../queue/*.go")
	nested, _ := filepath.Glob("../../queue/*/*.go")
	names := map[string]bool{}
	for _, path := range slices.Concat(top, nested) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			owner, idents := declares(node)
			for _, ident := range idents {
				names[file.Name.Name+"."+owner+ident] = true
			}
			_, isFunc := node.(*ast.FuncDecl)
			return !isFunc
		})
	}
	return names
}

// declares returns the exported names that a node declares, and their receiver with a dot if there is one.
func declares(node ast.Node) (receiver string, names []string) {
	add := func(prefix string, idents ...*ast.Ident) {
		for _, ident := range idents {
			if ident.IsExported() {
				names = append(names, prefix+ident.Name)
			}
		}
	}
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv != nil {
			for part := range ast.Preorder(node.Recv.List[0].Type) {
				if ident, ok := part.(*ast.Ident); ok && receiver == "" {
					receiver = ident.Name + "."
				}
			}
		}
		add("", node.Name)
	case *ast.ValueSpec:
		add("", node.Names...)
	case *ast.TypeSpec:
		add("", node.Name)
		if fields, ok := node.Type.(*ast.StructType); ok {
			for _, field := range fields.Fields.List {
				add(node.Name.Name+".", field.Names...)
			}
		}
	}
	return receiver, names
}

func TestThePageListsEachDeclaredNameOnce(t *testing.T) {
	unlisted := declared(t)
	for _, m := range mappings(t) {
		if _, ok := unlisted[m.name]; !ok {
			t.Errorf("%s is listed twice, or pg-boss does not declare it", m.name)
		}
		delete(unlisted, m.name)
	}
	for name := range unlisted {
		t.Errorf("docs/api.md lacks %s", name)
	}
}

func TestEachNameHasItsGoNameOrAReason(t *testing.T) {
	exists := goAPI(t)
	for _, m := range mappings(t) {
		if len(m.goNames) == 0 && m.note == "" {
			t.Errorf("%s is left out with no reason", m.name)
		}
		for _, goName := range m.goNames {
			if !exists[goName] {
				t.Errorf("%s: there is no %s", m.name, goName)
			}
		}
	}
}
