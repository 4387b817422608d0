package main

import (
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/translator/pgboss"
	"github.com/liteboss/liteboss/translator/upgrade"
)

var plainFrom = flag.String("from", "", "a version of pg-boss to download, and to compare with the installed one line by line")

// The plain diff here knows nothing of declarations: it finds the lines that one version of a file has more often than the other.
func TestUpgradeDiffHasEveryLineOfAPlainDiff(t *testing.T) {
	if *plainFrom == "" {
		t.Skip("needs -from, and npm's registry")
	}
	r := repository{t, t.TempDir()}
	chain, err := realChain()
	r.check(err)
	older, err := pgboss.Fetch(r.root, *plainFrom)
	r.check(err)
	from, err := chain.LoadPackage(older)
	r.check(err)

	shown := map[fileLine]bool{}
	for _, change := range upgrade.Compare(chain, from, chain.Package).Changes {
		for line := range strings.Lines(change.Diff) {
			if strings.ContainsAny(line[:1], "+-") {
				shown[fileLine{change.File, codeOf(line[1:])}] = true
			}
		}
	}
	surplus := map[fileLine]int{}
	r.countLines(filepath.Join(chain.Root, "node_modules", "pg-boss"), 1, surplus)
	r.countLines(older, -1, surplus)
	lines, files := 0, map[string]bool{}
	for line, count := range surplus {
		if count != 0 && line.code != "" {
			lines, files[line.file] = lines+max(count, -count), true
			if !shown[line] {
				t.Errorf("upgrade-diff leaves out, of %s: %s", line.file, line.code)
			}
		}
	}
	t.Logf("%d lines of code and data differ, in %d files: %v", lines, len(files), slices.Sorted(maps.Keys(files)))
}

type fileLine struct{ file, code string }

// countLines adds weight for each line of a package's JavaScript and JSON in dist/.
func (r repository) countLines(dir string, weight int, counts map[fileLine]int) {
	dist := os.DirFS(filepath.Join(dir, "dist"))
	r.check(fs.WalkDir(dist, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".js", ".json"}, filepath.Ext(file)) {
			return err
		}
		text, err := fs.ReadFile(dist, file)
		for line := range strings.Lines(blockComment.ReplaceAllString(string(text), "")) {
			counts[fileLine{file, codeOf(line)}] += weight
		}
		return err
	}))
}

var (
	blockComment = regexp.MustCompile(`(?ms)^\s*/\*.*?\*/`)
	lineComment  = regexp.MustCompile(`(^|\s)(//|--(\s|$)).*`)
)

// codeOf drops a line's comment, its indentation and the comma at its end.
func codeOf(line string) string {
	return strings.TrimSuffix(strings.TrimSpace(lineComment.ReplaceAllString(line, "")), ",")
}
