package postgres_test

import (
	"os/exec"
	"testing"

	"github.com/liteboss/liteboss/queue"
)

func (s *site) pgBossCommand(command string) {
	s.t.Helper()
	node := exec.CommandContext(within(s.t, 4*patience), "node", "../../node_modules/pg-boss/dist/cli.js", command,
		"--connection-string", s.url, "--schema", s.options.Schema)
	if output, err := node.CombinedOutput(); err != nil {
		s.t.Fatalf("pg-boss %s: %v\n%s", command, err, output)
	}
}

func TestTheAdvisedMigrationLeavesNothingToBuild(t *testing.T) {
	slow(t)
	s := newSite(t)
	for _, command := range []string{"create", "rollback", "rollback", "rollback"} {
		s.pgBossCommand(command)
	}
	wantError(t, errorOf(s.tryStart(quiet)), nil, "npx pg-boss@12.40.0 migrate --schema "+s.options.Schema)
	s.pgBossCommand("migrate")
	boss := s.start(quiet)
	equal(t, "builds", len(must(boss.GetBamStatus(t.Context()))(t)), 0)
	useEverything(t, boss)
}

func TestPendingIndexBuildsAreReported(t *testing.T) {
	s := newSite(t)
	s.start(quiet)
	s.exec(`INSERT INTO pgboss.bam (name, version, table_name, command, status, created_on)
		SELECT 'build', 48, 'job_common', 'SELECT 1', status, to_timestamp(n)
		FROM unnest('{pending,completed,failed,pending}'::text[]) WITH ORDINALITY AS s (status, n)`)
	config, warnings := warned(quiet)
	var got []any
	for _, summary := range must(s.start(config).GetBamStatus(t.Context()))(t) {
		got = append(got, summary.Status, summary.Count, int(summary.LastCreatedOn.Unix()))
	}
	equal(t, "the status", got, []any{"completed", 1, 2, "failed", 1, 3, "pending", 2, 4})
	awaitWarning(t, warnings, queue.WarningIndexBuildsPending, "1 failed, 2 pending")
}

func TestAPartitionTakesItsUnfinishedIndexBuildsWithIt(t *testing.T) {
	s := newSite(t)
	boss := s.start(quiet)
	check(t, boss.CreateQueue(t.Context(), "own", &queue.QueueOptions{Partition: true}))
	s.exec(`INSERT INTO pgboss.bam (name, version, table_name, command, status)
		SELECT 'build', 48, table_name, 'SELECT 1', status
		FROM unnest('{pending,completed,failed}'::text[]) AS status, (SELECT table_name FROM pgboss.queue WHERE name = 'own' UNION SELECT 'job_common') AS t`)
	check(t, boss.DeleteQueue(t.Context(), "own"))
	equal(t, "the partition's builds", s.value("SELECT string_agg(status, ' ') FROM pgboss.bam WHERE table_name <> 'job_common'"), "completed")
	equal(t, "the others", s.number("SELECT count(*) FROM pgboss.bam WHERE table_name = 'job_common'"), 3)
}

func TestANewerSchemaRunsIfItHasAllThatWeUse(t *testing.T) {
	const harmless = `UPDATE pgboss.version SET version = 49; ALTER TABLE pgboss.job ADD note text, ADD weight integer NOT NULL DEFAULT 0;
		CREATE TABLE pgboss.novel (); CREATE INDEX novel_i1 ON pgboss.queue (policy);
		CREATE OR REPLACE FUNCTION pgboss.job_now() RETURNS timestamptz LANGUAGE sql STABLE AS 'SELECT now()';`
	for lack, change := range map[string]string{
		"":                      "",
		"table warning":         "DROP TABLE pgboss.warning",
		"column schedule.cron":  "ALTER TABLE pgboss.schedule RENAME cron TO rule",
		"column queue.notify":   "ALTER TABLE pgboss.queue ALTER notify DROP DEFAULT, ALTER notify TYPE text",
		"column schedule.owner": "ALTER TABLE pgboss.schedule ADD owner text NOT NULL",
		"index job_common_i1":   "DROP INDEX pgboss.job_common_i1",
		"function delete_queue": "DROP FUNCTION pgboss.delete_queue",
		"job_state":             "ALTER TYPE pgboss.job_state ADD VALUE 'held' BEFORE 'active'",
	} {
		t.Run(lack, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			s.start(quiet)
			s.exec(harmless + change)
			wantError(t, errorOf(s.tryStart(quiet)), nil, "AllowNewerSchema")
			if s.options.AllowNewerSchema = true; lack == "" {
				boss := s.start(quiet)
				usePgBoss(t, boss)
				equal(t, "version", must(boss.SchemaVersion(t.Context()))(t), 49)
			} else {
				wantError(t, errorOf(s.tryStart(quiet)), nil, lack)
			}
		})
	}
}
