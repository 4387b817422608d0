package postgres_test

import (
	"testing"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
)

func TestAPassThatFindsAnotherProcessCountingLeavesTheCountToTheNext(t *testing.T) {
	s := newSite(t)
	boss, ctx := s.start(quiet), t.Context()
	must(boss.Send(ctx, "q", nil, nil))(t)
	const counted = "SELECT queued_count::text FROM pgboss.queue WHERE name = 'q'"
	other := s.begin("SELECT pg_advisory_xact_lock($1)", conn.Schema(s.options.Schema).LockKey(s.value("SELECT current_database()"), "queue-stats"))
	check(t, boss.Supervise(ctx, "q"))
	equal(t, "the count while the other is at it", s.value(counted), "0")
	check(t, other.Rollback())
	check(t, boss.Supervise(ctx, "q"))
	equal(t, "the count after the next pass", s.value(counted), "1")
}
