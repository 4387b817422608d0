package sample

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

//go:embed hook.go.txt
var hookSource string

// serverVariable names the Postgres server. With it the tests run on Postgres, and without it on SQLite.
const serverVariable = "LITEBOSS_TEST_POSTGRES"

// packages lists the packages whose tests are run, and on which engines.
var packages = map[string][]string{
	"queue": engines, "queue/web": engines, "parity": engines, "internal/engine/transfer": engines,
	"queue/sqlite": {"sqlite"}, "queue/postgres": {"postgres"},
}

// test is one test on one engine.
type test struct{ engine, folder, file, name string }

func (t test) String() string { return t.engine + " " + t.folder + " " + t.name }

// baseline is a test's run without a mutant.
type baseline struct {
	// Queries is empty if the test failed, so that no mutant meets it.
	Queries []string
	Took    time.Duration
}

var (
	testFunction = regexp.MustCompile(`(?m)^func (Test\w+)\(t \*testing\.T\)`)
	// A test that is cut short would leave a server of its own behind.
	ownServer = regexp.MustCompile(`pgtest\.(OwnServer|StartServer|\w*Bouncer)`)
)

// listTests gives a package's tests. Those of parity are the subjects of its scenarios.
func (w *workshop) listTests(folder, engine string) (tests []test, _ error) {
	pattern := "*_test.go"
	if folder == "parity" {
		pattern = "scenarios/*.txt"
	}
	files, err := filepath.Glob(filepath.Join(w.root, folder, pattern))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if subject, ok := strings.CutSuffix(filepath.Base(file), ".txt"); ok {
			tests = append(tests, test{engine, folder, subject, "TestScenarios/" + subject})
		} else if !ownServer.Match(text) {
			for _, match := range testFunction.FindAllSubmatch(text, -1) {
				tests = append(tests, test{engine, folder, filepath.Base(file), string(match[1])})
			}
		}
	}
	return tests, err
}

// prepareTests builds the binaries, and learns which queries each new test runs.
func (w *workshop) prepareTests(ctx context.Context) error {
	if os.Getenv(serverVariable) == "" {
		return errors.New("there is no Postgres server: run make mutant-tests, or set " + serverVariable)
	}
	if err := w.readHook(); err != nil {
		return err
	}
	overlay, err := w.overlay(shared, w.hook)
	if err != nil {
		return err
	}
	for folder, engines := range packages {
		for _, engine := range engines {
			tests, err := w.listTests(folder, engine)
			if err != nil {
				return err
			}
			w.tests = append(w.tests, tests...)
		}
	}
	slices.SortFunc(w.tests, func(a, b test) int { return strings.Compare(b.String(), a.String()) })
	if err := w.build(ctx, shared, overlay, slices.Collect(maps.Keys(packages))...); err != nil {
		return err
	}
	return each(w, w.unlearnt(), func(t test) error {
		start := time.Now()
		queries, passed, err := w.run(ctx, shared, t, time.Minute)
		if !passed {
			queries = nil
		}
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.known.Tests[t.String()] = &baseline{queries, time.Since(start)}
		return err
	})
}

// shared is the folder of the binaries that serve every mutant whose text can be swapped in.
const shared = "shared"

// build puts the test binaries of some packages in a folder of the workshop.
func (w *workshop) build(ctx context.Context, into, overlay string, folders ...string) error {
	arguments := []string{"test", "-c", "-vet=off", "-ldflags=-s -w", overlay, "-o", w.path(into) + string(filepath.Separator)}
	for _, folder := range folders {
		arguments = append(arguments, "./"+folder)
	}
	_, err := w.goCommand(ctx, ".", arguments...)
	return err
}

func (w *workshop) unlearnt() []test {
	return slices.DeleteFunc(slices.Clone(w.tests), func(t test) bool { return w.known.Tests[t.String()] != nil })
}

var packageClause = regexp.MustCompile(`(?m)^package (\w+)`)

// readHook makes the files by which each generated package sends its queries through the hook.
func (w *workshop) readHook() error {
	w.hook = map[string]string{}
	for _, engine := range engines {
		file := filepath.Join("generated", engine, "db.go")
		text, err := os.ReadFile(filepath.Join(w.root, file))
		if err != nil {
			return err
		}
		before, after, found := strings.Cut(string(text), "&Queries{db: db}")
		if !found {
			return fmt.Errorf("%s no longer makes its Queries as the hook expects", file)
		}
		w.hook[file] = before + "&Queries{db: hooked{db}}" + after
		w.hook[filepath.Join("generated", engine, "hook.go")] = strings.NewReplacer(
			"PACKAGE", packageClause.FindStringSubmatch(before)[1], "ENGINE", engine).Replace(hookSource)
	}
	return nil
}

// run gives the queries that a test ran, and whether it passed.
func (w *workshop) run(ctx context.Context, binaries string, t test, timeout time.Duration, environment ...string) (queries []string, passed bool, _ error) {
	log, err := os.CreateTemp(w.dir, "queries-")
	if err != nil {
		return nil, false, err
	}
	defer os.Remove(log.Name())
	defer log.Close()
	command := exec.CommandContext(ctx, w.path(binaries, path.Base(t.folder)+".test"), "-test.short", "-test.failfast",
		"-test.timeout="+timeout.String(), "-test.run=^"+strings.ReplaceAll(t.name, "/", "$/^")+"$")
	command.Dir = filepath.Join(w.root, t.folder)
	command.Env = slices.Concat(os.Environ(), environment, []string{"MUTANT_LOG=" + log.Name()})
	if t.engine == "sqlite" {
		command.Env = append(command.Env, serverVariable+"=")
	}
	err = command.Run()
	if _, failed := errors.AsType[*exec.ExitError](err); err != nil && !failed {
		return nil, false, err
	}
	text, unread := os.ReadFile(log.Name())
	return strings.Fields(string(text)), err == nil, unread
}
