package postgres

import (
	"context"
	"database/sql"
	"errors"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/pgvalue"
	"github.com/liteboss/liteboss/internal/store"
)

func (c controlled) HoldJobs(ctx context.Context, name string, window store.KeyWindow, ids []string, now time.Time) error {
	closesOn := pgvalue.At(window.ClosesOn)
	id, err := c.tx.ExtendWindow(ctx, pggen.ExtendWindowParams{Name: name, SingletonKey: window.Key, ClosesOn: closesOn, Now: pgvalue.At(now)})
	if errors.Is(err, sql.ErrNoRows) {
		id, err = window.ID, c.tx.OpenWindow(ctx, pggen.OpenWindowParams{ID: window.ID, Name: name, SingletonKey: window.Key, ClosesOn: closesOn})
		if err == nil {
			err = c.tx.Notify(ctx, name) // other processes' polls see no blocked job
		}
	}
	if err != nil {
		return err
	}
	return c.tx.HoldJobs(ctx, id, name, pgvalue.List(ids))
}

func (c controlled) FirstClosing(ctx context.Context, name string) (time.Time, error) {
	if added, err := c.tx.Added(ctx); !added {
		return time.Time{}, err
	}
	closesOn, err := c.tx.FirstClosing(ctx, name)
	_, err = column.Found(err)
	return closesOn.Time, err
}

// ReleaseJobs locks the windows in a statement of its own, so that the next sees every job that was put in them.
func (c controlled) ReleaseJobs(ctx context.Context, name string, now time.Time, limit int) (more bool, err error) {
	windows, err := c.tx.LockClosedWindows(ctx, name, pgvalue.At(now), int64(limit))
	if err != nil || len(windows) == 0 {
		return false, err
	}
	c.tx.Wake(name)
	released, err := c.tx.ReleaseJobs(ctx, name, pgvalue.List(windows), int64(limit))
	if err != nil || int(released) == limit {
		return true, err
	}
	return len(windows) == limit, c.tx.DeleteWindows(ctx, pgvalue.List(windows))
}
