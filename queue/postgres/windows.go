package postgres

// addition (file): Window

import (
	"context"
	"maps"
	"slices"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/feature/window"
	"github.com/liteboss/liteboss/internal/store"
)

var _ window.Tables = tables{}

func (t tables) ExtendWindows(ctx context.Context, name string, keys []string, closesOn, now time.Time) (map[string]string, error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]string, error) {
		rows, err := tx.ExtendWindows(ctx, pggen.ExtendWindowsParams{
			Name: name, Keys: value.List(keys), ClosesOn: value.At(closesOn), Now: value.At(now),
		})
		byKey, sooner := make(map[string]string, len(rows)), false
		for _, row := range rows {
			byKey[row.SingletonKey], sooner = row.ID, sooner || row.Sooner
		}
		if err == nil && sooner {
			err = tx.Notify(ctx, name)
		}
		return byKey, err
	})
}

func (t tables) OpenWindows(ctx context.Context, name string, keyOf map[string]string, closesOn time.Time) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.OpenWindows(ctx, pggen.OpenWindowsParams{Name: name, ClosesOn: value.At(closesOn), Windows: jsonOf(keyOf)}); err != nil {
			return err
		}
		return tx.Notify(ctx, name) // other processes' polls see no blocked job
	})
}

func (t tables) HoldJobs(ctx context.Context, name string, windowOf map[string]string) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.HoldJobs(ctx, pggen.HoldJobsParams{Holds: jsonOf(windowOf), Name: name, Ids: value.List(slices.Collect(maps.Keys(windowOf)))})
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
func (t tables) ReleaseJobs(ctx context.Context, name string, since, now time.Time, limit int) (more bool, err error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		windows, err := tx.LockClosedWindows(ctx, pggen.LockClosedWindowsParams{
			Name: name, Since: value.At(since), Now: value.At(now), MaxRows: int64(limit),
		})
		if err != nil || len(windows) == 0 {
			return false, err
		}
		ids, err := tx.HeldJobs(ctx, pggen.HeldJobsParams{WindowIds: value.List(windows), MaxRows: int64(limit)})
		if err == nil {
			_, err = releaseHeld(ctx, tx, name, windows, ids)
		}
		return len(ids) == limit || len(windows) == limit, err
	})
}

func (t tables) ReleaseListed(ctx context.Context, name string, ids []string, now time.Time) ([]string, error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		windows, err := tx.LockClosedWindowsOf(ctx, pggen.LockClosedWindowsOfParams{Name: name, Ids: value.List(ids), Now: value.At(now)})
		if err != nil || len(windows) == 0 {
			return nil, err
		}
		return releaseHeld(ctx, tx, name, windows, ids)
	})
}

// releaseHeld takes jobs out of closed windows that the transaction has locked, and removes those that are then empty.
func releaseHeld(ctx context.Context, tx *conn.Tx, name string, windows, ids []string) (released []string, _ error) {
	tx.Wake(name)
	released, err := tx.ReleaseJobs(ctx, pggen.ReleaseJobsParams{Name: name, Ids: value.List(ids), Windows: value.List(windows)})
	if err != nil {
		return nil, err
	}
	return released, tx.DeleteEmptyWindows(ctx, value.List(windows))
}

func (t tables) IsHeld(ctx context.Context, name, id string) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		return tx.IsHeld(ctx, pggen.IsHeldParams{Name: name, ID: id})
	})
}

func (t tables) FirstBlocked(ctx context.Context, name string, startBy time.Time, limit int) ([]window.Place, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]window.Place, error) {
		rows, err := tx.FirstBlocked(ctx, pggen.FirstBlockedParams{Name: name, StartBy: value.At(startBy), MaxRows: int64(limit)})
		return column.Mapped(rows, func(row *pggen.FirstBlockedRow) window.Place {
			return window.Place{ID: row.ID, Priority: row.Priority, CreatedOn: row.CreatedOn.Time}
		}), err
	})
}

func (t tables) FirstReady(ctx context.Context, request *store.FetchRequest, now time.Time, limit int) ([]window.Ready, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]window.Ready, error) {
		rows, err := tx.FirstReady(ctx, pggen.FirstReadyParams{
			Name: request.Name, Policy: string(request.Policy), Labels: jsonOf(request.Labels), LimitsGroups: request.Groups.Default > 0,
			Now: value.At(now), MaxRows: int64(limit),
		})
		return column.Mapped(rows, func(row *pggen.FirstReadyRow) window.Ready {
			return window.Ready{
				Place: window.Place{Priority: row.Priority, CreatedOn: row.CreatedOn.Time}, StartAfter: row.StartAfter.Time,
				Key: column.OrZero(row.SingletonKey), Group: column.OrZero(row.GroupID),
				Labelled: row.Labelled, KeyBusy: row.KeyBusy, GroupActive: int(row.GroupActive),
			}
		}), err
	})
}
