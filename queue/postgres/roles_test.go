package postgres_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	pgqueries "github.com/liteboss/liteboss/queries/postgres"
	"github.com/liteboss/liteboss/queue"
)

// role creates a role that may use the schema, and returns its name and a site that connects as it.
func (s *site) role(suffix string) (string, *site) {
	name := s.options.Schema + "_" + suffix
	s.exec("CREATE ROLE " + name + " LOGIN PASSWORD 'x'; CREATE SCHEMA IF NOT EXISTS " + s.options.Schema +
		"; GRANT USAGE ON SCHEMA " + s.options.Schema + " TO " + name)
	s.t.Cleanup(func() { s.exec("DROP OWNED BY " + name + " CASCADE; DROP ROLE " + name) })
	return name, siteAt(s.t, s.url+"&password=x&user="+name, s.options.Schema)
}

const dml = "SELECT, INSERT, UPDATE, DELETE"

var ourTables = regexp.MustCompile(`"?(liteboss_\w+)"?`).ReplaceAllString(strings.Trim(conn.AdditionTables, "{}"), "pgboss.$1")

func (s *site) grantOnAll(rights, role string) {
	s.exec("GRANT " + rights + " ON ALL TABLES IN SCHEMA " + s.options.Schema + " TO " + role)
}

// usePgBoss does what a role can that may read and write pg-boss's tables.
func usePgBoss(t *testing.T, boss *queue.Boss) {
	t.Helper()
	ctx := t.Context()
	check(t, boss.CreateQueue(ctx, "plain", nil))
	check(t, boss.UpdateQueue(ctx, "plain", &queue.UpdateQueueOptions{RetryLimit: new(0), DeadLetter: "q"}))
	must(boss.GetQueue(ctx, "plain"))(t)
	id := must(boss.Send(ctx, "plain", nil, nil))(t)
	must(boss.Upsert(ctx, "plain", "new", &queue.UpdateOptions{ID: id}))(t)
	must(boss.Fail(ctx, "plain", must(boss.Fetch(ctx, "plain", nil))(t)[0], nil))(t)
	equal(t, "redriven jobs", must(boss.Redrive(ctx, "q", nil))(t), 1)
	must(boss.Flow(ctx, []queue.FlowJob{{Ref: "a", Name: "plain"}, {Ref: "b", Name: "plain", DependsOn: []string{"a"}}}))(t)
	awaitJob(t, workInto(t, boss, nil), must(boss.Send(ctx, "q", nil, nil))(t))
	must(boss.FindJobs(ctx, "plain", nil))(t)
	must(boss.Sample(ctx, "plain"))(t)
	check(t, boss.Supervise(ctx, ""))
	must(boss.DeleteJob(ctx, "plain", id))(t)
	must(boss.DeleteStoredJobs(ctx, "plain"))(t)
	check(t, boss.DeleteQueue(ctx, "plain"))
}

func useAdditions(t *testing.T, boss *queue.Boss) {
	t.Helper()
	check(t, boss.CreateQueue(t.Context(), "added", &queue.QueueOptions{MaxSize: 1, Window: time.Minute}))
	must(boss.Send(t.Context(), "added", nil, &queue.SendOptions{SingletonKey: "k", Labels: map[string]string{"a": "b"}}))(t)
	wantError(t, errorOf(boss.Send(t.Context(), "added", nil, nil)), queue.ErrQueueFull, "")
}

func TestOurTablesGetTheJobTablesGrants(t *testing.T) {
	for name, before := range map[string]string{"new tables": "DROP TABLE " + ourTables, "tables without them": "REVOKE ALL ON " + ourTables + " FROM "} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.start(quiet)
			role, app := s.role("app")
			s.grantOnAll(dml, role)
			if name != "new tables" {
				before += role
			}
			s.exec(before + "; GRANT SELECT ON pgboss.job TO PUBLIC; GRANT SELECT ON pgboss.job TO " + role + " WITH GRANT OPTION")
			boss := app.start(hushed())
			s.start(quiet)
			useAdditions(t, boss)
			usePgBoss(t, boss)
			equal(t, "different lists of rights", s.value(`SELECT count(DISTINCT ARRAY(SELECT unnest(relacl)::text ORDER BY 1)) FROM pg_class
				WHERE relnamespace = $1::regnamespace AND relkind IN ('r', 'p') AND (relname = 'job' OR relname ~ '^liteboss_')`, s.options.Schema), "1")
		})
	}
}

func TestOurTablesGoToTheJobTablesOwner(t *testing.T) {
	s := newSite(t)
	role, owner := s.role("owner")
	s.exec("ALTER SCHEMA " + s.options.Schema + " OWNER TO " + role)
	owner.start(quiet)
	s.exec("DROP TABLE " + ourTables)
	s.start(quiet)
	equal(t, "owners", s.value("SELECT string_agg(DISTINCT tableowner::text, ',') FROM pg_tables WHERE schemaname = $1", s.options.Schema), role)
	useAdditions(t, owner.start(quiet))
}

func TestARoleWithNoRightsOnOurTablesHasAllOfPgBoss(t *testing.T) {
	s := newSite(t)
	s.start(quiet)
	role, app := s.role("app")
	s.grantOnAll(dml, role)
	early := app.start(quiet)
	s.exec("REVOKE INSERT, UPDATE, DELETE ON " + ourTables + " FROM " + role)
	usePgBoss(t, early)
	check(t, early.Stop(t.Context(), nil))

	s.exec("REVOKE ALL ON " + ourTables + " FROM " + role)
	config, warnings := warned(quiet)
	boss := app.start(config)
	awaitWarning(t, warnings, queue.WarningAdditionsUnavailable, "Encrypt")
	usePgBoss(t, boss)
	wantError(t, boss.CreateQueue(t.Context(), "limited", &queue.QueueOptions{MaxSize: 1}), queue.ErrInvalid, "additions")
	check(t, boss.CreateQueue(t.Context(), "brief", nil))
	s.exec("REVOKE UPDATE ON pgboss.queue FROM " + role)
	check(t, boss.DeleteQueue(t.Context(), "brief"))
}

func TestARoleThatOnlyReadsCanCheckForDrift(t *testing.T) {
	s := newSite(t)
	s.start(quiet)
	role, reader := s.role("reader")
	s.grantOnAll("SELECT", role)
	reader.url += "&default_transaction_read_only=on"
	equal(t, "the report", must(must(reader.tryStart(quiet))(t).DetectSchemaDrift(t.Context()))(t).OK, true)
}

func TestNoMigrateDoesWithoutTheTablesThatTheFirstReleaseLacks(t *testing.T) {
	s, ctx := newSite(t), t.Context()
	s.start(quiet)
	later := string(must(pgqueries.Schema.ReadFile(pgqueries.LaterAdditionsFile))(t))
	for _, table := range regexp.MustCompile(`CREATE TABLE (\S+)`).FindAllStringSubmatch(later, -1) {
		s.exec("DROP TABLE " + table[1])
	}
	config := quiet
	config.NoMigrate = true
	boss := s.start(config)
	useAdditions(t, boss)
	usePgBoss(t, boss)
	id := must(boss.Send(ctx, "q", nil, &queue.SendOptions{StartAfter: queue.In(time.Hour)}))(t)
	wantError(t, boss.Signal(ctx, "q", id, "paid", nil), queue.ErrInvalid, "without NoMigrate")
	wantError(t, boss.UpdateQueue(ctx, "q", &queue.UpdateQueueOptions{History: new(1)}), queue.ErrInvalid, "without NoMigrate")
}
