package gocode

import (
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/liteboss/liteboss/translator/finding"
)

// Usage is how Go uses one generated query.
type Usage struct {
	Signature string
	Place     finding.Place
	// Callers are the functions outside generated/ and tests that name the query.
	Callers []Caller
	// Methods are the methods of queue.Boss from which the query can be reached.
	Methods []string
}

// Caller is a Go function.
type Caller struct {
	Name  string
	Place finding.Place
}

// Usages maps "engine.Query" to its usage.
type Usages map[string]Usage

// Of gives the usage of an engine's query.
func (u Usages) Of(engine, query string) Usage { return u[engine+"."+query] }

// graph links each function to those that mention it. An interface's method mentions all its implementations.
type graph struct {
	callers map[*types.Func][]*types.Func
	places  map[*types.Func]finding.Place
}

// Calls type-checks the module at root and traces its generated queries. Code that does not compile gives findings.
func Calls(root string) (Usages, finding.List, error) {
	mode := packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedImports
	loaded, err := packages.Load(&packages.Config{Dir: root, Mode: mode}, "./...")
	if err != nil {
		return nil, nil, fmt.Errorf("loading the Go packages: %w", err)
	}
	g := graph{map[*types.Func][]*types.Func{}, map[*types.Func]finding.Place{}}
	var findings finding.List
	for _, p := range loaded {
		for _, problem := range p.TypeErrors {
			position := p.Fset.Position(problem.Pos)
			findings.Addf(placeIn(root, position.Filename, position.Line), "%s", problem.Msg)
		}
		g.addMentions(root, p)
	}
	g.addImplementations(loaded)

	usages := Usages{}
	for function, place := range g.places {
		if engine, generated := engineOf(place); generated {
			usages[engine+"."+function.Name()] = g.usage(function)
		}
	}
	return usages, findings, nil
}

func engineOf(place finding.Place) (engine string, generated bool) {
	return strings.CutPrefix(path.Dir(place.File), "generated/")
}

func placeIn(root, file string, line int) finding.Place {
	if relative, err := filepath.Rel(root, file); err == nil {
		file = relative
	}
	return finding.Place{File: filepath.ToSlash(file), Line: line}
}

func (g graph) addMentions(root string, p *packages.Package) {
	for _, file := range p.Syntax {
		for _, declaration := range file.Decls {
			d, ok := declaration.(*ast.FuncDecl)
			if !ok {
				continue
			}
			caller, ok := p.TypesInfo.Defs[d.Name].(*types.Func)
			if !ok {
				continue
			}
			position := p.Fset.Position(d.Pos())
			g.places[caller] = placeIn(root, position.Filename, position.Line)
			for node := range ast.Preorder(d) {
				name, _ := node.(*ast.Ident)
				if callee, ok := p.TypesInfo.Uses[name].(*types.Func); ok && !slices.Contains(g.callers[callee.Origin()], caller) {
					g.callers[callee.Origin()] = append(g.callers[callee.Origin()], caller)
				}
			}
		}
	}
}

func (g graph) addImplementations(module []*packages.Package) {
	abstract := map[string][]*types.Func{}
	for function := range g.callers {
		ours := slices.ContainsFunc(module, func(p *packages.Package) bool { return p.Types == function.Pkg() })
		if receiver := function.Signature().Recv(); ours && receiver != nil && types.IsInterface(receiver.Type()) {
			abstract[function.Name()] = append(abstract[function.Name()], function)
		}
	}
	for function, place := range g.places {
		// A query counts as called only where it is named.
		if _, generated := engineOf(place); generated {
			continue
		}
		for _, method := range abstract[function.Name()] {
			// A method may come from an embedded type that implements only a part of the interface, so the signature decides.
			if function.Signature().Recv() != nil && types.Identical(function.Type(), method.Type()) {
				g.callers[function] = append(g.callers[function], method)
			}
		}
	}
}

func (g graph) usage(query *types.Func) Usage {
	signature := types.TypeString(query.Type(), func(p *types.Package) string {
		if p == query.Pkg() {
			return ""
		}
		return p.Name()
	})
	usage := Usage{Signature: query.Name() + strings.TrimPrefix(signature, "func"), Place: g.places[query]}
	for _, caller := range g.callers[query] {
		usage.Callers = append(usage.Callers, Caller{nameOf(caller), g.places[caller]})
	}
	reached := []*types.Func{query}
	for i := 0; i < len(reached); i++ {
		function := reached[i]
		if name, public := strings.CutPrefix(nameOf(function), "queue.Boss."); public && function.Exported() {
			usage.Methods = append(usage.Methods, name)
		}
		for _, caller := range g.callers[function] {
			if !slices.Contains(reached, caller) {
				reached = append(reached, caller)
			}
		}
	}
	slices.Sort(usage.Methods)
	slices.SortFunc(usage.Callers, func(a, b Caller) int { return strings.Compare(a.Name, b.Name) })
	return usage
}

func nameOf(function *types.Func) string {
	name := function.Name()
	if receiver := function.Signature().Recv(); receiver != nil {
		owner := receiver.Type()
		if pointer, ok := owner.(*types.Pointer); ok {
			owner = pointer.Elem()
		}
		if named, ok := owner.(*types.Named); ok {
			name = named.Obj().Name() + "." + name
		}
	}
	return function.Pkg().Name() + "." + name
}
