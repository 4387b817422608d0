package postgres_test

import (
	"context"
	"encoding/json"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/jackc/pgx/v5"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// nodeReport is what testdata/pgboss.js prints.
type nodeReport struct {
	Channel, CreateQueueLock string
	Drift                    queue.SchemaDriftReport
}

func (s *site) runPgBoss(migrate bool) (report nodeReport) {
	s.t.Helper()
	var log strings.Builder
	node := exec.CommandContext(within(s.t, 4*patience), "node", "testdata/pgboss.js", s.url, s.options.Schema, strconv.FormatBool(migrate))
	node.Stderr = &log
	printed, err := node.Output()
	if err != nil {
		s.t.Fatalf("pg-boss: %v\n%s", err, &log)
	}
	check(s.t, json.Unmarshal(printed, &report))
	return report
}

// catalog lists the schema's objects, each with the transaction that last changed it.
func (s *site) catalog() []string {
	return strings.Split(s.value(`SELECT string_agg(object, E'\n' ORDER BY object) FROM pg_namespace n, LATERAL (
		SELECT relname || ' ' || c.xmin FROM pg_class c WHERE relnamespace = n.oid
		UNION ALL SELECT proname || ' ' || p.xmin FROM pg_proc p WHERE pronamespace = n.oid
		UNION ALL SELECT conname || ' ' || k.xmin FROM pg_constraint k WHERE connamespace = n.oid
		UNION ALL SELECT typname || ' ' || y.xmin FROM pg_type y WHERE typnamespace = n.oid
	) AS objects (object) WHERE nspname = $1`, conn.Schema(s.options.Schema).Name()), "\n")
}

func (s *site) signatures() string {
	return s.value(`SELECT replace(string_agg(concat_ws(' ', proname, pg_get_function_arguments(p.oid), pg_get_function_result(p.oid), provolatile),
		E'\n' ORDER BY proname), $1, '') FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace WHERE nspname = $1`, s.options.Schema)
}

func TestPgBossStartsOnOurSchema(t *testing.T) {
	for _, schema := range []string{"For_Node", `"For Node-2"`} {
		t.Run(schema, func(t *testing.T) {
			s := namedSite(t, schema)
			boss := s.start(quiet)
			useEverything(t, boss)
			drift := s.runPgBoss(false).Drift
			if len(drift.MismatchedFunctions) == 0 {
				t.Error("pg-boss no longer lists our functions' bodies: update docs/differences.md")
			}
			drift.MismatchedFunctions = nil
			if diff := cmp.Diff(queue.SchemaDriftReport{}, drift, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("pg-boss finds drift:\n%s", diff)
			}
			equal(t, "pg-boss's job", string(must(boss.Fetch(t.Context(), "from-node", nil))(t)[0].Data), `{"from":"node"}`)
		})
	}
}

func TestPgBosssSchemaIsLeftAsItIs(t *testing.T) {
	s := newSite(t)
	s.runPgBoss(true)
	before := s.catalog()
	for _, config := range []queue.Config{{}, {Clock: queuetest.NewClock(time.Now())}} {
		boss, ctx := s.start(config), t.Context()
		must(boss.Complete(ctx, "q", must(boss.Send(ctx, "q", nil, nil))(t), nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
		check(t, boss.Supervise(ctx, ""))
		equal(t, "our drift check", must(boss.DetectSchemaDrift(ctx))(t).OK, true)
		ofAdditions := func(entry string) bool { return strings.HasPrefix(strings.TrimPrefix(entry, "_"), "liteboss_") }
		equal(t, "the catalog, apart from our own tables", slices.DeleteFunc(s.catalog(), ofAdditions), before)
		check(t, boss.Stop(ctx, nil))
	}
	useEverything(t, s.start(quiet))
	equal(t, "pg-boss's drift check", s.runPgBoss(false).Drift.OK, true)

	ours := newSite(t)
	ours.start(quiet)
	equal(t, "our functions' signatures", ours.signatures(), s.signatures())
}

func TestTheLocksAndTheChannelArePgBosss(t *testing.T) {
	for _, schema := range []string{"Same_Keys", `"Same Keys"`, `"same_quoted"`} {
		t.Run(schema, func(t *testing.T) {
			s := namedSite(t, schema)
			boss, ctx := s.start(quiet), within(t, 5*patience)
			keys := s.runPgBoss(false)

			holder := s.begin("SELECT pg_advisory_xact_lock(" + keys.CreateQueueLock + ")")
			wantError(t, boss.CreateQueue(within(t, 200*time.Millisecond), "loud", nil), context.DeadlineExceeded, "")
			check(t, holder.Rollback())
			check(t, boss.CreateQueue(ctx, "loud", &queue.QueueOptions{Notify: true}))

			listener := must(pgx.Connect(ctx, s.url))(t)
			defer listener.Close(ctx)
			must(listener.Exec(ctx, "LISTEN "+keys.Channel))(t)
			must(boss.Send(ctx, "q", nil, nil))(t)
			must(boss.Send(ctx, "loud", nil, nil))(t)
			equal(t, "the first notification", must(listener.WaitForNotification(ctx))(t).Payload, "loud")
		})
	}
}

// An older pg-boss replaces a schedule's expression without its kind.
func TestACronPassCorrectsAStaleKind(t *testing.T) {
	s, clock := newSite(t), queuetest.NewClock(time.Now())
	boss := s.start(queue.Config{Clock: clock})
	check(t, boss.Schedule(t.Context(), "q", "FREQ=YEARLY", nil, nil))
	s.exec("UPDATE pgboss.schedule SET kind = 'cron'")
	clock.Tick(2 * time.Minute)
	equal(t, "the kind", must(boss.GetSchedule(t.Context(), "q", ""))(t).Kind, queue.ScheduleRRule)
}
