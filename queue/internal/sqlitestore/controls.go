package sqlitestore

// addition (file): Seams

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/namespace"
	"github.com/liteboss/liteboss/internal/store"
)

// This file is the engine's side of the seams.

var (
	_ store.Transaction = tables{}
	_ namespace.Tables  = tables{}
)

func (t tables) Bare() store.Store { return t }

func (t tables) open(ctx context.Context, tx *conn.Tx, name string) (*store.Step, error) {
	return t.env.Seams.Open(ctx, t.on(tx), name)
}

// openFor is open, or a nil step if no feature anywhere follows the cause.
func (t tables) openFor(ctx context.Context, tx *conn.Tx, name string, cause store.Cause) (*store.Step, error) {
	if !t.env.Seams.Follow(cause) {
		return nil, nil
	}
	return t.open(ctx, tx, name)
}

// openForEnd is openFor, for the end of some attempts.
func (t tables) openForEnd(ctx context.Context, tx *conn.Tx, name string, cause store.Cause, targets []store.Target) (*store.Step, error) {
	if !t.env.Seams.FollowEnd(cause, targets) {
		return nil, nil
	}
	return t.open(ctx, tx, name)
}

func (t tables) InStep(ctx context.Context, name string, fn func(context.Context, *store.Step) error) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		step, err := t.open(ctx, tx, name)
		if err != nil {
			return err
		}
		return fn(ctx, step)
	})
}

func (t tables) GetControls(ctx context.Context, names []string) (map[string]store.Controls, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]store.Controls, error) {
		byName, err := store.ControlsByName(tx.GetControls(ctx, jsonList(names)))
		if lacksLaterTable(err) {
			return store.FirstControlsByName(tx.GetFirstControls(ctx, jsonList(names)))
		}
		return byName, err
	})
}

func (t tables) WallTime(ctx context.Context) (time.Time, error) { return t.Now(ctx) }

// TakeTurn and LockControls have nothing to wait for, since the transaction holds the one write lock.
func (tables) TakeTurn(context.Context, string, store.Turn) error { return nil }

func (tables) LockControls(context.Context, string, store.Purpose) (bool, error) { return true, nil }

func (t tables) PutControls(ctx context.Context, name string, controls store.Controls) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		before, err := store.ControlsOf(ctx, t.on(tx), name)
		if err == nil {
			err = tx.PutControls(ctx, sqlitegen.PutControlsParams(controls.Row(name)))
		}
		if later := controls.LaterRow(name); err == nil && later != before.LaterRow(name) {
			err = needingLaterTables(tx.PutLaterControls(ctx, sqlitegen.PutLaterControlsParams(later)))
		}
		if err == nil && before.MaxSize == 0 {
			err = tx.RecountWaiting(ctx, name)
		}
		if err == nil && before.MaxWait != controls.MaxWait {
			err = tx.BringBackJobs(ctx, name)
		}
		tx.Wake(name)
		return err
	})
}

func (t tables) GetStandings(ctx context.Context, name string, ids []string) ([]store.Standing, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetStandingsRow, error) {
		return tx.GetStandings(ctx, sqlitegen.GetStandingsParams{Name: name, Ids: jsonList(ids)})
	})
	return column.Mapped(rows, func(row *sqlitegen.GetStandingsRow) store.Standing {
		return store.Standing{ID: row.ID, State: states[row.State], Attempt: int(row.RetryCount), StartedOn: instantAt(row.StartedOn)}
	}), err
}

// addition: Namespaces
func (t tables) GetNamespace(ctx context.Context, path string) ([]namespace.Member, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]namespace.Member, error) {
		return namespace.Members(tx.GetNamespace(ctx, path))
	})
}
