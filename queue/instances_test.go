package queue_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

var (
	registered   = queue.Config{NoSupervise: true, NoSchedule: true}
	unregistered = queue.Config{NoSupervise: true, NoSchedule: true, NoRegisterInstance: true}
)

func (r *rig) instances() []queue.Instance {
	r.t.Helper()
	return must(r.GetInstances(r.ctx, &queue.ListOptions{Limit: 100_000}))(r.t)
}

func TestAnInstanceDescribesItsGoProcess(t *testing.T) {
	eachWith(t, registered, func(t *testing.T, r *rig) {
		idle := queue.Handle(func(context.Context, *rawJob) error { return nil })
		id := must(r.Work(r.ctx, "q", idle, &queue.WorkOptions{Continuous: true}))(t)
		equal(t, "a delay before the first heartbeat", r.instances()[0].Metrics.LoopDelay, nil)
		r.clock.Tick(30 * time.Second)

		me := r.instances()[0]
		equal(t, "the process", []any{me.Host, me.PID, me.NodeVersion}, []any{must(os.Hostname())(t), os.Getpid(), runtime.Version()})
		equal(t, "the worker", []any{me.Workers[0].ID, string(me.Workers[0].Options)}, []any{id, `{"continuous":true}`})
		connections := []any{"", (*int)(nil)}
		if strings.HasSuffix(t.Name(), "/postgres") {
			connections = []any{"liteboss", new(10)}
		}
		equal(t, "the connections", []any{me.ApplicationName, me.PoolMax}, connections)
		var config map[string]any
		check(t, json.Unmarshal(me.Config, &config))
		equal(t, "the adapter and backend", []any{config["adapter"], config["backend"]}, []any{"liteboss", nil})

		vitals := *me.Metrics
		if *vitals.HeapUsed <= 0 || vitals.LoopDelay == nil || *vitals.LoopDelayMax < *vitals.LoopDelay {
			t.Errorf("metrics: %s", must(json.Marshal(vitals))(t))
		}
		vitals.HeapUsed, vitals.HeapLimit, vitals.LoopDelay, vitals.LoopDelayMax = nil, nil, nil, nil
		equal(t, "the other metrics", vitals, queue.InstanceMetrics{CPULimit: new(float64(runtime.GOMAXPROCS(0)))})
	})
}

func TestAnotherBossInTheProcessIsNoCrash(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		startRig(t, db, queuetest.NewClock(epoch), registered)
		second := startRig(t, db, queuetest.NewClock(epoch.Add(time.Microsecond)), registered)
		// The first one's clock stands still, so it goes quiet.
		second.clock.Tick(2 * time.Minute)
		equal(t, "crashes", second.instances()[1].CrashRestarts, 0)
	})
}

func TestAnInstanceStopsAfterItsWorkers(t *testing.T) {
	eachWith(t, unregistered, func(t *testing.T, r *rig) {
		other := r.another(registered)
		other.send(nil, nil)
		running, ending, release := make(chan struct{}), make(chan error), make(chan struct{})
		other.work(queue.Handle(func(context.Context, *rawJob) error {
			close(running)
			<-release
			return nil
		}), nil)
		receive(t, running)
		go func() { ending <- other.Stop(r.ctx, nil) }()
		r.clock.Tick(30 * time.Second)
		equal(t, "during the grace period", []any{r.instances()[0].Live, r.instances()[0].Workers[0].Active}, []any{true, 1})
		close(release)
		check(t, receive(t, ending))
		equal(t, "after it", []any{r.instances()[0].Live, r.instances()[0].StoppedOn}, []any{false, epoch.Add(30 * time.Second)})
	})
}

func TestTheRegistryHoldsUpNeitherStartNorStop(t *testing.T) {
	// Only on a file: with no WAL, a lock also keeps Start from reading.
	factories := enginetest.OnSQLite()
	factory := factories[slices.IndexFunc(factories, func(f enginetest.Factory) bool { return f.Name == "file" })]
	synctest.Test(t, func(t *testing.T) {
		r := startRig(t, factory.New(t), nil, unregistered)
		boss := must(queue.New(r.db.Engine(), &registered))(t)
		whileLocked := func(call func() error) {
			tx := must(r.BeginTx(r.ctx))(t)
			began := time.Now()
			check(t, call())
			equal(t, "the wait, in the bubble's time", time.Since(began).Round(time.Second), time.Second)
			check(t, tx.Rollback())
			time.Sleep(time.Second)
		}
		whileLocked(func() error { return boss.Start(r.ctx, nil) })
		equal(t, "registered once the lock is free", len(r.instances()), 1)
		whileLocked(func() error { return boss.Stop(r.ctx, nil) })
		equal(t, "stopped", r.instances()[0].StoppedOn, time.Time{})
	})
}

var errDiskFull = errors.New("disk full")

// failsOnce refuses its first transaction.
type failsOnce struct {
	store.Database
	failed atomic.Bool
}

func (d *failsOnce) Atomic(ctx context.Context, fn func(context.Context, store.Store) error) error {
	if !d.failed.Swap(true) {
		return errDiskFull
	}
	return d.Database.Atomic(ctx, fn)
}

func TestAFailureToRegisterIsAnEvent(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		db = wrapped(db, func(inner store.Database) store.Database { return &failsOnce{Database: inner} })
		r := startRig(t, db, queuetest.NewClock(epoch), registered)
		wantError(t, receive(t, r.errors), errDiskFull)
		equal(t, "instances", len(r.instances()), 0)
		r.clock.Tick(30 * time.Second)
		equal(t, "registered by the next beat", r.instances()[0].StartedOn, epoch.Add(30*time.Second))
	})
}

func TestAPrunedInstanceReturnsWithItsNextBeat(t *testing.T) {
	eachWith(t, registered, func(t *testing.T, r *rig) {
		r.superviseAt(8 * 24 * time.Hour)
		equal(t, "instances after a long sleep", len(r.instances()), 0)
		r.clock.Tick(0)
		equal(t, "awake", []any{r.instances()[0].StartedOn, r.instances()[0].Live}, []any{epoch, true})
	})
}

func TestAPassKeepsTheNewestDeadInstances(t *testing.T) {
	eachWith(t, registered, func(t *testing.T, r *rig) {
		var ids []string
		check(t, core.Of(r.Boss).DB.Atomic(r.ctx, func(ctx context.Context, s store.Store) (err error) {
			for ids = nil; len(ids) < 1003 && err == nil; {
				dead := &store.Instance{ID: store.NewID(), Workers: []byte("{}"), Config: []byte("{}")}
				_, err = s.RegisterInstance(ctx, dead)
				ids, err = append(ids, dead.ID), errors.Join(err, s.StopInstance(ctx, dead.ID))
			}
			return err
		}))
		r.superviseAt(0)
		kept := r.instances()
		equal(t, "the live one and the dead", []any{len(kept), kept[0].Live, kept[1].ID}, []any{1001, true, ids[3]})
	})
}
