// Package sample draws mutants from all the queries, and runs the tests on those that the audit misses.
//
// The test binaries are built once, with a hook that can swap one query's text. A mutant meets only the tests that
// run its query, and stops at the first that fails. What has been learnt is kept in a folder, so a run can be cut short and resumed.
package sample

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/mutate"
)

const (
	// goal is the percentage of the sample that the audit, the build or a test must catch.
	goal = 99
	// atOnce is above a small machine's cores, since the tests mostly wait.
	atOnce = 4
	// mostTests is how many tests a mutant must pass to count as a survivor, if more than that run its query.
	mostTests = 30
)

// Run measures a sample of a size. It starts nothing new after the time is up.
func Run(ctx context.Context, out io.Writer, chain *audit.Chain, size int, limit time.Duration) error {
	all, err := mutate.All(chain)
	if err != nil {
		return err
	}
	all = all.Where(func(m *mutate.Mutant) bool { return !m.Statement.Schema })
	drawn := draw(all, size)
	if err := drawn.Audit(); err != nil {
		return err
	}
	missed := drawn.Where(func(m *mutate.Mutant) bool { return m.Caught == "" })
	w, err := openWorkshop(chain.Root, filepath.Join(chain.Root, ".mutants"), time.Now().Add(limit))
	if err != nil {
		return err
	}
	err = w.measure(ctx, missed)
	if err = errors.Join(err, w.save()); err != nil {
		return err
	}
	return w.report(out, len(all), drawn, missed)
}

// seed picks the sample. Tests are written for the survivors of the usual one, so only another gives an unbiased share.
var seed = cmp.Or(os.Getenv("SEED"), "1")

// keyOf names a mutant by its text, so that it keeps its place in the draw while other queries change.
func keyOf(m *mutate.Mutant) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join([]string{seed, m.Engine, m.Statement.Name, m.SQL}, "\n"))))
}

func draw(all mutate.Results, size int) mutate.Results {
	keys := map[*mutate.Mutant]string{}
	for _, m := range all {
		keys[m] = keyOf(m)
	}
	sorted := slices.SortedFunc(slices.Values(all), func(a, b *mutate.Mutant) int { return strings.Compare(keys[a], keys[b]) })
	return sorted[:min(size, len(sorted))]
}

func (w *workshop) measure(ctx context.Context, missed mutate.Results) error {
	if err := w.generate(ctx, missed); err != nil {
		return err
	}
	if err := w.prepareTests(ctx); err != nil {
		return err
	}
	return each(w, missed, func(m *mutate.Mutant) error { return w.try(ctx, m) })
}

// each works on several items at once, until the time is up.
func each[T any](w *workshop, items []T, work func(T) error) error {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, item := range items {
		group.Go(func() error {
			if w.late() {
				return nil
			}
			return work(item)
		})
	}
	return group.Wait()
}

func (w *workshop) report(out io.Writer, population int, drawn, missed mutate.Results) error {
	var unbuilt, failed, survived, pending int
	for _, m := range missed {
		switch f := w.fate(m); {
		case f.Unbuilt != "":
			unbuilt++
		case f.FailedBy != "":
			failed++
		case w.undecided(m):
			pending++
			fmt.Fprintln(out, "to try:", m)
		default:
			survived++
			fmt.Fprintf(out, "survived %d tests: %s\n", len(f.Passed), m)
		}
	}
	caught := len(drawn) - survived - pending
	fmt.Fprintf(out, "Of %d mutants drawn from %d, the audit caught %d, the build %d and the tests %d. %d survived.\n",
		len(drawn), population, len(drawn)-len(missed), unbuilt, failed, survived)
	if pending > 0 {
		return fmt.Errorf("the time was up with %d mutants to try, and %d tests to learn: run it again to go on", pending, len(w.unlearnt()))
	}
	fmt.Fprintf(out, "That is %.1f%%.\n", 100*float64(caught)/float64(max(len(drawn), 1)))
	if len(drawn) == 0 || 100*caught < goal*len(drawn) {
		return fmt.Errorf("%d of %d mutants were caught, which is under %d%%", caught, len(drawn), goal)
	}
	return nil
}
