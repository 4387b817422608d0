package sqlite

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
)

// controlled implements store.Controlled.
type controlled struct {
	tables
	tx *litedb.Tx
}

func controlledIn(tx *litedb.Tx) controlled { return controlled{tables{run: tx, controlled: true}, tx} }

func (t tables) Control(ctx context.Context, name string, fn func(context.Context, store.Controlled, store.Controls) error) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *litedb.Tx) error {
		s := controlledIn(tx)
		controls, err := store.ControlsOf(ctx, s, name)
		if err != nil {
			return err
		}
		return fn(ctx, s, controls)
	})
}

func (t tables) GetControls(ctx context.Context, names []string) (map[string]store.Controls, error) {
	return read(ctx, t, func(ctx context.Context, tx *litedb.Tx) (map[string]store.Controls, error) {
		return store.ControlsByName(tx.GetControls(ctx, jsonList(names)))
	})
}

func (t tables) GetNamespace(ctx context.Context, path string) ([]store.Member, error) {
	return read(ctx, t, func(ctx context.Context, tx *litedb.Tx) ([]store.Member, error) {
		return store.Members(tx.GetNamespace(ctx, path))
	})
}

func (t tables) UnfinishedJobs(ctx context.Context, name string, ids []string) ([]string, error) {
	return read(ctx, t, func(ctx context.Context, tx *litedb.Tx) ([]string, error) {
		return tx.UnfinishedJobs(ctx, name, jsonList(ids))
	})
}

// TakeTurn has nothing to wait for, since the transaction holds the one write lock.
func (c controlled) TakeTurn(context.Context, string, store.Turn) (time.Time, error) {
	return instant(c.tx.Now), nil
}

func (c controlled) LockControls(ctx context.Context, name string) (store.Controls, error) {
	return store.ControlsOf(ctx, c, name)
}

func (c controlled) PutControls(ctx context.Context, name string, controls store.Controls) error {
	before, err := store.ControlsOf(ctx, c, name)
	if err == nil {
		err = c.tx.PutControls(ctx, sqlitegen.PutControlsParams(controls.Row(name)))
	}
	if err == nil && before.MaxSize == 0 {
		err = c.tx.RecountWaiting(ctx, name)
	}
	if err == nil && before.MaxWait != controls.MaxWait {
		err = c.tx.BringBackJobs(ctx, name)
	}
	c.tx.Wake(name)
	return err
}

func (c controlled) CountWaiting(ctx context.Context, name string, _ int) (int, error) {
	waiting, err := c.tx.GetWaiting(ctx, name)
	return int(waiting), err
}

func (c controlled) SetRootID(ctx context.Context, job store.JobRef, rootID string) error {
	return c.tx.SetRootID(ctx, rootID, job.Name, job.ID)
}

func (c controlled) GetStarts(ctx context.Context, name string, since time.Time) (store.Starts, error) {
	row, err := c.tx.GetStarts(ctx, name, since.UnixMicro())
	if ok, err := column.Found(err); !ok {
		return store.Starts{}, err
	}
	return store.Starts{Jobs: int(row.Jobs), Oldest: instant(row.Oldest), Newest: instant(row.Newest)}, nil
}

func (c controlled) AddStarts(ctx context.Context, name string, jobs int, now, since time.Time) error {
	if err := c.tx.AddStarts(ctx, name, now.UnixMicro(), int64(jobs)); err != nil {
		return err
	}
	return c.tx.ForgetStarts(ctx, name, since.UnixMicro())
}

func (c controlled) RewindStarts(ctx context.Context, name string, now time.Time) error {
	return c.tx.RewindStarts(ctx, now.UnixMicro(), name)
}

// inherit follows the making of dead letters or redriven jobs.
func inherit(ctx context.Context, tx *litedb.Tx, source string, heirs ...store.Heir) error {
	for _, heir := range heirs {
		if err := tx.AddWaiting(ctx, 1, heir.Name); err != nil {
			return err
		}
	}
	return store.Inherit(ctx, controlledIn(tx), source, heirs)
}

// leaveQueue does for a controlled queue's claimed jobs what a trigger does for every other change.
func leaveQueue(ctx context.Context, tx *litedb.Tx, name string, rows candidates) error {
	if err := tx.AddWaiting(ctx, -int64(len(rows)), name); err != nil {
		return err
	}
	return tx.UnlistLabels(ctx, seqsOf(rows))
}
