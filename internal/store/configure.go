package store

// addition (file): Seams

import (
	"context"
)

// configuring stores a queue's controls in the transaction that creates or changes the queue.
type configuring struct{ Store }

func (c configuring) CreateQueue(ctx context.Context, name string, settings *QueueSettings) error {
	if settings.Controls == (ControlChanges{}) {
		return c.Store.CreateQueue(ctx, name, settings)
	}
	return c.InStep(ctx, name, func(ctx context.Context, step *Step) error {
		if err := step.TakeTurn(ctx, CreateTurn); err != nil {
			return err
		}
		switch existing, err := step.Tx.GetQueues(ctx, []string{name}, "", 1); {
		case err != nil:
			return err
		case len(existing) > 0: // and is left as it is
			return step.configure(ctx, settings, step.reread(ctx))
		}
		if err := step.Tx.CreateQueue(ctx, name, settings); err != nil {
			return err
		}
		return step.configure(ctx, settings, step.change(ctx, settings.Controls.apply))
	})
}

func (c configuring) UpdateQueue(ctx context.Context, name string, settings *QueueSettings) error {
	if settings.Controls == (ControlChanges{}) && settings.DeadLetter == nil {
		return c.Store.UpdateQueue(ctx, name, settings)
	}
	return c.InStep(ctx, name, func(ctx context.Context, step *Step) error {
		if settings.Controls == (ControlChanges{}) {
			return step.configure(ctx, settings, step.Tx.UpdateQueue(ctx, name, settings))
		}
		if err := step.change(ctx, settings.Controls.apply); err != nil {
			return err
		}
		if err := step.configure(ctx, settings, step.Tx.UpdateQueue(ctx, name, settings)); err != nil {
			return err
		}
		return step.Shed(ctx, Marks{}, nil)
	})
}

// configure calls the features, unless saving the settings has failed.
func (s *Step) configure(ctx context.Context, settings *QueueSettings, err error) error {
	for _, feature := range s.seams.features {
		if err == nil && feature.Configure != nil {
			err = feature.Configure(ctx, s, settings)
		}
	}
	return err
}
