package postgres_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

// warned returns config with its warnings sent to a channel.
func warned(config queue.Config) (queue.Config, chan queue.Warning) {
	warnings := make(chan queue.Warning, 100)
	config.Events.Warning = func(w queue.Warning) { warnings <- w }
	return config, warnings
}

func awaitWarning(t *testing.T, warnings <-chan queue.Warning, kind queue.WarningType, text string) {
	t.Helper()
	select {
	case w := <-warnings:
		equal(t, "the warning", w.Type, kind)
		wantError(t, errors.New(w.Message+string(w.Data)), nil, text)
	case <-time.After(patience):
		t.Fatalf("no warning %s", kind)
	}
}

// contend has many callers send, fetch and complete on a queue at once, also in transactions with SQL of their own.
func contend(t *testing.T, boss *queue.Boss, name string) {
	ctx := t.Context()
	round := func() error {
		tx, err := boss.BeginTx(ctx)
		if err != nil {
			return err
		}
		err = errors.Join(errorOf(tx.ExecContext(ctx, "SELECT $1::text", name)), errorOf(boss.WithTx(tx).Send(ctx, name, nil, nil)), tx.Commit())
		jobs, fetchErr := boss.Fetch(ctx, name, &queue.FetchOptions{BatchSize: 101}) // too many to be merged
		for _, job := range jobs {
			err = errors.Join(err, errorOf(boss.Complete(ctx, name, job, nil, nil)))
		}
		return errors.Join(err, fetchErr, errorOf(boss.Send(ctx, name, nil, nil)), boss.UpdateQueue(ctx, name, &queue.UpdateQueueOptions{RetryLimit: new(1)}))
	}
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			for range 10 {
				if err := round(); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	callers.Wait()
}

func TestPgBouncerWorksWithAPlainURL(t *testing.T) {
	slow(t)
	for _, mode := range []string{"transaction", "session"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			s.url = pgtest.PgBouncer(t, mode)
			s.options.MaxConnections = 4
			config, warnings := warned(listening())
			boss, ctx := s.start(config), t.Context()
			useEverything(t, boss)
			contend(t, boss, "kept")
			pool := pgtest.Open(t, s.url)
			useEverything(t, must(tryStart(t, postgres.DB(pool, &postgres.Options{Schema: pgtest.Schema(t)}), quiet))(t))
			check(t, pool.Close())

			holder := s.begin("LOCK pgboss.job")
			wantError(t, errorOf(boss.Send(within(t, 100*time.Millisecond), "q", nil, nil)), context.DeadlineExceeded, "")
			check(t, holder.Rollback())

			check(t, boss.UpdateQueue(ctx, "q", &queue.UpdateQueueOptions{Notify: new(true)}))
			options := *onlyNotified
			if mode == "transaction" {
				options.PollingInterval = 500 * time.Millisecond
			}
			worked := workInto(t, boss, &options)
			if mode == "transaction" {
				awaitWarning(t, warnings, queue.WarningListenNotifyUnavailable, "pool_mode")
			}
			for sender, round := s.start(quiet), 0; round < 3; round++ {
				awaitJob(t, worked, must(sender.Send(ctx, "q", nil, nil))(t))
			}
			equal(t, "further warnings", len(warnings), 0)
		})
	}
}

func TestAStricterDefaultIsolationChangesNothing(t *testing.T) {
	slow(t)
	for _, level := range []string{"repeatable%20read", "serializable"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			s.url += "&default_transaction_isolation=" + level
			boss := s.start(quiet)
			useEverything(t, boss)
			contend(t, boss, "q")
			must(boss.DeleteAllJobs(t.Context(), "q"))(t)
			check(t, boss.UpdateQueue(t.Context(), "q", &queue.UpdateQueueOptions{Heartbeat: 10 * time.Second}))
			for _, timeout := range []*time.Duration{nil, new(time.Duration(0))} {
				job := s.handleOne(&queue.WorkOptions{HeartbeatRefresh: time.Second, TransactionTimeout: timeout}, func(tx *sql.Tx) (any, error) {
					const lastBeat = "SELECT heartbeat_on::text FROM pgboss.job WHERE name = 'q' AND state = 'active'"
					_, err := tx.Exec("SELECT 1")
					for first := s.value(lastBeat); s.value(lastBeat) == first; {
						time.Sleep(20 * time.Millisecond)
					}
					return nil, err
				})
				equal(t, "the job that outlasted a heartbeat", string(job.State)+string(job.Output), "completed")
			}
		})
	}
}

func TestOnlyAHandlersTransactionIsMadeReadCommitted(t *testing.T) {
	s := newSite(t)
	s.url += "&default_transaction_isolation=serializable"
	levelOf := func(tx *sql.Tx) (level string, _ error) {
		err := tx.QueryRow("SHOW transaction_isolation").Scan(&level)
		return level, err
	}
	tx := must(s.start(quiet).BeginTx(t.Context()))(t)
	equal(t, "BeginTx", must(levelOf(tx))(t), "serializable")
	check(t, tx.Rollback())
	job := s.handleOne(nil, func(tx *sql.Tx) (any, error) {
		given, givenErr := levelOf(tx)
		_, setErr := tx.Exec("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE")
		chosen, err := levelOf(tx)
		return given + ", " + chosen, errors.Join(givenErr, setErr, err)
	})
	equal(t, "HandleTx", string(job.Output), `{"value":"read committed, serializable"}`)
}

func TestDeleteQueueSucceedsBesideSenders(t *testing.T) {
	slow(t)
	for name, options := range map[string]queue.QueueOptions{
		"plain": {}, "labelled": {}, "flow": {}, "window": {Window: time.Minute},
		"partition": {Partition: true}, "partition and window": {Partition: true, Window: time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			deleter, sender, ctx := s.start(quiet), s.start(quiet), t.Context()
			send := func(key string) error {
				switch name {
				case "labelled":
					return errorOf(sender.Send(ctx, "doomed", nil, &queue.SendOptions{Labels: map[string]string{"key": key}}))
				case "flow":
					return errorOf(sender.Flow(ctx, []queue.FlowJob{{Ref: "a", Name: "doomed"}, {Ref: "b", Name: "q", DependsOn: []string{"a"}}}))
				}
				return errorOf(sender.Send(ctx, "doomed", nil, &queue.SendOptions{SingletonKey: key}))
			}
			for range 8 {
				check(t, deleter.CreateQueue(ctx, "doomed", &options))
				var senders sync.WaitGroup
				var sent atomic.Int64
				sending, stop := context.WithCancel(ctx)
				for range 6 {
					senders.Go(func() {
						for sending.Err() == nil {
							if err := send(fmt.Sprint(sent.Add(1))); err != nil && !errors.Is(err, queue.ErrQueueNotFound) {
								t.Errorf("a send: %v", err)
							}
						}
					})
				}
				eventually(t, "sends", func() bool { return sent.Load() > 20 })
				err := deleter.DeleteQueue(ctx, "doomed")
				stop()
				senders.Wait()
				check(t, err)
				equal(t, "its jobs", s.value("SELECT count(*) FROM pgboss.job WHERE name = 'doomed'"), "0")
			}
		})
	}
}
