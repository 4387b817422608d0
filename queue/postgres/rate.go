package postgres

// addition (file): RateLimit

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/feature/rate"
)

var _ rate.Tables = tables{}

func (t tables) GetStarts(ctx context.Context, name string, since time.Time) (rate.Starts, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (rate.Starts, error) {
		row, err := tx.GetStarts(ctx, pggen.GetStartsParams{Name: name, Since: value.At(since)})
		if ok, err := column.Found(err); !ok {
			return rate.Starts{}, err
		}
		return rate.Starts{Jobs: int(row.Jobs), Oldest: row.Oldest.Time, Newest: row.Newest.Time}, nil
	})
}

func (t tables) AddStarts(ctx context.Context, name string, jobs int, now, since time.Time) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.AddStarts(ctx, pggen.AddStartsParams{Name: name, Jobs: int64(jobs), Now: value.At(now), Since: value.At(since)})
	})
}

func (t tables) RewindStarts(ctx context.Context, name string, now time.Time) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.RewindStarts(ctx, pggen.RewindStartsParams{Now: value.At(now), Name: name})
	})
}
