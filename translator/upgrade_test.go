package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/cite"
	"github.com/liteboss/liteboss/translator/pgboss"
	"github.com/liteboss/liteboss/translator/upgrade"
)

// realChain reads this repository once, for the tests that change none of it.
var realChain = sync.OnceValues(func() (*audit.Chain, error) {
	root, err := filepath.Abs("..")
	if err != nil {
		return nil, err
	}
	return audit.Load(root)
})

// pgBossToChange gives the real chain, and a copy of its pg-boss that a test may change. The chain saves to a copy of plans/.
func pgBossToChange(t *testing.T) (repository, *audit.Chain) {
	t.Parallel()
	r := repository{t, t.TempDir()}
	loaded, err := realChain()
	r.check(err)
	for _, dir := range []string{"plans", "node_modules/pg-boss"} {
		r.check(os.CopyFS(filepath.Join(r.root, dir), os.DirFS(filepath.Join(loaded.Root, dir))))
	}
	chain := *loaded
	chain.Citations, err = cite.Load(r.root)
	r.check(err)
	return r, &chain
}

func (r repository) reload(chain *audit.Chain) *pgboss.Package {
	r.Helper()
	changed, err := chain.LoadPackage(filepath.Join(r.root, "node_modules", "pg-boss"))
	r.check(err)
	return changed
}

func TestEveryKindOfChangeToPgBossWaitsForAReview(t *testing.T) {
	r, chain := pgBossToChange(t)
	changes := []struct{ file, old, replacement, declaration string }{
		{"dist/manager.js", "UPSERT_ATTEMPTS = 3", "UPSERT_ATTEMPTS = 4", "manager.js UPSERT_ATTEMPTS"},
		{"dist/plans.js", "INSTANCE_RETENTION_DAYS = 7", "INSTANCE_RETENTION_DAYS = 8", "plans.js INSTANCE_RETENTION_DAYS"},
		{"dist/plans.js", "' policy'", "'  policy'", "plans.js redriveConflictSet"},
		{"dist/plans.js", "active_count + failed_count'", "active_count'", "plans.js CACHED_LIVE_COUNT"},
		{"dist/timekeeper.js", "shift > 0", "shift >= 0", "timekeeper.js repeatsLocalTime"},
		{"dist/latency.js", "return bins", "return\n bins", "latency.js total"},
		{"dist/migrationStore.js", "previous: 47", "previous: 46", "migrationStore.js migration48"},
		{"dist/migrationStore.js", "release: '12.40.0'", "version: 49, install: [] }, { release: '12.40.0'", "migrationStore.js migration49"},
		{"dist/index.js", "    isMaintaining(", "    snooze() { }\n    isMaintaining(", "index.js snooze"},
		{"dist/worker.js", "graceExpired = false", "graceExpired = true", "worker.js Worker"},
		{"dist/warning.js", "import ", "process.on('exit', Date.now);\nimport ", "warning.js top-level"},
		{"dist/schema.json", `"notNull": true`, `"notNull": false`, "schema.json partitioned"},
		{"package.json", `"cron-parser": "`, `"cron-parser": "^`, "package.json dependencies"},
		{"dist/seed.sql", "", "SELECT 1;", "seed.sql top-level"},
	}
	r.write("node_modules/pg-boss/dist/seed.sql", "")
	// This statement's own tokens stay, but it renders a constant that changes.
	want := []string{"plans.js setRetainedCount"}
	for _, change := range changes {
		r.replace("node_modules/pg-boss/"+change.file, change.old, change.replacement)
		want = append(want, change.declaration)
	}
	r.add("node_modules/pg-boss/dist/tools.js", "// Only a comment.\n")
	r.add("node_modules/pg-boss/dist/tools.d.ts", "export type Added = 1;\n")
	before := chain.Package
	chain.Package = r.reload(chain)

	var listed []string
	diff := upgrade.Compare(chain, before, chain.Package)
	for _, change := range diff.Changes {
		listed = append(listed, change.String())
	}
	var out strings.Builder
	diff.Write(&out)
	summary, _, _ := strings.Cut(out.String(), "==")
	r.expect(summary, "1 upsert: UPSERT_ATTEMPTS", "1 snooze: +snooze", "migration48, +migration49", "1 timekeeper.js: repeatsLocalTime",
		"1 in comments or layout only: tools.js", "1 types and maps: tools.d.ts")

	_, err := chain.Cite()
	r.check(err)
	var failing []string
	waits := regexp.MustCompile(`^(\S+) \((\S+):\d+-\d+\) .* make accept`)
	for _, f := range chain.Findings() {
		if match := waits.FindStringSubmatch(f.Message); match != nil {
			failing = append(failing, match[2]+" "+match[1])
		}
	}
	slices.Sort(want)
	if slices.Sort(failing); !slices.Equal(failing, want) {
		t.Errorf("after make cite the audit fails on\n%q, want\n%q", failing, want)
	}
	if !slices.Equal(listed, want) {
		t.Errorf("upgrade-diff lists\n%q, want\n%q", listed, want)
	}
}

// Each changed word is spelled as no other, so the diff shows it only if some hash covers it.
// plans.js and what it imports are left out, since they have to run.
func TestNoLineOfCodeLiesOutsideEveryHash(t *testing.T) {
	r, chain := pgBossToChange(t)
	random := rand.New(rand.NewPCG(1, 2))
	code := regexp.MustCompile(`^\s*(?:import|export|const|let|return|await|async|if|throw|#?\w+ =|#\w+;)[^/\\]*$`)
	word := regexp.MustCompile(`[a-zA-Z]\w*`)
	var marks []string
	for _, file := range slices.Sorted(maps.Keys(chain.Package.Files)) {
		if slices.Contains([]string{pgboss.PlansFile, "drifter.js", "tools.js"}, file) || filepath.Ext(file) != ".js" {
			continue
		}
		path := "node_modules/pg-boss/dist/" + file
		lines := strings.Split(r.read(path), "\n")
		for i, line := range lines {
			if words := word.FindAllStringIndex(line, -1); code.MatchString(line) && random.IntN(8) == 0 {
				end, mark := words[len(words)-1][1], fmt.Sprintf("_mark%d_", len(marks))
				lines[i], marks = line[:end]+mark+line[end:], append(marks, mark)
			}
		}
		r.write(path, strings.Join(lines, "\n"))
	}
	var out strings.Builder
	upgrade.Compare(chain, chain.Package, r.reload(chain)).Write(&out)
	missing := slices.DeleteFunc(slices.Clone(marks), func(mark string) bool { return strings.Contains(out.String(), mark) })
	if len(marks) < 300 || len(missing) > 0 {
		t.Errorf("of %d changed lines, upgrade-diff leaves out %v", len(marks), missing)
	}
}
