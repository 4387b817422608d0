package main

import (
	"testing"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

// postgresShell is newShell on a server, with a way to run SQL that is written for the schema pgboss.
func postgresShell(t *testing.T) (_ *shell, exec func(statement string)) {
	url, schema := pgtest.URL(t), pgtest.Schema(t)
	s := &shell{t: t, flags: []string{"--db", url, "--schema", schema}}
	s.run("queue create q").want(0)
	return s, func(statement string) {
		t.Helper()
		if _, err := pgtest.Open(t, url).Exec(conn.Schema(schema).Qualify(statement)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheReadingCommandsWorkOnAReadOnlyServer(t *testing.T) {
	s, exec := postgresShell(t)
	id := s.send("{}")
	s.flags[1] += "&default_transaction_read_only=on"
	for _, line := range []string{"check", "queue list", "queue show q", "job list q", "job show q " + id, "job redrive q --dry-run", "schedule list"} {
		s.run(line).want(0)
	}
	s.run("send q {}").want(exitFailure, "read-only")
	exec("DROP INDEX pgboss.job_common_i1")
	s.run("check").want(exitUnsound, "job_common_i1")
}

func TestCheckFailsWhileIndexBuildsAreLeft(t *testing.T) {
	s, exec := postgresShell(t)
	exec("INSERT INTO pgboss.bam (name, version, table_name, command, created_on) VALUES ('build', 48, 'job_common', 'SELECT 1', to_timestamp(0))")
	s.run("check").want(exitUnsound, "1 pending")
	s.piping(`{"method":"getBamStatus"}`).run("call").
		want(0, `\[\{"status":"pending","count":1,"lastCreatedOn":"1970-01-01T00:00:00.000Z"\}\]`, "index_builds_pending")
	exec("UPDATE pgboss.bam SET status = 'completed'")
	s.run("check").want(0)
}

func TestANewerSchemaNeedsItsFlag(t *testing.T) {
	s, exec := postgresShell(t)
	exec("UPDATE pgboss.version SET version = 49")
	s.run("queue list").want(exitFailure, "--allow-newer-schema")
	s.run("queue list --allow-newer-schema").want(0)
	s.piping("").run("call --allow-newer-schema").want(0)
	s.piping("").run(`call --config {"allowNewerSchema":true}`).want(0)
}
