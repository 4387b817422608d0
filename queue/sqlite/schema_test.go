package sqlite_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// installedFile returns a closed file with a queue "q", on which fill has run.
func installedFile(t testing.TB, fill func(*queue.Boss)) string {
	t.Helper()
	path := enginetest.TempFile(t)
	boss := start(t, sqlite.File(path, nil), quiet)
	if fill != nil {
		fill(boss)
	}
	check(t, boss.Stop(t.Context(), nil))
	return path
}

func runScript(t testing.TB, path, script string) {
	t.Helper()
	pool := enginetest.Open(t, path, "busy_timeout(10000)")
	_, err := pool.Exec(script)
	check(t, errors.Join(err, pool.Close()))
}

// redefine edits the text of a definition, which makes the file that another release would have left.
func redefine(t testing.TB, path, name, from, to string) {
	t.Helper()
	pool := enginetest.Open(t, path, "busy_timeout(10000)", "writable_schema(ON)")
	edit := "UPDATE sqlite_schema SET sql = replace(sql, ?2, ?3) WHERE name = ?1 AND instr(sql, ?2) RETURNING 1"
	check(t, errors.Join(pool.QueryRow(edit, name, from, to).Scan(new(int)), pool.Close()))
}

// staleJobTable makes the next Start rebuild the job table.
func staleJobTable(t testing.TB, path string) {
	t.Helper()
	redefine(t, path, "liteboss_job", "priority INTEGER NOT NULL DEFAULT 0", "priority INTEGER DEFAULT 1")
}

func queryValue(t testing.TB, pool *sql.DB, query string) (value string) {
	t.Helper()
	check(t, pool.QueryRow(query).Scan(&value))
	return value
}

func driftOf(t testing.TB, engine queue.Engine) *queue.SchemaDriftReport {
	t.Helper()
	boss, err := queue.New(engine, nil)
	check(t, err)
	report, err := boss.DetectSchemaDrift(t.Context())
	check(t, err)
	return report
}

func wantNoDrift(t testing.TB, engine queue.Engine) {
	t.Helper()
	if report := driftOf(t, engine); !report.OK {
		t.Fatalf("drift: %+v", report)
	}
}

// keepsItsBytes fails the test if fn changes a closed file.
func keepsItsBytes(t *testing.T, path string, fn func()) {
	t.Helper()
	before, err := os.ReadFile(path)
	check(t, err)
	fn()
	after, err := os.ReadFile(path)
	check(t, err)
	if !bytes.Equal(before, after) {
		t.Fatal("the file has changed")
	}
}

