package sqlite_test

import (
	"bufio"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	modernc "modernc.org/sqlite"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

const (
	starterFile  = "LITEBOSS_TEST_STARTER_FILE"
	starterPause = "LITEBOSS_TEST_STARTER_PAUSE"
	// pausableJobs outgrow SQLite's page cache, so that a rebuild has reached the WAL when it pauses.
	pausableJobs = 40
)

// onStage is told when a rebuild of a pausableFile has come to its last row, in the stage "copy" or "index".
var onStage atomic.Pointer[func(stage string)]

func init() {
	modernc.MustRegisterDeterministicScalarFunction("reached", 2, func(_ *modernc.FunctionContext, args []driver.Value) (driver.Value, error) {
		if listener := onStage.Load(); listener != nil && args[1] == int64(pausableJobs) {
			(*listener)(args[0].(string))
		}
		return true, nil
	})
	if path := os.Getenv(starterFile); path != "" {
		if err := runStarter(path, os.Getenv(starterPause)); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

// runStarter is a child process that starts a queue and sends a job. At one stage it pauses until its input ends.
func runStarter(path, pauseAt string) error {
	pause := func(stage string) {
		if stage == pauseAt {
			fmt.Println("paused")
			_, _ = io.Copy(io.Discard, os.Stdin)
		}
	}
	onStage.Store(&pause)
	pause("start")
	ctx := context.Background()
	boss, err := queue.New(sqlite.File(path, nil), quiet)
	if err != nil {
		return err
	}
	return errors.Join(boss.Start(ctx, nil), boss.CreateQueue(ctx, "q", nil), send(ctx, boss), boss.Stop(ctx, nil))
}

type starter struct {
	*exec.Cmd
	resume func() error
}

// pausedStarter returns once the child has paused.
func pausedStarter(t *testing.T, path, stage string) starter {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env, child.Stderr = append(os.Environ(), starterFile+"="+path, starterPause+"="+stage), os.Stderr
	input, err := child.StdinPipe()
	check(t, err)
	output, err := child.StdoutPipe()
	check(t, err)
	check(t, child.Start())
	t.Cleanup(func() { _ = child.Wait() })
	_, err = bufio.NewReader(output).ReadString('\n')
	check(t, err)
	return starter{child, input.Close}
}

// pausableFile has 16 MB of jobs, with a column and an index of the application's that call reached.
func pausableFile(t *testing.T) string {
	path := installedFile(t, func(boss *queue.Boss) { insertJobs(t, boss, pausableJobs) })
	runScript(t, path, `ALTER TABLE liteboss_job ADD COLUMN mine BLOB CHECK (reached('copy', seq));
		UPDATE liteboss_job SET mine = zeroblob(400000); CREATE INDEX by_stage ON liteboss_job (reached('index', seq))`)
	return path
}

func wantJobs(t *testing.T, boss *queue.Boss, want int) {
	t.Helper()
	if jobs := countJobs(t, boss); jobs != want {
		t.Fatalf("%d jobs, want %d", jobs, want)
	}
}

func TestSixteenProcessesStartOnAMissingFile(t *testing.T) {
	path := enginetest.TempFile(t)
	var children []starter
	for range 16 {
		children = append(children, pausedStarter(t, path, "start"))
	}
	for _, child := range children {
		check(t, child.resume())
	}
	for _, child := range children {
		check(t, child.Wait())
	}
	wantJobs(t, start(t, sqlite.File(path, nil), &queue.Config{NoMigrate: true}), 16)
}

func TestAKillInMidRebuildLosesNothing(t *testing.T) {
	path := pausableFile(t)
	staleJobTable(t, path)
	engine := sqlite.File(path, nil)
	for _, stage := range []string{"copy", "index"} {
		keepsItsBytes(t, path, func() {
			child := pausedStarter(t, path, stage)
			if log, err := os.Stat(path + "-wal"); err != nil || log.Size() < 1<<20 {
				t.Fatalf("the rebuild has not reached the disk: %v", err)
			}
			check(t, child.Process.Kill())
			wantError(t, child.Wait(), nil, "")
			check(t, sqlite.CheckIntegrity(t.Context(), engine))
			if drift := driftOf(t, engine); len(drift.ColumnDrift) != 1 || len(drift.Missing) != 0 {
				t.Fatalf("after a kill in the %s: %+v", stage, drift)
			}
		})
	}
	wantJobs(t, start(t, engine, quiet), pausableJobs)
	wantNoDrift(t, engine)
}

func TestOthersWaitOutARebuild(t *testing.T) {
	path := pausableFile(t)
	running := start(t, sqlite.File(path, &sqlite.Options{BusyTimeout: 300 * time.Millisecond}), quiet)
	wantJobs(t, running, pausableJobs)
	staleJobTable(t, path)
	child := pausedStarter(t, path, "index")

	late, err := queue.New(sqlite.File(path, &sqlite.Options{BusyTimeout: 50 * time.Millisecond}), quiet)
	check(t, err)
	started := make(chan error, 1)
	go func() { started <- errors.Join(late.Start(t.Context(), nil), late.Stop(t.Context(), nil)) }()
	// This outlasts the late one's timeout several times over.
	wantError(t, send(t.Context(), running), queue.ErrBusy, "stayed locked")
	wantJobs(t, running, pausableJobs)

	check(t, child.resume())
	check(t, child.Wait())
	check(t, <-started)
	check(t, send(t.Context(), running))
	wantJobs(t, running, pausableJobs+2)
}

func TestACancelledRebuildIsUndone(t *testing.T) {
	path := pausableFile(t)
	staleJobTable(t, path)
	ctx, cancel := context.WithCancel(t.Context())
	onStage.Store(new(func(string) { cancel() }))
	defer onStage.Store(nil)
	pool := enginetest.Open(t, path)
	pool.SetMaxOpenConns(1)
	_, err := pool.Exec("PRAGMA foreign_keys = ON")
	check(t, err)

	boss, err := queue.New(sqlite.DB(pool, nil), quiet)
	check(t, err)
	wantError(t, boss.Start(ctx, nil), context.Canceled, "")
	if keys := queryValue(t, pool, "PRAGMA foreign_keys"); keys != "1" || driftOf(t, sqlite.DB(pool, nil)).OK {
		t.Fatalf("foreign_keys is %s, or the rebuild was kept", keys)
	}
	wantJobs(t, start(t, sqlite.DB(pool, nil), quiet), pausableJobs)
}
