package sample

import (
	"cmp"
	"context"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/translator/mutate"
)

func queryOf(m *mutate.Mutant) string { return m.Engine + "." + m.Statement.Name }

var (
	wordOfName = regexp.MustCompile(`[A-Z][a-z]{3,}`)
	commonWord = regexp.MustCompile(`^(Job|Queue|With)s?$`)
)

// remaining lists the tests that a mutant has still to meet: first those that share a word with its query, then those of
// its subject, and among equals the quickest.
func (w *workshop) remaining(m *mutate.Mutant) []test {
	tests := slices.DeleteFunc(slices.Clone(w.tests), func(t test) bool {
		known := w.known.Tests[t.String()]
		return known == nil || !slices.Contains(known.Queries, queryOf(m))
	})
	rareWords := slices.DeleteFunc(wordOfName.FindAllString(m.Statement.Name, -1), commonWord.MatchString)
	for i, word := range rareWords {
		rareWords[i] = strings.TrimSuffix(word, "s")
	}
	distance := func(t test) int {
		switch {
		case slices.ContainsFunc(rareWords, func(word string) bool { return strings.Contains(t.name, word) }):
			return 0
		case strings.Contains(t.file, strings.TrimSuffix(m.Statement.Subject(), "s")):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(tests, func(a, b test) int {
		return cmp.Or(distance(a)-distance(b), cmp.Compare(w.known.Tests[a.String()].Took, w.known.Tests[b.String()].Took))
	})
	passed := w.fate(m).Passed
	return slices.DeleteFunc(tests[:min(len(tests), mostTests)], func(t test) bool { return slices.Contains(passed, t.String()) })
}

// undecided reports whether a mutant that nothing has caught has more to meet.
func (w *workshop) undecided(m *mutate.Mutant) bool {
	f := w.fate(m)
	return f.Source != "" && !f.Compiles || len(w.unlearnt()) > 0 || len(w.remaining(m)) > 0
}

func (w *workshop) try(ctx context.Context, m *mutate.Mutant) error {
	f := w.fate(m)
	if f.Unbuilt != "" || f.FailedBy != "" || !w.undecided(m) {
		return nil
	}
	if f.Source == "" {
		return w.test(ctx, m, shared, func(test) error { return nil }, "MUTANT_NAME="+queryOf(m), "MUTANT_SQL="+f.SQL)
	}
	// Its Go differs, so it needs binaries of its own.
	own := keyOf(m)
	defer os.RemoveAll(w.path(own))
	files, err := w.replacing(m, f.Source)
	if err != nil {
		return err
	}
	maps.Copy(files, w.hook)
	overlay, err := w.overlay(own, files)
	if err == nil {
		err = w.compile(ctx, m, f, overlay)
	}
	if err != nil || !f.Compiles {
		return err
	}
	return w.test(ctx, m, own, func(t test) error { return w.build(ctx, own, overlay, t.folder) })
}

// test runs a mutant's tests until one fails. It calls prepare before each.
func (w *workshop) test(ctx context.Context, m *mutate.Mutant, binaries string, prepare func(test) error, environment ...string) error {
	f := w.fate(m)
	for _, t := range w.remaining(m) {
		if w.late() {
			return nil
		}
		if err := prepare(t); err != nil {
			return err
		}
		caught, err := w.catches(ctx, binaries, t, m, environment)
		if err != nil {
			return err
		}
		if caught {
			f.FailedBy = t.String()
			return nil
		}
		f.Passed = append(f.Passed, t.String())
	}
	return nil
}

// catches reports whether a test runs a mutant and fails, twice in a row, so that a busy machine alone catches nothing.
func (w *workshop) catches(ctx context.Context, binaries string, t test, m *mutate.Mutant, environment []string) (bool, error) {
	timeout := 20*time.Second + 5*w.known.Tests[t.String()].Took
	for range 2 {
		queries, passed, err := w.run(ctx, binaries, t, timeout, environment...)
		if err != nil || passed || !slices.Contains(queries, queryOf(m)) {
			return false, err
		}
	}
	return true, nil
}
