package sqlitestore

// addition (file): MaxSize

import (
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/maxsize"
)

var _ maxsize.Tables = tables{}

func (t tables) CountWaiting(ctx context.Context, name string, _, _ int) (int, error) {
	waiting, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) (int64, error) { return tx.GetWaiting(ctx, name) })
	return int(waiting), err
}

// CountMoves counts inserts and claims. A trigger counts every other change.
func (t tables) CountMoves(ctx context.Context, name string, _ int, moves maxsize.Moves) error {
	if moves.Arrived == moves.Claimed {
		return nil
	}
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.AddWaiting(ctx, sqlitegen.AddWaitingParams{Jobs: int64(moves.Arrived - moves.Claimed), Name: name})
	})
}

// TidyCounts has nothing to do, since the count is a single number.
func (tables) TidyCounts(context.Context, string) error { return nil }
