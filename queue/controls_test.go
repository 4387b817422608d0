package queue_test

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// recreate gives "q" other options.
func (r *rig) recreate(options queue.QueueOptions) {
	r.t.Helper()
	check(r.t, r.DeleteQueue(r.ctx, "q"))
	r.create("q", options)
}

func (r *rig) create(name string, options queue.QueueOptions) {
	r.t.Helper()
	check(r.t, r.CreateQueue(r.ctx, name, &options))
}

func (r *rig) update(options queue.UpdateQueueOptions) {
	r.t.Helper()
	check(r.t, r.UpdateQueue(r.ctx, "q", &options))
}

// fetchAll claims every job that "q" hands out now, and returns the ids sorted.
func (r *rig) fetchAll() []queue.ID {
	r.t.Helper()
	ids := idsOf(must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 10_000}))(r.t))
	slices.Sort(ids)
	return ids
}

func (r *rig) wantFetched(what string, want ...queue.ID) {
	r.t.Helper()
	equal(r.t, what, r.fetchAll(), slices.Sorted(slices.Values(want)))
}

func idsOf(jobs []*rawJob) (ids []queue.ID) {
	for _, job := range jobs {
		ids = append(ids, job.ID)
	}
	return ids
}

// at sets the clock to a time after the epoch, and runs nothing.
func (r *rig) at(elapsed time.Duration) { r.clock.SetTime(epoch.Add(elapsed)) }

// together runs a task four times at once on this rig, and four times on each of two others.
func (r *rig) together(config queue.Config, task func(*rig) error) {
	r.t.Helper()
	var group sync.WaitGroup
	rigs := []*rig{r, r.another(config), r.another(config)}
	errs := make([]error, 4*len(rigs))
	for i := range errs {
		group.Go(func() { errs[i] = task(rigs[i%len(rigs)]) })
	}
	group.Wait()
	check(r.t, errors.Join(errs...))
}

func controlsOf(q *queue.Queue) queue.QueueOptions {
	return queue.QueueOptions{
		MaxSize: q.MaxSize, Delay: q.Delay, Window: q.Window, MaxWait: q.MaxWait, RateLimit: q.RateLimit,
		Namespace: q.Namespace, Priority: q.Priority, Encrypt: q.Encrypt,
		GroupRateLimit: q.GroupRateLimit, MaxActive: q.MaxActive, History: q.History,
	}
}

func TestControlsAreStoredChangedAndRemovedForEveryProcess(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		other := r.another(queue.Config{})
		stored := func() queue.QueueOptions { return controlsOf(must(other.GetQueue(r.ctx, "q"))(t)) }
		all := queue.QueueOptions{
			MaxSize: 7, Delay: time.Second, Window: 2 * time.Second, MaxWait: time.Hour,
			RateLimit: queue.RateLimit{Count: 3, Per: time.Minute}, Namespace: "shop/mail", Priority: -4, Encrypt: true,
		}
		r.recreate(all)
		equal(t, "created", stored(), all)

		r.create("q", queue.QueueOptions{MaxSize: 1})
		r.update(queue.UpdateQueueOptions{RetryLimit: new(9)})
		equal(t, "left alone", stored(), all)

		r.update(queue.UpdateQueueOptions{MaxSize: new(8), Priority: new(2)})
		all.MaxSize, all.Priority = 8, 2
		equal(t, "changed", stored(), all)

		none := new(time.Duration)
		r.update(queue.UpdateQueueOptions{
			MaxSize: new(0), Delay: none, Window: none, MaxWait: none, RateLimit: &queue.RateLimit{}, Namespace: new(""), Priority: new(0),
		})
		equal(t, "removed", stored(), queue.QueueOptions{Encrypt: true})

		r.recreate(queue.QueueOptions{})
		equal(t, "a new queue of the same name", stored(), queue.QueueOptions{})
	})
}

func TestBadControlsAreRefusedAndCreateNoQueue(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		for _, options := range []queue.QueueOptions{
			{MaxSize: -1},
			{MaxSize: 1 << 40},
			{Delay: -time.Second},
			{Window: -time.Second},
			{MaxWait: -time.Second},
			{MaxWait: 30},
			{RateLimit: queue.RateLimit{Count: 1}},
			{RateLimit: queue.RateLimit{Per: time.Second}},
			{RateLimit: queue.RateLimit{Count: -1, Per: time.Second}},
			{Priority: 1 << 40},
			{Namespace: "/shop"},
			{Namespace: "shop/"},
			{Namespace: "shop//mail"},
			{Namespace: "shop\x00"},
		} {
			if err := r.CreateQueue(r.ctx, "bad", &options); !errors.Is(err, queue.ErrInvalid) {
				t.Fatalf("%+v: got %v, want ErrInvalid", options, err)
			}
		}
		_, err := r.GetQueue(r.ctx, "bad")
		wantError(t, err, queue.ErrNotFound)
	})
}

