package sqlite_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err, kind error, text string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want %v with %q", err, kind, text)
	}
}

func tryStart(t testing.TB, engine queue.Engine, config *queue.Config) (*queue.Boss, error) {
	t.Helper()
	boss, err := queue.New(engine, config)
	check(t, err)
	t.Cleanup(func() { check(t, boss.Stop(context.Background(), nil)) })
	return boss, boss.Start(t.Context(), nil)
}

// start returns a started Boss with a queue "q".
func start(t testing.TB, engine queue.Engine, config *queue.Config) *queue.Boss {
	t.Helper()
	boss, err := tryStart(t, engine, config)
	check(t, err)
	check(t, boss.CreateQueue(t.Context(), "q", nil))
	return boss
}

// quiet runs no background writes, for tests that hold the lock.
var quiet = &queue.Config{NoSupervise: true, NoSchedule: true}

func send(ctx context.Context, boss *queue.Boss) error {
	_, err := boss.Send(ctx, "q", nil, nil)
	return err
}

func countJobs(t testing.TB, boss *queue.Boss) int {
	t.Helper()
	jobs, err := boss.FindJobs(t.Context(), "q", &queue.FindJobsOptions{Limit: 100_000})
	check(t, err)
	return len(jobs)
}

func TestAPathIsTakenAsItIs(t *testing.T) {
	for _, name := range []string{"my jobs.db", "what?mode=ro.db", "a#b.db", "100%25.db", "журнал 仕事.db", "file:jobs.db", "a&b=c.db"} {
		if runtime.GOOS == "windows" && strings.ContainsAny(name, "?:") {
			continue // no name there has them
		}
		t.Chdir(t.TempDir())
		boss := start(t, sqlite.File(name, nil), nil)
		check(t, send(t.Context(), boss))
		check(t, boss.Stop(t.Context(), nil))
		if files, err := os.ReadDir("."); err != nil || len(files) != 1 || files[0].Name() != name {
			t.Errorf("%q left %v, %v", name, files, err)
		}
	}
}

func TestStartNamesWhatIsWrong(t *testing.T) {
	folder := t.TempDir()
	text := filepath.Join(folder, "notes.txt")
	check(t, os.WriteFile(text, []byte(strings.Repeat("not a database\n", 100)), 0o600))
	for want, engine := range map[string]queue.Engine{
		"folder exists":            sqlite.File(filepath.Join(folder, "missing", "jobs.db"), nil),
		"cannot be opened":         sqlite.File(folder, nil),
		"is not a SQLite database": sqlite.File(text, nil),
		"sqlite.Memory":            sqlite.File(":memory:", nil),
		"not the path":             sqlite.File("", nil),
		"nil pool":                 sqlite.DB(nil, nil),
		"sqlite.Full":              sqlite.Memory(&sqlite.Options{Synchronous: "OFF"}),
		"at least a millisecond":   sqlite.Memory(&sqlite.Options{BusyTimeout: 5}),
	} {
		_, err := tryStart(t, engine, nil)
		wantError(t, err, nil, want)
	}
}

func TestStartTriesAgain(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "later")
	boss, err := queue.New(sqlite.File(filepath.Join(folder, "jobs.db"), nil), &queue.Config{Events: queue.Events{
		Warning: func(warning queue.Warning) {
			if warning.Type == queue.WarningStartRetry {
				check(t, os.Mkdir(folder, 0o700))
			}
		},
	}})
	check(t, err)
	check(t, boss.Start(t.Context(), &queue.StartOptions{Attempts: 2}))
	check(t, boss.Stop(t.Context(), nil))
}

func TestNoMigrateCreatesNoFile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "jobs.db")
	_, err := tryStart(t, sqlite.File(path, nil), &queue.Config{NoMigrate: true})
	wantError(t, err, nil, "pg-boss is not installed")
	if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) {
		t.Fatalf("the file: %v", err)
	}
}

