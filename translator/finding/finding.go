// Package finding holds what the audit has to say about a line of a file.
package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Place is a line of a file, whose path is relative to the repository and uses slashes.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Finding is one failure of the audit.
type Finding struct {
	Place
	Message string
}

func (f Finding) String() string { return f.Place.String() + ": " + f.Message }

// List collects findings.
type List []Finding

// Addf adds a finding.
func (l *List) Addf(place Place, format string, args ...any) {
	*l = append(*l, Finding{place, fmt.Sprintf(format, args...)})
}

// Sort orders the findings by place.
func (l List) Sort() {
	slices.SortStableFunc(l, func(a, b Finding) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
}