func TestDelayIsTheStartOfJobsThatNameNone(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.send(nil, nil) // so that this process has seen the queue without controls
		r.another(queue.Config{}).update(queue.UpdateQueueOptions{Delay: new(time.Minute)})
		must(r.DeleteAllJobs(r.ctx, "q"))(t)

		check(t, r.Subscribe(r.ctx, "event", "q"))
		check(t, r.Publish(r.ctx, "event", "published", nil))
		r.send("sent", nil)
		must(r.Insert(r.ctx, "q", []queue.JobInsert{{Data: "inserted"}}, nil))(t)
		must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: "q", Data: "root"}, {Ref: "b", Name: "q", Data: "child", DependsOn: []string{"a"}}}))(t)
		must(r.Upsert(r.ctx, "q", "upserted", &queue.UpdateOptions{SingletonKey: "k"}))(t)
		r.send("sooner", &queue.SendOptions{StartAfter: queue.In(time.Second)})
		r.send("now", &queue.SendOptions{StartAfter: queue.At(epoch)})

		delays := map[string]time.Duration{}
		for _, job := range r.jobs("q") {
			delays[string(job.Data)] = job.StartAfter.Sub(epoch)
		}
		equal(t, "delays", delays, map[string]time.Duration{
			`"published"`: time.Minute, `"sent"`: time.Minute, `"inserted"`: time.Minute, `"root"`: time.Minute, `"child"`: time.Minute,
			`"upserted"`: time.Minute, `"sooner"`: time.Second, `"now"`: 0,
		})
	})
}

func TestDelayAppliesToScheduledJobsButNotToRetriesDeadLettersOrRedrives(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.create("dead", queue.QueueOptions{Delay: time.Hour})
		r.recreate(queue.QueueOptions{Delay: time.Hour, RetryLimit: new(1), DeadLetter: "dead"})
		id := r.send(nil, &queue.SendOptions{StartAfter: queue.At(epoch)})
		for range 2 {
			r.wantFetched("an attempt", id)
			must(r.Fail(r.ctx, "q", id, nil))(t)
		}
		equal(t, "the dead letter's start", r.jobs("dead")[0].StartAfter, epoch)
		equal(t, "redriven", must(r.Redrive(r.ctx, "dead", nil))(t), 1)
		equal(t, "redriven jobs ready", len(r.fetchAll()), 1)

		must(r.DeleteAllJobs(r.ctx, "q"))(t)
		check(t, r.Schedule(r.ctx, "q", "20 10 * * *", nil, nil))
		r.clock.Tick(4 * time.Minute)
		job := r.jobs("q")[0]
		equal(t, "the scheduled job's delay", job.StartAfter.Sub(job.CreatedOn), time.Hour)
	})
}

func TestAContinuousWorkerWakesWhenAControlLetsAJobGo(t *testing.T) {
	const s = time.Second
	for name, test := range map[string]struct {
		options queue.QueueOptions
		starts  []time.Duration
	}{
		"delay":      {queue.QueueOptions{Delay: 3 * s}, []time.Duration{3 * s, 4 * s, 5 * s}},
		"window":     {queue.QueueOptions{Window: 3 * s}, []time.Duration{5 * s, 5 * s, 5 * s}},
		"rate limit": {queue.QueueOptions{RateLimit: queue.RateLimit{Count: 1, Per: 4 * s}}, []time.Duration{0, 4 * s, 8 * s}},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, func(t *testing.T, r *rig) {
				r.recreate(test.options)
				worked := r.collect(neverPolls(2))
				for range test.starts {
					r.send(nil, nil)
					r.drain()
					r.clock.Tick(s)
				}
				r.clock.Tick(10 * s)
				var starts []time.Duration
				for range test.starts {
					starts = append(starts, receive(t, worked).StartedOn.Sub(epoch))
				}
				equal(t, "starts", starts, test.starts)
			})
		})
	}
}

func TestARolledBackTransactionLeavesNothingOfTheControls(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{MaxSize: 1, Window: time.Minute, RateLimit: queue.RateLimit{Count: 1, Per: time.Hour}})
		tx := must(r.BeginTx(r.ctx))(t)
		must(r.WithTx(tx).Send(r.ctx, "q", nil, &queue.SendOptions{Labels: queue.Labels{"a": "b"}}))(t)
		_, err := r.WithTx(tx).Send(r.ctx, "q", nil, nil)
		wantError(t, err, queue.ErrQueueFull)
		check(t, tx.Rollback())

		id := r.send(nil, nil)
		r.at(time.Minute)
		tx = must(r.BeginTx(r.ctx))(t)
		equal(t, "fetched in the transaction", idsOf(must(r.WithTx(tx).Fetch(r.ctx, "q", nil))(t)), []queue.ID{id})
		check(t, tx.Rollback())
		r.wantFetched("fetched again", id)
	})
}
