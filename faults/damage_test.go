package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

var epoch = time.Date(2026, 1, 14, 10, 17, 23, 0, time.UTC)

// damaged returns a file with some jobs, in which the first page of a table or an index is overwritten.
func damaged(t *testing.T, object string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "jobs.db")
	r := startFile(t, path, nil)
	r.fill(10, 2000)
	check(t, r.Stop(r.ctx, nil))
	pool := enginetest.Open(t, path)
	var page, size int64
	check(t, pool.QueryRow("SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?", object).Scan(&page, &size))
	check(t, pool.Close())
	opened := must(os.OpenFile(path, os.O_WRONLY, 0))(t)
	must(opened.WriteAt(bytes.Repeat([]byte{0xAB}, int(size)), (page-1)*size))(t)
	check(t, opened.Close())
	return path
}

func TestADamagedFileGivesOneErrorAMinuteAndNoBusyLoop(t *testing.T) {
	t.Parallel()
	// Fetches fail on the payloads, while small jobs can still be sent.
	clock := queuetest.NewClock(time.Now().Add(time.Hour))
	r := start(t, file(damaged(t, "liteboss_payload")), queue.Config{Clock: clock})
	var runs atomic.Int32
	r.work(func(context.Context, *rawJob) error { runs.Add(1); return nil }, queue.WorkOptions{LocalConcurrency: 20})
	lastErrors := func() (times []time.Time) {
		for _, worker := range r.GetWIPData() {
			times = append(times, worker.LastErrorOn)
		}
		return times
	}
	clock.Tick(time.Millisecond)
	wantError(t, receive(t, r.errors), errs.CodeCorrupt, "jobs.db is damaged: restore a backup")
	wantError(t, errorOf(r.Fetch(r.ctx, "q", nil)), errs.CodeCorrupt, "jobs.db is damaged")
	wantError(t, core.Of(r.Boss).DB.Health(r.ctx), errs.CodeCorrupt, "jobs.db is damaged")

	before := lastErrors()
	for range 20 {
		r.send(nil, nil)
		clock.Tick(time.Millisecond)
	}
	equal(t, "the workers' last tries, before their polling interval is up", lastErrors(), before)
	clock.Tick(59 * time.Second)
	equal(t, "further errors in the first minute", len(r.errors), 0)
	clock.Tick(time.Minute)
	wantError(t, receive(t, r.errors), errs.CodeCorrupt, "is damaged")
	equal(t, "runs", runs.Load(), 0)
}

func TestStartNamesDamageAndChangesNothing(t *testing.T) {
	t.Parallel()
	path := damaged(t, "liteboss_queue")
	whole := must(os.ReadFile(path))(t)
	for words, content := range map[string][]byte{
		"is damaged":               whole,
		"is damaged: restore":      whole[:len(whole)/2],
		"is not a SQLite database": whole[100:],
	} {
		check(t, os.WriteFile(path, content, 0o600))
		wantError(t, must(queue.New(file(path), nil))(t).Start(t.Context(), nil), errs.CodeCorrupt, words)
		equal(t, "the file is as it was", bytes.Equal(must(os.ReadFile(path))(t), content), true)
	}
}

func TestARowOfBadJSONStopsNoOtherJobAndNoUpkeep(t *testing.T) {
	t.Parallel()
	for _, bad := range []string{``, ` `, `{"n":`, `{"n":1`, `[1,`, `"\u12`, `}`} {
		path := enginetest.TempFile(t)
		r := start(t, file(path), quiet())
		check(t, r.CreateQueue(r.ctx, "dead", nil))
		check(t, r.CreateQueue(r.ctx, "q", &queue.QueueOptions{Policy: queue.PolicyStately, DeadLetter: "dead"}))
		type payload struct {
			N int `json:"n"`
		}
		send := func(key string) queue.ID { return r.send(payload{1}, &queue.SendOptions{SingletonKey: key}) }

		// One key is in both retry and created.
		retried := send("both")
		must(r.Fail(r.ctx, "q", r.fetch(1)[0], nil))(t)
		broken, created, other := send("broken"), send("both"), send("other")
		must(enginetest.Open(t, path).Exec(
			"UPDATE liteboss_job SET data = ?1, output = ?1, trace_context = ?1 WHERE id = ?2", bad, broken))(t)

		filter := json.RawMessage(`{"n":1}`)
		equal(t, "jobs that a filter finds beside "+bad, len(must(r.FindJobs(r.ctx, "q", &queue.FindJobsOptions{Data: filter}))(t)), 3)
		must(r.Work(r.ctx, "q", queue.HandleBatch(func(context.Context, []*queue.Job[payload]) (any, error) { return nil, nil }),
			&queue.WorkOptions{BatchSize: 10}))(t)
		must(r.Drain(r.ctx, "q", nil))(t)
		equal(t, "jobs beside "+bad, r.states(), map[queue.ID]queue.State{
			retried: queue.StateCompleted, created: queue.StateCompleted, other: queue.StateCompleted, broken: queue.StateFailed,
		})
		equal(t, "dead letters that a filter redrives", must(r.Redrive(r.ctx, "dead", &queue.RedriveOptions{Data: filter}))(t), 0)
		r.superviseAfter(8 * 24 * time.Hour)
		equal(t, "jobs after retention", len(r.states()), 0)
	}
}
