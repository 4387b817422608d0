package queue_test

import (
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func withKey(key string) *queue.SendOptions { return &queue.SendOptions{SingletonKey: key} }

func TestAWindowHoldsEachKeyUntilItIsQuiet(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		other := r.another(queue.Config{})
		r.update(queue.UpdateQueueOptions{Window: new(10 * time.Second)})
		a1, b, keyless := r.send(nil, withKey("a")), r.send(nil, withKey("b")), r.send(nil, nil)
		r.at(9 * time.Second)
		a2 := other.send(nil, withKey("a"))
		later := other.send(nil, &queue.SendOptions{SingletonKey: "a", StartAfter: queue.In(time.Minute)})
		r.wantFetched("inside every window")

		r.at(10 * time.Second)
		r.wantFetched("the quiet keys", b, keyless)
		r.at(19*time.Second - time.Millisecond)
		r.wantFetched("just before a's closes")
		r.at(19 * time.Second)
		a3 := r.send(nil, withKey("a"))
		other.wantFetched("the window that closed before the last send", a1, a2)
		equal(t, "due from", r.job(a1).StartAfter, epoch.Add(19*time.Second))
		equal(t, "kept until", r.job(a1).KeepUntil, epoch.Add(19*time.Second+14*day))
		r.at(29 * time.Second)
		r.wantFetched("the next window", a3)
		r.at(69 * time.Second)
		r.wantFetched("a start after its window", later)
	})
}

func TestAWindowOfConcurrentSendsIsFreedAsOne(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{Window: time.Minute})
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 1200), nil))(t) // more than one transaction frees
		r.at(30 * time.Second)
		r.together(queue.Config{}, func(r *rig) error {
			_, err := r.Insert(r.ctx, "q", make([]queue.JobInsert, 5), nil)
			return err
		})
		r.at(89 * time.Second)
		r.wantFetched("inside the window")
		r.at(90 * time.Second)
		equal(t, "freed", len(r.fetchAll()), 1260)
	})
}

func TestOnlyANewJobStartsAWindowAfresh(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("dead", queue.QueueOptions{Window: time.Hour})
		r.recreate(queue.QueueOptions{Window: time.Minute, Policy: queue.PolicyShort, RetryLimit: new(1), DeadLetter: "dead"})
		id := r.send(1, withKey("k"))
		r.at(30 * time.Second)
		equal(t, "dropped by the policy", r.send(2, withKey("k")), "")
		must(r.Update(r.ctx, "q", 3, &queue.UpdateOptions{ID: id}))(t)

		r.at(time.Minute)
		for range 2 {
			r.wantFetched("an attempt", id)
			must(r.Fail(r.ctx, "q", id, nil))(t)
		}
		equal(t, "dead letters ready", must(r.Sample(r.ctx, "dead"))(t).Depth, 1)
		must(r.Redrive(r.ctx, "dead", nil))(t)
		equal(t, "redriven jobs ready", len(r.fetchAll()), 1)
	})
}

func TestAWindowHoldsAFlowsRootsAndNotItsChildren(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{Window: time.Minute})
		ids := must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "root", Name: "q"}, {Ref: "child", Name: "q", DependsOn: []string{"root"}}}))(t)
		check(t, r.ResolveFlow(r.ctx))
		r.wantFetched("inside the window")
		r.at(time.Minute)
		r.wantFetched("after it", ids["root"])
		must(r.Complete(r.ctx, "q", ids["root"], nil, nil))(t)
		check(t, r.ResolveFlow(r.ctx))
		r.wantFetched("after the root", ids["child"])
	})
}

func TestPublishedAndScheduledJobsJoinAWindow(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{Window: time.Hour})
		check(t, r.Subscribe(r.ctx, "event", "q"))
		check(t, r.Publish(r.ctx, "event", nil, nil))
		check(t, r.Schedule(r.ctx, "q", "20 10 * * *", nil, nil))
		r.clock.Tick(4 * time.Minute)
		r.at(time.Hour)
		r.wantFetched("an hour after the first")
		r.at(time.Hour + 4*time.Minute)
		equal(t, "an hour after the second", len(r.fetchAll()), 2)
	})
}

func TestHeldJobsOutliveTheSettingAndKeepTheirOwnFates(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{Window: time.Minute})
		kept, cancelled, deleted := r.send(nil, nil), r.send(nil, nil), r.send(nil, withKey("alone"))
		must(r.Cancel(r.ctx, "q", cancelled))(t)
		must(r.DeleteJob(r.ctx, "q", deleted))(t)
		r.update(queue.UpdateQueueOptions{Window: new(time.Duration)})
		r.wantFetched("a job sent since", r.send(nil, nil))

		r.at(time.Minute)
		check(t, r.Supervise(r.ctx, "q"))
		equal(t, "blocked after a supervise pass", r.job(kept).Blocked, false)
		r.wantFetched("the held job", kept)
		must(r.Resume(r.ctx, "q", cancelled))(t)
		r.wantFetched("the resumed job", cancelled)
	})
}

func TestAWorkerInAnotherProcessHearsOfAnEarlierClosing(t *testing.T) {
	for name, hasten := range map[string]func(*rig){
		"a shorter window": func(r *rig) {
			r.update(queue.UpdateQueueOptions{Window: new(time.Second)})
			r.send(nil, &queue.SendOptions{SingletonKey: "another"})
		},
		"a held job that is moved": func(r *rig) {
			r.update(queue.UpdateQueueOptions{Window: new(time.Second)})
			id := r.send(nil, &queue.SendOptions{SingletonKey: "another", StartAfter: queue.In(time.Hour)})
			time.Sleep(300 * time.Millisecond)
			must(r.Update(r.ctx, "q", nil, &queue.UpdateOptions{ID: id, StartAfter: queue.In(0)}))(r.t)
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachInRealTime(t, func(t *testing.T, r *rig) {
				r.recreate(queue.QueueOptions{Window: time.Hour, Notify: true})
				r.send(nil, nil)
				worked := r.another(queue.Config{UseListenNotify: true}).collect(neverPolls(1))
				hasten(r)
				equal(t, "the key worked", receive(t, worked).SingletonKey, "another")
			})
		})
	}
}
