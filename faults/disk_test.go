//go:build unix

package faults

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// outlastFullDisk fills the disk while a job runs, and requires that nothing is lost and work goes on once there is room.
func outlastFullDisk(r *rig, limit, lift func(), code, words string) {
	t, large := r.t, strings.Repeat("x", 200_000)
	running := r.send(nil, nil)
	runs, full := make(chan queue.ID, 1000), make(chan bool)
	must(r.Work(r.ctx, "q", queue.HandleOutput(func(_ context.Context, job *rawJob) (string, error) {
		runs <- job.ID
		<-full
		return large, nil
	}), &queue.WorkOptions{Continuous: true}))(t)
	receive(t, runs)

	limit()
	want := map[queue.ID]queue.State{running: queue.StateActive}
	for {
		id, err := r.Send(r.ctx, "q", large[:50_000], nil)
		if err != nil {
			wantError(t, err, code, words)
			break
		}
		want[id] = queue.StateCreated
	}
	close(full)
	wantError(t, receive(t, r.errors), code, words)
	equal(t, "jobs on the full disk", r.states(), want)

	lift()
	want[r.send(large, nil)] = queue.StateCreated
	must(r.Drain(r.ctx, "q", nil))(t)
	equal(t, "jobs once there is room", r.countStates(), map[queue.State]int{queue.StateCompleted: len(want)})
	equal(t, "further runs", len(runs), len(want)-1)
}

func TestADatabaseThatCannotGrowLosesNothing(t *testing.T) {
	t.Parallel()
	pool := enginetest.Open(t, enginetest.TempFile(t), "journal_mode(WAL)")
	pool.SetMaxOpenConns(1)
	r := start(t, sqlite.DB(pool, &sqlite.Options{BusyTimeout: patience}), quiet())
	check(t, r.CreateQueue(r.ctx, "q", nil))
	outlastFullDisk(r,
		func() { must(pool.Exec("PRAGMA max_page_count = 200"))(t) },
		func() { must(pool.Exec("PRAGMA max_page_count = 1000000"))(t) },
		errs.CodeDiskFull, "the disk is full")
}

func fillTheDisk(c *child, path string) {
	var former syscall.Rlimit
	check(c, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &former))
	outlastFullDisk(startFile(c, path, nil),
		func() {
			check(c, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: former.Max}))
		},
		func() { check(c, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &former)) },
		errs.CodeIO, "jobs.db could not be read or written")
}

func TestWritesThatTheSystemRefusesLoseNothing(t *testing.T) {
	t.Parallel()
	spawn(t, fillTheDisk, enginetest.TempFile(t)).finish()
}

func deleteAtTheSizeLimit(c *child, path string) {
	r := startFile(c, path, nil)
	var limit syscall.Rlimit
	check(c, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	limit.Cur = 1 << 20
	check(c, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	stored := 0
	for errorOf(r.Send(r.ctx, "q", strings.Repeat("x", 500), nil)) == nil {
		stored++
	}
	equal(c, "deleted jobs", must(r.DeleteAllJobs(r.ctx, "q"))(c), stored)
	r.send(nil, nil)
}

func TestDeletesFreeADatabaseAtItsSizeLimit(t *testing.T) {
	t.Parallel()
	spawn(t, deleteAtTheSizeLimit, enginetest.TempFile(t)).finish()
}

// giveUpRoot is needed since file modes do not bind root.
func giveUpRoot(c *child) {
	if os.Geteuid() == 0 {
		const nobody = 65534
		check(c, syscall.Setuid(nobody))
	}
}

// anyonesFile is in a folder that a child may write once it has given up root.
func anyonesFile(t *testing.T) string {
	path := enginetest.TempFile(t)
	check(t, os.Chmod(filepath.Dir(path), 0o777))
	check(t, os.Chmod(filepath.Dir(filepath.Dir(path)), 0o711))
	return path
}

func meetAReadOnlyFile(c *child, path string) {
	giveUpRoot(c)
	setMode := func(mode os.FileMode) {
		for _, name := range must(filepath.Glob(path + "*"))(c) {
			check(c, os.Chmod(name, mode))
		}
	}
	r := startFile(c, path, nil)
	kept := r.send(nil, nil)
	check(c, r.Stop(r.ctx, nil))

	setMode(0o444)
	check(c, r.Start(r.ctx, nil))
	wantError(c, receive(c, r.errors), errs.CodeReadOnly, "jobs.db is read-only") // from registering the instance
	wantError(c, errorOf(r.Send(r.ctx, "q", nil, nil)), errs.CodeReadOnly, "jobs.db is read-only")
	wantError(c, errorOf(r.Fetch(r.ctx, "q", nil)), errs.CodeReadOnly, "jobs.db is read-only")
	wantError(c, sendInTx(r.ctx, r.Boss, nil), errs.CodeReadOnly, "jobs.db is read-only")
	wantError(c, core.Of(r.Boss).DB.Health(r.ctx), errs.CodeReadOnly, "jobs.db is read-only")
	equal(c, "jobs", r.states(), map[queue.ID]queue.State{kept: queue.StateCreated})

	setMode(0o644)
	r.send(nil, nil)
	check(c, sendInTx(r.ctx, r.Boss, nil))
	check(c, core.Of(r.Boss).DB.Health(r.ctx))
	equal(c, "jobs to fetch", len(r.fetch(10)), 3)
}

func TestAReadOnlyFileIsNamedAndWorksOnceItIsWritable(t *testing.T) {
	t.Parallel()
	spawn(t, meetAReadOnlyFile, anyonesFile(t)).finish()
}

func readABackupInAReadOnlyFolder(c *child, path string) {
	giveUpRoot(c)
	r, folder := startFile(c, path, nil), path+".backups"
	kept, backup := r.send(nil, nil), filepath.Join(folder, "backup.db")
	check(c, os.Mkdir(folder, 0o700))
	check(c, sqlite.Backup(r.ctx, sqlite.File(path, nil), backup))
	check(c, os.Chmod(folder, 0o500))

	check(c, sqlite.CheckIntegrity(r.ctx, sqlite.File(backup, nil)))
	reader := must(queue.New(sqlite.File(backup, nil), &queue.Config{
		NoMigrate: true, NoSupervise: true, NoSchedule: true, NoRegisterInstance: true, Events: queue.Events{Error: func(error) {}},
	}))(c)
	check(c, reader.Start(r.ctx, nil))
	equal(c, "the oldest job", must(reader.Sample(r.ctx, "q"))(c).Oldest, kept)
	wantError(c, errorOf(reader.Send(r.ctx, "q", nil, nil)), errs.CodeReadOnly, "read-only")

	// It is read with no locks, so it must be let go of once anything may write to it.
	check(c, os.Chmod(folder, 0o700))
	startFile(c, backup, nil).send(nil, nil)
	wantError(c, core.Of(reader).DB.Health(r.ctx), errs.CodeFileGone, "opened for writing")
	check(c, reader.Stop(r.ctx, nil))
}

func TestABackupIsReadInAReadOnlyFolder(t *testing.T) {
	t.Parallel()
	spawn(t, readABackupInAReadOnlyFolder, anyonesFile(t)).finish()
}
