// Command translator checks the chain from pg-boss to liteboss's queries and Go. docs/auditing.md describes its commands,
// which the Makefile runs from this folder.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/mutate"
	"github.com/liteboss/liteboss/translator/mutate/sample"
	"github.com/liteboss/liteboss/translator/pgboss"
	"github.com/liteboss/liteboss/translator/report"
	"github.com/liteboss/liteboss/translator/upgrade"
)

const usage = "usage: translator audit | cite | accept FILE:NAME | plans | mutants | mutant-tests SIZE TIME | report | upgrade-diff FROM TO"

type command struct {
	arguments int
	// traced commands need to know which Go calls each query.
	traced bool
	run    func(out io.Writer, chain *audit.Chain, arguments []string) error
}

var commands = map[string]command{
	"audit":        {traced: true, run: runAudit},
	"cite":         {run: runCite},
	"accept":       {arguments: 1, run: runAccept},
	"plans":        {run: runPlans},
	"mutants":      {run: runMutants},
	"mutant-tests": {arguments: 2, run: runMutantTests},
	"report":       {traced: true, run: runReport},
	"upgrade-diff": {arguments: 2, traced: true, run: runUpgradeDiff},
}

func main() {
	if err := run(os.Stdout, "..", os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(out io.Writer, root string, arguments []string) error {
	if len(arguments) == 0 {
		return errors.New(usage)
	}
	c, known := commands[arguments[0]]
	if !known || len(arguments) != 1+c.arguments {
		return errors.New(usage)
	}
	root, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	chain, err := audit.Load(root)
	if err != nil {
		return err
	}
	if c.traced {
		if err := chain.TraceCalls(); err != nil {
			return err
		}
	}
	return c.run(out, chain, arguments[1:])
}

func runAudit(out io.Writer, chain *audit.Chain, _ []string) error {
	findings := chain.Findings()
	for _, f := range findings {
		fmt.Fprintln(out, f)
	}
	fmt.Fprint(out, chain.Summary())
	if len(findings) > 0 {
		return fmt.Errorf("the audit failed with %d findings", len(findings))
	}
	return nil
}

func runCite(out io.Writer, chain *audit.Chain, _ []string) error {
	changed, err := chain.Cite()
	for _, citation := range changed {
		fmt.Fprintf(out, "%s: %s is new, changed or gone, and waits for a review\n", citation.Place.File, citation.Function)
	}
	return err
}

func runAccept(_ io.Writer, chain *audit.Chain, arguments []string) error {
	return chain.Accept(strings.Fields(arguments[0]))
}

func runPlans(out io.Writer, chain *audit.Chain, _ []string) error {
	count, err := chain.CopyPlans()
	if err == nil {
		fmt.Fprintf(out, "Copied %d statements of pg-boss %s into plans/sql/.\n", count, chain.Package.Version)
	}
	return err
}

func runMutants(out io.Writer, chain *audit.Chain, _ []string) error {
	results, err := mutate.Run(chain)
	if err != nil {
		return err
	}
	results.Write(out)
	return results.Err()
}

func runMutantTests(out io.Writer, chain *audit.Chain, arguments []string) error {
	size, err := strconv.Atoi(arguments[0])
	if err != nil || size < 1 {
		return fmt.Errorf("the size of the sample is %q, and must be a number above 0", arguments[0])
	}
	limit, err := time.ParseDuration(arguments[1])
	if err != nil {
		return fmt.Errorf("the time limit: %w", err)
	}
	return sample.Run(context.Background(), out, chain, size, limit)
}

func runReport(out io.Writer, chain *audit.Chain, _ []string) error {
	dir := filepath.Join(chain.Root, "plans", "report")
	if err := report.Write(dir, chain); err != nil {
		return err
	}
	fmt.Fprintln(out, "Wrote", filepath.Join(dir, report.Index))
	return nil
}

func runUpgradeDiff(out io.Writer, chain *audit.Chain, arguments []string) error {
	scratch, err := os.MkdirTemp("", "pg-boss-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	load := func(version string) (*pgboss.Package, error) {
		if version == chain.Package.Version {
			return chain.Package, nil
		}
		dir, err := pgboss.Fetch(scratch, version)
		if err != nil {
			return nil, err
		}
		return chain.LoadPackage(dir)
	}
	from, err := load(cmp.Or(arguments[0], chain.Citations.Pin.Version))
	if err != nil {
		return err
	}
	to, err := load(arguments[1])
	if err != nil {
		return err
	}
	upgrade.Compare(chain, from, to).Write(out)
	return nil
}
