package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

const content = "first half, second half"

func TestMain(m *testing.M) {
	partSize = 10
	m.Run()
}

// watched is a server that calls a function before it takes a part.
type watched struct {
	folder
	before func(ctx context.Context, offset int64) error
}

func (w watched) put(ctx context.Context, name string, offset int64, part io.Reader) error {
	if err := w.before(ctx, offset); err != nil {
		return err
	}
	return w.folder.put(ctx, name, offset, part)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// home is a folder with a database, a file to upload and a place to upload it to.
type home string

func (h home) database() string { return filepath.Join(string(h), "app.db") }
func (h home) source() string   { return filepath.Join(string(h), "film") }
func (h home) server() string   { return filepath.Join(string(h), "server") }

func newHome(t *testing.T) (context.Context, home) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	h := home(t.TempDir())
	must(t, os.WriteFile(h.source(), []byte(content), 0o600))
	return ctx, h
}

func (h home) open(t *testing.T, to server, clock queue.Clock) *app {
	t.Helper()
	a, err := open(t.Context(), h.database(), to, clock)
	must(t, err)
	t.Cleanup(func() { must(t, a.close()) })
	return a
}

// wantServer checks that the server holds one file, with this name and text.
func (h home) wantServer(t *testing.T, name, text string) {
	t.Helper()
	entries, err := os.ReadDir(h.server())
	must(t, err)
	got, err := os.ReadFile(filepath.Join(h.server(), name))
	must(t, err)
	if len(entries) != 1 || string(got) != text {
		t.Fatalf("the server has %v, with %q; want only %s, with %q", entries, got, name, text)
	}
}

// wantFile checks the status of the one file, and how often its job was retried.
func wantFile(t *testing.T, a *app, status string, retries int) {
	t.Helper()
	var (
		id  queue.ID
		got string
	)
	must(t, a.db.QueryRow(`SELECT job, status FROM files`).Scan(&id, &got))
	job, err := a.boss.GetJobByID(t.Context(), uploads, id)
	must(t, err)
	if got != status || job.RetryCount != retries {
		t.Fatalf("%s after %d retries, want %s after %d", got, job.RetryCount, status, retries)
	}
}

func TestRunUploadsAFile(t *testing.T) {
	ctx, h := newHome(t)
	must(t, run(ctx, h.database(), h.server(), []string{h.source()}))
	h.wantServer(t, "film", content)
}

func TestARefusedRowTakesItsJobWithIt(t *testing.T) {
	ctx, h := newHome(t)
	a := h.open(t, folder(h.server()), nil)
	_, err := a.db.Exec(`CREATE TRIGGER refuse BEFORE INSERT ON files BEGIN SELECT RAISE(ABORT, 'refused'); END`)
	must(t, err)

	if err := a.add(ctx, h.source()); err == nil || !strings.Contains(err.Error(), "refused") {
		t.Fatalf("add returned %v", err)
	}
	jobs, err := a.boss.FindJobs(ctx, uploads, nil)
	must(t, err)
	if len(jobs) != 0 {
		t.Fatalf("%d jobs have no row", len(jobs))
	}
}

func TestAFileThatHasGoneIsNotRetried(t *testing.T) {
	ctx, h := newHome(t)
	a := h.open(t, folder(h.server()), nil)
	must(t, a.boss.PauseQueue(ctx, uploads))
	must(t, a.add(ctx, h.source()))
	must(t, os.Remove(h.source()))
	must(t, a.boss.ResumeQueue(ctx, uploads))

	must(t, a.wait(ctx, io.Discard))
	wantFile(t, a, "missing", 0)
}

func TestQuittingOftenLosesNothing(t *testing.T) {
	ctx, h := newHome(t)
	clock := queuetest.NewClock(time.Now())

	// An older release made the queue, with no retries.
	old, err := queue.New(sqlite.File(h.database(), nil), &queue.Config{Clock: clock})
	must(t, err)
	must(t, old.Start(ctx, nil))
	must(t, old.CreateQueue(ctx, uploads, &queue.QueueOptions{RetryLimit: new(0)}))
	must(t, old.Stop(ctx, nil))

	const quits = 4
	for i := range quits {
		started := make(chan struct{})
		a := h.open(t, watched{before: func(ctx context.Context, _ int64) error {
			close(started)
			<-ctx.Done()
			return ctx.Err()
		}}, clock)
		if i == 0 {
			must(t, a.add(ctx, h.source()))
		}
		select {
		case <-started:
		case <-ctx.Done():
			t.Fatalf("run %d did not start the upload", i)
		}
		must(t, a.close())
		clock.SetTime(clock.Now().Add(30 * 24 * time.Hour))
	}

	// An upkeep pass, months after the job was sent, must leave it there.
	must(t, old.Start(ctx, nil))
	must(t, old.Supervise(ctx, uploads))
	must(t, old.Stop(ctx, nil))

	a := h.open(t, folder(h.server()), clock)
	must(t, a.wait(ctx, io.Discard))
	wantFile(t, a, "uploaded", 0)
	h.wantServer(t, "film", content)
}

func TestARestartFinishesAKilledUpload(t *testing.T) {
	ctx, h := newHome(t)
	child := exec.CommandContext(ctx, os.Args[0], "-test.run=^TestChild$")
	child.Env = append(os.Environ(), "UPLOADER_HOME="+string(h))
	child.Stderr = os.Stderr
	output, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())
	line, err := bufio.NewReader(output).ReadString('\n')
	must(t, child.Process.Kill())
	if exit := child.Wait(); exit == nil || !strings.HasSuffix(line, ": 43%\n") {
		t.Fatalf("the child said %q (%v) and ended with %v", line, err, exit)
	}
	h.wantServer(t, "film.part", "first half")

	// Only the retry delay stands between the crash and the next attempt, against an expiry of 12 hours.
	clock := queuetest.NewClock(time.Now())
	var offsets []int64
	a := h.open(t, watched{folder(h.server()), func(_ context.Context, offset int64) error {
		offsets = append(offsets, offset)
		return nil
	}}, clock)
	wantFile(t, a, "waiting", 0)
	clock.Tick(2 * time.Second)
	must(t, a.wait(ctx, io.Discard))
	if !slices.Equal(offsets, []int64{10, 20}) {
		t.Errorf("the second run uploaded the parts at %v", offsets)
	}
	wantFile(t, a, "uploaded", 1)
	h.wantServer(t, "film", content)
}

// TestChild is the process that gets killed. Its upload stalls after the first part, and it prints that progress.
func TestChild(t *testing.T) {
	h := home(os.Getenv("UPLOADER_HOME"))
	if h == "" {
		t.Skip("runs only as a child process")
	}
	a := h.open(t, watched{folder(h.server()), func(ctx context.Context, offset int64) error {
		if offset > 0 {
			<-ctx.Done()
		}
		return ctx.Err()
	}}, nil)
	must(t, a.add(t.Context(), h.source()))
	must(t, a.wait(t.Context(), os.Stdout))
}
