package postgres_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

// namedSite is a site with a schema that is spelled as given.
func namedSite(t *testing.T, schema string) *site {
	pgtest.DropAtEnd(t, conn.Schema(schema).Name())
	return siteAt(t, pgtest.URL(t), schema)
}

// useEverything runs the statements that name the schema in unusual places: in DDL, in strings and in functions.
func useEverything(t *testing.T, boss *queue.Boss) {
	t.Helper()
	ctx := t.Context()
	for _, name := range []string{"kept", "dropped"} {
		check(t, boss.CreateQueue(ctx, name, &queue.QueueOptions{Partition: true, Policy: "singleton"}))
		id := must(boss.Send(ctx, name, "pgboss.job", nil))(t)
		jobs := must(boss.Fetch(ctx, name, nil))(t)
		equal(t, "the job", []any{jobs[0].ID, string(jobs[0].Data)}, []any{id, `"pgboss.job"`})
		must(boss.Fail(ctx, name, id, nil))(t)
	}
	check(t, boss.Supervise(ctx, ""))
	must(boss.DeleteAllJobs(ctx, "dropped"))(t)
	check(t, boss.DeleteQueue(ctx, "dropped"))
	if report := must(boss.DetectSchemaDrift(ctx))(t); !report.OK || len(report.ExtraIndexes) > 0 {
		t.Fatalf("drift: %+v", report)
	}
}

func TestAnySchemaNameThatPgBossTakesWorks(t *testing.T) {
	for _, schema := range []string{
		"Folded_Case", "select", "job", "not_pgboss", `"Kept Case"`, `"a-b; c -- (d) [e] *?"`, `"журнал 仕事"`, `"1st @name :x"`, strings.Repeat("x", 50),
	} {
		t.Run(schema, func(t *testing.T) {
			s := namedSite(t, schema)
			useEverything(t, s.start(queue.Config{NoSupervise: true, PersistQueueStats: true}))
			equal(t, "jobs in the schema", s.value("SELECT count(*) FROM pgboss.job WHERE name = 'kept'"), "1")
		})
	}
}

func TestASchemaThatDiffersOnlyInCaseIsPointedOut(t *testing.T) {
	namedSite(t, `"Variant"`).start(quiet)
	folded := namedSite(t, "Variant")
	_, err := folded.tryStart(quiet)
	wantError(t, err, queue.ErrInvalid, `set schema: '"Variant"'. To install`)
	folded.options.AllowSchemaCaseVariant = true
	folded.start(quiet)
}

func TestManyStartsInstallOnce(t *testing.T) {
	s := newSite(t)
	var starts sync.WaitGroup
	for range 16 {
		starts.Go(func() {
			boss, err := s.tryStart(quiet)
			if err == nil {
				err = boss.CreateQueue(t.Context(), "q", &queue.QueueOptions{Partition: true})
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	starts.Wait()
	equal(t, "versions", s.value("SELECT string_agg(version::text, ',') FROM pgboss.version"), "48")
}

func TestAnotherVersionIsRefused(t *testing.T) {
	s := newSite(t)
	s.start(quiet)
	for _, other := range []struct{ change, advice string }{
		{"UPDATE pgboss.version SET version = 47", "is at version 47, and liteboss needs 48. Run `npx pg-boss@12.40.0 migrate"},
		{"UPDATE pgboss.version SET version = 49", "Upgrade liteboss"},
		{"DELETE FROM pgboss.version", "restore it, or choose another Options.Schema"},
	} {
		s.exec(other.change)
		_, err := s.tryStart(quiet)
		wantError(t, err, nil, other.advice)
	}
}

func TestNoMigrateInstallsNothing(t *testing.T) {
	s := newSite(t)
	_, err := s.tryStart(queue.Config{NoMigrate: true})
	wantError(t, err, nil, "not installed")
	equal(t, "schemas", s.value("SELECT count(*) FROM pg_namespace WHERE nspname = $1", s.options.Schema), "0")
}

func TestARoleNeedsOnlyItsOwnSchema(t *testing.T) {
	s := newSite(t)
	role := s.options.Schema
	s.exec("CREATE ROLE " + role + " LOGIN PASSWORD 'x'; CREATE SCHEMA AUTHORIZATION " + role)
	t.Cleanup(func() { s.exec("DROP OWNED BY " + role + " CASCADE; DROP ROLE " + role) })
	useEverything(t, must(tryStart(t, postgres.URL(s.url+"&password=x&user="+role, &s.options), quiet))(t))
}

func TestDriftIsReported(t *testing.T) {
	s := newSite(t)
	boss := s.start(quiet)
	s.exec(`DROP INDEX pgboss.job_common_i1; DROP TABLE pgboss.warning; ALTER TABLE pgboss.schedule ADD note text;
		CREATE INDEX mine ON pgboss.queue (policy);
		CREATE OR REPLACE FUNCTION pgboss.job_now() RETURNS timestamptz LANGUAGE sql AS 'SELECT clock_timestamp()'`)
	r := must(boss.DetectSchemaDrift(t.Context()))(t)
	equal(t, "the report",
		[]any{r.OK, r.MissingTables, r.Missing[0].Name, r.ColumnDrift[0].UnexpectedColumns, r.ExtraIndexes[0].Name, r.MismatchedFunctions[0].Name},
		[]any{false, []string{"warning"}, "job_common_i1", []string{"note"}, "mine", "job_now"})
	s.exec(r.Missing[0].Definition)
	equal(t, "the next missing index", must(boss.DetectSchemaDrift(t.Context()))(t).Missing[0].Table, "warning")
}

func TestAPartitionedQueueHasATableOfItsOwn(t *testing.T) {
	s := newSite(t)
	boss, ctx := s.start(quiet), t.Context()
	check(t, boss.CreateQueue(ctx, "big", &queue.QueueOptions{Partition: true, Policy: "short"}))
	must(boss.Send(ctx, "q", nil, nil))(t)
	must(boss.Send(ctx, "big", nil, nil))(t)
	equal(t, "a second job under the policy", must(boss.Send(ctx, "big", nil, nil))(t), "")
	table := s.value("SELECT table_name FROM pgboss.queue WHERE name = 'big'")
	equal(t, "its jobs", s.value("SELECT string_agg(name, ',') FROM pgboss."+table), "big")
	check(t, boss.DeleteQueue(ctx, "big"))
	equal(t, "the table is gone", s.value("SELECT to_regclass('pgboss."+table+"') IS NULL"), "true")
	equal(t, "the other jobs", s.value("SELECT string_agg(name, ',') FROM pgboss.job"), "q")
}
