package faults

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// It follows the steps of docs/schema.md.
func TestWorkGoesOnFromABackupAfterTheFileIsRuined(t *testing.T) {
	t.Parallel()
	path, backup, away := enginetest.TempFile(t), filepath.Join(t.TempDir(), "backup.db"), t.TempDir()
	r := startFile(t, path, nil)
	finished := r.send(nil, nil)
	must(r.Complete(r.ctx, "q", r.fetch(1)[0], nil, nil))(t)
	active := r.send(nil, nil)
	worker := spawn(t, hangInHandler, path)
	worker.expect("ran " + string(active))
	waiting := r.send(nil, nil)
	check(t, sqlite.Backup(r.ctx, file(path), backup))
	r.send("too late for the backup", nil)
	worker.kill()
	check(t, r.Stop(r.ctx, nil))

	check(t, os.WriteFile(path, []byte("something else has been saved over the database"), 0o600))
	wantError(t, r.Start(r.ctx, nil), errs.CodeCorrupt, "jobs.db is not a SQLite database")
	for _, name := range must(filepath.Glob(path + "*"))(t) {
		check(t, os.Rename(name, filepath.Join(away, filepath.Base(name))))
	}
	check(t, os.WriteFile(path, must(os.ReadFile(backup))(t), 0o600))

	check(t, r.Start(r.ctx, nil))
	equal(t, "restored jobs", r.states(),
		map[queue.ID]queue.State{finished: queue.StateCompleted, active: queue.StateActive, waiting: queue.StateCreated})
	r.superviseAfter(time.Hour)
	runs := make(chan *rawJob, 10)
	r.work(func(_ context.Context, job *rawJob) error { runs <- job; return nil }, queue.WorkOptions{})
	must(r.Drain(r.ctx, "q", nil))(t)
	equal(t, "runs", len(runs), 2)
	equal(t, "attempts", queue.AttemptsOf([]*rawJob{<-runs, <-runs}), queue.Attempts{{ID: active, RetryCount: 1}, {ID: waiting}})
	equal(t, "jobs", r.countStates(), map[queue.State]int{queue.StateCompleted: 3})
}
