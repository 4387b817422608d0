package postgres_test

import (
	"context"
	"encoding/json"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

func TestTimeIsTheServers(t *testing.T) {
	s := newSite(t)
	boss, ctx := s.start(quiet), t.Context()
	setClock := func(at time.Time) {
		s.exec(`CREATE OR REPLACE FUNCTION pgboss.job_now() RETURNS timestamptz LANGUAGE sql STABLE
			AS $$ SELECT timestamptz '` + at.Format(time.RFC3339) + `' $$`)
	}
	then := time.Date(2001, 2, 3, 4, 5, 6, 0, time.UTC)
	setClock(then)
	id := must(boss.SendAfter(ctx, "q", nil, queue.In(time.Hour), nil))(t)
	equal(t, "jobs that are due", len(must(boss.Fetch(ctx, "q", nil))(t)), 0)
	due := then.Add(time.Hour)
	setClock(due)
	must(boss.Complete(ctx, "q", must(boss.Fetch(ctx, "q", nil))(t)[0], nil, nil))(t)
	job := must(boss.GetJobByID(ctx, "q", id))(t)
	equal(t, "the times", []time.Time{job.CreatedOn, job.StartAfter, job.StartedOn, job.CompletedOn}, []time.Time{then, due, due, due})
}

func TestAFetchSkipsLockedJobs(t *testing.T) {
	for _, policy := range []queue.Policy{"standard", "singleton", "key_strict_fifo"} {
		s := newSite(t)
		boss, ctx := s.start(quiet), within(t, patience)
		check(t, boss.CreateQueue(ctx, "keyed", &queue.QueueOptions{Policy: policy}))
		first := must(boss.Send(ctx, "keyed", nil, &queue.SendOptions{SingletonKey: "a"}))(t)
		second := must(boss.Send(ctx, "keyed", nil, &queue.SendOptions{SingletonKey: "b"}))(t)
		holder := s.begin("SELECT FROM pgboss.job WHERE id = $1 FOR UPDATE", string(first))
		equal(t, "beside the lock", must(boss.Fetch(ctx, "keyed", nil))(t)[0].ID, second)
		check(t, holder.Rollback())
		equal(t, "after it", must(boss.Fetch(ctx, "keyed", nil))(t)[0].ID, first)
	}
}

func TestConcurrentSendsShareStatements(t *testing.T) {
	const senders, each = 64, 5
	s := newSite(t)
	boss := s.start(quiet)
	// A slow insert gives every sender the time to get in line.
	s.exec(`CREATE FUNCTION pgboss.dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.02); RETURN NULL; END';
		CREATE TRIGGER dawdle BEFORE INSERT ON pgboss.job EXECUTE FUNCTION pgboss.dawdle()`)
	var sending sync.WaitGroup
	for range senders {
		sending.Go(func() {
			for range each {
				if _, err := boss.Send(t.Context(), "q", nil, nil); err != nil {
					t.Error(err)
				}
			}
		})
	}
	sending.Wait()
	equal(t, "jobs", s.value("SELECT count(*) FROM pgboss.job"), strconv.Itoa(senders*each))
	commits := must(strconv.Atoi(s.value("SELECT count(DISTINCT xmin::text) FROM pgboss.job")))(t)
	if t.Logf("%d commits", commits); commits > senders*each/2 {
		t.Errorf("%d sends took %d commits", senders*each, commits)
	}
}

func TestACallThatGivesUpOnALockStoresNothing(t *testing.T) {
	s := newSite(t)
	boss, ctx := s.start(quiet), t.Context()
	tx := must(boss.BeginTx(ctx))(t)
	defer func() { _ = tx.Rollback() }()
	holder := s.begin("LOCK pgboss.job")
	var sending sync.WaitGroup
	for _, sender := range []*queue.Boss{boss, boss, boss, boss, boss.WithTx(tx)} {
		sending.Go(func() {
			if _, err := sender.Send(within(t, 200*time.Millisecond), "q", "late", nil); err == nil {
				t.Error("a send got past the lock")
			}
		})
	}
	sending.Wait()
	check(t, holder.Rollback())
	must(boss.WithTx(tx).Send(ctx, "q", "kept", nil))(t)
	check(t, tx.Commit())
	equal(t, "jobs", s.value("SELECT string_agg(data::text, ',') FROM pgboss.job"), `"kept"`)
}

func TestABorrowedPoolIsLeftAsItWas(t *testing.T) {
	s := newSite(t)
	s.pool.SetMaxOpenConns(1)
	const session = "SELECT concat_ws(' ', pg_backend_pid(), (SELECT string_agg(setting, ' ' ORDER BY name) FROM pg_settings WHERE name !~ '^plpgsql'))"
	before := s.value(session)
	boss := must(tryStart(t, postgres.DB(s.pool, &s.options), queue.Config{}))(t)
	useEverything(t, boss)
	check(t, boss.Stop(t.Context(), nil))
	equal(t, "the session", s.value(session), before)
}

func TestWorkGoesOnAfterARestart(t *testing.T) {
	server := pgtest.OwnServer(t)
	t.Run("own", func(t *testing.T) { testRestarts(t, server, postgres.URL(server.URL, nil)) })
	t.Run("borrowed", func(t *testing.T) { testRestarts(t, server, postgres.DB(pgtest.Open(t, server.URL), nil)) })
}

func testRestarts(t *testing.T, server *pgtest.Server, engine queue.Engine) {
	ctx := t.Context()
	config := quiet
	config.UseListenNotify = true
	config.Events = queue.Events{Error: func(err error) { t.Log(err) }, Warning: func(queue.Warning) {}}
	worker, sender := must(tryStart(t, engine, config))(t), siteAt(t, server.URL, "pgboss").start(config)
	check(t, sender.UpdateQueue(ctx, "q", &queue.UpdateQueueOptions{Notify: new(true)}))
	worked := make(chan queue.ID, 10)
	// Only a notification can wake this worker.
	must(worker.Work(ctx, "q", queue.Handle(func(_ context.Context, job *queue.Job[json.RawMessage]) error {
		worked <- job.ID
		return nil
	}), &queue.WorkOptions{PollingInterval: time.Hour, NotifyPollingInterval: time.Hour}))(t)
	passOne := func() {
		t.Helper()
		id := must(sender.Send(ctx, "q", nil, nil))(t)
		select {
		case got := <-worked:
			equal(t, "the job", got, id)
		case <-time.After(patience):
			t.Fatal("the worker never woke")
		}
	}
	passOne()
	for _, end := range []func() error{server.Stop, server.Crash} {
		check(t, end())
		_, err := sender.Send(ctx, "q", nil, nil)
		wantError(t, err, nil, "connect")
		check(t, server.Start())
		passOne()
		passOne()
		check(t, must(sender.BeginTx(ctx))(t).Rollback())
	}
	check(t, worker.Stop(ctx, nil))
}
