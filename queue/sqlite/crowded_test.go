package sqlite_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// crowd is enough jobs that passing over them is slow on any machine, so that later fetches search on a reader.
const crowd = 12_000

func TestFetchesBehindACrowdTakeEachFreeJobOnce(t *testing.T) {
	byKey := func(key string) queue.JobInsert { return queue.JobInsert{SingletonKey: key, Data: key} }
	byGroup := func(id string) queue.JobInsert { return queue.JobInsert{Group: queue.Group{ID: id}, Data: id} }
	for policy, c := range map[queue.Policy]struct {
		job   func(string) queue.JobInsert
		fetch queue.FetchOptions
	}{
		queue.PolicySingleton:     {job: byKey},
		queue.PolicyKeyStrictFIFO: {job: byKey},
		queue.PolicyStandard:      {byGroup, queue.FetchOptions{GroupConcurrency: queue.GroupConcurrency{Default: 1}}},
	} {
		t.Run(string(policy), func(t *testing.T) {
			ctx, boss := t.Context(), start(t, sqlite.File(enginetest.TempFile(t), nil), quiet)
			check(t, boss.CreateQueue(ctx, "crowded", &queue.QueueOptions{Policy: policy}))
			jobs := queue.Of[string](boss, "crowded")
			insert := func(batch ...queue.JobInsert) {
				_, err := boss.Insert(ctx, "crowded", batch, nil)
				check(t, err)
			}
			fetch := func() []*queue.Job[string] {
				fetched, err := jobs.Fetch(ctx, &c.fetch)
				if err != nil {
					t.Error(err)
				}
				return fetched
			}
			insert(slices.Repeat([]queue.JobInsert{c.job("busy")}, crowd)...)
			busy := fetch()
			if more := fetch(); len(busy) != 1 || len(more) != 0 {
				t.Fatalf("took %d jobs of the busy one, then %d", len(busy), len(more))
			}

			deferred := c.job("c")
			deferred.StartAfter = queue.In(time.Microsecond)
			insert(c.job("a"), c.job("a"), c.job("b"), deferred)
			var mu sync.Mutex
			var taken []string
			var fetching sync.WaitGroup
			for range 5 {
				fetching.Go(func() {
					for _, job := range fetch() {
						mu.Lock()
						taken = append(taken, job.Data)
						mu.Unlock()
					}
				})
			}
			fetching.Wait()
			if slices.Sort(taken); !slices.Equal(taken, []string{"a", "b", "c"}) {
				t.Fatalf("took %v", taken)
			}

			_, err := boss.Complete(ctx, "crowded", busy[0], nil, nil)
			check(t, err)
			if next := fetch(); len(next) != 1 || next[0].Data != "busy" {
				t.Fatalf("once the busy one was free, took %v", next)
			}
		})
	}
}
