package sqlite_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func wantFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	if files, err := fs.Glob(os.DirFS(folder), "*"); err != nil || !slices.Equal(files, want) {
		t.Fatalf("the folder has %q, want %q: %v", files, want, err)
	}
}

func TestABackupUnderLoadRestores(t *testing.T) {
	t.Parallel()
	const batch = 50
	enginetest.Among(t, enginetest.OnSQLite(), func(t *testing.T, db enginetest.Database) {
		boss := start(t, db.Engine(), quiet)
		large := sendText(t, boss, map[string]string{"text": largePayload("a")})
		var acknowledged atomic.Int64
		load, stop := context.WithCancel(t.Context())
		var sender sync.WaitGroup
		sent := make(chan struct{})
		sender.Go(func() {
			defer close(sent)
			for load.Err() == nil {
				if _, err := boss.Insert(t.Context(), "q", make([]queue.JobInsert, batch), nil); err != nil {
					t.Error(err)
					return
				}
				// However slow a backup is, the jobs stay few enough to count.
				if acknowledged.Add(batch)%20_000 == 0 {
					select {
					case sent <- struct{}{}:
					case <-load.Done():
					}
				}
				select {
				case sent <- struct{}{}:
				default:
				}
			}
		})
		defer sender.Wait()
		defer stop()

		for range 3 {
			<-sent
			folder, before := t.TempDir(), int(acknowledged.Load())
			path := filepath.Join(folder, "what? a 100% #copy.db")
			if runtime.GOOS == "windows" { // where no name has a question mark
				path = filepath.Join(folder, "a 100% #copy.db")
			}
			check(t, sqlite.Backup(t.Context(), db.Engine(), path))
			wantFiles(t, folder, filepath.Base(path))
			check(t, sqlite.CheckIntegrity(t.Context(), sqlite.File(path, nil)))

			restored := start(t, sqlite.File(path, nil), &queue.Config{NoMigrate: true, NoSupervise: true, NoSchedule: true})
			if jobs := countJobs(t, restored) - 1; jobs < before || jobs%batch != 0 {
				t.Errorf("%d jobs, want whole batches and at least %d", jobs, before)
			}
			fetched, err := restored.Fetch(t.Context(), "q", nil)
			if err != nil || len(fetched) != 1 || fetched[0].ID != large || payloadOf(t, restored, large)["text"] != largePayload("a") {
				t.Errorf("the first job did not come back whole: %v", err)
			}
			check(t, restored.Stop(t.Context(), nil))
		}
	})
}

// duringCopy is a context that runs fn once a backup into folder has written its first pages.
type duringCopy struct {
	context.Context
	folder string
	fn     func()
	// database/sql also calls Err, from goroutines of its own.
	once sync.Once
}

func (d *duringCopy) Err() error {
	partials, _ := filepath.Glob(filepath.Join(d.folder, ".liteboss-backup-*"))
	if len(partials) == 1 {
		if partial, err := os.Stat(partials[0]); err == nil && partial.Size() > 0 {
			d.once.Do(d.fn)
		}
	}
	return d.Context.Err()
}

// bulkyFile has one job, and a table of the application's that takes a backup many steps.
func bulkyFile(t *testing.T) string {
	path := installedFile(t, func(boss *queue.Boss) { check(t, send(t.Context(), boss)) })
	runScript(t, path, "CREATE TABLE bulk AS SELECT zeroblob(8000000) AS bytes")
	return path
}

func TestSendersGoOnDuringABackup(t *testing.T) {
	t.Parallel()
	for _, connections := range []int{0, 1, 2} {
		t.Run(strconv.Itoa(connections), func(t *testing.T) {
			path, folder := bulkyFile(t), t.TempDir()
			engine := sqlite.File(path, nil)
			if connections > 0 {
				pool := enginetest.Open(t, path)
				pool.SetMaxOpenConns(connections)
				engine = sqlite.DB(pool, nil)
			}
			boss := start(t, engine, quiet)
			ctx := &duringCopy{Context: t.Context(), folder: folder, fn: func() {
				if err := send(t.Context(), boss); err != nil {
					t.Error(err)
				}
				if _, err := os.Stat(filepath.Join(folder, "copy.db")); err == nil {
					t.Error("the copy is in place before it is complete")
				}
			}}
			check(t, sqlite.Backup(ctx, engine, filepath.Join(folder, "copy.db")))
			wantJobs(t, boss, 2)
			const contents = "SELECT concat_ws(' ', (SELECT count(*) FROM liteboss_job), length(bytes)) FROM bulk"
			if got := queryValue(t, enginetest.Open(t, filepath.Join(folder, "copy.db")), contents); got != "1 8000000" {
				t.Fatalf("the copy's jobs and bytes: %s", got)
			}
		})
	}
}

func TestACancelledBackupLeavesNothing(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := sqlite.Backup(&duringCopy{Context: ctx, folder: folder, fn: cancel}, sqlite.File(bulkyFile(t), nil), filepath.Join(folder, "copy.db"))
	wantError(t, err, context.Canceled, "")
	wantFiles(t, folder)
}

func TestABackupReplacesNothing(t *testing.T) {
	t.Parallel()
	source := bulkyFile(t)
	engine := sqlite.File(source, nil)
	wantError(t, sqlite.Backup(t.Context(), engine, source), queue.ErrConflict, "will not replace")
	wantError(t, sqlite.Backup(t.Context(), engine, ""), queue.ErrInvalid, "not the path")
	wantError(t, sqlite.Backup(t.Context(), engine, filepath.Join(t.TempDir(), "missing", "copy.db")), fs.ErrNotExist, "cannot back up")

	for _, c := range []struct {
		name string
		late bool
	}{{"copy.db", false}, {"copy.db-wal", false}, {"copy.db-journal", false}, {"copy.db", true}} {
		folder := t.TempDir()
		ctx := &duringCopy{Context: t.Context(), folder: folder, fn: func() { check(t, os.WriteFile(filepath.Join(folder, c.name), []byte("mine"), 0o600)) }}
		if !c.late {
			ctx.fn()
		}
		wantError(t, sqlite.Backup(ctx, engine, filepath.Join(folder, "copy.db")), fs.ErrExist, c.name)
		wantFiles(t, folder, c.name)
		if text, err := os.ReadFile(filepath.Join(folder, c.name)); string(text) != "mine" {
			t.Errorf("%s holds %.10q: %v", c.name, text, err)
		}
	}
}

func TestCheckIntegrityFindsDamage(t *testing.T) {
	t.Parallel()
	source := sqlite.File(installedFile(t, func(boss *queue.Boss) { insertJobs(t, boss, 100) }), nil)
	for name, damage := range map[string]func(path string){
		"an index that disagrees with its table": func(path string) {
			redefine(t, path, "liteboss_job_created", "(name, created_on)", "(id, created_on)")
		},
		"overwritten pages": func(path string) {
			file, err := os.OpenFile(path, os.O_WRONLY, 0)
			check(t, err)
			_, err = file.WriteAt([]byte(strings.Repeat("junk", 4096)), 4096)
			check(t, errors.Join(err, file.Close()))
		},
	} {
		path := filepath.Join(t.TempDir(), "copy.db")
		check(t, sqlite.Backup(t.Context(), source, path))
		damage(path)
		err := sqlite.CheckIntegrity(t.Context(), sqlite.File(path, nil))
		if refusal, ok := errors.AsType[*queue.Error](err); !ok || refusal.Code != "XX001" || !strings.Contains(refusal.Message, "copy.db is damaged") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
