package queue_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
)

// fleet is a started Boss for many queues, workers and waiters. It counts its claims, and the tries of its long polls.
type fleet struct {
	*queue.Boss
	tb            testing.TB
	ctx           context.Context
	db            enginetest.Database
	claims, tries atomic.Int64
}

type fleetCounter struct {
	store.Database
	of *fleet
}

func (c fleetCounter) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	defer c.of.claims.Add(1)
	return c.Database.ClaimJobs(ctx, request)
}

func (c fleetCounter) WeighNextJobs(ctx context.Context, name string, limit int, early bool) (store.Upcoming, error) {
	defer c.of.tries.Add(1)
	return c.Database.WeighNextJobs(ctx, name, limit, early)
}

func newFleet(tb testing.TB) *fleet {
	return startFleet(tb, enginetest.Factories()[0].New(tb), queue.Config{NoSupervise: true, NoSchedule: true})
}

func startFleet(tb testing.TB, db enginetest.Database, config queue.Config) *fleet {
	f, engine := &fleet{tb: tb, ctx: tb.Context(), db: db}, store.Engine(db.Engine())
	config.Events.Error = func(err error) { tb.Errorf("background error: %v", err) }
	f.Boss = must(queue.New(queue.Engine(store.NewEngine(func(env store.Env) store.Database {
		return fleetCounter{store.Bind(engine, env), f}
	})), &config))(tb)
	check(tb, f.Start(f.ctx, nil))
	tb.Cleanup(f.stop)
	return f
}

func (f *fleet) stop() { check(f.tb, f.Stop(context.Background(), nil)) }

func (f *fleet) another() *fleet {
	return startFleet(f.tb, f.db, queue.Config{NoSupervise: true, NoSchedule: true})
}

func nthQueue(i int) string { return fmt.Sprintf("q%05d", i) }

// times calls fn with each number below count, several at once.
func (f *fleet) times(count int, fn func(i int) error) {
	var next atomic.Int64
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if err := fn(i); err != nil {
					f.tb.Error(err)
					return
				}
			}
		})
	}
	callers.Wait()
}

func (f *fleet) createQueues(count int, options *queue.QueueOptions) {
	f.times(count, func(i int) error { return f.CreateQueue(f.ctx, nthQueue(i), options) })
}

func (f *fleet) insert(name string, jobs int) {
	must(f.Insert(f.ctx, name, make([]queue.JobInsert, jobs), nil))(f.tb)
}

var handleNothing = queue.Handle(func(context.Context, *rawJob) error { return nil })

// countdown returns a handler, and a channel that is closed once it has had so many jobs.
func countdown(jobs int) (queue.Handler, <-chan struct{}) {
	var had atomic.Int64
	done := make(chan struct{})
	return queue.Handle(func(context.Context, *rawJob) error {
		if had.Add(1) == int64(jobs) {
			close(done)
		}
		return nil
	}), done
}

