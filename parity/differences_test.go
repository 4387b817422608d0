package parity_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// documentedDifferences returns the rows of docs/differences.md, without their first bar.
func documentedDifferences(t *testing.T) (rows []string) {
	page, err := os.ReadFile(filepath.Join("..", "docs", "differences.md"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(page)) {
		if row, ok := strings.CutPrefix(line, "| "); ok && !strings.HasPrefix(row, "Subject |") {
			rows = append(rows, strings.TrimSuffix(row, " |\n"))
		}
	}
	return rows
}

// statedDifferences returns the beginnings of the rows that the scenarios name.
func statedDifferences(t *testing.T) (beginnings []string) {
	for _, step := range allSteps(t) {
		for _, difference := range step.Differences {
			beginnings = append(beginnings, difference.Row)
		}
	}
	return beginnings
}

func TestEveryDifferenceIsDocumented(t *testing.T) {
	rows := documentedDifferences(t)
	for _, beginning := range statedDifferences(t) {
		if !slices.ContainsFunc(rows, func(row string) bool { return strings.HasPrefix(row, beginning) }) {
			t.Errorf("no row of docs/differences.md begins with %q", beginning)
		}
	}
}

// citedTest matches a test's name, and before it its package if that is not the last one named.
var citedTest = regexp.MustCompile("(?:`([\\w/]+)`: )?`(Test\\w+)`")

func TestEveryDocumentedDifferenceHasItsTest(t *testing.T) {
	stated := statedDifferences(t)
	for _, row := range documentedDifferences(t) {
		cell := row[strings.LastIndex(row, " | "):]
		tests, folder := citedTest.FindAllStringSubmatch(cell, -1), ""
		for _, test := range tests {
			if folder = cmp.Or(test[1], folder); !hasTest(t, folder, test[2]) {
				t.Errorf("%s has no %s", folder, test[2])
			}
		}
		needsScenario := len(tests) == 0 || strings.Contains(cell, "scenario")
		if needsScenario && !slices.ContainsFunc(stated, func(beginning string) bool { return strings.HasPrefix(row, beginning) }) {
			t.Errorf("no scenario states: %s", row)
		}
	}
}

func hasTest(t *testing.T, folder, name string) bool {
	paths, _ := filepath.Glob(filepath.Join("..", folder, "*_test.go"))
	return slices.ContainsFunc(paths, func(path string) bool {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Contains(string(text), "\nfunc "+name+"(")
	})
}
