// Package liteboss_test checks the manual against the code.
package liteboss_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// projectFiles returns the text of the project's files whose names end in suffix.
func projectFiles(t *testing.T, suffix string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return filepath.SkipDir
		case strings.HasSuffix(path, suffix):
			text, err := os.ReadFile(path)
			files[path] = string(text)
			return err
		}
		return nil
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files: %v", len(files), err)
	}
	return files
}

var goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")

func squeezed(code string) string { return strings.Join(strings.Fields(code), " ") }

func TestTheManualsCodeIsFromExamples(t *testing.T) {
	pages, examples := projectFiles(t, ".md"), projectFiles(t, "example_test.go")
	for page, sources := range map[string]string{
		"README.md": "queue/example_test.go", "docs/additions.md": "queue/additions_example_test.go",
		"docs/verdicts.md": "queue/additions_example_test.go",
		"docs/steps.md":    "queue/steps_example_test.go", "docs/http.md": "queue/web/example_test.go", "docs/sqlite.md": "queue/methods_example_test.go",
		"docs/workers.md":     "queue/methods_example_test.go queue/queuetest/signup_example_test.go",
		"docs/application.md": "drivers/example/example_test.go queue/schedule_example_test.go",
		"docs/recipes.md":     "examples/recipes/example_test.go",
	} {
		var code strings.Builder
		for source := range strings.FieldsSeq(sources) {
			code.WriteString(examples[filepath.FromSlash(source)])
		}
		blocks := goBlock.FindAllStringSubmatch(pages[filepath.FromSlash(page)], -1)
		if len(blocks) == 0 {
			t.Errorf("%s shows no code", page)
		}
		for _, block := range blocks {
			if !strings.Contains(squeezed(code.String()), squeezed(block[1])) {
				t.Errorf("not in %s:\n%s", sources, block[1])
			}
		}
	}
}

// A reader who pastes the guide's blocks must get a program that compiles, so they are all of it, in order.
func TestTheGuideShowsItsWholeProgram(t *testing.T) {
	var shown, program strings.Builder
	for _, block := range goBlock.FindAllStringSubmatch(projectFiles(t, "guide.md")[filepath.Join("docs", "guide.md")], -1) {
		shown.WriteString(block[1])
	}
	for _, name := range []string{"main.go", "main_test.go"} {
		text, err := os.ReadFile(filepath.Join("examples", "guide", name))
		if err != nil {
			t.Fatal(err)
		}
		_, code, _ := strings.Cut(string(text), "package main")
		program.WriteString("package main" + code)
	}
	if diff := cmp.Diff(strings.Fields(program.String()), strings.Fields(shown.String())); diff != "" {
		t.Errorf("-examples/guide +docs/guide.md:\n%s", diff)
	}
}

// anchors returns what may follow # in a link to a page, as GitHub makes it from each heading.
func anchors(page string) (all []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		all = append(all, strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

func TestLinksLeadSomewhereAndTheReadmeListsEveryPage(t *testing.T) {
	pages := projectFiles(t, ".md")
	code := regexp.MustCompile("(?s)```.*?```")
	link := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	for page, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if match[2] != "" && !slices.Contains(anchors(pages[target]), match[2]) {
				t.Errorf("%s: %s has no heading for #%s", page, target, match[2])
			}
		}
		if filepath.Dir(page) == "docs" && !strings.Contains(pages["README.md"], "("+filepath.ToSlash(page)+")") {
			t.Errorf("the README does not link to %s", page)
		}
	}
}
