package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"

	"github.com/liteboss/liteboss/translator/finding"
)

// A conversion is a function that must read every field of a struct. Each is a folder and a name.
type conversion struct{ engine, function, from string }

// conversions follow a row from the database to the wire, and a job's options the other way.
var conversions = []conversion{
	{"sqlite", "queue/internal/sqlitestore.toJob", "generated/sqlite.LitebossJob"},
	{"sqlite", "queue/internal/sqlitestore.toQueue", "generated/sqlite.LitebossQueue"},
	{"sqlite", "queue/internal/sqlitestore.toSchedule", "generated/sqlite.LitebossSchedule"},
	{"sqlite", "queue/internal/sqlitestore.toInstance", "generated/sqlite.LitebossInstance"},
	{"sqlite", "queue/internal/sqlitestore.toSnapshot", "generated/sqlite.LitebossQueueStat"},
	{"postgres", "queue/postgres.toJob", "generated/postgres.PgbossJob"},
	{"postgres", "queue/postgres.toQueue", "generated/postgres.PgbossQueue"},
	{"postgres", "queue/postgres.toSchedule", "generated/postgres.PgbossSchedule"},
	{"postgres", "queue/postgres.toInstance", "generated/postgres.PgbossInstance"},
	{"postgres", "queue/postgres.toSnapshot", "generated/postgres.PgbossQueueStat"},
	{"", "queue.withData", "internal/store.Job"},
	{"", "queue.toQueue", "internal/store.Queue"},
	{"", "queue.toSchedule", "internal/store.Schedule"},
	{"", "queue.toInstance", "internal/store.Instance"},
	{"", "queue.toQueueStats", "internal/store.Snapshot"},
	{"", "internal/front/wire.jobWithMetadataOf", "queue.Job"},
	{"", "internal/front/wire.queueOf", "queue.Queue"},
	{"", "internal/front/wire.encodeSchedule", "queue.Schedule"},

	// Jobs that are taken for alike share one statement, and so the first one's values.
	{"", "internal/store.SameOptions", "internal/store.NewJob"},
	{"sqlite", "queue/internal/sqlitestore.insertRun", "internal/store.NewJob"},
	{"postgres", "queue/postgres.recordOf", "internal/store.NewJob"},
	{"sqlite", "queue/internal/sqlitestore.updateJob", "internal/store.JobUpdate"},
	{"postgres", "queue/postgres.updateJobs", "internal/store.JobUpdate"},
}

// source reads the repository's Go, without its tests. It needs no types, so it also reads what does not compile yet.
type source struct {
	root    string
	files   *token.FileSet
	folders map[string]*folder
}

type folder struct {
	structs map[string]*ast.StructType
	// functions has the methods too, so a name may have several.
	functions map[string][]*ast.FuncDecl
}

func throughGo(root string, dialects []*dialect) (passages []passage, _ error) {
	s := &source{root, token.NewFileSet(), map[string]*folder{}}
	for _, c := range conversions {
		read, err := s.converting(c)
		if err != nil {
			return nil, err
		}
		passages = append(passages, read...)
	}
	for _, d := range dialects {
		bound, err := s.binding(d)
		if err != nil {
			return nil, err
		}
		passages = append(passages, bound...)
	}
	return passages, nil
}

func (s *source) open(path string) (*folder, error) {
	if f := s.folders[path]; f != nil {
		return f, nil
	}
	f := &folder{map[string]*ast.StructType{}, map[string][]*ast.FuncDecl{}}
	names, _ := filepath.Glob(filepath.Join(s.root, path, "*.go")) // The pattern is sound.
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(s.files, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				f.functions[node.Name.Name] = append(f.functions[node.Name.Name], node)
			case *ast.TypeSpec:
				f.structs[node.Name.Name], _ = node.Type.(*ast.StructType)
			}
		}
	}
	s.folders[path] = f
	return f, nil
}

func (s *source) placeOf(node ast.Node) finding.Place {
	position := s.files.Position(node.Pos())
	file, _ := filepath.Rel(s.root, position.Filename) // It was joined to the root.
	return finding.Place{File: filepath.ToSlash(file), Line: position.Line}
}

