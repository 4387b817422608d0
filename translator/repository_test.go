package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

const (
	plansJS   = "node_modules/pg-boss/dist/plans.js"
	managerJS = "node_modules/pg-boss/dist/manager.js"
	stopSQL   = "queries/sqlite/stop.sql"
	stopGo    = "generated/sqlite/stop.sql.go"
)

// repository is a cited and accepted copy of testdata/repository.txtar.
type repository struct {
	*testing.T
	root string
}

func newRepository(t *testing.T) repository {
	t.Parallel()
	r := repository{t, t.TempDir()}
	archive, err := txtar.ParseFile("testdata/repository.txtar")
	r.check(err)
	for _, file := range archive.Files {
		r.write(file.Name, string(file.Data))
	}
	typescript, err := filepath.Abs("../node_modules/typescript")
	r.check(err)
	r.check(os.Symlink(typescript, filepath.Join(r.root, "node_modules", "typescript")))
	r.succeeds("cite")
	r.succeeds("accept", "plans.js:* manager.js:* package.json:*")
	return r
}

func (r repository) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r repository) read(file string) string {
	r.Helper()
	text, err := os.ReadFile(filepath.Join(r.root, file))
	r.check(err)
	return string(text)
}

func (r repository) write(file, text string) {
	r.Helper()
	path := filepath.Join(r.root, file)
	r.check(os.MkdirAll(filepath.Dir(path), 0o755))
	r.check(os.WriteFile(path, []byte(text), 0o644))
}

func (r repository) replace(file, old, replacement string) {
	r.Helper()
	text := r.read(file)
	r.expect(text, old)
	r.write(file, strings.Replace(text, old, replacement, 1))
}

func (r repository) add(file, text string) {
	r.Helper()
	r.write(file, r.read(file)+text)
}

func (r repository) expect(text string, wanted ...string) {
	r.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			r.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func (r repository) succeeds(arguments ...string) string {
	r.Helper()
	var out strings.Builder
	if err := run(&out, r.root, arguments); err != nil {
		r.Fatalf("%v: %v\n%s", arguments, err, &out)
	}
	return out.String()
}

func (r repository) fails(arguments ...string) string {
	r.Helper()
	var out strings.Builder
	err := run(&out, r.root, arguments)
	if err == nil {
		r.Fatalf("%v succeeded:\n%s", arguments, &out)
	}
	return out.String() + err.Error()
}
