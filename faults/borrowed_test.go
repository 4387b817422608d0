package faults

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// wantDeadline requires that a call which waits for a lock that is never freed ends with its context.
func wantDeadline(t *testing.T, what string, call func(context.Context) error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	ended := make(chan error, 1)
	go func() { ended <- call(ctx) }()
	if err := receive(t, ended); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("%s: got %v", what, err)
	}
}

func unregistered() queue.Config {
	config := quiet()
	config.NoRegisterInstance = true
	return config
}

func TestDeadlinesHoldOnAPoolWithABusyTimeout(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"WAL", "DELETE"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			path := enginetest.TempFile(t)
			pool := enginetest.Open(t, path, "busy_timeout(600000)", "journal_mode("+mode+")")
			engine := sqlite.DB(pool, &sqlite.Options{BusyTimeout: time.Hour})
			r := start(t, engine, unregistered())
			check(t, r.CreateQueue(r.ctx, "q", nil))
			r.send(nil, nil)
			own := must(pool.Begin())(t)
			holder := must(enginetest.Open(t, path, "busy_timeout(60000)").Conn(r.ctx))(t)
			defer holder.Close()
			must(holder.ExecContext(r.ctx, "BEGIN EXCLUSIVE"))(t)

			wantDeadline(t, "BeginTx", func(ctx context.Context) error { return errorOf(r.BeginTx(ctx)) })
			for what, boss := range map[string]*queue.Boss{"alone": r.Boss, "WithTx": r.WithTx(own)} {
				wantDeadline(t, "Send "+what, func(ctx context.Context) error { return errorOf(boss.Send(ctx, "q", nil, nil)) })
				if mode != "WAL" {
					wantDeadline(t, "a read "+what, func(ctx context.Context) error { return errorOf(boss.FindJobs(ctx, "q", nil)) })
				}
			}
			if mode != "WAL" {
				wantDeadline(t, "Start", func(ctx context.Context) error { return must(queue.New(engine, nil))(t).Start(ctx, nil) })
			}
			check(t, r.Stop(r.ctx, nil))

			must(holder.ExecContext(r.ctx, "ROLLBACK"))(t)
			check(t, own.Rollback())
			until(t, "the connections are back", func() bool { return pool.Stats().InUse == 0 })
			for range pool.Stats().Idle {
				conn := must(pool.Conn(r.ctx))(t)
				defer conn.Close()
				var timeout int
				check(t, conn.QueryRowContext(r.ctx, "PRAGMA busy_timeout").Scan(&timeout))
				equal(t, "the pool's busy timeout", timeout, 600000)
			}
		})
	}
}

func openNamed(t *testing.T, name string) *sql.DB {
	pool := must(sql.Open("sqlite", name))(t)
	t.Cleanup(func() { pool.Close() })
	return pool
}

func TestAPoolInMemoryMustHaveOneDatabase(t *testing.T) {
	t.Parallel()
	for _, name := range []string{":memory:", "file::memory:", ""} {
		pool := openNamed(t, name)
		must(pool.Exec("CREATE TABLE account (email)"))(t)
		if err := must(queue.New(sqlite.DB(pool, nil), nil))(t).Start(t.Context(), nil); !errors.Is(err, queue.ErrInvalid) ||
			!strings.Contains(err.Error(), "SetMaxOpenConns(1)") {
			t.Fatalf("%q: got %v", name, err)
		}
		pool.SetMaxOpenConns(1)
		r := start(t, sqlite.DB(pool, nil), quiet())
		check(t, r.CreateQueue(r.ctx, "q", nil))
		check(t, sendInTx(r.ctx, r.Boss, nil))
		equal(t, "jobs", len(r.fetch(2)), 1)
		must(pool.Exec("DROP TABLE account"))(t)
	}
}

func TestDeadlinesHoldOnASharedCache(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{
		"memory": "file:" + store.NewID() + "?mode=memory&cache=shared",
		"file":   "file:" + enginetest.TempFile(t) + "?cache=shared",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pool := openNamed(t, source)
			r := start(t, sqlite.DB(pool, &sqlite.Options{BusyTimeout: time.Hour}), unregistered())
			check(t, r.CreateQueue(r.ctx, "q", nil))
			for _, begin := range []func() (*sql.Tx, error){pool.Begin, func() (*sql.Tx, error) { return r.BeginTx(r.ctx) }} {
				tx := must(begin())(t)
				must(r.WithTx(tx).Send(r.ctx, "q", nil, nil))(t)
				wantDeadline(t, "a read", func(ctx context.Context) error { return errorOf(r.FindJobs(ctx, "q", nil)) })
				wantDeadline(t, "Send", func(ctx context.Context) error { return errorOf(r.Send(ctx, "q", nil, nil)) })
				wantDeadline(t, "BeginTx", func(ctx context.Context) error { return errorOf(r.BeginTx(ctx)) })
				check(t, tx.Commit())
			}
			r.send(nil, nil)
			equal(t, "jobs", len(r.states()), 3)
		})
	}
}

// The queue looks for another process's commits on the pool's connection, more often than an idle one is given back.
func TestAWorkerThatWatchesForJobsSharesThePoolsOnlyConnection(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		path := enginetest.TempFile(t)
		producer := startFile(t, path, nil)
		pool := enginetest.Open(t, path)
		pool.SetMaxOpenConns(1)
		producer.send(nil, nil)
		start(t, sqlite.DB(pool, nil), quiet()).work(func(ctx context.Context, _ *rawJob) error {
			<-ctx.Done()
			return nil
		}, queue.WorkOptions{Continuous: true})
		synctest.Wait()

		var producing sync.WaitGroup
		defer producing.Wait()
		producing.Go(func() {
			for range 100 {
				if _, err := producer.Send(t.Context(), "q", nil, nil); err != nil {
					t.Error(err)
				}
				time.Sleep(10 * time.Millisecond)
			}
		})
		began := time.Now()
		check(t, pool.PingContext(t.Context()))
		if waited := time.Since(began); waited > 2*time.Millisecond {
			t.Errorf("the application waited %v, in the bubble's time", waited)
		}
	})
}
