package postgres

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/pgdb"
	"github.com/liteboss/liteboss/internal/pgvalue"
	"github.com/liteboss/liteboss/internal/store"
)

// controlled implements store.Controlled.
type controlled struct {
	tables
	tx *pgdb.Tx
}

func controlledIn(tx *pgdb.Tx) controlled { return controlled{tables{on: tx, controlled: true}, tx} }

func (t tables) Control(ctx context.Context, name string, fn func(context.Context, store.Controlled, store.Controls) error) error {
	return missingQueue(name, t.on.Transact(ctx, func(ctx context.Context, tx *pgdb.Tx) error {
		s := controlledIn(tx)
		controls, err := store.ControlsOf(ctx, s, name)
		if err != nil {
			return err
		}
		return fn(ctx, s, controls)
	}))
}

// unlessControlled runs a send or a fetch, which has no effect unless the queue's row still has the stamp that it is
// given: the one with which this process found the queue free of controls. Our own tables may not exist, so the
// statement cannot look at them itself. op reports whether it had an effect.
func (t tables) unlessControlled(ctx context.Context, tx *pgdb.Tx, name string, op func(stamp *string) (bool, error)) error {
	if t.controlled {
		_, err := op(nil)
		return err
	}
	for stamp := tx.Stamp(name); ; {
		if stamp != "" {
			if effective, err := op(&stamp); effective || err != nil {
				return err
			}
		}
		current, err := tx.GetQueueStamp(ctx, name)
		if exists, err := column.Found(err); !exists || current == stamp {
			return err
		}
		controls, err := store.ControlsOf(ctx, tables{on: tx}, name)
		if err != nil {
			return err
		}
		if controls.Enforced {
			return store.ErrControlled
		}
		stamp = current
		tx.KeepStamp(name, stamp)
	}
}

// ifAdded is run for a read of our own tables, which finds nothing where they do not exist.
func ifAdded[T any](ctx context.Context, t tables, op func(context.Context, *pgdb.Tx) (T, error)) (T, error) {
	return run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) (nothing T, _ error) {
		if added, err := tx.Added(ctx); !added {
			return nothing, err
		}
		return op(ctx, tx)
	})
}

func (t tables) GetControls(ctx context.Context, names []string) (map[string]store.Controls, error) {
	return ifAdded(ctx, t, func(ctx context.Context, tx *pgdb.Tx) (map[string]store.Controls, error) {
		return store.ControlsByName(tx.GetControls(ctx, pgvalue.List(names)))
	})
}

func (t tables) GetNamespace(ctx context.Context, path string) ([]store.Member, error) {
	return ifAdded(ctx, t, func(ctx context.Context, tx *pgdb.Tx) ([]store.Member, error) {
		return store.Members(tx.GetNamespace(ctx, path))
	})
}

func (t tables) UnfinishedJobs(ctx context.Context, name string, ids []string) ([]string, error) {
	return run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) ([]string, error) {
		return tx.UnfinishedJobs(ctx, name, pgvalue.List(ids))
	})
}

func (t tables) OverdueJobs(ctx context.Context, name string, dueBy time.Time, ids []string, limit int) ([]store.Overdue, error) {
	return run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) ([]store.Overdue, error) {
		return store.OverdueOf(tx.OverdueJobs(ctx, pggen.OverdueJobsParams{
			Name: name, Every: ids == nil, Ids: pgvalue.List(ids), DueBy: pgvalue.At(dueBy), MaxRows: int64(limit),
		}))
	})
}

// Now is the time on the wall, where a caller's transaction would give the time that it began.
func (c controlled) Now(ctx context.Context) (time.Time, error) {
	now, err := c.tx.GetWallTime(ctx, c.tx.Now)
	return now.Time, err
}

func (c controlled) TakeTurn(ctx context.Context, name string, turn store.Turn) (time.Time, error) {
	task := turnTask(name, turn)
	if turn == store.CreateTurn {
		task = createTask
	}
	if err := c.tx.Lock(ctx, task); err != nil {
		return time.Time{}, err
	}
	return c.Now(ctx)
}

func turnTask(name string, turn store.Turn) string { return "liteboss " + string(turn) + " " + name }

func (c controlled) LockControls(ctx context.Context, name string) (store.Controls, error) {
	if err := c.tx.RestampQueue(ctx, name); err != nil {
		return store.Controls{}, err
	}
	return store.ControlsOf(ctx, c, name)
}

func (c controlled) PutControls(ctx context.Context, name string, controls store.Controls) error {
	if err := requireAdditions(ctx, c.tx); err != nil {
		return err
	}
	c.tx.Wake(name)
	return c.tx.PutControls(ctx, pggen.PutControlsParams(controls.Row(name)))
}

func requireAdditions(ctx context.Context, tx *pgdb.Tx) error {
	added, err := tx.Added(ctx)
	if err == nil && !added {
		return fault.New(fault.ErrInvalid, "", "schema %s lacks the tables of liteboss's additions, or this role may not read them: "+
			"Start once without NoMigrate, as a role that may create tables there and refer to its queue table", tx.Schema())
	}
	return err
}

func (c controlled) CountWaiting(ctx context.Context, name string, enough int) (int, error) {
	waiting, err := c.tx.CountWaiting(ctx, name, int64(enough))
	return int(waiting), err
}

func (c controlled) SetRootID(ctx context.Context, job store.JobRef, rootID string) error {
	return c.tx.SetRootID(ctx, rootID, job.Name, job.ID)
}

func (c controlled) GetStarts(ctx context.Context, name string, since time.Time) (store.Starts, error) {
	row, err := c.tx.GetStarts(ctx, name, pgvalue.At(since))
	if ok, err := column.Found(err); !ok {
		return store.Starts{}, err
	}
	return store.Starts{Jobs: int(row.Jobs), Oldest: row.Oldest.Time, Newest: row.Newest.Time}, nil
}

func (c controlled) AddStarts(ctx context.Context, name string, jobs int, now, since time.Time) error {
	return c.tx.AddStarts(ctx, pggen.AddStartsParams{Name: name, Jobs: int64(jobs), Now: pgvalue.At(now), Since: pgvalue.At(since)})
}

func (c controlled) RewindStarts(ctx context.Context, name string, now time.Time) error {
	return c.tx.RewindStarts(ctx, pgvalue.At(now), name)
}
