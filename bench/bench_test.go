package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	if os.Getenv(childEnv) != "" {
		main()
		return
	}
	m.Run()
}

// The figures of so small a run mean nothing. It shows that every contender still runs every workload.
func TestEveryRowGetsAFigure(t *testing.T) {
	var out strings.Builder
	chart := filepath.Join(t.TempDir(), "chart.svg")
	arguments := []string{"-rounds", "1", "-size", "0.01", "-chart", chart, "-only", "^[^u]"}
	if err := run(t.Context(), arguments, &out); err != nil {
		t.Fatal(err)
	}
	for _, s := range sections {
		for _, r := range s.rows {
			if !regexp.MustCompile(`(?m)^\| ` + regexp.QuoteMeta(r.title) + `[^|]*\| \d`).MatchString(out.String()) {
				t.Errorf("no figure for %s/%s in:\n%s", s.key, r.key, out.String())
			}
		}
	}
	svg, err := os.ReadFile(chart)
	if err != nil || xml.Unmarshal(svg, new(struct{})) != nil || !strings.Contains(string(svg), "River") {
		t.Errorf("the chart: %v\n%s", err, svg)
	}
}

func TestACellHasTheMedianTheSpreadAndTheRatio(t *testing.T) {
	var figures table
	for i, value := range []float64{900, 1000, 1100} {
		figures.add("work", "", river, value)
		figures.add("work", "", liteboss, 12_345+float64(i))
	}
	if ours, theirs := figures.cell("work", liteboss), figures.cell("work", river); ours != "12,300 ±0%" || theirs != "1,000 ±10% (12.3×)" {
		t.Fatalf("%q and %q", ours, theirs)
	}
}
