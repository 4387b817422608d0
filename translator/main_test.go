package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/compare"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/upgrade"
)

func TestACitedRepositoryPassesAndIsPublished(t *testing.T) {
	r := newRepository(t)
	r.expect(r.succeeds("audit"), "of the 8 declarations, 5 are ported, 3 excused and 0 to port", "1 are ported, 1 excused and 0 to port")
	r.expect(r.read("plans/stop.yaml"), "link: https://app.unpkg.com/pg-boss@1.0.0/files/dist/plans.js#L6-11")
	r.expect(r.read("plans/logic/manager.yaml"), "- queue/boss.go Boss.Halt")
	r.expect(r.read("plans/pin.yaml"), "# The pin.")

	r.succeeds("plans")
	r.expect(r.read("plans/sql/stop/stopJobs.sql"), "pg-boss 1.0.0", "plans.js lines 6-11", "Ported by StopJobs", "UPDATE pgboss.job")

	r.expect(strings.Join(strings.Fields(r.succeeds("mutants")), " "), "dropped predicate 2 2", "changed state 2 2", "all 6 6")
}

func TestTheAuditNamesTheFileAndLineOfEachFault(t *testing.T) {
	r := newRepository(t)
	r.add(plansJS, "export function fresh() { return 'SELECT 1'; }\n")
	r.replace("plans/schema.yaml", "lines: 2-4", "lines: 1-4")
	r.replace("plans/postgres.yaml", "#L12-14", "#L1-14")
	r.replace("plans/stop.yaml", "variants:\n", "variants:\n    - {args: {typo: true}}\n")
	r.replace("plans/postgres.yaml", "excuse: Postgres only.", "")
	r.replace("plans/pin.yaml", "sha512-one", "sha512-two")
	r.replace(managerJS, "TRIES = 3", "TRIES = 4")
	r.replace("queue/boss.go", "return e.q.StopJobs(name)", "return nil")
	r.replace("queue/boss.go", "package queue", "package queue // pg-boss (file): manager.js stop")
	r.add("queue/boss.go", "// pg-boss: the manager\n")
	r.replace(stopGo, "?1 AND state < 3", "@name AND note IN (/*SLICE:notes*/?) AND note <> 'a@b'")
	r.replace(stopSQL, " AND state < 3", "")
	r.add(stopSQL, `-- name: Bare :exec
DELETE FROM liteboss_job WHERE missing = 1;
-- name: Twice :exec
-- engine: café
SELECT 1; SELECT 2;
-- name: Lost :exec
-- plan: nowhere
-- rules: whim
-- differs: state [abc] <reason>
PRAGMA optimize;
`)
	output := r.fails("audit")
	r.expect(output,
		"node_modules/pg-boss/dist/plans.js:15: fresh is new",
		"plans/postgres.yaml:1: vacuum is neither ported nor excused",
		"plans/postgres.yaml:1: the link of vacuum is not to its lines",
		"plans/schema.yaml:1: createTableJob is at plans.js:2-4, not at 1-4",
		"plans/pin.yaml:1: the pin is pg-boss 1.0.0",
		`plans/stop.yaml:1: stopJobs reads no argument "typo"`,
		"plans/stop.yaml:1: a variant of stopJobs lacks a hash",
		"queue/boss.go:1: pg-boss 1.0.0 has no stop in manager.js (it has manager.js #stop)",
		"TRIES (manager.js:1-1) no longer matches its hash: read the change, revisit what ports or excuses it (queue/boss.go Boss.Halt)",
		"queue/boss.go:15: a citation reads",
		"stop.sql:1: no Go code calls StopJobs",
		"stop.sql:1: StopJobs departs from stopJobs, and no rule allows it\n\tlacks `where job.state in (created, retry, active)`",
		"stop.sql:5: Bare names no plan and no reason",
		"stop.sql:5: Bare reads missing, which none of its tables has",
		"stop.sql:5: Bare is not in generated/sqlite",
		"stop.sql:7: Twice holds 2 statements",
		"stop.sql:8: a character outside ASCII",
		"stop.sql:10: Lost names the plan nowhere",
		`stop.sql:10: Lost names the rule "whim"`,
		"stop.sql:10: Lost: a differs line needs",
		"stop.sql:10: Lost does not parse",
		"stop.sql.go:6: sqlc left @name in StopJobs",
		"stop.sql.go:6: StopJobs uses sqlc.slice",
	)
	if strings.Contains(output, "@b") {
		t.Errorf("an @ inside a string was reported:\n%s", output)
	}
}

func TestHeadersMustAccountForExactlyTheDifferences(t *testing.T) {
	r := newRepository(t)
	r.replace(stopSQL, "rules: integers", "rules: one-writer")
	r.expect(r.fails("audit"), "needs integers", "names one-writer, which excuses nothing", "-- rules: integers\n")

	r.replace(stopSQL, "< 3", "< 3 AND note = 'a'")
	output := r.fails("audit")
	line := regexp.MustCompile(`-- differs: note \[\w+\] `).FindString(output)
	r.replace(stopSQL, "rules: one-writer", "rules: integers\n"+line+"For the test.")
	r.succeeds("audit")

	r.replace(stopSQL, "'a'", "'b'")
	r.expect(r.fails("audit"), "departs from its plan in a new way on note")
}

func TestAnAdditionMayOnlyNarrowAPlan(t *testing.T) {
	r := newRepository(t)
	r.replace(stopSQL, "rules: integers", "rules: integers\n-- ours: note: For the test.")
	r.expect(r.fails("audit"), "calls note ours, but no condition after an AND uses it")

	r.replace(stopSQL, "< 3", "< 3 AND note = @note")
	r.succeeds("audit")

	r.replace(stopSQL, "AND note = @note", "OR note = @note")
	r.expect(r.fails("audit"), "StopJobs departs from stopJobs")
}

