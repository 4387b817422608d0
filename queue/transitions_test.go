package queue_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// mirror is a feature that knows of jobs only what their transitions say.
type mirror struct {
	mu     sync.Mutex
	states map[store.JobRef]store.State
	heard  store.Cause
	faults []string
}

func (m *mirror) follow(_ context.Context, step *store.Step, transitions []store.Transition) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, t := range transitions {
		m.heard |= t.Cause
		job := store.JobRef{Name: step.Name, ID: t.ID}
		was := m.states[job]
		if t.From == store.Queued && (was == store.Created || was == store.Retry) {
			was = store.Queued
		}
		if was != t.From {
			m.faults = append(m.faults, fmt.Sprintf("%+v is of a job that was %q", t, was))
		}
		switch {
		case t.ID == "":
			for job := range m.states {
				if job.Name == step.Name {
					delete(m.states, job)
				}
			}
		case t.To == "":
			delete(m.states, job)
		default:
			m.states[job] = t.To
		}
	}
	return nil
}

// withFeature returns db with one more feature, on every queue that has a MaxSize.
func withFeature(db enginetest.Database, feature store.Feature) enginetest.Database {
	feature.Applies = func(c store.Controls) bool { return c.MaxSize > 0 }
	inner := db.Engine
	db.Engine = func() queue.Engine {
		return queue.Engine(store.NewEngine(func(env store.Env) store.Database {
			env.Seams = env.Seams.With(feature)
			return store.Bind(store.Engine(inner()), env)
		}))
	}
	return db
}

func (m *mirror) matches(r *rig, after string) {
	r.t.Helper()
	stored := map[store.JobRef]store.State{}
	for _, name := range []string{"q", "dead"} {
		for _, job := range r.jobs(name) {
			stored[store.JobRef{Name: name, ID: string(job.ID)}] = store.State(job.State)
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	equal(r.t, "false transitions after "+after, m.faults, nil)
	equal(r.t, "the states after "+after, m.states, stored)
}

func TestTransitionsTellAllThatBecomesOfJobs(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		m := &mirror{states: map[store.JobRef]store.State{}}
		r := startRig(t, withFeature(db, store.Feature{Causes: store.AnyCause, Follow: m.follow}), queuetest.NewClock(epoch), queue.Config{NoSupervise: true})
		r.create("dead", queue.QueueOptions{MaxSize: 1000})
		options := queue.QueueOptions{MaxSize: 1000, RetryLimit: new(1), DeadLetter: "dead", ExpireIn: time.Minute}
		r.recreate(options)
		fetch := func(size int) []*rawJob { return must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: size}))(t) }
		insert := func(jobs int) { must(r.Insert(r.ctx, "q", make([]queue.JobInsert, jobs), nil))(t) }
		supervise := func(at time.Duration) {
			r.at(at)
			check(t, r.Supervise(r.ctx, ""))
		}
		var id queue.ID
		for _, step := range []struct {
			name string
			run  func()
		}{
			{"send", func() { id = r.send(nil, nil) }},
			{"a send of the same id", func() { r.send(nil, &queue.SendOptions{ID: id}) }},
			{"a failure", func() { must(r.Fail(r.ctx, "q", fetch(1)[0], "no"))(t) }},
			{"the last failure", func() { must(r.Fail(r.ctx, "q", fetch(1)[0], "no"))(t) }},
			{"retry", func() { must(r.Retry(r.ctx, "q", id))(t) }},
			{"cancel", func() { must(r.Cancel(r.ctx, "q", id))(t) }},
			{"resume", func() { must(r.Resume(r.ctx, "q", id))(t) }},
			{"complete", func() { must(r.Complete(r.ctx, "q", fetch(1)[0], nil, nil))(t) }},
			{"deleteJob", func() { must(r.DeleteJob(r.ctx, "q", id))(t) }},
			{"redrive", func() { must(r.Redrive(r.ctx, "dead", nil))(t) }},
			{"snooze", func() { must(r.Snooze(r.ctx, "q", fetch(1)[0], 0))(t) }},
			{"release", func() {
				other, started := r.another(queue.Config{NoSupervise: true}), make(chan *rawJob, 1)
				other.work(untilInterrupted(started), nil)
				receive(t, started)
				check(t, other.Stop(r.ctx, &queue.StopOptions{NoGraceful: true, Release: true}))
			}},
			{"suspension", func() {
				r.runOnce(func(ctx context.Context) error { return queue.Sleep(ctx, "nap", time.Hour) })
				r.send(nil, nil)
			}},
			{"completing a queued job", func() {
				must(r.Complete(r.ctx, "q", r.send(nil, nil), nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
			}},
			{"upsert", func() { must(r.Upsert(r.ctx, "q", 1, &queue.UpdateOptions{SingletonKey: "k"}))(t) }},
			{"debounce", func() {
				must(r.SendDebounced(r.ctx, "q", nil, time.Hour, "d", nil))(t)
				must(r.SendDebounced(r.ctx, "q", nil, time.Hour, "d", nil))(t)
			}},
			{"flow", func() {
				must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: "q"}, {Ref: "b", Name: "dead", DependsOn: []string{"a"}}}))(t)
			}},
			{"a large batch", func() {
				insert(300)
				must(r.Complete(r.ctx, "q", queue.AttemptsOf(fetch(280)), nil, nil))(t)
			}},
			{"expiry", func() {
				fetch(5)
				supervise(5 * time.Minute)
			}},
			{"the last expiry", func() {
				fetch(100)
				supervise(10 * time.Minute)
			}},
			{"a give-back", func() {
				must(r.Insert(r.ctx, "q", slices.Repeat([]queue.JobInsert{{Priority: 9, Group: queue.Group{ID: "g"}}}, 3), nil))(t)
				r.work(queue.HandleEach(func(context.Context, []*rawJob) ([]queue.JobResult, error) { return nil, nil }),
					&queue.WorkOptions{BatchSize: 3, Continuous: true, LocalGroupConcurrency: queue.GroupConcurrency{Default: 1}})
				r.drain()
				check(t, r.OffWork(r.ctx, "q", nil))
			}},
			{"deleteQueuedJobs", func() {
				insert(3)
				must(r.DeleteQueuedJobs(r.ctx, "q"))(t)
			}},
			{"deleteStoredJobs", func() { must(r.DeleteStoredJobs(r.ctx, "q"))(t) }},
			{"retention", func() {
				insert(3)
				must(r.Complete(r.ctx, "q", fetch(1)[0], nil, nil))(t)
				supervise(30 * 24 * time.Hour)
				equal(t, "jobs left", len(r.jobs("q")), 0)
			}},
			{"deleteAllJobs", func() {
				insert(3)
				must(r.DeleteAllJobs(r.ctx, "q"))(t)
			}},
			{"deleteAllJobs of every queue", func() {
				insert(3)
				must(r.DeleteAllJobs(r.ctx, ""))(t)
			}},
			{"deleteQueue", func() {
				insert(3)
				r.recreate(options)
			}},
		} {
			step.run()
			m.matches(r, step.name)
		}
		equal(t, "the causes heard", fmt.Sprintf("%b", m.heard), fmt.Sprintf("%b", store.AnyCause))
	})
}