func TestDriftIsReportedAndThenRepaired(t *testing.T) {
	t.Parallel()
	path := installedFile(t, nil)
	runScript(t, path, `DROP TABLE liteboss_subscription; DROP INDEX liteboss_job_created; DROP TRIGGER liteboss_job_deleted;
		DROP INDEX liteboss_job_i1; CREATE INDEX liteboss_job_i1 ON liteboss_job (name) WHERE state = 1;
		ALTER TABLE liteboss_job DROP COLUMN group_tier; ALTER TABLE liteboss_job ADD COLUMN mine TEXT;
		CREATE INDEX by_mine ON liteboss_job (mine); DELETE FROM liteboss_upkeep`)
	staleJobTable(t, path)
	redefine(t, path, "liteboss_job", "group_id TEXT", "group_id ANY")
	redefine(t, path, "liteboss_queue", "IS NOT name", "IS NOT ''")
	engine := sqlite.File(path, nil)

	shortKeys, shortOnly := "name, COALESCE(singleton_key, '')", "policy = 'short' AND state = 0"
	want := &queue.SchemaDriftReport{
		MissingTables: []string{"liteboss_subscription"},
		Missing:       []queue.ManagedIndex{{Name: "liteboss_job_created", Table: "liteboss_job", Keys: "name, created_on"}},
		ExtraIndexes:  []queue.ExtraIndex{{Name: "by_mine", Table: "liteboss_job"}},
		Mismatched: []queue.MismatchedIndex{{
			ManagedIndex: queue.ManagedIndex{Name: "liteboss_job_i1", Table: "liteboss_job", Keys: shortKeys, Predicate: shortOnly},
			ExpectedKeys: shortKeys, ActualKeys: "name", ExpectedPredicate: shortOnly, ActualPredicate: "state = 1",
			ActualDefinition: "CREATE INDEX liteboss_job_i1 ON liteboss_job (name) WHERE state = 1",
			Differs:          []string{"keys", "predicate", "unique"},
		}},
		MissingFunctions: []queue.ManagedFunction{{Name: "liteboss_job_deleted"}},
		ColumnDrift: []queue.TableColumnDrift{{
			Table: "liteboss_job", MissingColumns: []string{"group_tier"},
			DefaultMismatches:     []queue.ColumnMismatch[string]{{Column: "priority", Expected: "0", Actual: "1"}},
			TypeMismatches:        []queue.ColumnMismatch[string]{{Column: "group_id", Expected: "TEXT", Actual: "ANY"}},
			NullabilityMismatches: []queue.ColumnMismatch[bool]{{Column: "priority", Expected: true}},
		}},
		ConstraintDrift: []queue.ConstraintDrift{
			{
				Table:              "liteboss_queue",
				MissingConstraints: []string{"CHECK (dead_letter IS NOT name)"}, UnexpectedConstraints: []string{"CHECK (dead_letter IS NOT '')"},
			},
			{Table: "liteboss_upkeep", MissingConstraints: []string{"its one row"}},
		},
	}
	keepsItsBytes(t, path, func() {
		if diff := cmp.Diff(want, driftOf(t, engine), cmpopts.EquateEmpty(), cmpopts.IgnoreFields(queue.ManagedIndex{}, "Definition"),
			cmpopts.IgnoreFields(queue.ManagedFunction{}, "Definition", "ExpectedBody")); diff != "" {
			t.Error(diff)
		}
		_, err := tryStart(t, engine, &queue.Config{NoMigrate: true})
		wantError(t, err, nil, "requires migrations")
	})

	report, err := start(t, engine, quiet).DetectSchemaDrift(t.Context())
	check(t, err)
	if diff := cmp.Diff(&queue.SchemaDriftReport{OK: true, ExtraIndexes: want.ExtraIndexes}, report, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
	start(t, engine, &queue.Config{NoMigrate: true})
}

func TestAMissingUpkeepRowIsPutBack(t *testing.T) {
	t.Parallel()
	path := installedFile(t, nil)
	runScript(t, path, "DELETE FROM liteboss_upkeep")
	start(t, sqlite.File(path, nil), quiet)
	if rows := queryValue(t, enginetest.Open(t, path), "SELECT count(*) FROM liteboss_upkeep"); rows != "1" {
		t.Fatalf("%s rows", rows)
	}
}

func TestLookingCreatesNothing(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	engine := sqlite.File(filepath.Join(folder, "jobs.db"), nil)
	boss, err := queue.New(engine, nil)
	check(t, err)
	_, err = boss.DetectSchemaDrift(t.Context())
	wantError(t, err, nil, "does not exist")
	wantError(t, sqlite.CheckIntegrity(t.Context(), engine), nil, "does not exist")
	wantError(t, sqlite.Backup(t.Context(), engine, filepath.Join(folder, "copy.db")), nil, "does not exist")
	wantFiles(t, folder)
	wantError(t, sqlite.CheckIntegrity(t.Context(), queue.Engine{}), queue.ErrInvalid, "an engine")
}

func TestTheApplicationsPrefixedTableIsNoInstallation(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	runScript(t, path, "CREATE TABLE liteboss_notes (note TEXT UNIQUE); INSERT INTO liteboss_notes VALUES ('mine')")
	_, err := tryStart(t, sqlite.File(path, nil), &queue.Config{NoMigrate: true})
	wantError(t, err, nil, "not installed")
	start(t, sqlite.File(path, nil), quiet)
	if note := queryValue(t, enginetest.Open(t, path), "SELECT note FROM liteboss_notes"); note != "mine" {
		t.Fatalf("the note is %q", note)
	}
}

func largePayload(letter string) string { return strings.Repeat(letter, 100_000) }

func sendText(t *testing.T, boss *queue.Boss, text any) queue.ID {
	t.Helper()
	id, err := boss.Send(t.Context(), "q", text, nil)
	check(t, err)
	return id
}

func payloadOf(t *testing.T, boss *queue.Boss, id queue.ID) (payload map[string]string) {
	t.Helper()
	job, err := boss.GetJobByID(t.Context(), "q", id)
	check(t, err)
	if len(job.Data) > 0 {
		check(t, json.Unmarshal(job.Data, &payload))
	}
	return payload
}

func TestARebuildKeepsEachJobWithItsPayload(t *testing.T) {
	t.Parallel()
	ids := map[string]queue.ID{}
	path := installedFile(t, func(boss *queue.Boss) {
		for _, letter := range []string{"a", "b", "c", "d"} {
			ids[letter] = sendText(t, boss, map[string]string{"text": largePayload(letter)})
		}
	})
	// The first leaves a gap in the numbers, and the last a payload under the next job's number.
	runScript(t, path, "DELETE FROM liteboss_job WHERE seq = 1; DROP TRIGGER liteboss_job_deleted; DELETE FROM liteboss_job WHERE seq = 4")
	staleJobTable(t, path)
	redefine(t, path, "liteboss_payload", "NOT NULL", "")

	boss := start(t, sqlite.File(path, nil), quiet)
	for _, letter := range []string{"b", "c"} {
		if text := payloadOf(t, boss, ids[letter])["text"]; text != largePayload(letter) {
			t.Errorf("job %s has %.10q", letter, text)
		}
	}
	if payload := payloadOf(t, boss, sendText(t, boss, nil)); payload != nil {
		t.Errorf("a job with no payload has %.10q", payload["text"])
	}
}

func TestARowThatDoesNotFitLeavesTheFileAsItWas(t *testing.T) {
	t.Parallel()
	path := installedFile(t, func(boss *queue.Boss) { check(t, send(t.Context(), boss)) })
	staleJobTable(t, path)
	runScript(t, path, "UPDATE liteboss_job SET priority = NULL; DROP INDEX liteboss_job_i1; CREATE INDEX liteboss_job_i1 ON liteboss_job (id)")
	keepsItsBytes(t, path, func() {
		_, err := tryStart(t, sqlite.File(path, nil), quiet)
		wantError(t, err, nil, "table liteboss_job: a row does not fit")
		wantError(t, err, nil, "NOT NULL constraint failed: liteboss_job.priority")
	})
}

func TestARebuildOnABorrowedPoolLeavesTheApplicationAlone(t *testing.T) {
	t.Parallel()
	path := installedFile(t, nil)
	runScript(t, path, "CREATE TABLE owner (queue TEXT REFERENCES liteboss_queue ON DELETE CASCADE); INSERT INTO owner VALUES ('q')")
	redefine(t, path, "liteboss_queue", "policy TEXT NOT NULL", "policy TEXT")
	pool := enginetest.Open(t, path)
	pool.SetMaxOpenConns(1)
	_, err := pool.Exec("PRAGMA foreign_keys = ON")
	check(t, err)

	boss := start(t, sqlite.DB(pool, nil), quiet)
	wantNoDrift(t, sqlite.DB(pool, nil))
	const state = "SELECT concat_ws(' ', (SELECT count(*) FROM owner), foreign_keys, legacy_alter_table) FROM pragma_foreign_keys, pragma_legacy_alter_table"
	if got := queryValue(t, pool, state); got != "1 1 0" {
		t.Errorf("rows, foreign_keys and legacy_alter_table: %s", got)
	}
	check(t, boss.DeleteQueue(t.Context(), "q"))
	if got := queryValue(t, pool, state); got != "0 1 0" {
		t.Errorf("after a cascade: %s", got)
	}
}

func TestStartOnACurrentFileNeedsNoLock(t *testing.T) {
	path := enginetest.TempFile(t)
	tx, err := start(t, sqlite.File(path, nil), quiet).BeginTx(t.Context())
	check(t, err)
	defer func() { check(t, tx.Rollback()) }()
	_, err = tryStart(t, sqlite.File(path, &sqlite.Options{BusyTimeout: time.Millisecond}), quiet)
	check(t, err)
}

func insertJobs(t testing.TB, boss *queue.Boss, count int) {
	t.Helper()
	batch := make([]queue.JobInsert, min(count, 1000))
	for i := range batch {
		batch[i].Data = map[string]string{"text": strings.Repeat("x", 100)}
	}
	for range count / len(batch) {
		_, err := boss.Insert(t.Context(), "q", batch, nil)
		check(t, err)
	}
}

func BenchmarkStart(b *testing.B) {
	small := installedFile(b, nil)
	large := installedFile(b, func(boss *queue.Boss) { insertJobs(b, boss, 200_000) })
	for _, c := range []struct {
		name, path string
		stale      bool
	}{{"empty", small, false}, {"200000-jobs", large, false}, {"200000-jobs-rebuilt", large, true}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if c.stale {
					staleJobTable(b, c.path)
				}
				boss, err := tryStart(b, sqlite.File(c.path, nil), quiet)
				check(b, errors.Join(err, boss.Stop(b.Context(), nil)))
			}
		})
	}
}
