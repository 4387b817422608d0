package postgres_test

import (
	"context"
	"database/sql"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

// slow marks a test that waits for real timeouts, and so runs beside the others.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for real timeouts")
	}
	t.Parallel()
}

// hushed is quiet for a test that expects background errors and warnings.
func hushed() queue.Config {
	config := quiet
	config.Events = queue.Events{Error: func(error) {}, Warning: func(queue.Warning) {}}
	return config
}

// behindProxy has the site's queues connect through a proxy. Its own pool stays direct.
func (s *site) behindProxy() *pgtest.Proxy {
	proxy := pgtest.NewProxy(s.t, s.url)
	s.url = proxy.URL
	return proxy
}

// ends returns fn's error, and fails the test if fn has not returned within limit.
func ends(t *testing.T, what string, limit time.Duration, fn func() error) error {
	t.Helper()
	done := make(chan error, 1)
	go func() { done <- fn() }()
	select {
	case err := <-done:
		return err
	case <-time.After(limit):
		t.Errorf("%s had not returned after %v", what, limit)
		return fmt.Errorf("%s hangs", what)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never saw %s", what)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

// warmUp leaves several idle connections in each pool.
func warmUp(t *testing.T, s *site, boss *queue.Boss) {
	holder := s.begin("LOCK pgboss.queue")
	var calls sync.WaitGroup
	for range 4 {
		calls.Go(func() { _, _ = boss.GetQueues(t.Context(), nil, nil) })
		defer must(boss.BeginTx(t.Context()))(t).Rollback() //nolint:errcheck // it did nothing
	}
	eventually(t, "four calls waiting", func() bool {
		return s.value("SELECT count(*) >= 4 FROM pg_locks WHERE relation = 'pgboss.queue'::regclass AND NOT granted") == "true"
	})
	check(t, holder.Rollback())
	calls.Wait()
}

func TestEveryCallEndsSoonAfterItsContextOnASilentServer(t *testing.T) {
	slow(t)
	s := newSite(t)
	proxy := s.behindProxy()
	boss := s.start(hushed())
	tx := must(boss.BeginTx(t.Context()))(t)
	txCtx, endTx := context.WithCancel(t.Context())
	defer endTx()
	committing := must(boss.BeginTx(txCtx))(t)
	warmUp(t, s, boss)
	proxy.Silence()

	const deadline = 300 * time.Millisecond
	ctx := within(t, deadline)
	context.AfterFunc(ctx, endTx)
	calls := map[string]func() error{
		"a transaction of ours": func() error { return boss.CreateQueue(ctx, "other", nil) },
		"a fetch":               func() error { return errorOf(boss.Fetch(ctx, "q", nil)) },
		"BeginTx":               func() error { return errorOf(boss.BeginTx(ctx)) },
		"Commit":                committing.Commit,
		"WithTx":                func() error { return errorOf(boss.WithTx(tx).Send(ctx, "q", nil, nil)) },
	}
	for i := range 8 {
		calls[fmt.Sprint("merged send ", i)] = func() error { return errorOf(boss.Send(ctx, "q", nil, nil)) }
	}
	var calling sync.WaitGroup
	for what, call := range calls {
		calling.Go(func() {
			if ends(t, what, deadline+5*time.Second, call) == nil {
				t.Errorf("%s succeeded", what)
			}
		})
	}
	calling.Wait()
}

func TestACallWithNoDeadlineNoticesSilence(t *testing.T) {
	slow(t)
	for name, silence := range map[string]func(*pgtest.Proxy){"server": (*pgtest.Proxy).Silence, "connections": (*pgtest.Proxy).Forget} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			proxy := s.behindProxy()
			s.options.ConnectTimeout = 2 * time.Second
			boss, ctx := s.start(hushed()), t.Context()
			warmUp(t, s, boss)
			silence(proxy)
			wantError(t, ends(t, "Fetch", patience, func() error { return errorOf(boss.Fetch(ctx, "q", nil)) }), nil, "Postgres")
			if name == "connections" {
				must(boss.Send(ctx, "q", nil, nil))(t)
				check(t, must(boss.BeginTx(ctx))(t).Rollback())
			}
		})
	}
}

