package sqlite_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func TestCompactShrinksAFileThatIsInUseAndKeepsItsJobs(t *testing.T) {
	t.Parallel()
	ctx, path := t.Context(), enginetest.TempFile(t)
	size := func() int64 {
		file, err := os.Stat(path)
		check(t, err)
		log, err := os.Stat(path + "-wal")
		check(t, err)
		return file.Size() + log.Size()
	}
	engine := sqlite.File(path, &sqlite.Options{BusyTimeout: 300 * time.Millisecond})
	boss := start(t, sqlite.File(path, nil), quiet)
	check(t, boss.CreateQueue(ctx, "bulk", nil))
	large := strings.Repeat("x", 10_000)
	_, err := boss.Insert(ctx, "bulk", slices.Repeat([]queue.JobInsert{{Data: large}}, 1000), nil)
	check(t, err)
	kept, err := boss.Send(ctx, "q", large, &queue.SendOptions{Labels: queue.Labels{"a": "b"}})
	check(t, err)
	check(t, boss.DeleteQueue(ctx, "bulk"))
	before := size()

	tx, err := boss.BeginTx(ctx)
	check(t, err)
	wantError(t, sqlite.Compact(ctx, engine), queue.ErrBusy, "locked")
	check(t, tx.Rollback())
	check(t, sqlite.Compact(ctx, engine))
	if after := size(); before < 10<<20 || after > 1<<20 {
		t.Errorf("the file went from %d bytes to %d", before, after)
	}
	jobs, err := boss.Fetch(ctx, "q", &queue.FetchOptions{Labels: queue.Labels{"a": "b"}})
	if check(t, err); len(jobs) != 1 || jobs[0].ID != kept || len(jobs[0].Data) != len(large)+2 {
		t.Errorf("the job is not as it was: %.200v", jobs)
	}
	check(t, sqlite.CheckIntegrity(ctx, engine))
}
