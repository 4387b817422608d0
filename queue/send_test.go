package queue_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func TestErrorsCarryPgBosssWordsAndASentinel(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		_, err := r.Send(r.ctx, "missing", nil, nil)
		wantError(t, err, queue.ErrQueueNotFound)
		failure, _ := errors.AsType[*queue.Error](err)
		equal(t, "error", []string{err.Error(), failure.Message, failure.Code},
			[]string{"Queue missing does not exist", "Queue missing does not exist", "PGBOSS_QUEUE_NOT_FOUND"})

		_, err = r.GetQueue(r.ctx, "missing")
		wantError(t, err, queue.ErrNotFound)
		_, err = r.GetJobByID(r.ctx, "q", "11111111-2222-4333-8444-555555555555")
		wantError(t, err, queue.ErrNotFound)
	})
}

func TestSendRefusesWhatOnlyGoCanSay(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		for name, options := range map[string]queue.SendOptions{
			"nanoseconds for seconds": {ExpireIn: 30},
			"a fraction of a second":  {ExpireIn: 1500 * time.Millisecond},
			"a fractional slot":       {SingletonSlot: time.Millisecond},
			"a tier with no group":    {Group: queue.Group{Tier: "gold"}},
			"a key that is not UTF-8": {SingletonKey: "\xff"},
			"a year past any clock":   {StartAfter: queue.At(time.Unix(1<<60, 0))},
		} {
			if _, err := r.Send(r.ctx, "q", nil, &options); !errors.Is(err, queue.ErrInvalid) && !errors.Is(err, queue.ErrUnsupportedStartAfter) {
				t.Errorf("%s: %v", name, err)
			}
		}
		for _, data := range []any{make(chan int), json.RawMessage(`{"a":`)} {
			_, err := r.Send(r.ctx, "q", data, nil)
			wantError(t, err, queue.ErrInvalid)
		}
		for _, target := range []queue.Target{nil, queue.ID(""), queue.IDs{}, (*rawJob)(nil)} {
			_, err := r.Cancel(r.ctx, "q", target)
			wantError(t, err, queue.ErrInvalid)
		}
		equal(t, "jobs", len(r.jobs("q")), 0)
	})
}

func TestALargePayloadFollowsItsJobEverywhere(t *testing.T) {
	t.Parallel()
	large, larger := strings.Repeat("é", 4000), strings.Repeat("x", 9000)
	each(t, func(t *testing.T, r *rig) {
		check(t, r.CreateQueue(r.ctx, "dead", nil))
		texts, dead := queue.Of[string](r.Boss, "q"), queue.Of[string](r.Boss, "dead")
		id := must(texts.Send(r.ctx, large, &queue.SendOptions{DeadLetter: "dead", RetryLimit: new(0)}))(t)
		for _, data := range []string{larger, "small", large} {
			must(r.Update(r.ctx, "q", data, &queue.UpdateOptions{ID: id}))(t)
			equal(t, "updated", must(texts.FindJobs(r.ctx, &queue.FindJobsOptions{Data: data}))(t)[0].Data, data)
		}
		fetched := must(texts.Fetch(r.ctx, nil))(t)
		equal(t, "fetched", fetched[0].Data, large)
		must(r.Fail(r.ctx, "q", queue.AttemptsOf(fetched), nil))(t)
		must(r.DeleteJob(r.ctx, "q", id))(t)
		equal(t, "dead letter", must(dead.FindJobs(r.ctx, nil))(t)[0].Data, large)
		equal(t, "redriven", must(r.Redrive(r.ctx, "dead", nil))(t), 1)
		equal(t, "back", must(texts.Fetch(r.ctx, nil))(t)[0].Data, large)

		// A new job may take a deleted one's place in the table.
		must(r.DeleteAllJobs(r.ctx, ""))(t)
		for range 3 {
			equal(t, "no payload", string(r.job(r.send(nil, nil)).Data), "null")
		}
	})
}

