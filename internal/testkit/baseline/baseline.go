// Package baseline holds a surface, written as lines, to the committed list of what has been promised.
package baseline

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var grow = flag.Bool("baseline", false, "add what is new to the baselines")

// Check fails for each line of the file that is gone, and for each that it lacks.
func Check(t testing.TB, path string, lines []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range without(promised, lines) {
		t.Errorf("a breaking change: %s promises %q", path, line)
	}
	added := without(lines, promised)
	if !*grow {
		for _, line := range added {
			t.Errorf("%s lacks %q: once it is to stay for good, run make baseline", path, line)
		}
		return
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(promised, added...))))
	if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}