func TestAFileIsInWALAndSyncsEveryCommitByDefault(t *testing.T) {
	t.Parallel()
	for synchronous, want := range map[sqlite.Synchronous]int{"": 2, sqlite.Normal: 1} {
		tx, err := start(t, sqlite.File(enginetest.TempFile(t), &sqlite.Options{Synchronous: synchronous}), nil).BeginTx(t.Context())
		check(t, err)
		var mode string
		var level int
		check(t, tx.QueryRow("SELECT * FROM pragma_journal_mode, pragma_synchronous").Scan(&mode, &level))
		var commits, checkpoints bool
		check(t, tx.QueryRow("SELECT * FROM pragma_fullfsync, pragma_checkpoint_fullfsync").Scan(&commits, &checkpoints))
		check(t, tx.Rollback())
		if mode != "wal" || level != want || commits != (synchronous == "") || !checkpoints {
			t.Errorf("%q: journal_mode %s, synchronous %d, fullfsync %t and %t", synchronous, mode, level, commits, checkpoints)
		}
	}
}

func TestABorrowedPoolIsLeftAsItWas(t *testing.T) {
	t.Parallel()
	pool := enginetest.Open(t, enginetest.TempFile(t))
	boss := start(t, sqlite.DB(pool, nil), nil)
	check(t, send(t.Context(), boss))
	check(t, boss.Stop(t.Context(), nil))
	var mode string
	check(t, pool.QueryRow("PRAGMA journal_mode").Scan(&mode))
	if inUse := pool.Stats().InUse; mode != "delete" || inUse != 0 {
		t.Fatalf("journal_mode %s, %d connections in use", mode, inUse)
	}
}

func TestTheApplicationGetsItsOneConnectionUnderLoad(t *testing.T) {
	pool := enginetest.Open(t, enginetest.TempFile(t))
	pool.SetMaxOpenConns(1)
	boss := start(t, sqlite.DB(pool, nil), nil)
	load, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		for {
			if err := send(load, boss); err != nil {
				ended <- err
				return
			}
		}
	}()
	for range 20 {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		tx, err := pool.BeginTx(ctx, nil)
		check(t, err)
		check(t, send(ctx, boss.WithTx(tx)))
		check(t, tx.Commit())
		cancel()
	}
	stop()
	wantError(t, <-ended, context.Canceled, "")
}

func TestAStaleSnapshotIsRefusedAtOnce(t *testing.T) {
	pool := enginetest.Open(t, enginetest.TempFile(t), "journal_mode(WAL)")
	boss := start(t, sqlite.DB(pool, &sqlite.Options{BusyTimeout: time.Hour}), quiet)
	tx, err := pool.Begin()
	check(t, err)
	defer func() { check(t, tx.Rollback()) }()
	countJobs(t, boss.WithTx(tx))
	check(t, send(t.Context(), boss))
	wantError(t, send(t.Context(), boss.WithTx(tx)), queue.ErrBusy, "BeginTx")
}

func TestNothingIsWrittenInATransactionThatSQLiteRolledBack(t *testing.T) {
	t.Parallel()
	boss := start(t, sqlite.File(enginetest.TempFile(t), nil), quiet)
	tx, err := boss.BeginTx(t.Context())
	check(t, err)
	_, err = tx.Exec("CREATE TABLE t (n UNIQUE); INSERT OR ROLLBACK INTO t VALUES (1), (1)")
	wantError(t, err, nil, "UNIQUE")
	wantError(t, send(t.Context(), boss.WithTx(tx)), nil, "rolled this transaction back")
	wantError(t, tx.Commit(), nil, "no transaction is active")
	if jobs := countJobs(t, boss); jobs != 0 {
		t.Fatalf("%d jobs", jobs)
	}
}

func TestALockWaitEndsWithTheContextOrTheTimeout(t *testing.T) {
	path := enginetest.TempFile(t)
	holder := start(t, sqlite.File(path, nil), quiet)
	impatient := start(t, sqlite.File(path, &sqlite.Options{BusyTimeout: 200 * time.Millisecond}), quiet)
	tx, err := holder.BeginTx(t.Context())
	check(t, err)

	wantError(t, send(t.Context(), impatient), queue.ErrBusy, "stayed locked for 200ms")
	_, err = impatient.BeginTx(t.Context())
	wantError(t, err, queue.ErrBusy, "stayed locked")
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	wantError(t, send(ctx, holder), context.DeadlineExceeded, "")
	if jobs := countJobs(t, holder); jobs != 0 {
		t.Fatalf("a read beside the lock found %d jobs", jobs)
	}

	sent := make(chan error)
	go func() { sent <- send(t.Context(), holder) }()
	check(t, tx.Commit())
	check(t, <-sent)
	if jobs := countJobs(t, holder); jobs != 1 {
		t.Fatalf("%d jobs, want only the one that was acknowledged", jobs)
	}
}
