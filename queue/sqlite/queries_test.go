package sqlite_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// generatedQueries returns the SQL that sqlc generated, by the query's name.
func generatedQueries(t *testing.T) map[string]string {
	files, err := filepath.Glob("../../generated/sqlite/*.sql.go")
	check(t, err)
	queries := map[string]string{}
	for _, file := range files {
		syntax, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
		check(t, err)
		for node := range ast.Preorder(syntax) {
			if literal, ok := node.(*ast.BasicLit); ok && strings.HasPrefix(literal.Value, "`-- name: ") {
				queries[strings.Fields(literal.Value)[2]] = strings.Trim(literal.Value, "`")
			}
		}
	}
	if len(queries) < 50 {
		t.Fatalf("found only %d queries", len(queries))
	}
	return queries
}

var parameter = regexp.MustCompile(`\?(\d+)`)

// queryPlans prepares every query, which finds the unknown columns that sqlc lets through, and returns their plans.
func queryPlans(t *testing.T) map[string][]string {
	pool := enginetest.Open(t, enginetest.TempFile(t), "journal_mode(WAL)")
	start(t, sqlite.DB(pool, nil), quiet)
	plans := map[string][]string{}
	for name, query := range generatedQueries(t) {
		parameters := 0
		for _, match := range parameter.FindAllStringSubmatch(query, -1) {
			number, _ := strconv.Atoi(match[1])
			parameters = max(parameters, number)
		}
		rows, err := pool.Query("EXPLAIN QUERY PLAN "+query, make([]any, parameters)...)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for rows.Next() {
			var step string
			check(t, rows.Scan(new(int), new(int), new(int), &step))
			plans[name] = append(plans[name], step)
		}
		check(t, rows.Err())
	}
	return plans
}

// jobAccess matches a step of a plan that reads the job table, under its name or one of its one-letter aliases.
var jobAccess = regexp.MustCompile(`^(SCAN|SEARCH) (liteboss_job|[abdghjks])( |$)`)

// wholeQueue matches a search that is bounded by nothing but the queue, on an index that has all of its jobs.
var wholeQueue = regexp.MustCompile(`liteboss_job_(id|created) \(name=\?\)`)

func TestNoHotQueryScansTheJobTable(t *testing.T) {
	t.Parallel()
	// Two are deleteQueue's, which must look at every job. The third runs on a reader, for a person's filter that has no index.
	// The fourth is retention's, and reads no job unless a plain payload has looked like ciphertext. The fifth explains a refusal to a person.
	cold := map[string]bool{"GetReferringJob": true, "DeleteQueueJobs": true, "SomeMatchingJobs": true, "ForgetPlain": true, "GetJobInTheWay": true}
	scanning := map[string]bool{}
	for name, plan := range queryPlans(t) {
		for _, step := range plan {
			if !jobAccess.MatchString(step) || !strings.HasPrefix(step, "SCAN") && !wholeQueue.MatchString(step) {
				continue
			}
			if scanning[name] = true; !cold[name] {
				t.Errorf("%s: %s", name, step)
			}
		}
	}
	if !maps.Equal(scanning, cold) {
		t.Errorf("the queries that scan are %v, want %v", scanning, cold)
	}
}

func TestAFetchNeverSorts(t *testing.T) {
	t.Parallel()
	plans := queryPlans(t)
	for _, name := range []string{"NextJobs", "NextSeqs", "WalkJobs", "WalkLabelledJobs", "JobsBySeq", "JobInCrowd"} {
		if plan := strings.Join(plans[name], "\n"); plan == "" || strings.Contains(plan, "B-TREE") {
			t.Errorf("the plan of %s is:\n%s", name, plan)
		}
	}
}

var (
	jobUpdate  = regexp.MustCompile(`(?s)UPDATE (?:OR \w+ )?liteboss_job\b.*?\bSET\b(.*?)\s(?:WHERE|FROM) `)
	assignment = regexp.MustCompile(`(?:^|,)\s*(\w+) =`)
)

// The trigger liteboss_job_moved hears only of deferred and blocked, so that a claim and a completion pay nothing for it.
func TestEveryQueryThatMovesAJobFiresTheTrigger(t *testing.T) {
	t.Parallel()
	// The features follow a claim. The other two take a job from active, which the trigger's tables do not hold.
	want := map[string]bool{"ClaimJobs": true, "CompleteJob": true, "CompleteJobs": true}
	silent := map[string]bool{}
	for name, query := range generatedQueries(t) {
		written := map[string]bool{}
		for _, update := range jobUpdate.FindAllStringSubmatch(query, -1) {
			for _, column := range assignment.FindAllStringSubmatch(update[1], -1) {
				written[column[1]] = true
			}
		}
		if (written["state"] || written["priority"]) && !written["deferred"] && !written["blocked"] {
			silent[name] = true
		}
	}
	if !maps.Equal(silent, want) {
		t.Errorf("these write state or priority with neither deferred nor blocked: %v, want %v", silent, want)
	}
}

var idList = regexp.MustCompile(`\bid IN \(SELECT value FROM json_each`)

// On another index, such as that of the active jobs, a call would cost as much as the queue is long.
func TestAListOfIDsIsLookedUpByID(t *testing.T) {
	t.Parallel()
	plans := queryPlans(t)
	for name, query := range generatedQueries(t) {
		if !idList.MatchString(query) || !strings.Contains(query, "liteboss_job") || name == "RedriveCandidates" { // whose list is optional
			continue
		}
		if plan := strings.Join(plans[name], "\n"); !strings.Contains(plan, "liteboss_job_id (name=? AND id=?)") {
			t.Errorf("the plan of %s is:\n%s", name, plan)
		}
	}
}
