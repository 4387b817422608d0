package postgres

// addition (file): Seams

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/feature/namespace"
	"github.com/liteboss/liteboss/internal/store"
)

// This file is the engine's side of the seams.

var (
	_ store.Transaction = tables{}
	_ namespace.Tables  = tables{}
)

func (t tables) Bare() store.Store { return t }

// stepOp is an operation on a queue's jobs. Its step is nil if the queue is taken for plain, and it then has no transaction.
type stepOp[T any] func(context.Context, *conn.Tx, *store.Step) (T, error)

func inStep[T any](ctx context.Context, t tables, name string, op stepOp[T]) (T, error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) (none T, _ error) {
		step, err := t.env.Seams.Open(ctx, t.in(tx), name)
		if err != nil {
			return none, err
		}
		return op(ctx, tx, step)
	})
}

func (t tables) InStep(ctx context.Context, name string, fn func(context.Context, *store.Step) error) error {
	_, err := inStep(ctx, t, name, func(ctx context.Context, _ *conn.Tx, step *store.Step) (bool, error) { return true, fn(ctx, step) })
	return missingQueue(name, err)
}

// Our own tables may not exist, so a ported statement cannot look for a queue's features itself. Instead it is given a
// stamp: what the queue's row had when this process found it plain. Whatever gives a queue a feature changes its stamp.

// stampFor returns the stamp that guards a send or a claim, or nil if a step has admitted it.
func stampFor(tx *conn.Tx, step *store.Step) *string {
	if step != nil {
		return nil
	}
	return new(tx.Guard)
}

// noQueue is the stamp of a queue that does not exist.
const noQueue = "none"

// guard is the condition under which a statement may run with no step: its queue has no features or, for a send, none that
// concern sends.
type guard struct {
	name string
	send bool
}

// key is what the guard's stamp is kept under. No queue's name has a space.
func (g guard) key() string {
	if g.send {
		return "send " + g.name
	}
	return g.name
}

// recheck reads a queue's stamp and, if that is not the one that the caller went by, whether the guard fails.
func (t tables) recheck(ctx context.Context, tx *conn.Tx, g guard, stamp string) (changed, featured bool, _ error) {
	name := g.name
	current, err := tx.GetQueueStamp(ctx, name)
	if exists, err := column.Found(err); err != nil {
		return false, false, err
	} else if !exists {
		current = noQueue
	}
	if current == stamp {
		return false, false, nil
	}
	controls, err := store.ControlsOf(ctx, t.in(tx), name)
	featured = controls.Featured && (!g.send || t.env.Seams.ConcernSends(controls))
	if t.env.Seams.Note(name, controls); err == nil && !featured {
		tx.KeepStamp(g.key(), current)
	}
	return true, featured, err
}

// guarded runs a send or a claim: in one guarded statement if the queue is likely plain, and otherwise in a step.
// effective tells from op's result that the guard let it through.
func guarded[T any](ctx context.Context, t tables, g guard, likelyPlain bool, effective func(T) bool, op stepOp[T]) (T, error) {
	if likelyPlain {
		var featured bool
		result, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) (result T, err error) {
			for changed := true; changed && !featured && err == nil; {
				tx.Guard = tx.Stamp(g.key())
				if result, err = op(ctx, tx, nil); err != nil || effective(result) {
					break
				}
				changed, featured, err = t.recheck(ctx, tx, g, tx.Guard)
			}
			return result, err
		})
		if !featured {
			return result, err
		}
	}
	return inStep(ctx, t, g.name, op)
}

// followed runs a change of jobs, in a step if a feature follows such changes and the queue has any.
func followed[T any](ctx context.Context, t tables, name string, follows bool, op stepOp[T]) (T, error) {
	if !follows || t.env.Seams.LikelyPlain(name) {
		var featured bool
		result, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) (none T, err error) {
			if follows {
				_, featured, err = t.recheck(ctx, tx, guard{name: name}, tx.Stamp(name))
			}
			if featured || err != nil {
				return none, err
			}
			return op(ctx, tx, nil)
		})
		if !featured {
			return result, err
		}
	}
	return inStep(ctx, t, name, op)
}

// ifAdded is run for a query on our own tables, which finds nothing where they do not exist.
func ifAdded[T any](ctx context.Context, t tables, op func(context.Context, *conn.Tx) (T, error)) (T, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (nothing T, _ error) {
		if added, err := tx.Added(ctx); !added {
			return nothing, err
		}
		return op(ctx, tx)
	})
}

// hasLaterTables reports whether the role may use the tables that the first release did not install.
func hasLaterTables(ctx context.Context, tx *conn.Tx) (bool, error) {
	rights, err := tx.Rights(ctx)
	return rights.UpToDate && rights.Readable && rights.Writable, err
}

func readsLaterTables(ctx context.Context, tx *conn.Tx) (bool, error) {
	rights, err := tx.Rights(ctx)
	return rights.UpToDate && rights.Readable, err
}

