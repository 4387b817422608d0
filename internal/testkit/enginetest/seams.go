package enginetest

import (
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// unreachable are limits that no test comes near.
var unreachable = store.Controls{
	MaxSize:   math.MaxInt32 - 1,
	MaxWait:   250 * 365 * 24 * time.Hour,
	RateLimit: store.RateLimit{Count: math.MaxInt32 - 1, Per: time.Second},
	Featured:  true,
}

// listener follows every transition of a queue with those limits, so that an engine has to report them all.
var listener = store.Feature{
	Applies: func(c store.Controls) bool { return c.MaxWait == unreachable.MaxWait },
	Causes:  ^store.Cause(0),
	Follow:  func(context.Context, *store.Step, []store.Transition) error { return nil },
}

func bindThroughSeams(engine store.Engine, env store.Env) store.Database {
	env.Seams = env.Seams.With(listener)
	db := store.Bind(engine, env)
	return limitedDatabase{limited{db}, db}
}

type limitedDatabase struct {
	limited
	store.Connection
}

func (d limitedDatabase) WithTx(tx *sql.Tx) store.Store { return limited{d.Connection.WithTx(tx)} }

// limited gives the unreachable limits to a queue that is created with no controls, and hides them from the API.
type limited struct{ store.Store }

func (l limited) Atomic(ctx context.Context, fn func(context.Context, store.Store) error) error {
	return l.Store.Atomic(ctx, func(ctx context.Context, tx store.Store) error { return fn(ctx, limited{tx}) })
}

func (l limited) CreateQueue(ctx context.Context, name string, settings *store.QueueSettings) error {
	if err := l.Store.CreateQueue(ctx, name, settings); err != nil {
		return err
	}
	return l.InStep(ctx, name, func(ctx context.Context, step *store.Step) error {
		if _, err := step.Tx.LockControls(ctx, name, store.ToChange); err != nil || step.Controls != (store.Controls{}) {
			return err
		}
		return step.Tx.PutControls(ctx, name, unreachable)
	})
}

func (l limited) GetControls(ctx context.Context, names []string) (map[string]store.Controls, error) {
	byName, err := l.Store.GetControls(ctx, names)
	for name, controls := range byName {
		hide(&controls.MaxSize, unreachable.MaxSize)
		hide(&controls.MaxWait, unreachable.MaxWait)
		hide(&controls.RateLimit, unreachable.RateLimit)
		byName[name] = controls
	}
	return byName, err
}

func hide[T comparable](setting *T, injected T) {
	if *setting == injected {
		*setting = *new(T)
	}
}
