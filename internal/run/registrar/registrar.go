// Package registrar keeps this process's row in the registry of the instances that share a database.
package registrar

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/run/worker"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// patience is how long, in real time, a start or a stop waits for a locked database on the registry's account.
	patience = time.Second

	// pg-boss: plans.js INSTANCE_RETENTION_DAYS, INSTANCE_DEAD_KEPT, INSTANCE_DEAD_KEPT_PER_NAME
	retentionDays   = 7
	deadKept        = 1000
	deadKeptPerName = 20
)

// Registrar keeps an instance's row in the registry, from a start to the next stop.
//
// pg-boss: registrar.js constructor
type Registrar struct {
	core    *core.Core
	workers func() []worker.Status
	beats   *clock.Loop
	// Only the running beat touches these. me.StartedOn is zero until the instance is registered.
	me    store.Instance
	nurse nurse

	stopping context.Context
	cancel   context.CancelFunc
	mu       sync.Mutex
	recount  clock.Timer
	recounts sync.WaitGroup
}

// Start registers the instance and keeps its heartbeat. It returns nil if the configuration turns that off.
// A failure is an error event, and the next beat tries again. attempt says which try of the queue's start this is.
//
// pg-boss: registrar.js start
func Start(ctx context.Context, c *core.Core, workers func() []worker.Status, attempt int) *Registrar {
	if !c.Config.RegisterInstance.Value {
		return nil
	}
	r := &Registrar{core: c, workers: workers, me: describe(c, attempt)}
	r.stopping, r.cancel = context.WithCancel(c.Life())

	brief, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := r.beat(brief)
	r.beats = clock.Every(c.Clock, r.me.Heartbeat, func(context.Context) { c.Report(r.stopping, r.beat(r.stopping)) })
	if err != nil && (brief.Err() != nil || errors.Is(err, errs.ErrBusy)) {
		r.beats.RunNow()
	} else {
		c.Report(r.stopping, err)
	}
	return r
}

// Stop marks the instance as stopped. If that fails, the row looks like that of a crashed instance. r may be nil.
//
// pg-boss: registrar.js stop
func (r *Registrar) Stop() {
	if r == nil {
		return
	}
	r.cancel()
	r.beats.Stop()
	r.mu.Lock()
	if r.recount != nil && r.recount.Stop() {
		r.recounts.Done()
	}
	r.mu.Unlock()
	r.recounts.Wait()

	if !r.me.StartedOn.IsZero() {
		brief, cancel := context.WithTimeout(r.core.Life(), patience)
		defer cancel()
		_ = r.core.DB.StopInstance(brief, r.me.ID)
	}
}

// pg-boss: registrar.js #beat
func (r *Registrar) beat(ctx context.Context) error {
	r.me.Workers, r.me.Metrics = describeWorkers(r.workers()), encode(r.nurse.check())
	if r.me.StartedOn.IsZero() {
		return r.register(ctx)
	}
	return r.core.DB.HeartbeatInstance(ctx, &r.me)
}

// pg-boss: registrar.js #register
func (r *Registrar) register(ctx context.Context) error {
	me := r.me
	var recountAt time.Time
	err := r.core.DB.Atomic(ctx, func(ctx context.Context, s store.Store) (err error) {
		if me.StartedOn, err = s.RegisterInstance(ctx, &me); err != nil {
			return err
		}
		if recountAt, err = countCrashes(ctx, s, &me); err != nil {
			return err
		}
		return s.PruneInstanceLives(ctx, &me, deadKeptPerName)
	})
	if err == nil {
		r.me.StartedOn = me.StartedOn
		r.recountAfter(recountAt, &me)
	}
	return err
}

// recountAfter counts the crashes again just after a time, unless that is zero.
//
// pg-boss: registrar.js #countCrashRestarts
func (r *Registrar) recountAfter(at time.Time, me *store.Instance) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if at.IsZero() || r.stopping.Err() != nil {
		return
	}
	r.recounts.Add(1)
	r.recount = r.core.Clock.AfterFunc(max(at.Sub(r.core.Clock.Now()), 0)+time.Second, func() {
		defer r.recounts.Done()
		var next time.Time
		err := r.core.DB.Atomic(r.stopping, func(ctx context.Context, s store.Store) (err error) {
			next, err = countCrashes(ctx, s, me)
			return err
		})
		if r.core.Report(r.stopping, err); err == nil {
			r.recountAfter(next, me)
		}
	})
}

// Prune deletes the rows of the instances that are long gone.
//
// pg-boss: boss.js #maintainInstances
func Prune(ctx context.Context, s store.Instances) error {
	return s.PruneInstances(ctx, retentionDays, deadKept)
}
