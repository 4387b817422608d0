// Package recovery fails the attempts of eager processes that have died. Each eager process lists itself, ties its claims to
// itself in the claim log, and looks at the others once a second.
package recovery

// addition (package): Eager

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// interval is real time, as a death is.
	interval = time.Second
	// looksPerPrune paces the pruning of this process's entries in the claim log.
	looksPerPrune = 5
	// patience is how long a stop waits for a locked database on the list's account.
	patience = time.Second
)

// Recovery runs crash recovery in an eager process, from a start to the next stop.
type Recovery struct {
	core   *core.Core
	lock   *lifeLock
	cancel context.CancelFunc
	ended  chan struct{}

	// troubledOn is when this process last could not reach the database, or had missed its own heartbeats. Only a look touches it.
	troubledOn time.Time
}

// Prepare fails if the database cannot serve an eager process. It returns nil for any other process.
func Prepare(ctx context.Context, c *core.Core) (*Recovery, error) {
	if !c.Config.Eager.Value {
		return nil, nil
	}
	if _, err := c.DB.GetEagerInstances(ctx); err != nil {
		return nil, err
	}
	return &Recovery{core: c, ended: make(chan struct{})}, nil
}

// Start follows the instance's registration, and comes before its first claim. r may be nil.
func (r *Recovery) Start(ctx context.Context) {
	if r == nil {
		return
	}
	c := r.core
	var err error
	if r.lock, err = holdLifeLock(ctx, c.DB.File(), c.InstanceID); err != nil {
		c.Log(slog.LevelWarn, "other processes will go by heartbeats to tell whether this one has died", "error", err)
	}
	brief, cancel := context.WithTimeout(ctx, patience)
	_ = c.DB.EnlistEager(brief, c.InstanceID) // or else a look does
	cancel()

	running, stop := context.WithCancel(c.Life())
	r.cancel = stop
	c.Clock.Hold()
	go r.run(running)
}

// Stop takes the instance off the list. If that fails, the others take it for dead. r may be nil.
func (r *Recovery) Stop() {
	if r == nil {
		return
	}
	r.cancel()
	<-r.ended
	brief, cancel := context.WithTimeout(r.core.Life(), patience)
	defer cancel()
	r.lock.release(r.core.DB.DelistEager(brief, r.core.InstanceID) == nil)
}

func (r *Recovery) run(ctx context.Context) {
	defer close(r.ended)
	c, ticker := r.core, time.NewTicker(interval)
	defer ticker.Stop()
	for looks, failing := 1, false; ; looks++ {
		err := r.look(ctx)
		if looks == 1 {
			c.Clock.Release()
		}
		if err == nil && looks%looksPerPrune == 0 {
			err = c.DB.PruneClaimsOfInstance(ctx, c.InstanceID)
		}
		if err == nil && looks%looksPerPrune == 0 && r.lock == nil {
			err = c.DB.EnlistEager(ctx, c.InstanceID) // for SeemsGone
		}
		if !failing && !errors.Is(err, errs.ErrBusy) {
			c.Report(ctx, err)
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

func (r *Recovery) look(ctx context.Context) error {
	c := r.core
	instances, err := c.DB.GetEagerInstances(ctx)
	me := slices.IndexFunc(instances, func(instance store.EagerInstance) bool { return instance.ID == c.InstanceID })
	if err != nil || me < 0 || !instances[me].Beating {
		r.troubledOn = time.Now()
	}
	if err == nil && me < 0 { // it was taken for dead, or could not be listed at the start
		err = c.DB.EnlistEager(ctx, c.InstanceID)
	}
	for _, other := range instances {
		if err == nil && other.ID != c.InstanceID && r.isDead(other) {
			err = r.bury(ctx, other.ID)
		}
	}
	return err
}

// isDead goes by an instance's lock where it has one, and otherwise by its heartbeats. After an outage every instance has
// missed those, so each gets the time for another.
func (r *Recovery) isDead(other store.EagerInstance) bool {
	if held, known := probeLifeLock(r.core.DB.File(), other.ID); known {
		return !held
	}
	return !other.Beating && time.Since(r.troubledOn) > other.Heartbeat+interval
}

// SeemsGone reports whether an instance appears to have died. It is for reports to people, and may say so before
// recovery fails the instance's attempts. file is the database's path.
func SeemsGone(file string, instance store.EagerInstance) bool {
	if held, known := probeLifeLock(file, instance.ID); known {
		return !held
	}
	return instance.Quiet || !instance.Beating
}
