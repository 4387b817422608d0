//go:build cgo

package drivers

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	_ "github.com/mattn/go-sqlite3"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// sharedFile is a database that an application and a queue both use.
type sharedFile struct {
	*testing.T
	path string
}

const rowsEach = 500

func newSharedFile(t *testing.T) sharedFile {
	return sharedFile{t, filepath.Join(t.TempDir(), "app.db")}
}

func (f sharedFile) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f sharedFile) open(driver, settings string) *sql.DB {
	pool, err := sql.Open(driver, "file:"+f.path+"?"+settings)
	f.check(err)
	f.Cleanup(func() { pool.Close() })
	return pool
}

func (f sharedFile) start(engine queue.Engine) (*queue.Boss, error) {
	boss, err := queue.New(engine, &queue.Config{Events: queue.Events{Error: func(err error) {
		if !advisesLending(err) {
			f.Error(err)
		}
	}}})
	f.check(err)
	f.Cleanup(func() { f.check(boss.Stop(context.Background(), nil)) })
	if err := boss.Start(f.Context(), nil); err != nil {
		return nil, err
	}
	return boss, boss.CreateQueue(f.Context(), "q", nil)
}

func advisesLending(err error) bool {
	return err != nil && strings.Contains(err.Error(), "lend the application's pool to sqlite.DB")
}

const createAccounts = "CREATE TABLE IF NOT EXISTS account (n)"

func (f sharedFile) addAccounts(pool *sql.DB) {
	_, err := pool.Exec(createAccounts)
	for i := 0; i < rowsEach && err == nil; i++ {
		_, err = pool.Exec("INSERT INTO account VALUES (?)", i)
	}
	if err != nil {
		f.Error(err)
	}
}

func (f sharedFile) sendJobs(boss *queue.Boss) {
	for range rowsEach {
		if _, err := boss.Send(f.Context(), "q", nil, nil); err != nil {
			f.Error(err)
			return
		}
	}
}

func (f sharedFile) wantRows(pool *sql.DB, wantJobs int) {
	f.Helper()
	var verdict string
	var accounts, jobs int
	f.check(pool.QueryRow("SELECT *, (SELECT count(*) FROM account), (SELECT count(*) FROM liteboss_job) FROM pragma_integrity_check").
		Scan(&verdict, &accounts, &jobs))
	if verdict != "ok" || accounts != rowsEach || jobs != wantJobs {
		f.Fatalf("integrity %q, %d accounts of %d, %d jobs of %d", verdict, accounts, rowsEach, jobs, wantJobs)
	}
}

func (f sharedFile) wantDeadline(call func(context.Context) error) {
	f.Helper()
	ctx, cancel := context.WithTimeout(f.Context(), 50*time.Millisecond)
	defer cancel()
	if err := call(ctx); !errors.Is(err, context.DeadlineExceeded) {
		f.Errorf("got %v", err)
	}
}

func needLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells which files a second copy of SQLite has open")
	}
}

func TestAFileThatMattnHasOpenIsRefused(t *testing.T) {
	t.Parallel()
	needLinux(t)
	for _, settings := range []string{"", "_journal_mode=WAL"} {
		f := newSharedFile(t)
		pool := f.open("sqlite3", settings)
		_, err := pool.Exec(createAccounts)
		f.check(err)
		engine := sqlite.File(f.path, nil)
		_, err = f.start(engine)
		for _, err := range []error{err, sqlite.CheckIntegrity(t.Context(), engine), sqlite.Backup(t.Context(), engine, f.path+".backup")} {
			if !advisesLending(err) {
				t.Fatalf("%q: got %v", settings, err)
			}
		}
		f.check(pool.Close())
		_, err = f.start(engine)
		f.check(err)
	}
}

func TestNothingIsLostWhenMattnOpensTheFileUnderLoad(t *testing.T) {
	t.Parallel()
	needLinux(t)
	for range 5 {
		f := newSharedFile(t)
		boss, err := f.start(sqlite.File(f.path, nil))
		f.check(err)
		var acknowledged atomic.Int32
		var senders sync.WaitGroup
		for range 2 {
			senders.Go(func() {
				for acknowledged.Load() < 100_000 {
					if _, err := boss.Send(t.Context(), "q", nil, nil); err != nil {
						if !advisesLending(err) {
							t.Error(err)
						}
						return
					}
					acknowledged.Add(1)
				}
				t.Error("the second copy went unnoticed")
			})
		}
		for acknowledged.Load() < 20 && !t.Failed() {
			time.Sleep(time.Millisecond)
		}
		pool := f.open("sqlite3", "_journal_mode=WAL&_sync=OFF&_busy_timeout=60000")
		f.addAccounts(pool)
		senders.Wait()
		f.check(boss.Stop(t.Context(), nil))
		f.check(pool.Close())
		f.wantRows(f.open("sqlite3", ""), int(acknowledged.Load()))
	}
}

