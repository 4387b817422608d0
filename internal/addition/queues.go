package addition

import (
	"context"

	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/store"
)

func (s wrapped) CreateQueue(ctx context.Context, name string, settings *store.QueueSettings) error {
	if settings.Controls == (store.ControlChanges{}) {
		return s.Store.CreateQueue(ctx, name, settings)
	}
	_, err := control(ctx, s, name, func(ctx context.Context, s step) (bool, error) { return true, s.create(ctx, settings) })
	return err
}

func (s step) create(ctx context.Context, settings *store.QueueSettings) error {
	if _, err := s.tx.TakeTurn(ctx, s.name, store.CreateTurn); err != nil {
		return err
	}
	existing, err := s.tx.GetQueues(ctx, []string{s.name}, "", 1)
	if err != nil {
		return err
	}
	if len(existing) == 0 {
		if err := s.tx.CreateQueue(ctx, s.name, settings); err != nil {
			return err
		}
		return s.change(ctx, settings)
	}
	// An existing queue is left as it is, but its sender must not take it for encrypted.
	controls, err := store.ControlsOf(ctx, s.tx, s.name)
	if err == nil && settings.Controls.Encrypt != nil && !controls.Encrypt {
		return fault.New(fault.ErrConflict, "", "Queue %s exists and is not encrypted: encrypt can only be set at creation", s.name)
	}
	return err
}

func (s wrapped) UpdateQueue(ctx context.Context, name string, settings *store.QueueSettings) error {
	if settings.Controls == (store.ControlChanges{}) && settings.DeadLetter == nil {
		return s.Store.UpdateQueue(ctx, name, settings)
	}
	_, err := control(ctx, s, name, func(ctx context.Context, s step) (bool, error) {
		if err := s.tx.UpdateQueue(ctx, name, settings); err != nil {
			return false, err
		}
		return true, s.change(ctx, settings)
	})
	return err
}

func (s step) change(ctx context.Context, settings *store.QueueSettings) error {
	c, err := s.tx.LockControls(ctx, s.name)
	if changes := settings.Controls; err == nil && changes != (store.ControlChanges{}) {
		set(&c.MaxSize, changes.MaxSize)
		set(&c.Delay, changes.Delay)
		set(&c.Window, changes.Window)
		set(&c.MaxWait, changes.MaxWait)
		set(&c.RateLimit, changes.RateLimit)
		set(&c.Namespace, changes.Namespace)
		set(&c.Priority, changes.Priority)
		set(&c.Encrypt, changes.Encrypt)
		c.Sealed = c.Sealed || c.Encrypt
		c.Enforced = c != store.Controls{Namespace: c.Namespace, Priority: c.Priority}
		err = s.tx.PutControls(ctx, s.name, c)
	}
	if err == nil && c.Encrypt && settings.DeadLetter != nil {
		// Marked ahead of its first dead letter, since Node's supervisor may be the one to make it.
		_, err = store.Mark(ctx, s.tx, *settings.DeadLetter, store.Marks{Sealed: true})
	}
	return err
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
