package queue_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// wrapped puts something between a Boss and its database.
func wrapped(db enginetest.Database, wrap func(store.Database) store.Database) enginetest.Database {
	engine := store.Engine(db.Engine())
	db.Engine = func() queue.Engine {
		return queue.Engine(store.NewEngine(func(env store.Env) store.Database { return wrap(store.Bind(engine, env)) }))
	}
	return db
}

type firstSweepFails struct {
	store.Database
	failed atomic.Bool
}

func (d *firstSweepFails) SweepJobs(ctx context.Context, name string, sweep store.Sweep, after string, before time.Time) (store.Swept, error) {
	if !d.failed.Swap(true) {
		return store.Swept{}, errDiskFull
	}
	return d.Database.SweepJobs(ctx, name, sweep, after, before)
}

func TestRetentionThatFailsIsTriedAgainByTheNextPass(t *testing.T) {
	t.Parallel()
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		db = wrapped(db, func(inner store.Database) store.Database { return &firstSweepFails{Database: inner} })
		r := startRig(t, db, queuetest.NewClock(epoch), queue.Config{NoSupervise: true})
		r.send(nil, &queue.SendOptions{Retention: time.Hour})
		r.at(48 * time.Hour)
		wantError(t, r.Supervise(r.ctx, "q"), errDiskFull)
		equal(t, "jobs after the failure", len(r.jobs("q")), 1)
		check(t, r.Supervise(r.ctx, "q"))
		equal(t, "jobs after the next pass", len(r.jobs("q")), 0)
	})
}

// brokenQueue fails all upkeep that names the queue "broken".
type brokenQueue struct{ store.Database }

var errBroken = errors.New("broken")

func (d brokenQueue) CacheCounts(ctx context.Context, name string, monitoring bool) (int, error) {
	if name == "broken" {
		return 0, errBroken
	}
	return d.Database.CacheCounts(ctx, name, monitoring)
}

func (d brokenQueue) ExpireJobs(ctx context.Context, names []string, reason store.Expiry, output []byte, limit int) ([]store.Ended, error) {
	if slices.Contains(names, "broken") {
		return nil, errBroken
	}
	return d.Database.ExpireJobs(ctx, names, reason, output, limit)
}

func (d brokenQueue) SweepJobs(ctx context.Context, name string, sweep store.Sweep, after string, before time.Time) (store.Swept, error) {
	if name == "broken" {
		return store.Swept{}, errs.SQLState(errs.CodeLockNotAvailable, "a row is locked")
	}
	return d.Database.SweepJobs(ctx, name, sweep, after, before)
}

func (d brokenQueue) ResolveFlows(ctx context.Context, names []string, limit int) (int, error) {
	if slices.Contains(names, "broken") {
		return 0, errBroken
	}
	return d.Database.ResolveFlows(ctx, names, limit)
}

func TestOneQueuesFailedUpkeepHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		db = wrapped(db, func(inner store.Database) store.Database { return brokenQueue{inner} })
		r := startRig(t, db, queuetest.NewClock(epoch), queue.Config{NoSupervise: true, NoSchedule: true, NoRegisterInstance: true})
		check(t, r.CreateQueue(r.ctx, "broken", nil))
		flow := must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: "q"}, {Ref: "b", Name: "q", DependsOn: []string{"a"}}}))(t)
		must(r.Complete(r.ctx, "q", flow["a"], nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
		orphan := r.send(nil, nil)
		must(r.Fetch(r.ctx, "q", nil))(t)
		r.send(nil, &queue.SendOptions{Retention: time.Hour})
		r.at(48 * time.Hour)

		err := r.Supervise(r.ctx, "")
		wantError(t, err, errBroken)
		wantMatch(t, err.Error(), `a row is locked \(Queue: broken\)`)
		wantError(t, r.ResolveFlow(r.ctx), errBroken)
		equal(t, "the active count", must(r.GetQueue(r.ctx, "q"))(t).ActiveCount, 1)
		equal(t, "the expired job", r.job(orphan).State, queue.StateRetry)
		equal(t, "jobs after retention", len(r.jobs("q")), 3)
		equal(t, "the child is blocked", r.job(flow["b"]).Blocked, false)
	})
}
