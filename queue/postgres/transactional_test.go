package postgres_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// handleOne runs one job through a transactional handler, and returns it as it is afterwards.
func (s *site) handleOne(options *queue.WorkOptions, handle func(*sql.Tx) (any, error)) *queue.Job[json.RawMessage] {
	s.t.Helper()
	boss, ctx := s.start(quiet), within(s.t, patience)
	id := must(boss.Send(ctx, "q", nil, &queue.SendOptions{ExpireIn: time.Minute, RetryLimit: new(0)}))(s.t)
	must(boss.Work(ctx, "q", queue.HandleTx(func(_ context.Context, tx *sql.Tx, _ []*queue.Job[any]) (any, error) {
		return handle(tx)
	}), options))(s.t)
	must(boss.Drain(ctx, "q", nil))(s.t)
	return must(boss.GetJobByID(ctx, "q", id))(s.t)
}

func TestTheServerLimitsAHandlersTransaction(t *testing.T) {
	const setting = "idle_in_transaction_session_timeout"
	for _, c := range []struct {
		session string
		timeout *time.Duration
		want    string
	}{
		{"0", nil, "65s"},
		{"1d", new(100 * time.Second), "105s"},
		{"0", new(time.Duration(0)), "0"},
		{"0", new(2147483 * time.Second), "2147483647ms"},
		{"40500ms", nil, "40500ms"},
	} {
		s := newSite(t)
		s.url += "&" + setting + "=" + c.session
		job := s.handleOne(&queue.WorkOptions{TransactionTimeout: c.timeout}, func(tx *sql.Tx) (any, error) {
			var limit string
			err := tx.QueryRow("SHOW " + setting).Scan(&limit)
			return limit, err
		})
		equal(t, "the limit", string(job.Output), `{"value":"`+c.want+`"}`)
	}
}

func TestAHandlerThatSwallowsAnErrorFailsItsJob(t *testing.T) {
	job := newSite(t).handleOne(nil, func(tx *sql.Tx) (any, error) {
		_, err := tx.Exec("SELECT 1/0")
		return err != nil, nil
	})
	if job.State != "failed" || !strings.Contains(string(job.Output), "the handler left its transaction aborted") {
		t.Errorf("the job is %s, with %s", job.State, job.Output)
	}
}

func TestACommitThatOutlastsItsContextReportsItsOutcome(t *testing.T) {
	s := newSite(t)
	boss := s.start(quiet)
	s.exec(`CREATE TABLE gate (); CREATE TABLE orders (id int);
		CREATE FUNCTION pass_gate() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN LOCK gate; RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON orders INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION pass_gate()`)
	gate := s.begin("LOCK gate")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tx := must(boss.BeginTx(ctx))(t)
	must(boss.WithTx(tx).Send(ctx, "q", nil, nil))(t)
	must(tx.ExecContext(ctx, "INSERT INTO orders VALUES (1)"))(t)

	committed := make(chan error, 1)
	go func() { committed <- tx.Commit() }()
	eventually(t, "the commit waiting", func() bool {
		return s.value("SELECT count(*) FROM pg_locks WHERE relation = 'gate'::regclass AND NOT granted") == "1"
	})
	cancel()
	time.Sleep(100 * time.Millisecond)
	check(t, gate.Rollback())
	check(t, <-committed)
	equal(t, "jobs", s.value("SELECT count(*) FROM pgboss.job"), "1")
}

func TestACommitAfterItsContextStoresNothing(t *testing.T) {
	s := newSite(t)
	boss := s.start(quiet)
	for range 50 {
		ctx, cancel := context.WithCancel(t.Context())
		tx := must(boss.BeginTx(ctx))(t)
		must(boss.WithTx(tx).Send(ctx, "q", nil, nil))(t)
		cancel()
		if tx.Commit() == nil {
			t.Fatal("a cancelled transaction committed")
		}
	}
	equal(t, "jobs", s.value("SELECT count(*) FROM pgboss.job"), "0")
}
