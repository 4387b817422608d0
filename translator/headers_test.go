package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/query"
)

// reviewed is a repository whose pg-boss has been read once, and whose queries are read again for each review.
type reviewed struct {
	repository
	chain *audit.Chain
}

func newReviewed(t *testing.T) reviewed { return newRepository(t).loaded() }

func (r repository) loaded() reviewed {
	chain, err := audit.Load(r.root)
	r.check(err)
	return reviewed{r, chain}
}

// review gives the findings on the structure of the queries alone, which need no generated code.
func (r reviewed) review() string {
	r.Helper()
	chain := r.chain
	var err error
	chain.Engines, _, err = query.Load(r.root)
	r.check(err)
	var findings finding.List
	reference := chain.Reference(&findings)
	for _, engine := range chain.Engines {
		chain.Review(engine, reference).Check(&findings)
	}
	var text strings.Builder
	for _, f := range findings {
		text.WriteString(f.Message + "\n")
	}
	return text.String()
}

func (r reviewed) passesReview() {
	r.Helper()
	if findings := r.review(); findings != "" {
		r.Fatal(findings)
	}
}

func TestAFindingLeadsWithTheMistake(t *testing.T) {
	r := newReviewed(t)
	r.replace(stopSQL, "SET state = 4 WHERE name = @name AND state < 3", "SET note = 'a' WHERE name = @name")
	if findings := r.review(); !strings.HasPrefix(findings, "StopJobs departs from stopJobs") || strings.Contains(findings, "rules") {
		t.Errorf("the departure does not stand alone:\n%s", findings)
	}
}

func TestAParameterMeetsOnlyWhatItsNameAllows(t *testing.T) {
	r := newReviewed(t)
	r.replace(stopSQL, "@name", "@queue")
	r.expect(r.review(), "StopJobs has @queue at `name =`")

	r.write(query.ParametersFile, "queue: {meets: [name =]}\n")
	r.passesReview()

	r.write(query.ParametersFile, "queue: {meets: [name >]}\n")
	r.expect(r.review(), "StopJobs has @queue at `name =`", "no query has @queue at `name >`")
}

func TestAnAdditionIsOffUnlessItIsUsed(t *testing.T) {
	r := newReviewed(t)
	r.replace(stopSQL, "rules: integers", "rules: integers\n-- ours: note: For the test.")
	r.replace(stopSQL, "< 3", "< 3 AND (@note IS NULL OR note = @note)")
	r.passesReview()

	r.replace(stopSQL, "IS NULL", "IS NOT NULL")
	r.expect(r.review(), "is on even where the addition is not used")
}

func TestInGoNamesAFunctionThatExists(t *testing.T) {
	r := newReviewed(t)
	r.replace(stopSQL, "state = 4", "state = @state")
	r.replace(stopSQL, "rules: integers", "rules: integers, in-go(state)")
	r.expect(r.review(), "StopJobs leaves work to Go and does not say where")

	r.replace(stopSQL, "in-go(state)", "in-go(state)\n-- in-go: queue/boss.go Hold")
	r.expect(r.review(), "leaves work to Hold, which is not a function of queue/boss.go")

	r.replace(stopSQL, "Hold", "Halt")
	r.passesReview()
}

func TestAQueryThatRepeatsAPlanIsComparedWithIt(t *testing.T) {
	r := newReviewed(t)
	const rules = " AND note > 'a' AND note < 'z' AND note <> 'm'"
	r.replace(plansJS, "name = $1", "name = $1"+rules)
	r = r.loaded()
	r.replace(stopSQL, "< 3", "< 3"+rules)
	r.add(stopSQL, "\n-- name: CountOpen :one\n-- engine: for the test.\nSELECT count(*) FROM liteboss_job WHERE name = @name AND state <= 2"+rules+";\n")
	r.expect(r.review(), "CountOpen has several of the rules of stopJobs")

	r.replace(stopSQL, "for the test.", "for the test.\n-- repeats: stopJobs\n-- rules: integers")
	r.passesReview()

	r.replace(stopSQL, "<= 2", "< 2")
	r.expect(r.review(), "CountOpen departs from stopJobs", "adds `where job.state in (created, retry)`")
}

func TestTwinsAreComparedWithEachOther(t *testing.T) {
	r := newReviewed(t)
	const twin, header = "queries/postgres/stop.sql", "\n-- name: Annotate :exec\n-- addition: for the test.\n"
	r.add(stopSQL, header+"UPDATE liteboss_job SET note = @note WHERE name = @name AND state = 2;\n")
	r.write(twin, header+"-- same-as: sqlite\nUPDATE job SET note = @note WHERE name = @name AND state = 'active';\n")
	r.passesReview()

	r.replace(twin, "'active'", "'retry'")
	r.expect(r.review(), "Annotate is not the same on both engines", "except state")

	r.replace(twin, "sqlite", "sqlite, except name, state")
	r.expect(r.review(), "no longer differs between the engines on name")
}

func TestWhatWasNotComparedIsLocated(t *testing.T) {
	r := newReviewed(t)
	r.replace(stopSQL, "rules: integers", "rules: integers\n-- ours: note: For the test.")
	r.replace(stopSQL, "state < 3", "note IS CAST(@note AS TEXT) AND length(note) IS NOT NULL")
	r.expect(r.review(), "StopJobs departs")
	chain := r.chain
	var shaded []string
	for text, regions := range chain.Review(chain.Engines[0], chain.Reference(new(finding.List))).Uncompared() {
		for _, region := range regions {
			shaded = append(shaded, region.Why+": "+text[region.Start:region.End])
		}
	}
	slices.Sort(shaded)
	want := []string{"differs: length(note) IS NOT NULL", "differs: state <= 'active'", "ours: note IS CAST(@note AS TEXT)"}
	if !slices.Equal(shaded, want) {
		t.Errorf("got %q, want %q", shaded, want)
	}
}

func TestAQueryDeclaresWhereItLeavesItsQueue(t *testing.T) {
	const own = "queries/sqlite/own.sql"
	r := newReviewed(t)
	for sql, reach := range map[string]string{
		"SELECT note FROM liteboss_job WHERE name = @name":                                                      "",
		"SELECT note FROM liteboss_job WHERE name IN (SELECT value FROM json_each(@name))":                      "",
		"SELECT a.note FROM liteboss_job a JOIN liteboss_job b ON a.name = b.name WHERE b.name = @name":         "",
		"SELECT note FROM liteboss_job WHERE note = @note":                                                      "job",
		"DELETE FROM liteboss_job WHERE name = @name OR state = 3":                                              "job",
		"UPDATE liteboss_job SET state = 4 WHERE name <> @name":                                                 "<> name, job",
		"SELECT a.note FROM liteboss_job a JOIN liteboss_job b ON a.name = b.name":                              "job, job",
		"SELECT note FROM liteboss_job WHERE name = @name AND EXISTS (SELECT 1 FROM liteboss_job b WHERE true)": "job",
	} {
		header := "-- name: Own :many\n-- engine: an example.\n"
		r.write(own, header+sql+";\n")
		if reach == "" {
			r.passesReview()
			r.write(own, header+"-- reach: job\n"+sql+";\n")
			r.expect(r.review(), "remove its reach line")
			continue
		}
		r.expect(r.review(), "-- reach: "+reach+"\n")
		r.write(own, header+"-- reach: "+reach+"\n"+sql+";\n")
		r.passesReview()
	}
}
