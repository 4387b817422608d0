package postgres

import (
	"context"
	"database/sql"
	"errors"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/feature/window"
)

var _ window.Tables = tables{}

func (t tables) HoldJobs(ctx context.Context, name string, w window.Window, ids []string, now time.Time) error {
	closesOn := value.At(w.ClosesOn)
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		held, err := tx.ExtendWindow(ctx, pggen.ExtendWindowParams{Name: name, SingletonKey: w.Key, ClosesOn: closesOn, Now: value.At(now)})
		if errors.Is(err, sql.ErrNoRows) {
			held = &pggen.ExtendWindowRow{ID: w.ID, Sooner: true}
			err = tx.OpenWindow(ctx, pggen.OpenWindowParams{ID: w.ID, Name: name, SingletonKey: w.Key, ClosesOn: closesOn})
		}
		if err == nil && held.Sooner {
			err = tx.Notify(ctx, name) // other processes' polls see no blocked job
		}
		if err != nil {
			return err
		}
		return tx.HoldJobs(ctx, held.ID, name, value.List(ids))
	})
}

func (t tables) FirstClosing(ctx context.Context, name string) (time.Time, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (time.Time, error) {
		closesOn, err := tx.FirstClosing(ctx, name)
		_, err = column.Found(err)
		return closesOn.Time, err
	})
}

// ReleaseJobs locks the windows in a statement of its own, so that the next sees every job that was put in them.
func (t tables) ReleaseJobs(ctx context.Context, name string, now time.Time, limit int) (more bool, err error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		windows, err := tx.LockClosedWindows(ctx, name, value.At(now), int64(limit))
		if err != nil || len(windows) == 0 {
			return false, err
		}
		tx.Wake(name)
		released, err := tx.ReleaseJobs(ctx, name, value.List(windows), int64(limit))
		if err != nil || int(released) == limit {
			return true, err
		}
		return len(windows) == limit, tx.DeleteWindows(ctx, value.List(windows))
	})
}
