package queue_test

import (
	"context"
	"maps"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func (r *rig) fill(name string, jobs int, options queue.QueueOptions) {
	r.t.Helper()
	r.create(name, options)
	must(r.Insert(r.ctx, name, make([]queue.JobInsert, jobs), nil))(r.t)
}

// fetchNames returns the queue of each job that a namespace hands out.
func (r *rig) fetchNames(path string, batchSize int) (names []string) {
	r.t.Helper()
	for _, job := range must(r.FetchNamespace(r.ctx, path, &queue.FetchOptions{BatchSize: batchSize}))(r.t) {
		names = append(names, job.Name)
	}
	return names
}

func TestANamespaceIsItsPathAndWhatLiesUnderItByPriority(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.fill("orders", 2, queue.QueueOptions{Namespace: "shop"})
		r.fill("receipts", 2, queue.QueueOptions{Namespace: "shop/mail", Priority: 5})
		r.fill("offers", 2, queue.QueueOptions{Namespace: "shop/mail/bulk", Priority: -1})
		for name, path := range map[string]string{"a": "shopping", "b": "shop-a", "c": "Shop", "d": "sho_/x", "shop": ""} {
			r.fill(name, 1, queue.QueueOptions{Namespace: path, Priority: 9})
		}
		other := r.another(queue.Config{})
		equal(t, "under shop/mail", other.fetchNames("shop/mail", 1), []string{"receipts"})
		equal(t, "under shop", other.fetchNames("shop", 4), []string{"receipts", "orders", "orders", "offers"})
		equal(t, "under nothing", other.fetchNames("nothing", 4), nil)

		check(t, r.UpdateQueue(r.ctx, "offers", &queue.UpdateQueueOptions{Namespace: new("archive")}))
		equal(t, "after a queue has left", other.fetchNames("shop", 9), nil)
		_, err := r.FetchNamespace(r.ctx, "shop/", nil)
		wantError(t, err, queue.ErrInvalid)
	})
}

func TestQueuesOfOnePriorityTakeTurns(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		served := map[string]int{}
		for _, name := range []string{"a", "b", "c"} {
			r.fill(name, 10, queue.QueueOptions{Namespace: "n"})
		}
		for range 9 {
			served[r.fetchNames("n", 1)[0]]++
		}
		equal(t, "served", served, map[string]int{"a": 3, "b": 3, "c": 3})
	})
}

func TestAQueueThatHandsOutNothingHoldsUpNoOtherInItsNamespace(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.fill("paused", 3, queue.QueueOptions{Namespace: "n", Priority: 4})
		r.fill("limited", 3, queue.QueueOptions{Namespace: "n", Priority: 3, RateLimit: queue.RateLimit{Count: 1, Per: time.Hour}})
		r.fill("single", 3, queue.QueueOptions{Namespace: "n", Priority: 2, Policy: queue.PolicySingleton})
		r.create("secret", queue.QueueOptions{Namespace: "n", Priority: 1, Encrypt: true})
		r.fill("plain", 1, queue.QueueOptions{Namespace: "n"})
		check(t, r.PauseQueue(r.ctx, "paused"))

		equal(t, "fetched", r.fetchNames("n", 9), []string{"limited", "single", "plain"})
		wantError(t, receive(t, r.errors), queue.ErrEncryption)
		_, err := r.FetchNamespace(r.ctx, "n", nil)
		wantError(t, err, queue.ErrEncryption)
	})
}

func TestConcurrentProcessesFetchEachJobOfANamespaceOnce(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.fill("a", 30, queue.QueueOptions{Namespace: "n", Priority: 1})
		r.fill("b", 30, queue.QueueOptions{Namespace: "n/b"})
		var mu sync.Mutex
		claims := map[queue.ID]int{}
		r.together(queue.Config{}, func(r *rig) error {
			jobs, err := r.FetchNamespace(r.ctx, "n", &queue.FetchOptions{BatchSize: 6})
			mu.Lock()
			defer mu.Unlock()
			for _, job := range jobs {
				claims[job.ID]++
			}
			return err
		})
		maps.DeleteFunc(claims, func(_ queue.ID, times int) bool { return times != 1 })
		equal(t, "jobs claimed once", len(claims), 60)
	})
}

func TestANamespaceWorkerSettlesEachJobInItsQueueAndFindsNewQueues(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.fill("low", 1, queue.QueueOptions{Namespace: "n"})
		r.fill("high", 2, queue.QueueOptions{Namespace: "n/x", Priority: 1})
		worked := make(chan string, 10)
		must(r.WorkNamespace(r.ctx, "n", queue.Handle(func(_ context.Context, job *rawJob) error {
			worked <- job.Name
			return nil
		}), &queue.WorkOptions{Continuous: true, PollingInterval: time.Minute}))(t)
		equal(t, "order", []string{receive(t, worked), receive(t, worked), receive(t, worked)}, []string{"high", "high", "low"})
		must(r.Drain(r.ctx, "n", nil))(t)
		equal(t, "states", []queue.State{r.jobs("low")[0].State, r.jobs("high")[1].State}, []queue.State{queue.StateCompleted, queue.StateCompleted})

		r.fill("ours", 1, queue.QueueOptions{Namespace: "n/new"})
		equal(t, "a queue that this process made", receive(t, worked), "ours")
		must(r.Drain(r.ctx, "n", nil))(t)
		other := r.another(queue.Config{})
		other.fill("theirs", 1, queue.QueueOptions{Namespace: "n/new"})
		r.clock.Tick(time.Minute)
		equal(t, "another's, by the next poll", receive(t, worked), "theirs")
		must(r.Drain(r.ctx, "n", nil))(t)
		must(other.Send(r.ctx, "theirs", nil, nil))(t)
		equal(t, "from then on, by its commits", receive(t, worked), "theirs")
		must(r.Drain(r.ctx, "n", nil))(t)

		must(r.Send(r.ctx, "low", nil, &queue.SendOptions{StartAfter: queue.In(time.Second)}))(t)
		r.clock.Tick(time.Second)
		equal(t, "a job that fell due", receive(t, worked), "low")

		check(t, r.OffWork(r.ctx, "n", nil))
		equal(t, "workers", len(r.GetWIPData()), 0)
	})
}