func TestAVisitByMattnLeavesTheLogInPlace(t *testing.T) {
	t.Parallel()
	needLinux(t)
	f := newSharedFile(t)
	boss, err := f.start(sqlite.File(f.path, nil))
	f.check(err)
	pool := f.open("sqlite3", "_busy_timeout=60000")
	f.check(pool.Ping())
	f.check(pool.Close())
	// The queue may have seen the visitor, or not.
	if _, err := boss.Send(t.Context(), "q", nil, nil); err != nil && !advisesLending(err) {
		t.Fatal(err)
	}
}

func TestStopLeavesOneFileThoughAnotherDriverIsLinked(t *testing.T) {
	t.Parallel()
	f := newSharedFile(t)
	boss, err := f.start(sqlite.File(f.path, nil))
	f.check(err)
	f.check(boss.Stop(t.Context(), nil))
	if _, err := os.Stat(f.path + "-wal"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the log is still there: %v", err)
	}
}

func TestEnginesAndPoolsOfOneCopyShareAFile(t *testing.T) {
	t.Parallel()
	f := newSharedFile(t)
	pool, quick := f.open("modernc", "_pragma=busy_timeout(60000)&_pragma=synchronous(NORMAL)"), &sqlite.Options{Synchronous: sqlite.Normal}
	f.check(pool.Ping())
	var writers sync.WaitGroup
	for _, engine := range []queue.Engine{sqlite.File(f.path, quick), sqlite.File(f.path, quick), sqlite.DB(pool, nil)} {
		boss, err := f.start(engine)
		f.check(err)
		writers.Go(func() { f.sendJobs(boss) })
	}
	writers.Go(func() { f.addAccounts(pool) })
	f.check(sqlite.Backup(t.Context(), sqlite.File(f.path, nil), f.path+".backup"))
	f.check(sqlite.CheckIntegrity(t.Context(), sqlite.File(f.path, nil)))
	writers.Wait()
	f.wantRows(pool, 3*rowsEach)
}

func TestALentMattnPoolLosesNothing(t *testing.T) {
	t.Parallel()
	for _, settings := range []string{"_journal_mode=DELETE", "_journal_mode=WAL", "_journal_mode=WAL&_txlock=immediate"} {
		f := newSharedFile(t)
		pool := f.open("sqlite3", "_sync=OFF&_busy_timeout=600000&"+settings)
		boss, err := f.start(sqlite.DB(pool, nil))
		f.check(err)
		_, err = boss.Work(t.Context(), "q", queue.HandleTx(func(context.Context, *sql.Tx, []*queue.Job[any]) (any, error) { return nil, nil }),
			&queue.WorkOptions{Continuous: true, BatchSize: 50})
		f.check(err)
		var writers sync.WaitGroup
		writers.Go(func() { f.sendJobs(boss) })
		f.addAccounts(pool)
		writers.Wait()
		_, err = boss.Drain(t.Context(), "q", nil)
		f.check(err)
		f.wantRows(pool, rowsEach)

		backup := newSharedFile(t)
		f.check(sqlite.Backup(t.Context(), sqlite.DB(pool, nil), backup.path))
		f.check(sqlite.CheckIntegrity(t.Context(), sqlite.DB(pool, nil)))
		backup.wantRows(backup.open("sqlite3", ""), rowsEach)

		// So that the pool need not open a connection behind the lock.
		pool.SetMaxIdleConns(8)
		var spare []*sql.Conn
		for range 4 {
			conn, err := pool.Conn(t.Context())
			f.check(err)
			spare = append(spare, conn)
		}
		for _, conn := range spare {
			f.check(conn.Close())
		}
		tx, err := boss.BeginTx(t.Context())
		f.check(err)
		f.wantDeadline(func(ctx context.Context) error { _, err := boss.BeginTx(ctx); return err })
		if !strings.Contains(settings, "_txlock") {
			own, err := pool.Begin()
			f.check(err)
			f.wantDeadline(func(ctx context.Context) error { _, err := boss.WithTx(own).Send(ctx, "q", nil, nil); return err })
			var timeout int
			if f.check(own.QueryRow("PRAGMA busy_timeout").Scan(&timeout)); timeout != 600000 {
				t.Errorf("%s: the busy timeout is %d", settings, timeout)
			}
			f.check(own.Rollback())
		}
		f.check(tx.Rollback())
	}
}
