//go:build unix

package faults

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// onOwnAndBorrowed runs a test on a started queue "q" in a file that it opens, and in one whose pool it is lent.
func onOwnAndBorrowed(t *testing.T, test func(t *testing.T, r *rig, path string)) {
	for name, engine := range map[string]func(*testing.T, string) queue.Engine{
		"file": func(_ *testing.T, path string) queue.Engine { return file(path) },
		"borrowed": func(t *testing.T, path string) queue.Engine {
			pool := enginetest.Open(t, path, "busy_timeout(10000)", "journal_mode(WAL)", "synchronous(NORMAL)")
			pool.SetMaxIdleConns(32)
			return sqlite.DB(pool, &sqlite.Options{BusyTimeout: patience})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "data", "jobs.db")
			check(t, os.Mkdir(filepath.Dir(path), 0o700))
			r := start(t, engine(t, path), quiet())
			check(t, r.CreateQueue(r.ctx, "q", nil))
			test(t, r, path)
		})
	}
}

// restartAfterLoss requires that the loss has been reported once, and starts on what is at the path.
func (r *rig) restartAfterLoss(words string) {
	r.t.Helper()
	wantError(r.t, receive(r.t, r.errors), errs.CodeFileGone, words)
	check(r.t, r.Stop(r.ctx, nil))
	equal(r.t, "further errors", len(r.errors), 0)
	check(r.t, r.Start(r.ctx, nil))
	check(r.t, r.CreateQueue(r.ctx, "q", nil))
	check(r.t, core.Of(r.Boss).DB.Health(r.ctx))
}

func countJobsIn(t *testing.T, path string) (count int) {
	t.Helper()
	check(t, sqlite.CheckIntegrity(t.Context(), file(path)))
	check(t, enginetest.Open(t, path).QueryRow("SELECT count(*) FROM liteboss_job").Scan(&count))
	return count
}

func replaceWithEmpty(path string) error {
	if err := os.WriteFile(path+".new", nil, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func TestNothingIsAcknowledgedIntoALostFile(t *testing.T) {
	t.Parallel()
	// The backup has one job, and the database three.
	for name, loss := range map[string]struct {
		lose      func(path, backup string) error
		words     string
		jobsAfter int
	}{
		"deleted":  {func(path, _ string) error { return os.Remove(path) }, "jobs.db has been deleted", 0},
		"renamed":  {func(path, _ string) error { return os.Rename(path, path+".old") }, "jobs.db has been deleted, moved", 0},
		"restored": {func(path, backup string) error { return os.Rename(backup, path) }, "or replaced", 1},
		"folder made again": {func(path, _ string) error {
			if err := os.RemoveAll(filepath.Dir(path)); err != nil {
				return err
			}
			return os.Mkdir(filepath.Dir(path), 0o700)
		}, "has been deleted", 0},
		"log deleted":    {func(path, _ string) error { return os.Remove(path + "-wal") }, "-wal file", 3},
		"log replaced":   {func(path, _ string) error { return replaceWithEmpty(path + "-wal") }, "-wal file", 3},
		"index deleted":  {func(path, _ string) error { return os.Remove(path + "-shm") }, "-shm file", 3},
		"index replaced": {func(path, _ string) error { return replaceWithEmpty(path + "-shm") }, "-shm file", 3},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			onOwnAndBorrowed(t, func(t *testing.T, r *rig, path string) {
				backup := filepath.Join(t.TempDir(), "backup.db")
				r.send(nil, nil)
				check(t, sqlite.Backup(r.ctx, file(path), backup))
				r.fill(2, 50_000)
				active := r.fetch(1)[0]

				check(t, loss.lose(path, backup))
				time.Sleep(time.Millisecond) // or the first send might be refused only after its commit
				_, before := os.Stat(path)
				for _, err := range []error{
					errorOf(r.Send(r.ctx, "q", nil, nil)), errorOf(r.Complete(r.ctx, "q", active, nil, nil)),
					errorOf(r.Fetch(r.ctx, "q", nil)), errorOf(r.FindJobs(r.ctx, "q", nil)),
					sendInTx(r.ctx, r.Boss, nil), core.Of(r.Boss).DB.Health(r.ctx),
				} {
					wantError(t, err, errs.CodeFileGone, loss.words)
				}
				_, after := os.Stat(path)
				equal(t, "a file is at the path", after == nil, before == nil)

				r.restartAfterLoss(loss.words)
				r.send(nil, nil)
				check(t, r.Stop(r.ctx, nil))
				equal(t, "jobs at the path", countJobsIn(t, path), loss.jobsAfter+1)
				if name == "renamed" {
					equal(t, "jobs in the renamed file", countJobsIn(t, path+".old"), 3)
				}
			})
		})
	}
}

func TestAnIdleProcessReportsALostFile(t *testing.T) {
	t.Parallel()
	onOwnAndBorrowed(t, func(t *testing.T, r *rig, path string) {
		r.send(nil, nil)
		check(t, os.Remove(path+"-wal"))
		r.restartAfterLoss("-wal file")
		equal(t, "jobs", len(r.states()), 1)
	})
}

