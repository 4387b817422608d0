package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/gocode"
	"github.com/liteboss/liteboss/translator/pgboss"
)

func TestOnlyAReviewerAcceptsANewChangedOrRemovedDeclaration(t *testing.T) {
	r := newRepository(t)
	r.replace(managerJS, "    #stop(name) {", "    pause() { }\n    #stop(name) {")
	r.replace(managerJS, "name.repeat", "name.padEnd")
	r.replace(plansJS, "export function vacuum(schema) {\n    return `VACUUM ${schema}.job`;\n}\n", "")
	// Neither deleting a hash nor deleting the whole citation gets a change past make cite.
	r.write("plans/logic/manager.yaml", "")
	r.write("plans/schema.yaml", regexp.MustCompile(`  hash: .*\n`).ReplaceAllString(r.read("plans/schema.yaml"), ""))
	r.succeeds("cite")
	r.expect(r.fails("audit"), "pause (manager.js:3-3) is new", "pause is neither ported nor excused", "#stop (manager.js:4-6) is new",
		"createTableJob (plans.js:2-4) is new", "pg-boss 1.0.0 has no vacuum in plans.js")

	r.expect(r.fails("accept", "manager.js:pause"), "pause is neither ported nor excused")
	r.write("queue/boss_test.go", "package queue\n\n// pg-boss: manager.js pause\nfunc pause() {}\n")
	r.expect(r.fails("accept", "manager.js:pause"), "pause is neither ported nor excused")
	r.replace("plans/logic/manager.yaml", "- function: pause\n", "- function: pause\n  toPort: pausing\n")
	r.succeeds("accept", "manager.js:pause manager.js:stop plans.js:createTableJob plans.js:vacuum")
	r.expect(r.succeeds("audit"), "of the 8 declarations, 5 are ported, 2 excused and 1 to port")

	chain, err := audit.Load(r.root)
	r.check(err)
	stop := pgboss.Ref{File: "manager.js", Name: "#stop"}
	r.expect(chain.Package.Find(stop).Source, "    #stop(name) {\n        return name.padEnd(TRIES);\n    }\n")
	if on := chain.MentionsOf(stop)[0].On; on != (gocode.Span{File: "queue/boss.go", Name: "Boss.Halt", First: 14, Last: 14}) {
		t.Errorf("#stop is cited on %#v", on)
	}

	r.replace(managerJS, "#stop", "#halt")
	r.expect(r.fails("accept", "manager.js:stop"), "#stop is gone, but is still cited (queue/boss.go Boss.Halt)")
}

func TestACitationMustSayTrulyWhatPortsItAndWhatItDoes(t *testing.T) {
	r := newRepository(t)
	r.replace("plans/logic/all.yaml", "with: stopJobs", "with: createTableJob")
	r.replace("plans/stop.yaml", "  does: Cancels the open jobs.\n", "")
	r.replace("queue/boss.go", "// pg-boss: manager.js #stop", "// pg-boss: plans.js vacuum")
	r.expect(r.fails("audit"),
		"LAST_OPEN is said to be ported with createTableJob, but neither uses the other",
		"TRIES is said to be ported with #stop, which nothing ports",
		"#stop is neither ported nor excused",
		"stopJobs needs a sentence",
		"the citation of vacuum is behind",
	)
}

func TestEveryFunctionOfTheLibraryNeedsAMark(t *testing.T) {
	r := newRepository(t)
	r.expect(strings.Join(strings.Fields(r.succeeds("audit")), " "),
		"of 3 functions, 1 trace by a mark of their own, 1 by a ported query that they run, 1 by their file's mark", "all 3 3 67% 33% 0% 0%")

	r.write("internal/lock/lock.go", `package lock

func take() {}

var release = func() {}

// engine: a reason.
func wait() {}

func retry() {} // addition: Whim

// engine:
func poll() {}

// engine (module): a reason.

// engine: a reason.
`)
	r.write("internal/lock/lock_test.go", "package lock\n\n// engine (package): a reason.\n\nfunc helper() {}\n")
	r.replace("queue/clock.go", "addition (file): Clock", "engine (file): a reason.")
	output := r.fails("audit")
	r.expect(output,
		"lock.go:3: take traces to nothing",
		"lock.go:5: release traces to nothing",
		`lock.go:10: "Whim" is not an addition`,
		"lock.go:12: the mark is empty",
		"lock.go:13: poll traces to nothing",
		"lock.go:15: a mark is for a (file) or a (package)",
		"lock.go:17: the mark is on no declaration",
		"no Go is marked as the addition Clock",
		"8 findings",
	)

	r.write("internal/lock/lock.go", "package lock\n\nfunc take() {}\n\nfunc wait() {\n\t// addition: Clock\n}\n")
	r.write("internal/lock/doc.go", "package lock\n\n// engine (package): a reason.\n")
	r.expect(strings.Join(strings.Fields(r.succeeds("audit")), " "), "1 by their package's mark", "internal/lock 2 4 0% 75% 25% 0%")
}
