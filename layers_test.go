package liteboss_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/liteboss/liteboss/"

// layers are in order from the bottom. A package may import those of its own layer and of the layers below it.
var layers = [][]string{
	{"internal/errs", "internal/clock", "internal/engine/column"},
	{"internal/pgcompat"},
	{"internal/store"},
	{"internal/attorney", "internal/telemetry", "internal/memory"},
	{"internal/core"},
	{"internal/feature"},
	{"internal/run"},
	{"queries", "generated", "internal/engine"},
	{"queue"},
	{"internal/front", "queue/web"},
	{"cmd", "internal/testkit"},
}

// apart names what a package may not import, though it is not above it.
var apart = []struct{ from, to, why string }{
	{`^internal/feature/`, `^internal/feature/`, "a feature touches no other"},
	{`^(queue|queue/web|internal/front/.*)$`, `^(generated|queries|internal/engine/(sqlite|postgres)|queue/(sqlite|postgres|internal))`, "shared code has no engine"},
	{`sqlite`, `postgres`, "one engine needs no other"},
	{`postgres`, `sqlite`, "one engine needs no other"},
	{`^(cmd|queue)`, `^internal/testkit`, "test kits stay out of the product"},
}

// layerOf goes by the longest prefix, and gives -1 for none.
func layerOf(path string) int {
	found, longest := -1, 0
	for i, layer := range layers {
		for _, prefix := range layer {
			if strings.HasPrefix(path+"/", prefix+"/") && len(prefix) > longest {
				found, longest = i, len(prefix)
			}
		}
	}
	return found
}

func TestImportsPointDown(t *testing.T) {
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./internal/...", "./queue/...", "./cmd/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], module)
		if layerOf(from) < 0 {
			t.Errorf("%s is in no layer", from)
		}
		for _, path := range paths[1:] {
			to, ours := strings.CutPrefix(path, module)
			if ours && layerOf(to) > layerOf(from) {
				t.Errorf("%s imports %s, which is above it", from, to)
			}
			for _, rule := range apart {
				if ours && regexp.MustCompile(rule.from).MatchString(from) && regexp.MustCompile(rule.to).MatchString(to) {
					t.Errorf("%s imports %s, but %s", from, to, rule.why)
				}
			}
		}
	}
}

// movesJobs matches SQL that makes or deletes jobs, or writes their state.
var movesJobs = regexp.MustCompile(`(?s)(?:INSERT (?:OR \w+ )?INTO|DELETE FROM) (?:liteboss_job|pgboss\.job)\b|` +
	`UPDATE (?:OR \w+ )?(?:liteboss_job|pgboss\.job)\b[^;]*?\bSET\b(?:[^;]*?,)?\s+state =`)

// seam matches the calls that report transitions, and the causes that an engine hands to its own wrappers of them.
var seam = regexp.MustCompile(`^step\.(Send|Claim|Settle|Copied|Report\w*)$|` +
	`^store\.(Completion|Failure|Expiration|Cancellation|Resumption|Retrial|GiveBack|Redrive|Deletion)$`)

// taker matches the signature of what Step.Claim runs on SQLite.
var taker = regexp.MustCompile(`\*store\.Step, \w+ \*store\.FetchRequest`)

// unreported matches the queries that move jobs with no transition. A copy brings the features' own tables with the jobs,
// and a bridge is no job to run: it records, in an internal queue, that a schedule's occurrence was sent.
var unreported = regexp.MustCompile(`^(WriteJobRows?|InsertBridge|DeleteFutureBridges)$`)

// function is what one function of an engine names.
type function struct {
	name    string
	queries []string
	others  []string
	reports bool
}

// A query is inside a seam if the function that runs it calls one, or if all the ways to that function are inside one.
// queue's TestTransitionsTellAllThatBecomesOfJobs checks what they report.
func TestNoQueryMovesAJobPastTheSeams(t *testing.T) {
	for engine, folder := range map[string]string{"sqlite": "queue/internal/sqlitestore", "postgres": "queue/postgres"} {
		functions := functionsOf(t, folder)
		var inside func(f *function, seen []*function) bool
		inside = func(f *function, seen []*function) bool {
			callers := slices.DeleteFunc(slices.Clone(functions), func(caller *function) bool {
				return caller == f || slices.Contains(seen, caller) || !slices.Contains(caller.others, f.name)
			})
			return f.reports || !token.IsExported(f.name) && len(callers) > 0 &&
				!slices.ContainsFunc(callers, func(caller *function) bool { return !inside(caller, append(seen, f)) })
		}
		checked := 0
		for _, query := range movingQueries(t, engine) {
			users := slices.DeleteFunc(slices.Clone(functions), func(f *function) bool { return !slices.Contains(f.queries, query) })
			if len(users) == 0 {
				t.Errorf("%s: no function runs %s on a tx", engine, query)
			}
			for _, f := range users {
				if checked++; !inside(f, nil) {
					t.Errorf("%s: %s runs %s outside the seams", engine, f.name, query)
				}
			}
		}
		if checked < 15 {
			t.Errorf("%s: only %d uses were found", engine, checked)
		}
	}
}

func movingQueries(t *testing.T, engine string) (names []string) {
	files, _ := filepath.Glob("queries/" + engine + "/*.sql")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, query := range strings.Split(string(text), "-- name: ")[1:] {
			if name := strings.Fields(query)[0]; movesJobs.MatchString(query) && !unreported.MatchString(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func functionsOf(t *testing.T, folder string) (functions []*function) {
	files, _ := filepath.Glob(folder + "/*.go")
	for _, file := range slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
		syntax, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range syntax.Decls {
			if declaration, ok := declaration.(*ast.FuncDecl); ok {
				functions = append(functions, functionOf(declaration))
			}
		}
	}
	return functions
}

func functionOf(declaration *ast.FuncDecl) *function {
	f := &function{name: declaration.Name.Name}
	for node := range ast.Preorder(declaration) {
		switch node := node.(type) {
		case *ast.FuncType:
			f.reports = f.reports || taker.MatchString(types.ExprString(node))
		case *ast.Ident:
			f.others = append(f.others, node.Name)
		case *ast.SelectorExpr:
			switch on := types.ExprString(node.X); {
			case seam.MatchString(on + "." + node.Sel.Name):
				f.reports = true
			case on == "tx" || on == "tx.Kept()":
				f.queries = append(f.queries, node.Sel.Name)
			}
		}
	}
	return f
}