func (f *fleet) until(what string, holds func() bool) {
	f.tb.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > patience {
			f.tb.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (f *fleet) awaitFirstFetches() {
	f.tb.Helper()
	f.until("every worker has fetched", func() bool {
		return !slices.ContainsFunc(f.GetWIPData(), func(w queue.WIPData) bool { return w.LastFetchedOn.IsZero() })
	})
}

func (f *fleet) longPoll(ctx context.Context, method, name string) wire.Reply {
	args := []json.RawMessage{fmt.Appendf(nil, "%q", name), []byte(`{"waitSeconds":300}`)}
	return wire.Session{Boss: f.Boss}.Do(ctx, wire.Request{Method: method, Args: args})
}

// longPolls starts polls that each end with one job, which they hand to taken.
func (f *fleet) longPolls(count int, queueOf func(i int) string) (taken <-chan struct{}, end func()) {
	ctx, cancel := context.WithCancel(f.ctx)
	got := make(chan struct{}, count)
	var polls sync.WaitGroup
	before := f.tries.Load()
	for i := range count {
		polls.Go(func() {
			reply := f.longPoll(ctx, "fetch", queueOf(i))
			if ctx.Err() != nil {
				return
			}
			if reply.Err != nil {
				f.tb.Error(reply.Err)
			}
			got <- struct{}{}
		})
		if i%50 == 49 || i == count-1 {
			// Each tries once before it joins its line, and once after.
			f.until("the polls wait", func() bool { return f.tries.Load()-before >= 2*int64(i+1) })
		}
	}
	return got, func() {
		cancel()
		polls.Wait()
	}
}

func (f *fleet) wantClaims(what string, most int64, during func()) {
	f.tb.Helper()
	before := f.claims.Load()
	during()
	if got := f.claims.Load() - before; got > most {
		f.tb.Errorf("%s took %d claims, want %d at most", what, got, most)
	}
}

func TestTheEmptyQueuesOfANamespaceAreNotFetchedFrom(t *testing.T) {
	t.Parallel()
	const queues, jobs = 40, 30
	f := newFleet(t)
	f.createQueues(queues, &queue.QueueOptions{Namespace: "n"})
	f.insert(nthQueue(queues-1), jobs+2)
	f.wantClaims("two fetches", 2, func() {
		for range 2 {
			equal(t, "jobs", len(must(f.FetchNamespace(f.ctx, "n", nil))(t)), 1)
		}
	})
	f.wantClaims("a backlog", jobs+5, func() {
		handler, done := countdown(jobs)
		must(f.WorkNamespace(f.ctx, "n", handler, neverPolls(1)))(t)
		receive(t, done)
	})
}

func TestALargeNamespaceFindsEveryKindOfWaitingJob(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		for i := range 20 {
			r.create(nthQueue(i), queue.QueueOptions{Namespace: "n"})
		}
		r.fill("held", 1, queue.QueueOptions{Namespace: "n", Window: time.Minute})
		r.fill("paused", 1, queue.QueueOptions{Namespace: "n"})
		r.fill("outside", 1, queue.QueueOptions{})
		check(t, r.PauseQueue(r.ctx, "paused"))
		must(r.SendAfter(r.ctx, nthQueue(3), nil, queue.In(time.Second), nil))(t)
		must(r.SendAfter(r.ctx, nthQueue(4), nil, queue.In(time.Hour), nil))(t)
		equal(t, "at first", r.fetchNames("n", 9), nil)
		r.clock.Tick(time.Second)
		equal(t, "once one is due", r.fetchNames("n", 9), []string{nthQueue(3)})
		r.clock.Tick(time.Minute)
		equal(t, "once the window has closed", r.fetchNames("n", 9), []string{"held"})
		equal(t, "early", len(must(r.FetchNamespace(r.ctx, "n", &queue.FetchOptions{BatchSize: 9, IgnoreStartAfter: true}))(t)), 1)
	})
}

func TestABusyNamespaceWorkerKeepsToPrioritiesAndTurns(t *testing.T) {
	t.Parallel()
	f := newFleet(t)
	f.createQueues(20, &queue.QueueOptions{Namespace: "n"})
	check(t, f.CreateQueue(f.ctx, "urgent", &queue.QueueOptions{Namespace: "n", Priority: 1}))
	a, b, other := nthQueue(3), nthQueue(9), f.another()
	f.insert(a, 10)
	f.insert(b, 10)
	worked, next := make(chan string), make(chan struct{})
	must(f.WorkNamespace(f.ctx, "n", queue.Handle(func(_ context.Context, job *rawJob) error {
		select {
		case worked <- job.Name:
			<-next
		case <-next:
		}
		return nil
	}), neverPolls(1)))(t)
	defer close(next)
	for i, want := range []string{a, b, a, "urgent", b, a, "urgent", b} {
		equal(t, fmt.Sprint("job ", i), receive(t, worked), want)
		switch i {
		case 2:
			f.insert("urgent", 1)
		case 5:
			other.insert("urgent", 1)
			time.Sleep(450 * time.Millisecond) // longer than a look is ever good for
		}
		select {
		case next <- struct{}{}:
		case <-f.ctx.Done():
		}
	}
}

func TestACrowdOfIdleWorkersPollsWithoutFetching(t *testing.T) {
	t.Parallel()
	const queues, workersEach = 30, 4
	f := newFleet(t)
	f.createQueues(queues, nil)
	handler, done := countdown(1)
	for i := range queues {
		must(f.Work(f.ctx, nthQueue(i), handler, &queue.WorkOptions{LocalConcurrency: workersEach, PollingInterval: time.Second / 2}))(t)
	}
	f.awaitFirstFetches()
	// A worker whose fetch took most of its interval fetches again at once.
	f.until("a round of polls with no claim", func() bool {
		before := f.claims.Load()
		time.Sleep(600 * time.Millisecond)
		return f.claims.Load() == before
	})
	f.wantClaims("two rounds of polls, and a job", 3*workersEach, func() {
		time.Sleep(time.Second / 2)
		f.another().insert(nthQueue(7), 1)
		receive(t, done)
	})
}

