package sqlitestore

// addition (file): Window

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/window"
	"github.com/liteboss/liteboss/internal/store"
)

var _ window.Tables = tables{}

// ExtendWindows and OpenWindows need tell nobody: other processes' polls read the first closing.
func (t tables) ExtendWindows(ctx context.Context, name string, keys []string, closesOn, now time.Time) (map[string]string, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]string, error) {
		rows, err := tx.ExtendWindows(ctx, sqlitegen.ExtendWindowsParams{
			Name: name, Keys: jsonList(keys), ClosesOn: closesOn.UnixMicro(), Now: now.UnixMicro(),
		})
		byKey := make(map[string]string, len(rows))
		for _, row := range rows {
			byKey[row.SingletonKey] = row.ID
		}
		return byKey, err
	})
}

func (t tables) OpenWindows(ctx context.Context, name string, keyOf map[string]string, closesOn time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.OpenWindows(ctx, sqlitegen.OpenWindowsParams{Name: name, ClosesOn: closesOn.UnixMicro(), Windows: jsonObject(keyOf)})
	})
}

func (t tables) HoldJobs(ctx context.Context, name string, windowOf map[string]string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.AddHolds(ctx, sqlitegen.AddHoldsParams{Name: name, Holds: jsonObject(windowOf)}); err != nil {
			return err
		}
		return tx.BlockJobs(ctx, sqlitegen.BlockJobsParams{Name: name, Ids: jsonList(slices.Collect(maps.Keys(windowOf)))})
	})
}

func (t tables) FirstClosing(ctx context.Context, name string) (time.Time, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (time.Time, error) {
		closesOn, err := tx.FirstClosing(ctx, name)
		if ok, err := column.Found(err); !ok {
			return time.Time{}, err
		}
		return instant(closesOn), nil
	})
}

func (t tables) ReleaseJobs(ctx context.Context, name string, since, now time.Time, limit int) (more bool, err error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		holds, err := tx.ClosedHolds(ctx, sqlitegen.ClosedHoldsParams{
			Name: name, Since: since.UnixMicro(), Now: now.UnixMicro(), MaxRows: int64(limit),
		})
		if err != nil {
			return false, err
		}
		var windows, ids []string
		for _, hold := range holds {
			if windows = append(windows, hold.ID); hold.JobID != nil {
				ids = append(ids, *hold.JobID)
			}
		}
		return len(holds) == limit, releaseHeld(ctx, tx, name, windows, ids)
	})
}

func (t tables) ReleaseListed(ctx context.Context, name string, ids []string, now time.Time) ([]string, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (released []string, _ error) {
		holds, err := tx.ClosedHoldsOf(ctx, sqlitegen.ClosedHoldsOfParams{Name: name, Ids: jsonList(ids), Now: now.UnixMicro()})
		if err != nil {
			return nil, err
		}
		var windows []string
		for _, hold := range holds {
			windows, released = append(windows, hold.ID), append(released, hold.JobID)
		}
		return released, releaseHeld(ctx, tx, name, windows, released)
	})
}

// releaseHeld takes jobs out of their closed windows, and removes those that are then empty.
func releaseHeld(ctx context.Context, tx *conn.Tx, name string, windows, ids []string) error {
	if len(windows) == 0 {
		return nil
	}
	tx.Wake(name)
	list := jsonList(ids)
	err := tx.ReleaseJobs(ctx, sqlitegen.ReleaseJobsParams{Now: tx.Now, Name: name, Ids: list})
	if err == nil {
		err = tx.DeleteHolds(ctx, sqlitegen.DeleteHoldsParams{Name: name, Ids: list})
	}
	if err != nil {
		return err
	}
	return tx.DeleteEmptyWindows(ctx, jsonList(slices.Compact(windows)))
}

func (t tables) IsHeld(ctx context.Context, name, id string) (bool, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		return tx.IsHeld(ctx, sqlitegen.IsHeldParams{Name: name, ID: id})
	})
}

func (t tables) FirstBlocked(ctx context.Context, name string, startBy time.Time, limit int) ([]window.Place, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (first []window.Place, _ error) {
		for _, deferred := range []bool{false, true} {
			rows, err := tx.FirstBlocked(ctx, sqlitegen.FirstBlockedParams{
				Name: name, Deferred: deferred, StartBy: startBy.UnixMicro(), MaxRows: int64(limit),
			})
			if err != nil {
				return nil, err
			}
			for _, row := range rows {
				first = append(first, window.Place{ID: row.ID, Priority: row.Priority, CreatedOn: instant(row.CreatedOn)})
			}
		}
		slices.SortStableFunc(first, func(a, b window.Place) int {
			return cmp.Or(cmp.Compare(b.Priority, a.Priority), a.CreatedOn.Compare(b.CreatedOn))
		})
		return first[:min(len(first), limit)], nil
	})
}

func (t tables) FirstReady(ctx context.Context, request *store.FetchRequest, now time.Time, limit int) ([]window.Ready, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]window.Ready, error) {
		rows, err := tx.FirstReady(ctx, sqlitegen.FirstReadyParams{
			Name: request.Name, Policy: string(request.Policy), Labels: jsonObject(request.Labels), LimitsGroups: request.Groups.Default > 0,
			Now: now.UnixMicro(), MaxRows: int64(limit),
		})
		return column.Mapped(rows, func(row *sqlitegen.FirstReadyRow) window.Ready {
			return window.Ready{
				Place: window.Place{Priority: row.Priority, CreatedOn: instant(row.CreatedOn)}, StartAfter: instant(row.StartAfter),
				Key: column.OrZero(row.SingletonKey), Group: column.OrZero(row.GroupID),
				Labelled: row.Labelled, KeyBusy: row.KeyBusy, GroupActive: int(row.GroupActive),
			}
		}), err
	})
}
