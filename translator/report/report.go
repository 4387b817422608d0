// Package report writes static pages that set pg-boss's statements and JavaScript beside our queries and Go.
package report

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"strings"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/finding"
)

// Index is the first page.
const Index = "index.html"

//go:embed pages
var pages embed.FS

// site is a folder of pages, all side by side.
type site struct {
	chain     *audit.Chain
	dir       string
	templates *template.Template
	// linked holds the files of the repository that a page links to.
	linked map[string]bool
}

// Write replaces the folder dir with the report. The chain's TraceCalls must have run.
func Write(dir string, chain *audit.Chain) error {
	s := &site{chain: chain, dir: dir, linked: map[string]bool{}}
	functions := template.FuncMap{"link": s.link, "logicPage": logicPage, "anchor": anchor}
	s.templates = template.Must(template.New("").Funcs(functions).ParseFS(pages, "pages/*.html"))
	style, err := pages.ReadFile("pages/report.css")
	if err := errors.Join(err, os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, "report.css"), style, 0o644), s.writeIndex(), s.writeLogic(), s.writeSources())
}

func write[T any](s *site, name, layout string, data T) error {
	var page bytes.Buffer
	if err := s.templates.ExecuteTemplate(&page, layout, data); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.dir, name), page.Bytes(), 0o644)
}

// link gives the address of a line. A browser cannot open a plain file at a line, so the file gets a page.
func (s *site) link(place finding.Place) string {
	s.linked[place.File] = true
	return fmt.Sprintf("%s#L%d", sourcePage(place.File), place.Line)
}

func sourcePage(file string) string { return strings.ReplaceAll(file, "/", "-") + ".html" }

func logicPage(file string) string { return sourcePage("pg-boss/" + file) }

// anchor spells a declaration's name for an address, where a private method's # cannot stand.
func anchor(name string) string { return strings.ReplaceAll(name, "#", "private-") }

func (s *site) writeSources() error {
	type source struct {
		File  string
		Lines []string
	}
	for file := range s.linked {
		lines, err := s.linesOf(file)
		if err == nil {
			err = write(s, sourcePage(file), "source", source{file, lines})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// linesOf reads a file of the repository, with each line at its number.
func (s *site) linesOf(file string) ([]string, error) {
	text, err := os.ReadFile(filepath.Join(s.chain.Root, file))
	return strings.Split("\n"+strings.TrimSuffix(string(text), "\n"), "\n"), err
}
