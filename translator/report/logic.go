package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/cite"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/pgboss"
)

// logic is the page of one of pg-boss's files.
type logic struct {
	File         string
	Files        []string
	Declarations []declaration
}

type declaration struct {
	*cite.Citation
	Source string
	Code   []code
}

// code is a Go declaration or, with no Text, a whole file.
type code struct {
	Name, Text string
	Place      finding.Place
}

func (s *site) files() []string { return slices.Sorted(maps.Keys(s.chain.Package.Files)) }

func (s *site) writeLogic() error {
	for _, file := range s.files() {
		page, found := logic{File: file, Files: s.files()}, s.chain.Package.Files[file]
		inOrder := func(a, b string) int { return cmp.Or(found[a].First-found[b].First, strings.Compare(a, b)) }
		for _, name := range slices.SortedFunc(maps.Keys(found), inOrder) {
			ref := pgboss.Ref{File: file, Name: name}
			citing, err := s.citing(ref)
			if err != nil {
				return err
			}
			// One with no citation is among the findings.
			if citation := s.chain.Citations.Of(ref); citation != nil {
				page.Declarations = append(page.Declarations, declaration{citation, found[name].Source, citing})
			}
		}
		if err := write(s, logicPage(file), "logic", page); err != nil {
			return err
		}
	}
	return nil
}

func (s *site) citing(ref pgboss.Ref) (list []code, _ error) {
	for _, mention := range s.chain.MentionsOf(ref) {
		on := mention.On
		if on.Name == "" {
			list = append(list, code{Name: "The whole " + string(mention.Scope), Place: mention.Place})
			continue
		}
		lines, err := s.linesOf(on.File)
		if err != nil {
			return nil, err
		}
		first := on.First
		for strings.HasPrefix(strings.TrimSpace(lines[first-1]), "//") {
			first--
		}
		list = append(list, code{on.Name, strings.Join(lines[first:on.Last+1], "\n"), finding.Place{File: on.File, Line: on.First}})
	}
	return slices.Compact(list), nil
}