func TestALongWaitForALockIsNotSilence(t *testing.T) {
	slow(t)
	s := newSite(t)
	s.options.ConnectTimeout = 2 * time.Second
	boss := s.start(quiet)
	holder := s.begin("LOCK pgboss.job")
	defer time.AfterFunc(5*time.Second, func() { _ = holder.Rollback() }).Stop()
	must(boss.Send(t.Context(), "q", nil, nil))(t)
}

func TestBeginTxGivesUpOnAFullPool(t *testing.T) {
	slow(t)
	s := newSite(t)
	s.options.MaxConnections, s.options.ConnectTimeout = 1, 2*time.Second
	boss := s.start(quiet)
	tx := must(boss.BeginTx(t.Context()))(t)
	wantError(t, ends(t, "BeginTx", patience, func() error { return errorOf(boss.BeginTx(t.Context())) }), queue.ErrBusy, "in use")
	must(boss.WithTx(tx).Send(t.Context(), "q", nil, nil))(t) // the timeout is not the transaction's
	check(t, tx.Commit())
	check(t, must(boss.BeginTx(t.Context()))(t).Rollback())
}

func TestStopEndsCallsThatWaitForAConnection(t *testing.T) {
	slow(t)
	s := newSite(t)
	pool := pgtest.Open(t, s.url)
	s.options.ConnectTimeout = time.Hour
	boss := must(tryStart(t, postgres.DB(pool, &s.options), quiet))(t)
	pool.SetMaxOpenConns(1)
	defer must(pool.Conn(t.Context()))(t).Close()
	waits := pool.Stats().WaitCount
	failures := make(chan error, 2)
	go func() { failures <- boss.CreateQueue(t.Context(), "q", nil) }()
	go func() { failures <- errorOf(boss.BeginTx(t.Context())) }()
	eventually(t, "two calls waiting", func() bool { return pool.Stats().WaitCount >= waits+2 })
	check(t, ends(t, "Stop", 5*time.Second, func() error { return boss.Stop(t.Context(), nil) }))
	for range 2 {
		wantError(t, ends(t, "a call", patience, func() error { return <-failures }), queue.ErrStopped, "")
	}
}

func TestStopIsBoundedWhileACompletionWaits(t *testing.T) {
	slow(t)
	for _, obstacle := range []string{"row lock", "silence"} {
		for _, kind := range []string{"Handle", "HandleTx"} {
			t.Run(obstacle+"/"+kind, func(t *testing.T) {
				t.Parallel()
				s := newSite(t)
				proxy := s.behindProxy()
				boss, ctx := s.start(queue.Config{UseListenNotify: true, Events: hushed().Events}), t.Context()
				id := must(boss.Send(ctx, "q", nil, nil))(t)
				started, obstructed := make(chan struct{}), make(chan struct{})
				work := func(ctx context.Context) error {
					close(started)
					<-obstructed
					return ctx.Err()
				}
				handler := queue.Handle(func(ctx context.Context, _ *queue.Job[any]) error { return work(ctx) })
				if kind == "HandleTx" {
					handler = queue.HandleTx(func(ctx context.Context, _ *sql.Tx, _ []*queue.Job[any]) (any, error) { return nil, work(ctx) })
				}
				must(boss.Work(ctx, "q", handler, nil))(t)
				<-started
				if obstacle == "silence" {
					proxy.Silence()
				} else {
					s.begin("SELECT FROM pgboss.job WHERE id = $1 FOR UPDATE", string(id))
				}
				close(obstructed)
				const grace = time.Second
				check(t, ends(t, "Stop", grace+10*time.Second, func() error { return boss.Stop(ctx, &queue.StopOptions{Timeout: grace}) }))
				equal(t, "the job, which is left to expire", s.value("SELECT state FROM pgboss.job WHERE name = 'q'"), "active")
			})
		}
	}
}
