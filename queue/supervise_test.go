package queue_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/enginetest"
	"github.com/liteboss/liteboss/internal/store"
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