func (r *rig) featured(name string) bool {
	r.t.Helper()
	return must(store.ControlsOf(r.ctx, r.atRest(), name))(r.t).Featured
}

func TestAQueueIsPlainAgainWhenItsFeaturesGo(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{Keys: []queue.Key{oldKey}, NoSupervise: true}, func(t *testing.T, r *rig) {
		elapsed := time.Duration(0)
		wantFeatured := func(what, name string, want bool) {
			t.Helper()
			elapsed += 2 * time.Minute
			r.at(elapsed)
			check(t, r.Supervise(r.ctx, ""))
			equal(t, what, r.featured(name), want)
		}
		r.update(queue.UpdateQueueOptions{MaxSize: new(5)})
		wantFeatured("with MaxSize", "q", true)
		r.update(queue.UpdateQueueOptions{MaxSize: new(0)})
		equal(t, "at once without it", r.featured("q"), false)

		id := r.send(nil, &queue.SendOptions{Labels: queue.Labels{"a": "b"}})
		wantFeatured("with a labelled job", "q", true)
		must(r.DeleteJob(r.ctx, "q", id))(t)
		wantFeatured("without it", "q", false)
		id = r.send(nil, &queue.SendOptions{Labels: queue.Labels{"a": "c"}})
		equal(t, "labels again", must(r.Fetch(r.ctx, "q", &queue.FetchOptions{Labels: queue.Labels{"a": "c"}}))(t)[0].ID, id)
		must(r.DeleteJob(r.ctx, "q", id))(t)

		r.update(queue.UpdateQueueOptions{Window: new(3 * time.Minute)})
		id = r.send(nil, nil)
		r.update(queue.UpdateQueueOptions{Window: new(time.Duration(0))})
		wantFeatured("with a held job", "q", true)
		wantFeatured("once it is released", "q", false)
		r.wantFetched("the released job", id)

		r.encrypt()
		must(r.Fail(r.ctx, "q", r.send(secret, nil), nil))(t)
		check(t, r.DeleteQueue(r.ctx, "q"))
		wantFeatured("with an encrypted dead letter", "dead", true)
		equal(t, "its payload", strings.Trim(string(r.jobs("dead")[0].Data), `"`), secret)
		must(r.DeleteAllJobs(r.ctx, "dead"))(t)
		wantFeatured("without it", "dead", false)
	})
}
