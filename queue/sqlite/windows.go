package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/window"
)

var _ window.Tables = tables{}

// HoldJobs need tell nobody: other processes' polls read the first closing.
func (t tables) HoldJobs(ctx context.Context, name string, w window.Window, ids []string, now time.Time) error {
	closesOn := w.ClosesOn.UnixMicro()
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		id, err := tx.ExtendWindow(ctx, sqlitegen.ExtendWindowParams{Name: name, SingletonKey: w.Key, ClosesOn: closesOn, Now: now.UnixMicro()})
		if errors.Is(err, sql.ErrNoRows) {
			id, err = w.ID, tx.OpenWindow(ctx, sqlitegen.OpenWindowParams{ID: w.ID, Name: name, SingletonKey: w.Key, ClosesOn: closesOn})
		}
		if err == nil {
			err = tx.AddHolds(ctx, name, id, jsonList(ids))
		}
		if err != nil {
			return err
		}
		return tx.BlockJobs(ctx, name, jsonList(ids))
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

func (t tables) ReleaseJobs(ctx context.Context, name string, now time.Time, limit int) (more bool, err error) {
	return writeJobs(ctx, t, name, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		holds, err := tx.ClosedHolds(ctx, name, now.UnixMicro(), int64(limit))
		for _, hold := range holds {
			if err == nil && hold.JobID != nil {
				err = tx.ReleaseJob(ctx, sqlitegen.ReleaseJobParams{Name: name, ID: *hold.JobID, ClosedOn: hold.ClosesOn, Now: tx.Now})
			}
			if err == nil && hold.JobID != nil {
				err = tx.DeleteHold(ctx, name, *hold.JobID)
			}
		}
		if err != nil {
			return false, err
		}
		windows := slices.Compact(column.Mapped(holds, func(hold *sqlitegen.ClosedHoldsRow) string { return hold.ID }))
		return len(holds) == limit, tx.DeleteEmptyWindows(ctx, jsonList(windows))
	})
}
