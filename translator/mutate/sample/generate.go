package sample

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/liteboss/liteboss/translator/mutate"
)

var engines = []string{"sqlite", "postgres"}

var complaint = regexp.MustCompile(`(?m)\bm([0-9a-f]+)\.sql:\d+:\d+: (.*)`)

// generate has sqlc compile the mutants that it has not seen, all in one run, each under a name of its own.
func (w *workshop) generate(ctx context.Context, mutants mutate.Results) error {
	mutants = mutants.Where(func(m *mutate.Mutant) bool { return !w.fate(m).Generated })
	for len(mutants) > 0 {
		if err := w.layOut(mutants); err != nil {
			return err
		}
		output, err := w.goCommand(ctx, "translator", "tool", "sqlc", "generate", "--file", w.path("sqlc", "sqlc.yaml"))
		if err == nil {
			break
		}
		complaints := complaint.FindAllStringSubmatch(output, -1)
		if len(complaints) == 0 {
			return err
		}
		for _, match := range complaints {
			*w.known.Fates[match[1]] = fate{Generated: true, Unbuilt: match[2]}
		}
		mutants = mutants.Where(func(m *mutate.Mutant) bool { return !w.fate(m).Generated })
	}
	for _, m := range mutants {
		if err := w.collect(m); err != nil {
			return fmt.Errorf("%s: %w", m, err)
		}
	}
	return nil
}

func suffixOf(m *mutate.Mutant) string { return "Mutant" + keyOf(m) }

func (w *workshop) layOut(mutants mutate.Results) error {
	settings, err := os.ReadFile(filepath.Join(w.root, "sqlc.yaml"))
	err = errors.Join(err, os.RemoveAll(w.path("sqlc")), writeFile(w.path("sqlc", "sqlc.yaml"), settings))
	for _, engine := range engines {
		folder := filepath.Join("queries", engine)
		err = errors.Join(err,
			os.CopyFS(w.path("sqlc", folder, "schema"), os.DirFS(filepath.Join(w.root, folder, "schema"))),
			// sqlc refuses a folder with no query.
			writeFile(w.path("sqlc", folder, "filler.sql"), []byte("-- name: Filler :one\nSELECT 1;\n")))
	}
	for _, m := range mutants {
		text := fmt.Sprintf("-- name: %s%s %s\n%s", m.Statement.Name, suffixOf(m), m.Statement.Command, m.SQL)
		err = errors.Join(err, writeFile(w.path("sqlc", "queries", m.Engine, "m"+keyOf(m)+".sql"), []byte(text)))
	}
	return err
}

func generatedFile(m *mutate.Mutant) string {
	return filepath.Join("generated", m.Engine, m.Statement.Subject()+".sql.go")
}

// collect reads sqlc's code for a mutant.
func (w *workshop) collect(m *mutate.Mutant) error {
	original, err := os.ReadFile(filepath.Join(w.root, generatedFile(m)))
	if err != nil {
		return err
	}
	mutated, err := os.ReadFile(w.path("sqlc", "generated", m.Engine, "m"+keyOf(m)+".sql.go"))
	if err != nil {
		return err
	}
	source := strings.ReplaceAll(string(mutated), suffixOf(m), "")
	sql, err := swappable(string(original), source, m.Statement.Name)
	if f := w.fate(m); sql != "" {
		*f = fate{Generated: true, SQL: sql}
	} else if err == nil {
		*f = fate{Generated: true, Source: source}
	}
	return err
}

var placeholder = regexp.MustCompile(`[?$]\d+`)

// swappable gives a mutant's SQL with its parameters numbered as the real function binds them. It gives nothing
// if the two functions differ in what they bind or scan.
func swappable(originalSource, mutatedSource, name string) (string, error) {
	original, err := readGenerated(originalSource, name)
	if err != nil {
		return "", err
	}
	mutated, err := readGenerated(mutatedSource, name)
	if err != nil || !slices.Equal(original.scanned, mutated.scanned) ||
		!slices.Equal(slices.Sorted(slices.Values(original.bound)), slices.Sorted(slices.Values(mutated.bound))) {
		return "", err
	}
	return placeholder.ReplaceAllStringFunc(mutated.sql, func(text string) string {
		n, _ := strconv.Atoi(text[1:]) // the pattern has only digits
		return text[:1] + strconv.Itoa(1+slices.Index(original.bound, mutated.bound[n-1]))
	}), nil
}

// generated is one of sqlc's functions.
type generated struct {
	sql            string
	bound, scanned []string
}

func readGenerated(source, name string) (g generated, _ error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return g, err
	}
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok && strings.HasPrefix(literal.Value, "`-- name: "+name+" ") {
			g.sql = strings.Trim(literal.Value, "`")
		}
		if function, ok := node.(*ast.FuncDecl); ok && function.Name.Name == name {
			for node := range ast.Preorder(function) {
				if call, ok := node.(*ast.CallExpr); ok {
					switch callee := types.ExprString(call.Fun); {
					case strings.HasPrefix(callee, "q.db."):
						g.bound = spell(call.Args[2:])
					case strings.HasSuffix(callee, ".Scan"):
						g.scanned = spell(call.Args)
					}
				}
			}
		}
	}
	if g.sql == "" {
		return g, fmt.Errorf("sqlc made no %s", name)
	}
	return g, nil
}

func spell(arguments []ast.Expr) (texts []string) {
	for _, argument := range arguments {
		texts = append(texts, types.ExprString(argument))
	}
	return texts
}

// replacing gives the files that put a mutant's function in place of the real one.
func (w *workshop) replacing(m *mutate.Mutant, source string) (map[string]string, error) {
	original, err := os.ReadFile(filepath.Join(w.root, generatedFile(m)))
	declared := regexp.MustCompile(`\b(?i:` + m.Statement.Name + `)(Params|Row)?\b`)
	return map[string]string{
		generatedFile(m): declared.ReplaceAllString(string(original), "${0}Replaced"),
		filepath.Join("generated", m.Engine, "mutant.go"): source,
	}, err
}

// compile builds a mutant's engine.
func (w *workshop) compile(ctx context.Context, m *mutate.Mutant, f *fate, overlay string) error {
	output, err := w.goCommand(ctx, ".", "build", overlay, "./queue/"+m.Engine)
	// Only a complaint about the code that calls the query is the mutant's doing.
	switch line := callerComplaint.FindString(output); {
	case err == nil:
		f.Compiles = true
	case line == "":
		return err
	default:
		f.Unbuilt = line
	}
	return nil
}

var callerComplaint = regexp.MustCompile(`(?m)^(queue|internal)\S+\.go:\d+:\d+: .*`)
