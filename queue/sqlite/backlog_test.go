package sqlite_test

import (
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func TestAFetchDoesNotWaitForAllTheDueJobsToBePromoted(t *testing.T) {
	t.Parallel()
	const count = 7000
	path, clock := enginetest.TempFile(t), queuetest.NewClock(time.Now())
	boss := start(t, sqlite.File(path, nil), &queue.Config{NoSupervise: true, Clock: clock})
	jobs := make([]queue.JobInsert, count)
	for i := range jobs {
		jobs[i].StartAfter = queue.In(time.Minute)
	}
	_, err := boss.Insert(t.Context(), "q", jobs, nil)
	check(t, err)
	clock.SetTime(clock.Now().Add(time.Hour))
	pool := enginetest.Open(t, path)
	var deferred [3]int
	for i, options := range []queue.FetchOptions{{BatchSize: 10}, {BatchSize: 200}, {BatchSize: 10, IgnoreGroups: []string{"any"}}} {
		fetched, err := boss.Fetch(t.Context(), "q", &options)
		if check(t, err); len(fetched) != options.BatchSize {
			t.Fatalf("fetched %d jobs with %+v", len(fetched), options)
		}
		check(t, pool.QueryRowContext(t.Context(), "SELECT count(*) FROM liteboss_job WHERE deferred = 1").Scan(&deferred[i]))
	}
	if promoted := deferred[0] - deferred[1]; promoted > 200 {
		t.Errorf("a fetch of 200 promoted %d jobs", promoted)
	}
	if deferred[2] == 0 {
		t.Error("three fetches promoted every job")
	}
}
