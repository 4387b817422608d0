package queue_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
)

func (f *fleet) countByState() map[queue.State]int {
	counts := map[queue.State]int{}
	for _, job := range must(f.FindJobs(f.ctx, "q", nil))(f.tb) {
		counts[job.State]++
	}
	return counts
}

// bound returns a database whose engine the test has a hand in.
func bound(t *testing.T, bind func(store.Engine, store.Env) store.Database) enginetest.Database {
	db := enginetest.Factories()[0].New(t)
	engine := store.Engine(db.Engine())
	db.Engine = func() queue.Engine {
		return queue.Engine(store.NewEngine(func(env store.Env) store.Database { return bind(engine, env) }))
	}
	return db
}

func TestABacklogIsClaimedWithItsSettlementsAndOnlyForFreeWorkers(t *testing.T) {
	t.Parallel()
	const workers, jobs, attemptsBeforeGate = 16, 600, 400
	for name, options := range map[string]queue.QueueOptions{
		"plain": {}, "limited": {RateLimit: queue.RateLimit{Count: 1e6, Per: time.Second}, Encrypt: true},
	} {
		t.Run(name, func(t *testing.T) {
			keys := []queue.Key{{ID: "k", Secret: make([]byte, 32)}}
			f := startFleet(t, enginetest.Factories()[0].New(t), queue.Config{NoSupervise: true, NoSchedule: true, Keys: keys})
			check(t, f.CreateQueue(f.ctx, "q", &options))
			f.insert("q", jobs)
			var attempts, succeeded atomic.Int64
			gate := make(chan struct{})
			must(f.Work(f.ctx, "q", queue.Handle(func(_ context.Context, job *rawJob) error {
				attempt := attempts.Add(1)
				if attempt > attemptsBeforeGate {
					<-gate
				}
				if attempt%5 == 0 && job.RetryCount == 0 {
					return errors.New("again")
				}
				succeeded.Add(1)
				return nil
			}), &queue.WorkOptions{Continuous: true, LocalConcurrency: workers}))(t)
			f.until("every worker is at the gate", func() bool { return attempts.Load() == attemptsBeforeGate+workers })
			equal(t, "active jobs", f.countByState()[queue.StateActive], workers)
			if claims := f.claims.Load(); enginetest.Strategy() == store.AnyStrategy && claims >= attemptsBeforeGate {
				t.Errorf("%d attempts took %d claims of their own", attempts.Load(), claims)
			}

			close(gate)
			check(t, f.OffWork(f.ctx, "q", nil))
			counts := f.countByState()
			equal(t, "active jobs after OffWork", counts[queue.StateActive], 0)
			equal(t, "completed jobs", counts[queue.StateCompleted], int(succeeded.Load()))
		})
	}
}

// aroundNextClaim calls before and after around each completion that is offered a claim.
type aroundNextClaim struct {
	store.Database
	before, after func()
}

func (a aroundNextClaim) CompleteJobs(ctx context.Context, name string, targets []store.Target, queued bool) ([]string, error) {
	if store.NextOf(targets) != nil {
		a.before()
		defer a.after()
	}
	return a.Database.CompleteJobs(ctx, name, targets, queued)
}

func TestAWorkerThatIsToldToStopClaimsNoMoreAndRunsWhatItHas(t *testing.T) {
	t.Parallel()
	for _, when := range []string{"before the commit", "after the commit"} {
		t.Run(when, func(t *testing.T) {
			var f *fleet
			stopped := make(chan struct{})
			stop := sync.OnceFunc(func() {
				check(t, f.OffWork(f.ctx, "q", &queue.OffWorkOptions{NoWait: true}))
				close(stopped)
			})
			around := aroundNextClaim{before: stop, after: stop}
			if when == "after the commit" {
				around.before = func() {}
			}
			f = startFleet(t, bound(t, func(engine store.Engine, env store.Env) store.Database {
				around.Database = store.Bind(engine, env)
				return around
			}), queue.Config{NoSupervise: true, NoSchedule: true})
			check(t, f.CreateQueue(f.ctx, "q", nil))
			f.insert("q", 10)
			must(f.Work(f.ctx, "q", handleNothing, &queue.WorkOptions{Continuous: true}))(t)
			receive(t, stopped)
			f.until("the worker has ended", func() bool { return len(f.GetWIPData()) == 0 })

			counts := f.countByState()
			equal(t, "active jobs", counts[queue.StateActive], 0)
			if when == "before the commit" {
				equal(t, "completed jobs", counts[queue.StateCompleted], 2)
			}
		})
	}
}

func TestAClaimThatFailsLeavesTheSettlementBeforeItStored(t *testing.T) {
	t.Parallel()
	const workers = 8
	var broken atomic.Bool
	errBroken := errors.New("no claim is admitted")
	db := bound(t, func(engine store.Engine, env store.Env) store.Database {
		env.Seams = env.Seams.With(store.Feature{
			Applies: func(store.Controls) bool { return true },
			AdmitClaim: func(context.Context, *store.Step, *store.Claim) error {
				if broken.Load() {
					return errBroken
				}
				return nil
			},
		})
		return store.Bind(engine, env)
	})
	boss := must(queue.New(db.Engine(), &queue.Config{NoSupervise: true, NoSchedule: true, Events: queue.Events{
		Error: func(err error) { wantError(t, err, errBroken) },
	}}))(t)
	f := &fleet{Boss: boss, tb: t, ctx: t.Context()}
	check(t, f.Start(f.ctx, nil))
	defer f.stop()
	check(t, f.CreateQueue(f.ctx, "q", &queue.QueueOptions{MaxWait: time.Hour}))
	f.insert("q", 200)
	var handled atomic.Int64
	must(f.Work(f.ctx, "q", queue.Handle(func(context.Context, *rawJob) error {
		if handled.Add(1) == 100 {
			broken.Store(true)
		}
		return nil
	}), &queue.WorkOptions{Continuous: true, LocalConcurrency: workers, PollingInterval: time.Hour}))(t)
	f.until("every worker has met the failure", func() bool {
		failed := 0
		for _, w := range f.GetWIPData() {
			if w.LastError != nil {
				failed++
			}
		}
		return failed == workers
	})
	check(t, f.OffWork(f.ctx, "q", nil))
	done := int(handled.Load())
	equal(t, "jobs by state", f.countByState(), map[queue.State]int{queue.StateCompleted: done, queue.StateCreated: 200 - done})
}