func TestADataFilterPagesPastJobsThatDoNotMatch(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		type order struct{ N, Rest int }
		orders := make([]order, 1000)
		for i := range orders {
			orders[i] = order{i, i % 300}
		}
		typed := queue.Of[order](r.Boss, "q")
		must(typed.Insert(r.ctx, orders, nil))(t)
		var found []int
		for options := (queue.FindJobsOptions{Data: map[string]int{"Rest": 7}, Limit: 3}); ; {
			page := must(typed.FindJobs(r.ctx, &options))(t)
			if len(page) == 0 {
				break
			}
			for _, job := range page {
				found, options.After = append(found, job.Data.N), job.ID
			}
		}
		equal(t, "matches", found, []int{7, 307, 607, 907})
	})
}

func TestATypedFetchFailsWhatItCannotDecode(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		bad, good := r.send("text", noRetry), r.send(7, nil)
		numbers := queue.Of[int](r.Boss, "q")
		jobs := must(numbers.Fetch(r.ctx, &queue.FetchOptions{BatchSize: 2}))(t)
		equal(t, "fetched", queue.AttemptsOf(jobs), queue.Attempts{{ID: good}})
		equal(t, "the other", r.job(bad).State, queue.StateFailed)
		check(t, jobs[0].Context().Err())
		_, err := numbers.FindJobs(r.ctx, nil)
		wantError(t, err, queue.ErrInvalid)
	})
}

func TestManyDeferredJobsFallingDueKeepTheirOrder(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		jobs := make([]queue.JobInsert, 2500)
		for i := range jobs {
			jobs[i] = queue.JobInsert{StartAfter: queue.In(time.Second + time.Duration(i)*time.Microsecond), Priority: i}
		}
		must(r.Insert(r.ctx, "q", jobs, nil))(t)
		r.clock.Tick(2 * time.Second)
		equal(t, "priority", must(r.Fetch(r.ctx, "q", nil))(t)[0].Priority, 2499)
		equal(t, "deleted", must(r.DeleteQueuedJobs(r.ctx, "q"))(t), 2499)
	})
}

func TestOneCallsFailureTouchesNoOther(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		var calls sync.WaitGroup
		for i := range 90 {
			calls.Go(func() {
				jobs := []queue.JobInsert{{Data: i}, {Data: i}}
				if i%3 == 0 {
					jobs[1].DeadLetter = "missing"
				}
				if _, err := r.Insert(r.ctx, "q", jobs, nil); (err != nil) != (i%3 == 0) {
					t.Errorf("insert %d: %v", i, err)
				}
			})
		}
		calls.Wait()
		stored := map[int]int{}
		for _, job := range must(queue.Of[int](r.Boss, "q").FindJobs(r.ctx, nil))(t) {
			stored[job.Data]++
		}
		for i := range 90 {
			equal(t, "jobs of one call", stored[i], min(i%3, 1)*2)
		}
	})
}

func TestAWriteHappensIfAndOnlyIfItSaysSo(t *testing.T) {
	const seed = 20260114
	t.Log("seed", seed)
	eachInRealTime(t, func(t *testing.T, r *rig) {
		var mu sync.Mutex
		want := map[queue.ID]queue.State{}
		var calls sync.WaitGroup
		for worker := range uint64(8) {
			calls.Go(func() {
				random := rand.New(rand.NewPCG(seed, worker))
				for range 100 {
					ctx, cancel := context.WithTimeout(r.ctx, time.Duration(random.IntN(3000))*time.Microsecond)
					id, sendErr := r.Send(ctx, "q", nil, nil)
					fetched, fetchErr := r.Fetch(ctx, "q", nil)
					cancel()
					if err := errors.Join(sendErr, fetchErr); err != nil && !errors.Is(err, context.DeadlineExceeded) {
						t.Error(err)
					}
					mu.Lock()
					if sendErr == nil && want[id] == "" {
						want[id] = queue.StateCreated
					}
					for _, job := range fetched {
						want[job.ID] = queue.StateActive
					}
					mu.Unlock()
				}
			})
		}
		calls.Wait()
		got := map[queue.ID]queue.State{}
		for _, job := range r.jobs("q") {
			got[job.ID] = job.State
		}
		equal(t, "jobs", got, want)
	})
}
