package declare

import (
	"cmp"
	"context"
	"reflect"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// queueChanges has the creations first, so that a queue's dead letter queue may be declared anywhere.
func (w *wanted) queueChanges(ctx context.Context, from store.Store) ([]change, error) {
	if len(w.names) == 0 {
		return nil, nil
	}
	found, err := from.GetQueues(ctx, w.names, "", store.NoLimit)
	if err != nil {
		return nil, err
	}
	controls, err := from.GetControls(ctx, w.names)
	if err != nil {
		return nil, err
	}
	stored := map[string]*store.Queue{}
	for _, queue := range found {
		stored[queue.Name] = queue
	}
	var creations, updates []change
	for _, name := range w.names {
		want, have := w.queues[name], stored[name]
		if have == nil {
			first := *want
			first.DeadLetter = nil
			creations = append(creations, func(ctx context.Context, tx store.Store) error {
				return aboutQueue(name, tx.CreateQueue(ctx, name, &first))
			})
			if want.DeadLetter != nil {
				updates = append(updates, update(name, &store.QueueSettings{Settings: store.Settings{DeadLetter: want.DeadLetter}}))
			}
			continue
		}
		if err := checkFixed(have, controls[name], want); err != nil {
			return nil, err
		}
		whole := withDefaults(*want)
		if whole.Controls = want.Controls.Replacing(controls[name]); whole.Controls != (store.ControlChanges{}) || !matches(have, whole) {
			updates = append(updates, update(name, whole))
		}
	}
	return append(creations, updates...), nil
}

func update(name string, settings *store.QueueSettings) change {
	return func(ctx context.Context, tx store.Store) error {
		if settings.DeadLetter != nil {
			if _, err := core.ReadQueue(ctx, tx, *settings.DeadLetter); err != nil {
				return aboutQueue(name, about("its dead letter queue", err))
			}
		}
		return aboutQueue(name, tx.UpdateQueue(ctx, name, settings))
	}
}

// checkFixed refuses a change to what a queue is created with.
func checkFixed(have *store.Queue, controls store.Controls, want *store.QueueSettings) error {
	return cmp.Or(
		unchanged(have.Name, "policy", have.Policy, want.Policy),
		unchanged(have.Name, "partition", have.Partition, want.Partition),
		unchanged(have.Name, "encrypt", controls.Encrypt, column.OrZero(want.Controls.Encrypt)),
	)
}

func unchanged[T comparable](name, setting string, have, want T) error {
	if have == want {
		return nil
	}
	return errs.New(errs.ErrConflict, "", "Queue %s exists with %s %v, which cannot be changed to %v", name, setting, have, want)
}

// withDefaults returns the settings for an update that resets those which are left out.
//
// pg-boss: plans.js QUEUE_DEFAULTS
func withDefaults(s store.QueueSettings) *store.QueueSettings {
	const day = 24 * 60 * 60
	s.RetryLimit, s.RetryDelay = cmp.Or(s.RetryLimit, new(int64(2))), cmp.Or(s.RetryDelay, new(int64))
	s.RetryBackoff, s.ExpireIn = cmp.Or(s.RetryBackoff, new(false)), cmp.Or(s.ExpireIn, new(int64(15*60)))
	s.Retention, s.DeleteAfter = cmp.Or(s.Retention, new(int64(14*day))), cmp.Or(s.DeleteAfter, new(int64(7*day)))
	s.WarningQueueSize, s.Notify = cmp.Or(s.WarningQueueSize, new(int64)), cmp.Or(s.Notify, new(false))
	s.Cleared = store.Cleared{ClearRetryDelayMax: s.RetryDelayMax == nil, ClearHeartbeat: s.Heartbeat == nil, ClearDeadLetter: s.DeadLetter == nil}
	return &s
}

// matches compares a queue with settings that have their defaults.
func matches(have *store.Queue, s *store.QueueSettings) bool {
	want := store.ReadSettings(*s.RetryLimit, *s.RetryDelay, *s.RetryBackoff, s.RetryDelayMax, *s.ExpireIn, *s.DeleteAfter, s.Heartbeat, s.DeadLetter)
	return reflect.DeepEqual(have.StoredSettings, want) && have.Retention == time.Duration(*s.Retention)*time.Second &&
		int64(have.WarningQueueSize) == *s.WarningQueueSize && have.Notify == *s.Notify
}
