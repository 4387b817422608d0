package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheReportSetsEachSideBesideTheOther(t *testing.T) {
	r := newRepository(t)
	r.write("node_modules/pg-boss/dist/index.js", "import * as plans from './plans.js';\nexport class PgBoss {\n    halt() { return plans.stopJobs(); }\n}\n")
	r.replace(stopSQL, "-- rules: integers\n", "-- rules: integers\n-- ours: note: Only <some>.\n-- It spares the rest.\n")
	r.replace(stopSQL, "state < 3", "state < 3 AND note = @note")
	r.add("queue/boss.go", "func (b *Boss) Close() error { return b.Halt(\"\") }\n")
	r.succeeds("report")

	index := r.read("plans/report/index.html")
	r.expect(index, `href="#rule-integers"`, "StopJobs(name string) error", "queue.engine.StopJobs", "&lt;=", "Cancels the open jobs.",
		"-- every open job", "-- It spares the rest.", "-- ours: note: Only &lt;some&gt;.",
		`<th>Halt</th><td><a href="#plan-stopJobs">`, `<th>Close</th><td><details`,
		`href="queries-sqlite-stop.sql.html#L1"`, "dist/plans.js#L6-11")
	if shaded := regexp.MustCompile(`<mark title="(.*?)">(.*?)</mark>`).FindAllStringSubmatch(index, -1); len(shaded) != 1 ||
		shaded[0][1] != "ours" || shaded[0][2] != "note = @note" {
		t.Errorf("shaded: %q", shaded)
	}
	r.expect(r.read("plans/report/pg-boss-manager.js.html"), `id="private-stop"`, "name.repeat(TRIES)",
		"// pg-boss: manager.js #stop\nfunc (b *Boss) Halt", `href="pg-boss-manager.js.html#private-stop"`, "It has no fields.")
	r.expect(r.read("plans/report/queries-sqlite-stop.sql.html"), `<a id="L2" href="#L2">-- plan: stopJobs</a>`)
}

func TestEveryLinkOfTheRealReportLeadsSomewhere(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("..")
	r := repository{t, root}
	r.check(err)
	r.succeeds("report")
	files, err := os.ReadDir(filepath.Join(root, "plans", "report"))
	r.check(err)
	targets, links := map[string]bool{}, map[string]string{}
	attribute := regexp.MustCompile(` (id|href)="([^":]*)"`)
	for _, file := range files {
		targets[file.Name()] = true
		for _, match := range attribute.FindAllStringSubmatch(r.read("plans/report/"+file.Name()), -1) {
			switch {
			case match[1] == "id":
				targets[file.Name()+"#"+match[2]] = true
			case strings.HasPrefix(match[2], "#"):
				links[file.Name()+match[2]] = file.Name()
			default:
				links[match[2]] = file.Name()
			}
		}
	}
	for link, page := range links {
		if !targets[link] {
			t.Errorf("%s links to %s, which does not exist", page, link)
		}
	}
	r.expect(r.read("plans/report/index.html"), "The audit passes")
}