func TestAnUpgradeRepointsWhatIsUnchangedAndHoldsTheRest(t *testing.T) {
	r := newRepository(t)
	before, err := audit.Load(r.root)
	r.check(err)
	r.check(before.TraceCalls())
	diff := func() string {
		after, err := before.LoadPackage(filepath.Join(r.root, "node_modules", "pg-boss"))
		r.check(err)
		var out strings.Builder
		upgrade.Compare(before, before.Package, after).Write(&out)
		return out.String()
	}

	r.replace("package-lock.json", `"1.0.0", "integrity": "sha512-one"`, `"2.0.0", "integrity": "sha512-two"`)
	r.expect(r.fails("cite"), "run npm ci")
	r.replace("node_modules/pg-boss/package.json", "1.0.0", "2.0.0")
	r.replace(plansJS, "// Stops the open jobs.", "/** Stops\n the jobs. */")
	r.replace(plansJS, "-- every open job", "-- each job\n  -- that is open")
	r.replace(managerJS, "        return", "        // Thrice.\n        return")
	if output := diff(); strings.Contains(output, "==") {
		t.Errorf("comments are not quiet:\n%s", output)
	}
	r.expect(r.fails("audit"), "stopJobs is at plans.js:7-13, not at 6-11", "#stop is at manager.js:3-6")
	r.succeeds("cite")
	r.expect(r.read("plans/pin.yaml"), "2.0.0", "sha512-two")
	r.succeeds("audit")

	r.replace(plansJS, "note IS NULL", "note IS NOT NULL")
	r.replace(managerJS, "TRIES = 3", "TRIES = 4")
	r.expect(diff(), "plans.js stopJobs: changed", "manager.js TRIES: changed", "+const TRIES = 4", "revisit queue/boss.go:13 Boss.Halt")
	r.expect(r.succeeds("cite"), "stopJobs is new, changed or gone", "TRIES is new, changed or gone")
	r.expect(r.fails("plans"), "no longer matches")
	r.expect(r.fails("accept", "plans.js:stopJobs plans.js:vacuum"), `"plans.js:vacuum" is not a citation that waits`)
	r.succeeds("accept", "plans.js:stopJobs")
	r.expect(r.fails("audit"), "make accept NAME='manager.js:TRIES'", "1 findings")
	r.succeeds("accept", "manager.js:TRIES")
	r.succeeds("audit")

	r.replace(plansJS, "LAST_OPEN = 'active'", "LAST_OPEN = 'retry'")
	r.replace(plansJS, "function vacuum", "function analyze")
	r.expect(diff(), "plans.js analyze: added", "plans.js vacuum: removed", "plans.js LAST_OPEN: changed", "+WHERE name = $1 AND state <= 'retry'",
		"revisit queries/sqlite/stop.sql:1 StopJobs, called by queue.engine.StopJobs", "revisit the methods Halt", "revisit what uses it: stopJobs")
	r.expect(r.fails("upgrade-diff", "", "--help"), "is not a version")
}

func TestASecondEnginePassesWithTheSameHeaders(t *testing.T) {
	r := newRepository(t)
	r.write("queries/postgres/schema/job.sql", "-- plan: createTableJob\nCREATE TABLE job (name text, state job_state, note text);\n")
	r.expect(r.fails("audit"), "stopJobs is neither ported nor excused in queries/postgres")

	const twin = "queries/postgres/stop.sql"
	r.write(twin, "-- name: StopJobs :exec\n-- plan: stopJobs\n-- rules: integers\n"+
		"UPDATE job SET state = 'cancelled' WHERE name = @name::text AND state < 'completed';\n")
	r.write("generated/postgres/stop.sql.go", r.read(stopGo))
	r.write("queue/postgres.go", "package queue\n\nimport gen \"example.com/mini/generated/postgres\"\n\n"+
		"func stop(q *gen.Queries) error { return q.StopJobs(\"\") }\n")
	r.succeeds("cite")
	r.expect(r.succeeds("audit"), "postgres: 2 statements port a plan")

	r.replace(twin, "'completed'", "3")
	r.expect(r.fails("audit"), twin+":1: StopJobs departs from stopJobs")
}

func TestTheManualListsEveryRule(t *testing.T) {
	manual, err := os.ReadFile("../docs/auditing.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range compare.Rules {
		if !regexp.MustCompile("(?m)^\\| `" + rule.Name + "[`(].*" + regexp.QuoteMeta(rule.Allows)).Match(manual) {
			t.Errorf("docs/auditing.md has no row for %s: %s", rule.Name, rule.Allows)
		}
	}
}

// A query that copies its plan must pass, whatever syntax the plan uses. This covers the plans that are still to port.
func TestEveryCitedStatementIsAFaithfulPortOfItself(t *testing.T) {
	t.Parallel()
	chain, err := realChain()
	if err != nil {
		t.Fatal(err)
	}
	var findings finding.List
	reference := chain.Reference(&findings)
	if len(findings) > 0 || len(reference.Plans) == 0 {
		t.Fatalf("read %d plans, with the findings %v", len(reference.Plans), findings)
	}
	for name, variants := range reference.Plans {
		var copies []*compare.Query
		for _, variant := range variants {
			copies = append(copies, &compare.Query{Plans: []string{name}, Shape: variant})
		}
		for _, verdict := range reference.Queries(copies, false) {
			if slices.ContainsFunc(verdict, func(d compare.Difference) bool { return d.Use.Rule != "computes" }) {
				t.Errorf("%s differs from itself: %v", name, verdict)
			}
		}
	}
}