func TestACrowdOfPoolsStartsAndDrainsWithoutFetchingFromEmptyQueues(t *testing.T) {
	t.Parallel()
	const first, more, jobs = 100, 50, 20
	f := newFleet(t)
	f.createQueues(2, nil)
	work := func(pools int) {
		for range pools {
			must(f.Work(f.ctx, nthQueue(0), handleNothing, neverPolls(1)))(t)
		}
		f.awaitFirstFetches()
	}
	work(first)
	f.wantClaims("starting", 0, func() { work(more) })
	f.wantClaims("a drain", 3*jobs, func() {
		must(f.Work(f.ctx, nthQueue(1), handleNothing, &queue.WorkOptions{PollingInterval: time.Hour}))(t)
		f.awaitFirstFetches()
		f.insert(nthQueue(1), jobs)
		equal(t, "processed", must(f.Drain(f.ctx, "", nil))(t).Processed, jobs)
	})
}

func TestManyWatchedQueuesHearOfAnotherProcesssJobs(t *testing.T) {
	t.Parallel()
	f := newFleet(t)
	f.createQueues(30, nil)
	worked, other := make(chan string, 1), f.another()
	for i := range 30 {
		must(f.Work(f.ctx, nthQueue(i), queue.Handle(func(_ context.Context, job *rawJob) error {
			worked <- job.Name
			return nil
		}), neverPolls(1)))(t)
	}
	f.awaitFirstFetches()
	for i, delay := range map[int]time.Duration{0: 0, 11: 100 * time.Millisecond, 29: 0} {
		must(other.SendAfter(f.ctx, nthQueue(i), nil, queue.In(delay), nil))(t)
		equal(t, "queue", receive(t, worked), nthQueue(i))
	}
}

func TestASendWakesFewOfManyLongPolls(t *testing.T) {
	t.Parallel()
	const polls, sends = 200, 5
	f := newFleet(t)
	f.createQueues(1, nil)
	taken, end := f.longPolls(polls, func(int) string { return nthQueue(0) })
	defer end()
	before := f.tries.Load()
	for range sends {
		f.insert(nthQueue(0), 1)
		receive(t, taken)
	}
	if tries := f.tries.Load() - before; tries >= polls {
		t.Errorf("%d sends had the polls try %d times", sends, tries)
	}
	f.insert(nthQueue(0), polls-sends)
	for range polls - sends {
		receive(t, taken)
	}
}

func TestLongPollsOnManyQueuesGetJobsThatFallDue(t *testing.T) {
	t.Parallel()
	const queues = 60
	f := newFleet(t)
	f.createQueues(queues, nil)
	taken, end := f.longPolls(queues, nthQueue)
	defer end()
	before := f.tries.Load()
	must(f.SendAfter(f.ctx, nthQueue(7), nil, queue.In(time.Second/2), nil))(t)
	receive(t, taken)
	if tries := f.tries.Load() - before; tries > queues/3 {
		t.Errorf("the polls tried %d times", tries)
	}
}

func TestAmongManyLongPollsOneHearsOfANewQueueAndOneOfADeletedOne(t *testing.T) {
	t.Parallel()
	const queues = 20
	f := newFleet(t)
	f.createQueues(queues, nil)
	check(t, f.CreateQueue(f.ctx, "doomed", nil))
	_, end := f.longPolls(queues, nthQueue)
	defer end()
	before, replies := f.tries.Load(), make(chan wire.Reply, 2)
	go func() { replies <- f.longPoll(f.ctx, "fetchNamespace", "n") }()
	go func() { replies <- f.longPoll(f.ctx, "fetch", "doomed") }()
	f.until("the polls wait", func() bool { return f.tries.Load() >= before+2 })

	other := f.another()
	check(t, other.CreateQueue(f.ctx, "new", &queue.QueueOptions{Namespace: "n"}))
	other.insert("new", 1)
	wantMatch(t, string(receive(t, replies).Line()), `"name":"new"`)
	check(t, f.DeleteQueue(f.ctx, "doomed"))
	wantError(t, receive(t, replies).Err, queue.ErrQueueNotFound)
}
