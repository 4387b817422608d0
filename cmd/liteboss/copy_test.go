package main

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
)

// asCommand makes the test binary the liteboss command.
const asCommand = "LITEBOSS_TEST_AS_COMMAND"

func init() {
	if os.Getenv(asCommand) != "" {
		_ = os.Unsetenv(asCommand) // a worker's program may be this binary too
		main()
		os.Exit(0)
	}
}

func copyArgs(from, to copyEnd) []string {
	return []string{"copy", "--from", from.database, "--from-schema", from.schema, "--to", to.database, "--to-schema", to.schema}
}

func runCopy(from, to copyEnd) (printed, logged string, err error) {
	var out, log bytes.Buffer
	root := (&app{out: &out, log: &log}).root()
	root.SetArgs(copyArgs(from, to))
	err = root.Execute()
	return out.String(), log.String(), err
}

func fileEnd(t *testing.T) copyEnd { return copyEnd{database: enginetest.TempFile(t)} }

func postgresEnd(t *testing.T) copyEnd {
	return copyEnd{schema: pgtest.Schema(t), database: os.Getenv(pgtest.Variable)}
}

// seed leaves one queue with some jobs.
func seed(t *testing.T, end copyEnd, jobs int) {
	t.Helper()
	engine, err := end.engine()
	if err != nil {
		t.Fatal(err)
	}
	boss, err := queue.New(queue.Engine(engine), &queue.Config{NoSupervise: true, NoSchedule: true})
	if err != nil {
		t.Fatal(err)
	}
	ctx := t.Context()
	err = errors.Join(boss.Start(ctx, nil), boss.CreateQueue(ctx, "q", nil))
	_, insertErr := boss.Insert(ctx, "q", make([]queue.JobInsert, jobs), nil)
	if err := errors.Join(err, insertErr, boss.Stop(ctx, nil)); err != nil {
		t.Fatal(err)
	}
}

// jobCounter counts a database's jobs, and takes any failure for none.
func jobCounter(t *testing.T, end copyEnd) func() int {
	var pool *sql.DB
	table := "liteboss_job"
	if end.schema == "" {
		pool = enginetest.Open(t, end.database, "busy_timeout(10000)")
	} else {
		pool, table = pgtest.Open(t, end.database), end.schema+".job"
	}
	return func() (count int) {
		_ = pool.QueryRow("SELECT count(*) FROM " + table).Scan(&count)
		return count
	}
}

func TestAKilledCopyIsFinishedByTheNext(t *testing.T) {
	if testing.Short() {
		t.Skip("a copy has to be long to be killed midway")
	}
	const jobs = 8000
	for name, ends := range map[string][2]func(*testing.T) copyEnd{
		"file to file": {fileEnd, fileEnd}, "file to Postgres": {fileEnd, postgresEnd}, "Postgres to file": {postgresEnd, fileEnd},
	} {
		t.Run(name, func(t *testing.T) {
			from := ends[0](t)
			seed(t, from, jobs)
			// On a loaded machine the kill may come too late to cut anything short.
			for range 10 {
				to := ends[1](t)
				count := jobCounter(t, to)
				killOnce(t, copyArgs(from, to), func() bool { return count() > 0 })
				if count() == jobs {
					continue
				}
				printed, logged, err := runCopy(from, to)
				if err != nil || count() != jobs {
					t.Fatalf("the target has %d jobs of %d: %v", count(), jobs, err)
				}
				wantIn(t, printed, fmt.Sprintln(jobs, "jobs"))
				wantIn(t, logged, "000 checked\n")
				wantIn(t, logged, fmt.Sprintln("jobs:", jobs, "verified"))
				return
			}
			t.Fatal("no kill came in time")
		})
	}
}

// killOnce runs the command as a process, and kills it once it is far enough.
func killOnce(t *testing.T, args []string, farEnough func() bool) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	child := exec.Command(self, args...)
	child.Env, child.Stderr = append(os.Environ(), asCommand+"=1"), &log
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	deadline := time.Now().Add(time.Minute)
	for !farEnough() && time.Now().Before(deadline) {
		time.Sleep(5 * time.Millisecond)
	}
	_, _ = child.Process.Kill(), child.Wait()
	if !farEnough() {
		t.Fatalf("the copy got nowhere: %s", &log)
	}
}

func wantCopyRefused(t *testing.T, from, to copyEnd, words string) {
	t.Helper()
	printed, _, err := runCopy(from, to)
	if err == nil || printed != "" {
		t.Fatalf("want %q, got %v and %q", words, err, printed)
	}
	if wantIn(t, err.Error(), words); strings.Contains(err.Error(), "secret") {
		t.Errorf("a password is in %q", err)
	}
}

func TestCopyRefusesBadFiles(t *testing.T) {
	folder := t.TempDir()
	at := func(name string) copyEnd { return copyEnd{database: filepath.Join(folder, name)} }
	source, target := at("jobs.db"), at("new.db")
	seed(t, source, 1)
	link := os.Symlink
	if runtime.GOOS == "windows" { // where a symbolic link needs a privilege
		link = os.Link
	}
	if err := errors.Join(
		os.WriteFile(at("notes").database, bytes.Repeat([]byte("text"), 100), 0o600), os.WriteFile(at("empty").database, nil, 0o600),
		link(source.database, at("link").database),
	); err != nil {
		t.Fatal(err)
	}
	wantCopyRefused(t, at("missing.db"), target, "missing.db does not exist")
	wantCopyRefused(t, at("empty"), target, "the source: no queue is installed")
	wantCopyRefused(t, at("notes"), target, "not a")
	wantCopyRefused(t, source, at("notes"), "the target: ")
	wantCopyRefused(t, source, at("no/folder.db"), "the target: ")
	wantCopyRefused(t, source, at("link"), "the same database")
	wantCopyRefused(t, copyEnd{}, target, "--from needs the path of a file")
	wantCopyRefused(t, source, copyEnd{database: ":memory:"}, "--to needs the path of a file")
	wantCopyRefused(t, source, copyEnd{database: "mysql://me:secret@/db"}, "--to needs the path of a file")
	wantCopyRefused(t, source, copyEnd{database: target.database, schema: "jobs"}, "--to-schema is for Postgres, and --to is a file")
	for _, name := range []string{"missing.db", "new.db"} {
		if _, err := os.Stat(at(name).database); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s was created: %v", name, err)
		}
	}
}

func TestCopyRefusesBadSchemas(t *testing.T) {
	source, missing := postgresEnd(t), postgresEnd(t)
	seed(t, source, 1)
	for range 2 { // the first installed nothing
		wantCopyRefused(t, missing, fileEnd(t), "no queue is installed in schema "+missing.schema)
	}
	respelled := copyEnd{database: strings.Replace(source.database, "postgres://", "postgresql://", 1), schema: strings.ToUpper(source.schema)}
	wantCopyRefused(t, source, respelled, "the same database")
	wantCopyRefused(t, source, copyEnd{database: source.database, schema: "two words"}, "the target: Schema name")
}
