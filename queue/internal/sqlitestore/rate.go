package sqlitestore

// addition (file): RateLimit

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/rate"
)

var _ rate.Tables = tables{}

func (t tables) GetStarts(ctx context.Context, name string, since time.Time) (rate.Starts, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (rate.Starts, error) {
		row, err := tx.GetStarts(ctx, sqlitegen.GetStartsParams{Name: name, Since: since.UnixMicro()})
		if ok, err := column.Found(err); !ok {
			return rate.Starts{}, err
		}
		return rate.Starts{Jobs: int(row.Jobs), Oldest: instant(row.Oldest), Newest: instant(row.Newest)}, nil
	})
}

func (t tables) AddStarts(ctx context.Context, name string, jobs int, now, since time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.AddStarts(ctx, sqlitegen.AddStartsParams{Name: name, Now: now.UnixMicro(), Jobs: int64(jobs)}); err != nil {
			return err
		}
		return tx.ForgetStarts(ctx, sqlitegen.ForgetStartsParams{Name: name, Since: since.UnixMicro()})
	})
}

func (t tables) RewindStarts(ctx context.Context, name string, now time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.RewindStarts(ctx, sqlitegen.RewindStartsParams{Now: now.UnixMicro(), Name: name})
	})
}