func TestEverySendAcknowledgedAroundTheLossOfTheLogIsSaved(t *testing.T) {
	t.Parallel()
	onOwnAndBorrowed(t, func(t *testing.T, r *rig, path string) {
		var acknowledged sync.Map
		var count atomic.Int32
		var removed atomic.Bool
		var senders sync.WaitGroup
		for range 8 {
			senders.Go(func() {
				for {
					tooLate := removed.Load()
					id, err := r.Send(r.ctx, "q", nil, nil)
					if err != nil || tooLate {
						if errs.Code(err) != errs.CodeFileGone {
							t.Errorf("a send after the loss got %v", err)
						}
						return
					}
					acknowledged.Store(id, count.Add(1))
				}
			})
		}
		until(t, "some are sent", func() bool { return count.Load() > 100 })
		check(t, os.Remove(path+"-wal"))
		removed.Store(true)
		senders.Wait()
		r.restartAfterLoss("-wal file")
		states := r.states()
		for id := range acknowledged.Range {
			equal(t, "an acknowledged job", states[id.(queue.ID)], queue.StateCreated)
		}
	})
}

func TestAHandlersTransactionDoesNotCommitIntoALostFile(t *testing.T) {
	t.Parallel()
	onOwnAndBorrowed(t, func(t *testing.T, r *rig, path string) {
		id := r.send(nil, nil)
		must(r.Work(r.ctx, "q", queue.HandleTx(func(context.Context, *sql.Tx, []*rawJob) (any, error) {
			return nil, os.Remove(path + "-wal")
		}), nil))(t)
		r.restartAfterLoss("-wal file")
		equal(t, "the job", r.job(id).State, queue.StateActive)
	})
}

func TestStopAndStartAllowABorrowedConnectionAMomentToComeBack(t *testing.T) {
	t.Parallel()
	// Each case begins with a connection in use, and the log deleted.
	for name, stopAndStart := range map[string]func(r *rig, pool *sql.DB, giveBack func()){
		"during Stop": func(r *rig, pool *sql.DB, giveBack func()) {
			time.AfterFunc(50*time.Millisecond, giveBack)
			check(r.t, r.Stop(r.ctx, nil))
			equal(r.t, "connections to the old file", pool.Stats().OpenConnections, 0)
		},
		"during Start": func(r *rig, _ *sql.DB, giveBack func()) {
			check(r.t, r.Stop(r.ctx, nil))
			time.AfterFunc(50*time.Millisecond, giveBack)
		},
		"after Start has refused": func(r *rig, _ *sql.DB, giveBack func()) {
			check(r.t, r.Stop(r.ctx, nil))
			wantError(r.t, r.Start(r.ctx, nil), errs.CodeFileGone, "the pool is still using")
			giveBack()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := enginetest.TempFile(t)
			pool := enginetest.Open(t, path, "busy_timeout(10000)", "journal_mode(WAL)", "synchronous(NORMAL)")
			r := start(t, sqlite.DB(pool, &sqlite.Options{BusyTimeout: patience}), quiet())
			check(t, r.CreateQueue(r.ctx, "q", nil))
			want := map[queue.ID]queue.State{r.send(nil, nil): queue.StateCreated}
			tx := must(r.BeginTx(r.ctx))(t)
			check(t, os.Remove(path+"-wal"))
			wantError(t, receive(t, r.errors), errs.CodeFileGone, "-wal file")

			stopAndStart(r, pool, func() { _ = tx.Rollback() })
			check(t, r.Start(r.ctx, nil))
			equal(t, "jobs", r.states(), want)
		})
	}
}

func TestACommitAfterTheLossFailsAndSparesTheNewDatabase(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	old := startFile(t, path, nil)
	old.fill(3, 10)
	tx := must(old.BeginTx(old.ctx))(t)
	must(old.WithTx(tx).Send(old.ctx, "q", nil, nil))(t)
	check(t, os.Remove(path))

	successor := startFile(t, path, nil)
	want := map[queue.ID]queue.State{successor.send(nil, nil): queue.StateCreated}
	wantError(t, tx.Commit(), errs.CodeFileGone, "has been deleted")
	old.restartAfterLoss("has been deleted")
	want[successor.send(nil, nil)] = queue.StateCreated
	equal(t, "jobs", old.states(), want)
}

func TestARepointedLinkIsALoss(t *testing.T) {
	t.Parallel()
	first, second, link := enginetest.TempFile(t), enginetest.TempFile(t), filepath.Join(t.TempDir(), "link.db")
	check(t, os.Symlink(first, link))
	r := startFile(t, link, nil)
	r.send(nil, nil)
	check(t, os.Remove(link))
	check(t, os.Symlink(second, link))
	time.Sleep(time.Millisecond) // or the send might be refused only after its commit
	wantError(t, errorOf(r.Send(r.ctx, "q", nil, nil)), errs.CodeFileGone, "link.db has been")
	r.restartAfterLoss("link.db has been")
	equal(t, "jobs in the two files", []int{countJobsIn(t, first), len(r.states())}, []int{1, 0})
}

func TestAPoolThatClosesItsConnectionsHasLostNothing(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	pool := enginetest.Open(t, path, "busy_timeout(10000)", "journal_mode(WAL)", "synchronous(OFF)")
	pool.SetMaxIdleConns(0)
	r := start(t, sqlite.DB(pool, &sqlite.Options{BusyTimeout: patience}), quiet())
	check(t, r.CreateQueue(r.ctx, "q", nil))
	for range 10 {
		r.send(nil, nil)
		until(t, "SQLite has deleted the log", func() bool { return errorOf(os.Stat(path+"-wal")) != nil })
		check(t, core.Of(r.Boss).DB.Health(r.ctx))
	}
}