// withLaterTables runs op if hasLaterTables.
func (t tables) withLaterTables(ctx context.Context, op conn.Op) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if has, err := hasLaterTables(ctx, tx); !has {
			return err
		}
		return op(ctx, tx)
	})
}

func (t tables) GetControls(ctx context.Context, names []string) (map[string]store.Controls, error) {
	return ifAdded(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]store.Controls, error) {
		if later, err := readsLaterTables(ctx, tx); err != nil {
			return nil, err
		} else if !later {
			return store.FirstControlsByName(tx.GetFirstControls(ctx, value.List(names)))
		}
		return store.ControlsByName(tx.GetControls(ctx, value.List(names)))
	})
}

func (t tables) WallTime(ctx context.Context) (time.Time, error) {
	now, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) (value.Time, error) {
		if tx.Now.Valid {
			return tx.Now, nil
		}
		return tx.GetWallTime(ctx, tx.Now)
	})
	return now.Time, err
}

// changeTurn keeps a change of the controls from waiting, on a connection of the pool, for the row lock of another.
const changeTurn store.Turn = "change"

func turnTask(name string, turn store.Turn) string { return "liteboss " + string(turn) + " " + name }

func (t tables) TakeTurn(ctx context.Context, name string, turn store.Turn) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if turn == store.CreateTurn {
			return tx.Lock(ctx, createTask)
		}
		return tx.TakeTurn(ctx, turnTask(name, turn))
	})
}

func (t tables) LockControls(ctx context.Context, name string, purpose store.Purpose) (bool, error) {
	rows, err := ifAdded(ctx, t, func(ctx context.Context, tx *conn.Tx) (int64, error) {
		switch {
		case purpose == store.ToRelyOn:
			return tx.RelyOnControls(ctx, name)
		case purpose == store.ToShed && tx.Scope == conn.CallersTransaction:
			return 0, nil // which would keep every sender of labels waiting for as long as it liked
		case purpose == store.ToShed:
			return tx.LockIdleControls(ctx, name)
		}
		if err := tx.TakeTurn(ctx, turnTask(name, changeTurn)); err != nil {
			return 0, err
		}
		if _, err := tx.LockControlsToChange(ctx, name); err != nil {
			return 0, err
		}
		return 1, tx.RestampQueue(ctx, name)
	})
	return rows > 0, err
}

func (t tables) PutControls(ctx context.Context, name string, controls store.Controls) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := requireAdditions(ctx, tx); err != nil {
			return err
		}
		tx.Wake(name)
		before, err := store.ControlsOf(ctx, t.in(tx), name)
		if err == nil {
			err = tx.PutControls(ctx, pggen.PutControlsParams(controls.Row(name)))
		}
		if later := controls.LaterRow(name); err == nil && later != before.LaterRow(name) {
			if err = requireLaterTables(ctx, tx); err == nil {
				err = tx.PutLaterControls(ctx, pggen.PutLaterControlsParams(later))
			}
		}
		if err != nil || before.MaxSize == controls.MaxSize {
			return err
		}
		// Under the old limit, arrivals may have gone unnoted. So the next send is to count.
		return t.in(tx).noteIntake(ctx, name, controls.MaxSize, controls.MaxSize)
	})
}

func requireAdditions(ctx context.Context, tx *conn.Tx) error {
	added, err := tx.Added(ctx)
	if err == nil && !added {
		return lacksAdditions(tx)
	}
	return err
}

func requireLaterTables(ctx context.Context, tx *conn.Tx) error {
	has, err := hasLaterTables(ctx, tx)
	if err == nil && !has {
		return lacksAdditions(tx)
	}
	return err
}

func lacksAdditions(tx *conn.Tx) error {
	return errs.New(errs.ErrInvalid, "", "schema %s lacks the tables of liteboss's additions, or this role may not read them: "+
		"Start once without NoMigrate, as a role that may create tables there and refer to its queue table", tx.Schema())
}

// GetStandings looks twice for a job that is missing: one that is failed meanwhile is deleted, and inserted again.
func (t tables) GetStandings(ctx context.Context, name string, ids []string) ([]store.Standing, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.GetStandingsRow, error) {
		rows, err := tx.GetStandings(ctx, pggen.GetStandingsParams{Name: name, Ids: value.List(ids)})
		if err != nil || len(rows) == len(ids) {
			return rows, err
		}
		return tx.GetStandings(ctx, pggen.GetStandingsParams{Name: name, Ids: value.List(ids)})
	})
	return column.Mapped(rows, func(row *pggen.GetStandingsRow) store.Standing {
		return store.Standing{ID: row.ID, State: store.State(row.State), Attempt: int(row.RetryCount), StartedOn: row.StartedOn.Time}
	}), err
}

// addition: Namespaces
func (t tables) GetNamespace(ctx context.Context, path string) ([]namespace.Member, error) {
	return ifAdded(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]namespace.Member, error) {
		return namespace.Members(tx.GetNamespace(ctx, path))
	})
}
