package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/store"
)

func (c controlled) HoldJobs(ctx context.Context, name string, window store.KeyWindow, ids []string, now time.Time) error {
	closesOn := window.ClosesOn.UnixMicro()
	id, err := c.tx.ExtendWindow(ctx, sqlitegen.ExtendWindowParams{Name: name, SingletonKey: window.Key, ClosesOn: closesOn, Now: now.UnixMicro()})
	if errors.Is(err, sql.ErrNoRows) {
		id, err = window.ID, c.tx.OpenWindow(ctx, sqlitegen.OpenWindowParams{ID: window.ID, Name: name, SingletonKey: window.Key, ClosesOn: closesOn})
	}
	if err == nil {
		err = c.tx.AddHolds(ctx, name, id, jsonList(ids))
	}
	if err != nil {
		return err
	}
	return c.tx.BlockJobs(ctx, name, jsonList(ids))
}

func (c controlled) FirstClosing(ctx context.Context, name string) (time.Time, error) {
	closesOn, err := c.tx.FirstClosing(ctx, name)
	if ok, err := column.Found(err); !ok {
		return time.Time{}, err
	}
	return instant(closesOn), nil
}

func (c controlled) ReleaseJobs(ctx context.Context, name string, now time.Time, limit int) (more bool, err error) {
	holds, err := c.tx.ClosedHolds(ctx, name, now.UnixMicro(), int64(limit))
	for _, hold := range holds {
		if err == nil && hold.JobID != nil {
			err = c.tx.ReleaseJob(ctx, sqlitegen.ReleaseJobParams{Name: name, ID: *hold.JobID, ClosedOn: hold.ClosesOn, Now: c.tx.Now})
		}
		if err == nil && hold.JobID != nil {
			err = c.tx.DeleteHold(ctx, name, *hold.JobID)
		}
	}
	if err != nil {
		return false, err
	}
	c.tx.Wake(name)
	windows := slices.Compact(column.Mapped(holds, func(hold *sqlitegen.ClosedHoldsRow) string { return hold.ID }))
	return len(holds) == limit, c.tx.DeleteEmptyWindows(ctx, jsonList(windows))
}
