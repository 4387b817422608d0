// Package addition is what liteboss adds to pg-boss's queues: size limits, delays, windows, waiting limits, rate
// limits, namespaces, labels and encryption. It wraps an engine's store, so that the ported code above and below it
// stays as pg-boss has it.
//
// A send or a fetch first goes straight to the engine, which refuses it if the queue has controls to enforce. From then
// on this process runs that queue's sends and fetches in a transaction that reads the controls and applies them.
package addition

import (
	"context"
	"database/sql"
	"sync"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/seal"
	"github.com/liteboss/liteboss/internal/store"
)

// shared is what a database and its transactions have in common.
type shared struct {
	keys  *seal.Keys
	clock clock.Clock
	// enforced holds the queues that had controls to enforce when last seen. It only saves the engine's refusal.
	enforced sync.Map
}

// wrapped is a store with the additions.
type wrapped struct {
	store.Store
	*shared
}

type database struct {
	wrapped
	store.Connection
}

// Wrap returns db with the additions.
func Wrap(db store.Database, keys *seal.Keys, clock clock.Clock) store.Database {
	return database{wrapped{db, &shared{keys: keys, clock: clock}}, db}
}

func (d database) WithTx(tx *sql.Tx) store.Store { return wrapped{d.Connection.WithTx(tx), d.shared} }

func (s wrapped) Atomic(ctx context.Context, fn func(context.Context, store.Store) error) error {
	return s.Store.Atomic(ctx, func(ctx context.Context, tx store.Store) error { return fn(ctx, wrapped{tx, s.shared}) })
}

func (s *shared) isEnforced(name string) bool {
	_, enforced := s.enforced.Load(name)
	return enforced
}

// step is one transaction on a queue, with its controls.
type step struct {
	store.Controls
	*shared
	name string
	tx   store.Controlled
}

// control runs fn in a transaction. Its result counts only if that commits.
func control[T any](ctx context.Context, s wrapped, name string, fn func(context.Context, step) (T, error)) (result T, err error) {
	err = s.Control(ctx, name, func(ctx context.Context, tx store.Controlled, controls store.Controls) (err error) {
		if !controls.Enforced {
			s.enforced.Delete(name)
		} else if !s.isEnforced(name) {
			s.enforced.Store(name, nil)
		}
		result, err = fn(ctx, step{controls, s.shared, name, tx})
		return err
	})
	if err != nil {
		var zero T
		return zero, err
	}
	return result, nil
}
