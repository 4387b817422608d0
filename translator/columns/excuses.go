package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/liteboss/liteboss/translator/finding"
)

const excusesFile = "queries/columns.yaml"

// An excuse lets one place leave out one item. The place may begin with an engine and a colon, and the item may be table.*.
type excuse struct {
	place, item string
	at          finding.Place
}

func (e excuse) covers(p passage) bool {
	table, whole := strings.CutSuffix(e.item, ".*")
	return (e.place == p.place || e.place == p.engine+":"+p.place) && (e.item == p.item || whole && strings.HasPrefix(p.item, table+"."))
}

// readExcuses reads a map of places to a map of items to their reason. Several names in one key are parted by spaces.
func readExcuses(root string) (excuses []excuse, _ error) {
	text, err := os.ReadFile(filepath.Join(root, excusesFile))
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil || len(document.Content) == 0 {
		return nil, err
	}
	for entry := range slices.Chunk(document.Content[0].Content, 2) {
		at := finding.Place{File: excusesFile, Line: entry[0].Line}
		var reasons map[string]string
		if err := entry[1].Decode(&reasons); err != nil {
			return nil, fmt.Errorf("%s: %w", at, err)
		}
		for _, items := range slices.Sorted(maps.Keys(reasons)) {
			if reasons[items] == "" {
				return nil, fmt.Errorf("%s: %s needs a reason", at, items)
			}
			for place := range strings.FieldsSeq(entry[0].Value) {
				for item := range strings.FieldsSeq(items) {
					excuses = append(excuses, excuse{place, item, at})
				}
			}
		}
	}
	return excuses, nil
}

// judge reports each passage that is neither carried nor excused, and each excuse that is untrue or excuses nothing.
func judge(passages []passage, excuses []excuse) (findings finding.List) {
	used := map[excuse]bool{}
	for _, p := range passages {
		i := slices.IndexFunc(excuses, func(e excuse) bool { return e.covers(p) })
		switch {
		case i < 0 && !p.carried:
			findings.Addf(p.at, "%s", p.fault)
		case i >= 0 && p.carried:
			findings.Addf(excuses[i].at, "%s is excused at %s, but %s carries it", p.item, excuses[i].place, p.at)
		}
		if i >= 0 {
			used[excuses[i]] = true
		}
	}
	for _, e := range excuses {
		if !used[e] {
			findings.Addf(e.at, "%s has no %s to leave out", e.place, e.item)
		}
	}
	findings.Sort()
	return findings
}
