package sqlitestore

// addition (file): Sample

import (
	"context"
	"database/sql"
	"errors"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) Sample(ctx context.Context, name string) (*store.Sample, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (*store.Sample, error) {
		row, err := tx.SampleQueue(ctx, sqlitegen.SampleQueueParams{Now: tx.Now, Name: name})
		if ok, err := column.Found(err); !ok {
			return nil, err
		}
		sample := &store.Sample{
			At: instant(tx.Now), Paused: row.Paused, Active: int(row.Active),
			Ready: int(row.Ready), Blocked: int(row.Blocked), Deferred: int(row.Queued - row.Ready - row.Blocked),
			Outcomes: store.Outcomes{Completed: row.Completed, Failed: row.Failed, Dropped: row.Dropped},
		}
		if row.Ready == 0 {
			return sample, nil
		}
		// The head may have been claimed since it was counted.
		head, err := tx.GetHead(ctx, sqlitegen.GetHeadParams{Name: name, FirstStart: row.FirstStart})
		sample.Head = &store.Head{ID: head.ID, DueOn: instant(row.FirstStart), Outranked: head.Outranked}
		_, err = column.Found(err)
		return sample, err
	})
}

// AdvanceLedger counts on a reader. If a delete gets in before the write, the next pass tries again.
func (t tables) AdvanceLedger(ctx context.Context, name string) error {
	var until int64
	count := func(ctx context.Context, tx *conn.Tx) (*sqlitegen.CountForLedgerRow, error) {
		until = windowEnd(tx.Now)
		return tx.CountForLedger(ctx, sqlitegen.CountForLedgerParams{Until: until, Name: name})
	}
	row, err := read(ctx, t, count)
	if errors.Is(err, sql.ErrNoRows) {
		if err = t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.OpenLedger(ctx, name) }); err == nil {
			row, err = read(ctx, t, count)
		}
	}
	if ok, err := column.Found(err); !ok || row.MoreCompleted+row.MoreFailed+row.MoreDropped == 0 {
		return err
	}
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.AdvanceLedger(ctx, sqlitegen.AdvanceLedgerParams{
			Name: name, Through: row.Through, Total: row.Completed + row.Failed + row.Dropped,
			Until: until, MoreCompleted: row.MoreCompleted, MoreFailed: row.MoreFailed, MoreDropped: row.MoreDropped,
		})
	})
}

func (t tables) CountSince(ctx context.Context, name string, since time.Time) (store.Traffic, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Traffic, error) {
		row, err := tx.CountSince(ctx, sqlitegen.CountSinceParams{Name: name, Since: since.UnixMicro()})
		return store.Traffic(*row), err
	})
}
