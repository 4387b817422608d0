package main

import (
	"fmt"
	"html"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/liteboss/liteboss/bench/contender"
	"github.com/liteboss/liteboss/bench/workload"
)

// table holds every run's figure, by line and contender.
type table struct {
	title          string
	lines, columns []string
	runs           map[[2]string][]float64
}

func (t *table) add(work, figure, name string, value float64) {
	line := strings.Trim(work+": "+figure, ": ")
	if t.runs == nil {
		t.runs = map[[2]string][]float64{}
	}
	if !slices.Contains(t.lines, line) {
		t.lines = append(t.lines, line)
	}
	if !slices.Contains(t.columns, name) {
		t.columns = append(t.columns, name)
	}
	t.runs[[2]string{line, name}] = append(t.runs[[2]string{line, name}], value)
}

func (t *table) median(line, name string) float64 {
	return workload.Median(t.runs[[2]string{line, name}])
}

// cell gives the median and half the range as a share of it. For a peer it adds liteboss's figure over the peer's:
// on SQLite, and for a peer on Postgres also on Postgres.
func (t *table) cell(line, name string) string {
	runs, median := t.runs[[2]string{line, name}], t.median(line, name)
	if len(runs) == 0 {
		return ""
	}
	text := number(median)
	if len(runs) > 1 && median > 0 {
		text += fmt.Sprintf(" ±%.0f%%", 50*(slices.Max(runs)-slices.Min(runs))/median)
	}
	var ratios []string
	for _, ours := range []string{liteboss, litebossPostgres} {
		peer := !strings.HasPrefix(name, liteboss) && (ours == liteboss || contender.OnPostgres(name))
		if peer && t.median(line, ours) > 0 && median > 0 {
			ratios = append(ratios, number(t.median(line, ours)/median)+"×")
		}
	}
	if ratios != nil {
		text += " (" + strings.Join(ratios, ", ") + ")"
	}
	return text
}

// number gives three significant digits, with thousands separated.
func number(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	text := strconv.FormatFloat(rounded, 'f', -1, 64)
	for end := len(text) - 3; rounded >= 1000 && end > 0; end -= 3 {
		text = text[:end] + "," + text[end:]
	}
	return text
}

func (t *table) print(out io.Writer) {
	if len(t.lines) == 0 {
		return
	}
	fmt.Fprintf(out, "\n### %s\n\n| | %s |\n|---|%s\n", t.title, strings.Join(t.columns, " | "), strings.Repeat("---|", len(t.columns)))
	for _, line := range t.lines {
		fmt.Fprintf(out, "| %s |", line)
		for _, name := range t.columns {
			fmt.Fprintf(out, " %s |", t.cell(line, name))
		}
		fmt.Fprintln(out)
	}
}

// writeChart draws a group of bars for each line, each group on its own scale. The floor and COPY are no queues, and are left out.
func (t *table) writeChart(path string) error {
	const left, longest, pitch = 150, 430.0, 19
	var body strings.Builder
	y := 24
	fmt.Fprintf(&body, `<text x="12" y="%d" font-size="15" font-weight="600">%s</text>`+"\n", y, html.EscapeString(t.title))
	for _, line := range t.lines {
		names := slices.DeleteFunc(slices.Clone(t.columns), func(name string) bool { return name == floor || name == contender.Copy || t.median(line, name) == 0 })
		best := 0.0
		for _, name := range names {
			best = max(best, t.median(line, name))
		}
		y += 30
		fmt.Fprintf(&body, `<text x="12" y="%d" font-weight="600">%s</text>`+"\n", y, html.EscapeString(line))
		for _, name := range names {
			y += pitch
			colour, width := "#9aa4b1", longest*t.median(line, name)/best
			if strings.HasPrefix(name, liteboss) {
				colour = "#1f6feb"
			}
			fmt.Fprintf(&body, `<text x="%d" y="%d" text-anchor="end">%s</text><rect x="%d" y="%d" width="%.0f" height="14" fill="%s"/>`+
				`<text x="%.0f" y="%d">%s</text>`+"\n",
				left-8, y, name, left, y-12, max(width, 1), colour, left+width+6, y, number(t.median(line, name)))
		}
	}
	svg := fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="660" height="%d" font-family="sans-serif" font-size="13" fill="#1f2328">`+
		"\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s</svg>\n", y+16, body.String())
	return os.WriteFile(path, []byte(svg), 0o644)
}
