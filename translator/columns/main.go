// Command columns fails for each place that a column has to pass through and does not: a query that writes or copies its
// table, the rewind of a wrong clock, or the Go that converts its rows. queries/columns.yaml says what each place leaves
// out on purpose. docs/schema-changes.md describes its use.
package main

import (
	"fmt"
	"os"

	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/query"
)

// A passage is one column, or one field in Go, at a place that should carry it.
type passage struct {
	// place and item are as queries/columns.yaml names them. engine is "" for shared Go.
	engine, place, item string
	carried             bool
	at                  finding.Place
	// fault says what is wrong if the item is not carried.
	fault string
}

func main() {
	count, findings, err := check("..")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	for _, found := range findings {
		fmt.Println(found)
	}
	if len(findings) > 0 {
		fmt.Printf("%d faults. Carry each column, or say in %s why that place leaves it out.\n", len(findings), excusesFile)
		os.Exit(1)
	}
	fmt.Printf("columns: each of %d passages through a query or a conversion is carried or excused.\n", count)
}

// check returns the number of passages in a repository, and the faults among them.
func check(root string) (int, finding.List, error) {
	engines, _, err := query.Load(root) // Its findings are the audit's to report.
	if err != nil {
		return 0, nil, err
	}
	dialects, err := readDialects(engines)
	if err != nil {
		return 0, nil, err
	}
	passages, err := throughSQL(dialects)
	if err != nil {
		return 0, nil, err
	}
	inGo, err := throughGo(root, dialects)
	if err != nil {
		return 0, nil, err
	}
	excuses, err := readExcuses(root)
	if err != nil {
		return 0, nil, err
	}
	passages = append(passages, inGo...)
	return len(passages), judge(passages, excuses), nil
}
