package queue_test

import (
	"bytes"
	"log/slog"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/queue"
)

func TestJobsThatRetentionDeletesUnrunAreLoggedAndCounted(t *testing.T) {
	eachTraced(t, queue.OpenTelemetryOptions{}, func(t *testing.T, r traced) {
		var log bytes.Buffer
		core.Of(r.Boss).Logger = slog.New(slog.NewTextHandler(&log, nil))
		done, failing := r.send(nil, nil), r.send(nil, nil)
		must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 2}))(t)
		must(r.Complete(r.ctx, "q", done, nil, nil))(t)
		must(r.Fail(r.ctx, "q", failing, nil))(t)
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 5), nil))(t)
		check(t, r.PauseQueue(r.ctx, "q"))

		r.at(15 * 24 * time.Hour)
		check(t, r.Supervise(r.ctx, "q"))
		equal(t, "jobs left", len(r.jobs("q")), 0)
		wantMatch(t, log.String(), `retention deleted jobs .* queue=q neverRun=5 awaitingRetry=1\n$`)
		equal(t, "the process's count", core.Of(r.Boss).Lapsed.Of("q"), 5)
		equal(t, "the metric", r.totals()["liteboss.jobs.deleted_unrun -"], 5)
	})
}
