package parity

import (
	"fmt"
	"regexp"
	"strings"
)

// givenPrefix begins the ids that a scenario writes as $1, $2 and so on. They sort by number.
const givenPrefix = "00000000-0000-4000-8000-"

var uuidPattern = regexp.MustCompile(`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// labels gives a side's random ids the names id1, id2 and so on, in the order it meets them.
// An id that the scenario chose is not random, and keeps its value.
type labels struct {
	byID    map[string]string
	byLabel map[string]string
	random  int
}

func newLabels() *labels {
	return &labels{byID: map[string]string{}, byLabel: map[string]string{}}
}

func (l *labels) add(id, label string) {
	l.byID[id], l.byLabel[label] = label, id
}

// given returns the id that $n stands for.
func (l *labels) given(n int) string {
	id := fmt.Sprintf("%s%012d", givenPrefix, n)
	l.add(id, fmt.Sprintf("$%d", n))
	return id
}

// keep exempts the ids that a scenario spells out.
func (l *labels) keep(text string) {
	for _, id := range uuidPattern.FindAllString(strings.ToLower(text), -1) {
		if _, known := l.byID[id]; !known {
			l.add(id, id)
		}
	}
}

// mask copies a value with labels for its ids, and labels those that are new.
func (l *labels) mask(value any) any {
	return mapStrings(value, func(text string) any {
		return replaceIDs(text, func(id string) string {
			if _, known := l.byID[id]; !known {
				l.random++
				l.add(id, fmt.Sprintf("id%d", l.random))
			}
			return l.byID[id]
		})
	})
}

// unmask copies a masked value with this side's ids.
func (l *labels) unmask(value any) any {
	return mapStrings(value, func(text string) any {
		if id, ok := l.byLabel[text]; ok {
			return id
		}
		return text
	})
}

// content prints a value without its new ids, so that both sides can label it in the same order.
func (l *labels) content(value any) string {
	return replaceIDs(canonical(value), func(id string) string { return l.byID[id] })
}

func replaceIDs(text string, replace func(string) string) string {
	if len(text) < len(givenPrefix) {
		return text
	}
	return uuidPattern.ReplaceAllStringFunc(text, replace)
}