// fields returns the exported fields of a struct, with those of the structs that it embeds, unless they are taken whole.
func (f *folder) fields(name string, takenWhole map[string]bool) (names []string) {
	for _, field := range f.structs[name].Fields.List {
		if embedded, ok := field.Type.(*ast.Ident); ok && field.Names == nil && !takenWhole[embedded.Name] && f.structs[embedded.Name] != nil {
			names = append(names, f.fields(embedded.Name, takenWhole)...)
		}
		for _, name := range field.Names {
			if name.IsExported() {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

func (s *source) converting(c conversion) (passages []passage, _ error) {
	functionPath, function, _ := strings.Cut(c.function, ".")
	structPath, from, _ := strings.Cut(c.from, ".")
	home, err := s.open(functionPath)
	if err != nil {
		return nil, err
	}
	origin, err := s.open(structPath)
	if err != nil {
		return nil, err
	}
	if len(home.functions[function]) != 1 || origin.structs[from] == nil {
		return nil, fmt.Errorf("there is no %s, or no %s: correct the list in translator/columns/golang.go", c.function, c.from)
	}
	read := map[string]bool{}
	home.noteSelectors(home.functions[function][0], read, map[*ast.FuncDecl]bool{})
	place := filepath.Base(c.function)
	if c.engine != "" {
		place = function
	}
	for _, field := range origin.fields(from, read) {
		fault := fmt.Sprintf("%s does not read %s.%s", place, from, field)
		passages = append(passages, passage{c.engine, place, field, read[field], s.placeOf(home.functions[function][0]), fault})
	}
	return passages, nil
}

// noteSelectors notes each field that a function selects, itself or in a function of its package that it calls by name.
func (f *folder) noteSelectors(function *ast.FuncDecl, selected map[string]bool, seen map[*ast.FuncDecl]bool) {
	if seen[function] {
		return
	}
	seen[function] = true
	for node := range ast.Preorder(function) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			selected[node.Sel.Name] = true
		case *ast.CallExpr:
			if name, ok := node.Fun.(*ast.Ident); ok && len(f.functions[name.Name]) == 1 {
				f.noteSelectors(f.functions[name.Name][0], selected, seen)
			}
		}
	}
}

// stores are the packages that compose each engine's queries.
var stores = map[string]string{"sqlite": "queue/internal/sqlitestore", "postgres": "queue/postgres"}

// binding holds each literal of a writing query's parameters to all of them. Go would bind a forgotten one as zero.
func (s *source) binding(d *dialect) (passages []passage, _ error) {
	generated, err := s.open("generated/" + d.Name)
	if err != nil {
		return nil, err
	}
	engine, err := s.open(stores[d.Name])
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(engine.functions)) {
		for _, function := range engine.functions[name] {
			for node := range ast.Preorder(function) {
				literal, statement := d.parametersOfAWrite(node)
				if literal == nil || generated.structs[statement+"Params"] == nil {
					continue
				}
				set := fieldsSet(function, literal)
				for _, field := range generated.fields(statement+"Params", nil) {
					fault := fmt.Sprintf("%s does not set %sParams.%s", name, statement, field)
					passages = append(passages, passage{d.Name, statement + "Params", field, set[field], s.placeOf(literal), fault})
				}
			}
		}
	}
	return passages, nil
}

// parametersOfAWrite returns the node and its query's name, if it is a literal of the parameters of an INSERT or a rewrite.
func (d *dialect) parametersOfAWrite(node ast.Node) (*ast.CompositeLit, string) {
	literal, ok := node.(*ast.CompositeLit)
	if !ok || len(literal.Elts) == 0 {
		return nil, ""
	}
	typeName, ok := literal.Type.(*ast.SelectorExpr)
	if !ok {
		return nil, ""
	}
	name, ok := strings.CutSuffix(typeName.Sel.Name, "Params")
	s := d.Named(name)
	if !ok || s == nil || !slices.Contains(rewrites[d.Name], name) && len(slices.Collect(nodesIn[*pg.InsertStmt](s))) == 0 {
		return nil, ""
	}
	return literal, name
}

// fieldsSet returns the keys of a literal, and the fields that its function assigns to.
func fieldsSet(function *ast.FuncDecl, literal *ast.CompositeLit) map[string]bool {
	set := map[string]bool{}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			set[types.ExprString(pair.Key)] = true
		}
	}
	for node := range ast.Preorder(function) {
		if assignment, ok := node.(*ast.AssignStmt); ok {
			for _, left := range assignment.Lhs {
				if field, ok := left.(*ast.SelectorExpr); ok {
					set[field.Sel.Name] = true
				}
			}
		}
	}
	return set
}
