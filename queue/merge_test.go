package queue_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/queue"
)

// together makes calls at once, so that the engine may merge them, and returns their results in order.
func together[T any](t *testing.T, calls int, call func(i int) (T, error)) []T {
	results := make([]T, calls)
	var running sync.WaitGroup
	for i := range calls {
		running.Go(func() {
			var err error
			if results[i], err = call(i); err != nil {
				t.Errorf("call %d: %v", i, err)
			}
		})
	}
	running.Wait()
	return results
}

func TestEachOfManySendersGetsItsOwnAnswer(t *testing.T) {
	const taken = queue.ID("11111111-2222-4333-8444-555555555555")
	each(t, func(t *testing.T, r *rig) {
		ids := together(t, 120, func(i int) (queue.ID, error) {
			options := &queue.SendOptions{Priority: i / 100, RetryLimit: new(3)}
			if i%4 == 0 {
				options.ID = taken
			}
			if i%10 == 9 {
				options.DeadLetter = "missing"
				if _, err := r.Send(r.ctx, "q", i, options); err == nil {
					t.Errorf("send %d went through", i)
				}
				return "", nil
			}
			return r.Send(r.ctx, "q", i, options)
		})
		want := map[queue.ID][2]int{}
		for i, id := range ids {
			if _, twice := want[id]; twice {
				t.Fatalf("two senders got %s", id)
			} else if id != "" {
				want[id] = [2]int{i, i / 100}
			}
		}
		got := map[queue.ID][2]int{}
		for _, job := range must(queue.Of[int](r.Boss, "q").FindJobs(r.ctx, nil))(t) {
			got[job.ID] = [2]int{job.Data, job.Priority}
		}
		equal(t, "payloads and priorities", got, want)
		equal(t, "jobs", len(got), 120-30-12+1)
	})
}

func TestEachJobGoesToOneOfManyFetchersAndOneOfManyCompleters(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 50), nil))(t)
		var claimed []*rawJob
		for i, jobs := range together(t, 40, func(i int) ([]*rawJob, error) {
			return r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 1 + i%3})
		}) {
			equal(t, "within its batch size", len(jobs) <= 1+i%3, true)
			claimed = append(claimed, jobs...)
		}
		equal(t, "claimed", len(claimed), 50)

		completions := map[queue.ID]int{}
		for i, response := range together(t, 150, func(i int) (queue.CommandResponse, error) {
			return r.Complete(r.ctx, "q", queue.Attempts{{ID: claimed[i/3].ID, RetryCount: i % 3 / 2}}, nil, nil)
		}) {
			if i%3 == 2 {
				equal(t, "completed by the wrong attempt", response.Affected, 0)
			}
			completions[claimed[i/3].ID] += response.Affected
		}
		for _, job := range r.jobs("q") {
			equal(t, "completions", completions[job.ID], 1)
		}
	})
}

func TestAPayloadComesBackWhateverIsInIt(t *testing.T) {
	texts := []string{
		`"a\"b\\"`, "{\n\t\"a\" :\r [1, 2.50, 1e2]}", `"\u00e9 é \ud83d\ude00 😀 \\u0000 \/"`, `12345678901234567890.000000000000000001`,
		`true`, `""`, "\"\u007f\u2028\"", `{"a":{"a":null}}`,
	}
	each(t, func(t *testing.T, r *rig) {
		var jobs []queue.JobInsert
		for _, text := range texts {
			jobs = append(jobs, queue.JobInsert{Data: json.RawMessage(text)})
		}
		for i, id := range must(r.Insert(r.ctx, "q", jobs, &queue.InsertOptions{ReturnID: true}))(t) {
			if got := r.job(id).Data; !jsonb.Equal(got, []byte(texts[i])) {
				t.Errorf("sent %s, got %s", texts[i], got)
			}
		}
	})
}

// SQLite reads a large batch after its commit, by other statements than a small one.
func TestALargeBatchIsTheJobsThatSmallOnesWouldBe(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		jobs := make([]queue.JobInsert, 400)
		for i := range jobs {
			jobs[i] = queue.JobInsert{
				ID: queue.ID(fmt.Sprintf("00000000-0000-4000-8000-%012d", i)), Data: strings.Repeat("x", i*10),
				Priority: i * 7 % len(jobs), StartAfter: queue.In(time.Duration(i%5/4) * time.Hour),
			}
		}
		fetchIn := func(batchSize int) (fetched []*rawJob) {
			must(r.DeleteAllJobs(r.ctx, "q"))(t)
			must(r.Insert(r.ctx, "q", jobs, nil))(t)
			must(r.Fail(r.ctx, "q", queue.IDs(idsOf(must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 50}))(t))), nil))(t)
			options := &queue.FetchOptions{BatchSize: batchSize, MinPriority: new(20), MaxPriority: new(379)}
			check(t, r.PauseQueue(r.ctx, "q"))
			equal(t, "jobs while paused", len(must(r.Fetch(r.ctx, "q", options))(t)), 0)
			check(t, r.ResumeQueue(r.ctx, "q"))
			for range 300 / batchSize {
				fetched = append(fetched, must(r.Fetch(r.ctx, "q", options))(t)...)
			}
			for _, job := range fetched {
				job.StartedOn = job.StartedOn.Truncate(time.Second) // A second claim at one instant is a microsecond later.
			}
			return fetched
		}
		small := fetchIn(10)
		equal(t, "jobs", len(small), 288)
		equal(t, "in batches of 150", string(must(json.Marshal(fetchIn(150)))(t)), string(must(json.Marshal(small))(t)))
	})
}

func TestConcurrentLargeBatchesShareNoJob(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		sent := must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 1150), &queue.InsertOptions{ReturnID: true}))(t)
		fetched := slices.Concat(together(t, 12, func(int) ([]*rawJob, error) {
			return r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 100})
		})...)
		equal(t, "fetched", slices.Sorted(slices.Values(idsOf(fetched))), slices.Sorted(slices.Values(sent)))
	})
}
