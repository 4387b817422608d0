// Package declare makes a database's queues and schedules match a declaration.
package declare

// addition (package): Declare

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/run/timekeeper"
	"github.com/liteboss/liteboss/internal/store"
)

// Declaration is queue.Declaration in pg-boss's spelling.
type Declaration struct {
	Owner     string
	Queues    map[string]attorney.QueueOptions
	Schedules []timekeeper.Definition
}

// wanted is a declaration that has been checked.
type wanted struct {
	core  *core.Core
	owner string
	// names are in order, so that all processes lock the queues in one.
	names     []string
	queues    map[string]*store.QueueSettings
	schedules []schedule
}

// change is one write that brings the database nearer to the declaration.
type change func(context.Context, store.Store) error

// Apply makes the database match the declaration. If it matches already, Apply only reads. Otherwise it compares again
// in a transaction, under a lock that every declaring process takes.
func (d *Declaration) Apply(ctx context.Context, c *core.Core, on store.Store) error {
	w, err := d.check(c)
	if err != nil {
		return err
	}
	if changes, err := w.changes(ctx, on); len(changes) == 0 {
		return err
	}
	defer w.announce()
	return on.Atomic(ctx, func(ctx context.Context, tx store.Store) error {
		if err := tx.InStep(ctx, "", func(ctx context.Context, step *store.Step) error { return step.TakeTurn(ctx, store.CreateTurn) }); err != nil {
			return err
		}
		changes, err := w.changes(ctx, tx)
		for i := 0; i < len(changes) && err == nil; i++ {
			err = changes[i](ctx, tx)
		}
		return err
	})
}

func (d *Declaration) check(c *core.Core) (_ *wanted, err error) {
	if err := attorney.Text(d.Owner); err != nil {
		return nil, about("the owner", err)
	}
	w := &wanted{core: c, owner: d.Owner, names: slices.Sorted(maps.Keys(d.Queues)), queues: map[string]*store.QueueSettings{}}
	for _, name := range w.names {
		options := d.Queues[name]
		if err = options.CheckCreate(name); err == nil {
			w.queues[name], err = options.Columns()
		}
		if err != nil {
			return nil, aboutQueue(name, err)
		}
	}
	w.schedules, err = checkSchedules(c, d.Schedules)
	return w, err
}

func (w *wanted) changes(ctx context.Context, from store.Store) ([]change, error) {
	queues, err := w.queueChanges(ctx, from)
	if err != nil {
		return nil, err
	}
	schedules, err := w.scheduleChanges(ctx, from)
	if err != nil {
		return nil, err
	}
	return append(queues, schedules...), nil
}

func (w *wanted) announce() {
	for _, name := range w.names {
		w.core.Queues.Evict(name)
	}
	w.core.OnQueues()
	w.core.OnSchedule()
}

// about says which part of a declaration an error is about.
func about(part string, err error) error {
	if err == nil {
		return nil
	}
	return errs.Wrap(err, nil, errs.Code(err), "%s: %v", part, err)
}

func aboutQueue(name string, err error) error { return about(fmt.Sprintf("queue %q", name), err) }
