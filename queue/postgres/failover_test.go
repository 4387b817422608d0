package postgres_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

func health(t *testing.T, boss *queue.Boss) error { return core.Of(boss).DB.Health(t.Context()) }

// workInto starts a worker on "q" that passes on the id of each job.
func workInto(t *testing.T, boss *queue.Boss, options *queue.WorkOptions) <-chan queue.ID {
	worked := make(chan queue.ID, 100)
	must(boss.Work(t.Context(), "q", queue.Handle(func(_ context.Context, job *queue.Job[any]) error {
		worked <- job.ID
		return nil
	}), options))(t)
	return worked
}

func awaitJob(t *testing.T, worked <-chan queue.ID, id queue.ID) {
	t.Helper()
	for timeout := time.After(patience); ; {
		select {
		case got := <-worked:
			if got == id {
				return
			}
		case <-timeout:
			t.Fatal("the job was never worked")
		}
	}
}

// onlyNotified are the options of a worker that only a notification wakes.
var onlyNotified = &queue.WorkOptions{PollingInterval: time.Hour, NotifyPollingInterval: time.Hour}

func listening() queue.Config {
	config := hushed()
	config.UseListenNotify = true
	return config
}

// replicate waits until a replica has all that the site's server has committed.
func (s *site) replicate(to *site) {
	position := s.value("SELECT pg_current_wal_lsn()::text")
	eventually(s.t, "the replica catch up", func() bool { return to.value("SELECT pg_last_wal_replay_lsn() >= $1::pg_lsn", position) == "true" })
}

func (s *site) setOnServer(setting, value string) {
	s.exec("ALTER SYSTEM SET " + setting + " = '" + value + "'")
	s.exec("SELECT pg_reload_conf()")
	eventually(s.t, setting, func() bool { return s.value("SHOW "+setting) == value })
}

func TestEverythingMovesToAPromotedReplica(t *testing.T) {
	slow(t)
	for _, fate := range []string{"read-only", "crashed", "silent"} {
		t.Run(fate, func(t *testing.T) {
			t.Parallel()
			primary := pgtest.OwnServer(t)
			replica := primary.Replica(t)
			old, promoted := siteAt(t, primary.URL, "pgboss"), siteAt(t, replica.URL, "pgboss")
			installer, ctx := old.start(quiet), t.Context()
			check(t, installer.UpdateQueue(ctx, "q", &queue.UpdateQueueOptions{Notify: new(true)}))
			proxy := pgtest.NewProxy(t, primary.URL)
			url := pgtest.EitherHost(t, proxy.URL, replica.URL)
			options := &postgres.Options{ConnectTimeout: 3 * time.Second, ListenHeartbeat: 200 * time.Millisecond}
			senders := []*queue.Boss{
				must(tryStart(t, postgres.URL(url, options), hushed()))(t),
				must(tryStart(t, postgres.DB(pgtest.Open(t, url+"&connect_timeout=1"), options), hushed()))(t),
			}
			worked := workInto(t, must(tryStart(t, postgres.URL(url, options), listening()))(t), onlyNotified)
			for _, sender := range senders {
				warmUp(t, old, sender)
			}
			old.replicate(promoted)

			switch fate {
			case "read-only":
				old.setOnServer("default_transaction_read_only", "on")
				equal(t, "health with one host", errs.Code(health(t, installer)), errs.CodeReadOnly)
				equal(t, "health with no writable host", errs.Code(health(t, senders[0])), errs.CodeReadOnly)
			case "crashed":
				check(t, primary.Crash())
			case "silent":
				proxy.Silence()
			}
			check(t, replica.Promote())

			for _, sender := range senders {
				if fate != "read-only" { // a call on a connection that was lost has an unknown outcome
					eventually(t, "health", func() bool { return health(t, sender) == nil })
				}
				tx := must(sender.BeginTx(ctx))(t)
				id := must(sender.WithTx(tx).Send(ctx, "q", nil, nil))(t)
				check(t, tx.Commit())
				awaitJob(t, worked, id)
				awaitJob(t, worked, must(sender.Send(ctx, "q", nil, nil))(t))
				check(t, health(t, sender))
			}
			equal(t, "jobs on the new primary", promoted.value("SELECT count(*) FROM pgboss.job"), "4")
		})
	}
}

func TestAReplicaCanBeRead(t *testing.T) {
	slow(t)
	primary := pgtest.OwnServer(t)
	s, replica := siteAt(t, primary.URL, "pgboss"), siteAt(t, primary.Replica(t).URL+"&default_transaction_isolation=serializable", "pgboss")
	must(s.start(quiet).Send(t.Context(), "q", nil, nil))(t)
	s.exec("DROP INDEX pgboss.job_common_i1")
	replica.pool = pgtest.Open(t, replica.url+"&default_transaction_isolation=read%20committed")
	s.replicate(replica)
	boss := must(replica.tryStart(quiet))(t)
	equal(t, "jobs", len(must(boss.FindJobs(t.Context(), "q", nil))(t)), 1)
	equal(t, "the drift", must(boss.DetectSchemaDrift(t.Context()))(t), must(s.start(quiet).DetectSchemaDrift(t.Context()))(t))
	equal(t, "health", errs.Code(health(t, boss)), errs.CodeReadOnly)
	wantError(t, errorOf(boss.Send(t.Context(), "q", nil, nil)), nil, "read-only")
}

// Postgres answers an interruption of the wait for a synchronous replica with success.
func TestASendIsNotAcknowledgedAheadOfItsSynchronousReplica(t *testing.T) {
	slow(t)
	s := siteAt(t, pgtest.OwnServer(t).URL, "pgboss")
	boss := s.start(quiet)
	s.setOnServer("synchronous_standby_names", "absent")
	eventually(t, "a commit wait", func() bool { return errorOf(boss.Send(within(t, 200*time.Millisecond), "q", nil, nil)) != nil })
	var sending sync.WaitGroup
	for range 8 {
		sending.Go(func() {
			if errorOf(boss.Send(within(t, time.Second), "q", nil, nil)) == nil {
				t.Error("a send was acknowledged")
			}
		})
	}
	sending.Wait()
}
