package compare_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/translator/compare"
	"github.com/liteboss/liteboss/translator/shape"
)

var jobColumns = []string{"name", "id", "state", "priority", "data", "started_on", "blocked"}

// optionPattern matches the comment by which a variant gives the option that renders it.
var optionPattern = regexp.MustCompile(`/\* (\w+): (\w+) \*/`)

// judge gives the rules that our statements need, with "departs" if they are not enough.
// Semicolons part the plan's variants, and our queries.
func judge(t *testing.T, plan, ours string, sqlite bool) string {
	t.Helper()
	read := func(parse func(string) (*shape.Tree, error), sql string, catalog shape.Catalog) *shape.Shape {
		tree, err := parse(sql)
		if err != nil {
			t.Fatalf("%s: %v", sql, err)
		}
		return shape.Of(tree, catalog)
	}
	reference := &compare.Reference{Plans: map[string][]*shape.Shape{}, Catalog: shape.Catalog{"job": jobColumns}}
	for variant := range strings.SplitSeq(plan, ";") {
		s := read(shape.ParsePlan, variant, reference.Catalog)
		if option := optionPattern.FindStringSubmatch(variant); option != nil {
			s.Options = map[string]string{option[1]: option[2]}
		}
		s.Call = variant
		reference.Plans["plan"] = append(reference.Plans["plan"], s)
	}
	catalog := shape.Catalog{"job": append([]string{"seq", "deferred"}, jobColumns...), "payload": {"seq", "body"}}
	var queries []*compare.Query
	for sql := range strings.SplitSeq(ours, ";") {
		queries = append(queries, &compare.Query{Plans: []string{"plan"}, Shape: read(shape.ParseQuery, sql, catalog)})
	}
	var words []string
	for _, verdict := range reference.Queries(queries, sqlite) {
		for _, use := range verdict.Uses() {
			words = append(words, use.Rule)
		}
		if len(verdict.Departures()) > 0 {
			words = append(words, "departs")
		}
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

const (
	backoff    = "SELECT LEAST(started_on, 2 ^ LEAST(16, priority + 1) / 2 * (random() + 1)) AS wait FROM job"
	ourBackoff = "SELECT min(COALESCE(started_on, 4e12), (1 << min(16, priority + 1)) / 2.0 * (1 + (random() & 1023) / 1024.0)) AS wait FROM job"
	fenced     = "DELETE FROM job WHERE name = $1; DELETE FROM job WHERE name = $1 AND priority = $2 /* attempt: true */"
	policies   = "SELECT id FROM job WHERE name = $1;" +
		"SELECT id FROM job WHERE name = $1 AND NOT EXISTS (SELECT 1 FROM job WHERE priority < 0) /* policy: low */;" +
		"SELECT id FROM job WHERE name = $1 AND NOT EXISTS (SELECT 1 FROM job WHERE priority > 0) /* policy: high */"
	ourPolicies = "SELECT id FROM job WHERE name = @name " +
		"AND (@policy <> 'low' OR NOT EXISTS (SELECT 1 FROM job WHERE priority < 0)) AND (@policy <> 'high' OR NOT EXISTS (SELECT 1 FROM job WHERE priority > 0))"
)

// Each case has a translation that needs just its rules, and a mistake close to it that they must not excuse.
var cases = []struct{ rules, plan, ours, right, wrong string }{
	{"", "SELECT id FROM job WHERE $1 < priority AND data IS NOT DISTINCT FROM $2", "SELECT id FROM job WHERE data IS CAST(@d AS TEXT) AND priority > @p", "> @p", ">= @p"},
	{"", "INSERT INTO job (id) VALUES ($1) ON CONFLICT DO NOTHING", "INSERT OR IGNORE INTO job (id) VALUES (@id)", "OR IGNORE", ""},
	{"returns", "SELECT id, data FROM job LIMIT 1", "SELECT sqlc.embed(j) FROM job j LIMIT 1", "sqlc.embed(j)", "id"},
	{"", "SELECT id FROM job LIMIT 1", "SELECT id FROM job LIMIT 1", "LIMIT 1", "LIMIT 2"},
	{"", "SELECT id FROM job WHERE name = $1", "SELECT id FROM job WHERE name = @name", "@name", "@name AND @wanted"},
	{
		"computes",
		`SELECT count(*) FILTER (WHERE priority > 0) AS "highCount", count(*) FILTER (WHERE priority < 0) AS "lowCount" FROM job`,
		"SELECT (SELECT count(*) FROM job WHERE priority > 0) AS high_count, (SELECT count(*) FROM job WHERE priority < 0) AS low",
		"high_count, (SELECT count(*) FROM job WHERE priority < 0) AS low", "low, (SELECT count(*) FROM job WHERE priority < 0) AS high_count",
	},
	{"computes", "SELECT id FROM job WHERE name = $1 ORDER BY priority + 1", "SELECT id, priority + 1 AS rank FROM job WHERE name = @name ORDER BY priority + 1", "+ 1 AS", "- 1 AS"},
	{"arithmetic computes", backoff, ourBackoff, "16", "15"},
	{"arithmetic computes", backoff, ourBackoff, "priority + 1", "priority"},
	{"arithmetic computes", backoff, ourBackoff, "/ 2.0", "/ 2"},
	{"arithmetic computes", backoff, ourBackoff, "/ 1024.0", "/ 2048.0"},
	{"arithmetic computes", backoff, ourBackoff, "4e12", "3600"},
	{"variants", fenced, "DELETE FROM job WHERE name = @name AND (@attempt IS NULL OR priority = @attempt)", "IS NULL", "IS NOT NULL"},
	{"variants", policies, ourPolicies, "<> 'low'", "= 'low'"},
	{"variants", policies, ourPolicies, "<> 'low' OR NOT EXISTS (SELECT 1 FROM job WHERE priority < 0)) AND (@policy <> 'high'", "<> 'high' OR NOT EXISTS (SELECT 1 FROM job WHERE priority < 0)) AND (@policy <> 'low'"},
	{
		"variants", "UPDATE job SET priority = 1; UPDATE job SET priority = 2 /* urgent: true */",
		"UPDATE job SET priority = CASE WHEN @urgent THEN 2 ELSE 1 END", "@urgent", "NOT @urgent",
	},
	{"", "SELECT count(*) FILTER (WHERE priority > 0) FROM job WHERE name = $1", "SELECT count(*) FROM job WHERE name = @n AND priority > 0", "> 0", "> 1"},
	{"integers", "DELETE FROM job WHERE state IN ('created', 'retry') AND NOT blocked", "DELETE FROM job WHERE state < 2 AND blocked = 0", "< 2", "<= 2"},
	{"microseconds", "DELETE FROM job WHERE started_on < job_now() - interval '1 hour'", "DELETE FROM job WHERE started_on < @now - 3600000000", "3600000000", "3600000"},
	{"one-writer", "SELECT id FROM job ORDER BY priority LIMIT 1 FOR UPDATE SKIP LOCKED", "SELECT id FROM job ORDER BY priority LIMIT 1", "ORDER BY priority", ""},
	{"seq", "DELETE FROM job WHERE name = $1 AND id = $2", "DELETE FROM job WHERE seq = @seq", "seq =", "id ="},
	{"own-columns", "SELECT id FROM job", "SELECT id FROM job j LEFT JOIN payload p ON p.seq = j.seq WHERE deferred = 0", "deferred", "priority"},
	{"own-columns", "SELECT id FROM job", "SELECT id FROM job j LEFT JOIN payload p ON p.seq = j.seq", "p.seq = j.seq", "true"},
	{"own-indexes", "CREATE INDEX i ON job (name)", "CREATE INDEX i ON job (name, priority)", "CREATE", "CREATE UNIQUE"},
	{"no-foreign-keys", "CREATE TABLE job (name text REFERENCES queue CHECK (name <> ''))", "CREATE TABLE job (name TEXT CHECK (name <> '')) STRICT", "CHECK (name <> '')", ""},
	{
		"in-place",
		"WITH d AS (DELETE FROM job WHERE name = $1 RETURNING *) INSERT INTO job (name, id, state, priority, data, blocked) SELECT name, id, state, 0, data, blocked FROM d",
		"UPDATE job SET priority = 0, started_on = NULL WHERE name = @name", ", started_on = NULL", "",
	},
	{
		"distinct-on",
		"SELECT id FROM job WHERE id IN (SELECT DISTINCT ON (data) id FROM job ORDER BY data, priority DESC)",
		"SELECT id FROM job j WHERE id = (SELECT h.id FROM job h WHERE h.data = j.data ORDER BY h.priority DESC LIMIT 1)", " DESC", "",
	},
	{"tie-break", "SELECT id FROM job ORDER BY priority DESC", "SELECT id FROM job ORDER BY priority DESC, id", "priority DESC, id", "id, priority DESC"},
	{"row-by-row", "DELETE FROM job WHERE id = ANY($1) RETURNING id, data", "DELETE FROM job WHERE id = @id RETURNING data", "RETURNING data", ""},
	{"variants", "SELECT id FROM job; SELECT id FROM job WHERE priority > 0 /* some: true */", "SELECT id FROM job WHERE (NOT @some OR priority > 0)", "(NOT @some OR priority > 0)", "priority > 0"},
	{
		"split",
		"UPDATE job SET priority = 0, data = NULL WHERE name = $1",
		"UPDATE job SET priority = 0 WHERE name = @n; UPDATE job SET data = NULL WHERE name = @n", "data = NULL WHERE name = @n", "data = NULL",
	},
	{"in-go", "UPDATE job SET priority = priority + 1 WHERE name = $1 AND data @> $2", "UPDATE job SET priority = @p WHERE name = @n", "@p", "priority - 1"},
}

func TestEachRuleExcusesOnlyItsOwnKindOfDifference(t *testing.T) {
	for _, c := range cases {
		if got := judge(t, c.plan, c.ours, true); got != c.rules {
			t.Errorf("%s: needs %q, want %q", c.ours, got, c.rules)
		}
		mistaken := strings.Replace(c.ours, c.right, c.wrong, 1)
		if got := judge(t, c.plan, mistaken, true); !strings.Contains(got, "departs") {
			t.Errorf("%s: passes with %q", mistaken, got)
		}
	}
	for _, rule := range compare.Rules {
		if !slices.ContainsFunc(cases, func(c struct{ rules, plan, ours, right, wrong string }) bool {
			return slices.Contains(strings.Fields(c.rules), rule.Name)
		}) {
			t.Errorf("no case for %s", rule.Name)
		}
	}
}

func TestRulesThatRestOnSQLiteExcuseNothingOnPostgres(t *testing.T) {
	for _, c := range cases {
		want := c.rules
		if rule, _ := compare.Find(c.rules); rule.SQLiteOnly {
			want = "departs"
		}
		if got := judge(t, c.plan, c.ours, false); got != want {
			t.Errorf("%s: needs %q, want %q", c.ours, got, want)
		}
	}
}

func TestAVariantIsNotCoveredByAQueryThatWritesSomethingElse(t *testing.T) {
	plan := "UPDATE job SET priority = 1 WHERE blocked; UPDATE job SET priority = 2 WHERE blocked; UPDATE job SET priority = 2"
	ours := "UPDATE job SET priority = 1 WHERE blocked; UPDATE job SET priority = 2"
	if got := judge(t, plan, ours, true); got != "departs" {
		t.Errorf("needs %q, want a departure", got)
	}
}
