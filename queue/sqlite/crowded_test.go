package sqlite_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// crowd is enough jobs that passing over them is slow on any machine, so that later fetches search on a reader.
const crowd = 12_000

func TestFetchesBehindACrowdTakeEachFreeJobOnce(t *testing.T) {
	t.Parallel()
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

// A fetch in a transaction always walks the queue, so it shows what a search on a reader has to find.
func TestASearchOfACrowdedFIFOQueueFindsWhatAWalkDoes(t *testing.T) {
	t.Parallel()
	ctx, boss := t.Context(), start(t, sqlite.File(enginetest.TempFile(t), nil), quiet)
	check(t, boss.CreateQueue(ctx, "fifo", &queue.QueueOptions{Policy: queue.PolicyKeyStrictFIFO, RetryLimit: new(1)}))
	insert := func(jobs []queue.JobInsert) {
		_, err := boss.Insert(ctx, "fifo", jobs, nil)
		check(t, err)
	}
	fetch := func(from *queue.Boss, options *queue.FetchOptions) (ids queue.IDs) {
		jobs, err := from.Fetch(ctx, "fifo", options)
		check(t, err)
		for _, job := range jobs {
			ids = append(ids, job.ID)
		}
		return ids
	}
	insert(slices.Repeat([]queue.JobInsert{{SingletonKey: "busy", Priority: 2}}, crowd))
	fetch(boss, nil)
	fetch(boss, nil)
	random, claimed := rand.New(rand.NewPCG(7, 7)), 0
	for step := range 24 {
		jobs := make([]queue.JobInsert, 30)
		for i := range jobs {
			// Towards the end there are too many keys to step through.
			jobs[i] = queue.JobInsert{
				SingletonKey: strconv.Itoa(random.IntN(10 + step*step)), Priority: random.IntN(5),
				StartAfter: queue.In(time.Duration(random.IntN(4)/3) * time.Hour),
			}
		}
		insert(jobs)
		options := &queue.FetchOptions{BatchSize: 6, MinPriority: new(random.IntN(3)), MaxPriority: new(2 + step%2), IgnoreStartAfter: step%4 == 0}
		check(t, map[bool]func(context.Context, string) error{true: boss.PauseQueue, false: boss.ResumeQueue}[step == 5](ctx, "fifo"))
		tx, err := boss.BeginTx(ctx)
		check(t, err)
		walked := fetch(boss.WithTx(tx), options)
		check(t, tx.Rollback())
		if searched := fetch(boss, options); !slices.Equal(searched, walked) {
			t.Fatalf("step %d: the search found %v, and the walk %v", step, searched, walked)
		}
		if claimed += len(walked); len(walked) > 1 {
			_, err = boss.Fail(ctx, "fifo", walked[1:], nil)
			check(t, err)
		}
	}
	if claimed < 100 {
		t.Errorf("only %d jobs were claimed", claimed)
	}
}

// SQLite gives a deleted job's row number to the next job, which may be one that the fetch does not want.
func TestACrowdedFetchNeverClaimsAJobThatTookThePlaceOfTheOneItFound(t *testing.T) {
	if testing.Short() {
		t.Skip("it stores three crowds")
	}
	path := enginetest.TempFile(t)
	ctx, boss, other := t.Context(), start(t, sqlite.File(path, nil), quiet), start(t, sqlite.File(path, nil), quiet)
	unwanted, options := queue.Group{ID: "unwanted"}, &queue.FetchOptions{IgnoreGroups: []string{"unwanted"}}
	_, err := boss.Insert(ctx, "q", slices.Repeat([]queue.JobInsert{{Group: unwanted}}, 3*crowd), nil)
	check(t, err)
	for round := range 12 {
		free, err := other.Send(ctx, "q", nil, nil)
		check(t, err)
		var replacing sync.WaitGroup
		replacing.Go(func() {
			time.Sleep(time.Duration(round) * 500 * time.Microsecond)
			_, deleteErr := other.DeleteJob(ctx, "q", free)
			if _, err := other.Send(ctx, "q", nil, &queue.SendOptions{Group: unwanted}); errors.Join(deleteErr, err) != nil {
				t.Error(deleteErr, err)
			}
		})
		jobs, err := boss.Fetch(ctx, "q", options)
		replacing.Wait()
		if check(t, err); len(jobs) > 0 && jobs[0].ID != free {
			t.Fatalf("claimed a job of group %q", jobs[0].GroupID)
		}
	}
}
