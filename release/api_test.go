// Package release_test holds the project to its two promises: programs keep working, and files open whole.
package release_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/baseline"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

// publicPackages reads the compiler's own description of each.
func publicPackages(t *testing.T) (packages []*types.Package) {
	listed := must(exec.Command("go", "list", "-export", "-f", "{{if .GoFiles}}{{.ImportPath}} {{.Export}}{{end}}", "../queue/...").Output())(t)
	for line := range strings.Lines(string(listed)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if strings.Contains(path, "/internal/") {
			continue
		}
		reader := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) { return os.Open(file) })
		packages = append(packages, must(reader.Import(path))(t))
	}
	return packages
}

func spelled(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

// signature leaves out the parameters' names, which no caller depends on.
func signature(f *types.Func) string {
	s := f.Signature()
	list := func(tuple *types.Tuple) string {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, spelled(v.Type()))
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	var constraints string
	for parameter := range s.TypeParams().TypeParams() {
		constraints += "[" + spelled(parameter.Constraint()) + "]"
	}
	return strings.TrimSuffix(constraints+list(s.Params())+map[bool]string{true: "..."}[s.Variadic()]+" "+list(s.Results()), " ()")
}

func linesOfType(name string, t types.Type) (lines []string) {
	kind := spelled(t.Underlying())
	switch underlying := t.Underlying().(type) {
	case *types.Interface:
		kind = "interface"
	case *types.Struct:
		kind = "struct"
		for field := range underlying.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" "+spelled(field.Type()))
			}
		}
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if f := method.Obj().(*types.Func); f.Exported() && (receiver == t || types.NewMethodSet(t).Lookup(f.Pkg(), f.Name()) == nil) {
				lines = append(lines, name+"."+f.Name()+map[bool]string{false: " of a pointer "}[receiver == t]+signature(f))
			}
		}
	}
	return append(lines, name+" is "+kind)
}

func TestTheAPIKeepsItsBaseline(t *testing.T) {
	var lines []string
	for _, public := range publicPackages(t) {
		for _, name := range public.Scope().Names() {
			object, full := public.Scope().Lookup(name), public.Name()+"."+name
			if !object.Exported() {
				continue
			}
			switch object := object.(type) {
			case *types.TypeName:
				lines = append(lines, linesOfType(full, object.Type())...)
			case *types.Func:
				lines = append(lines, full+signature(object))
			case *types.Const:
				lines = append(lines, fmt.Sprint(full, " ", spelled(object.Type()), " = ", object.Val().ExactString()))
			default:
				lines = append(lines, full+" "+spelled(object.Type()))
			}
		}
	}
	baseline.Check(t, "api.txt", lines)
}
