package postgres

// addition (file): MaxSize

import (
	"context"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/feature/maxsize"
)

var _ maxsize.Tables = tables{}

// Counting takes time in proportion to the waiting jobs. So above a limit of alwaysCounted, a send goes by an upper bound:
// a count that is at most a second old, and the jobs that have come since. It counts only if that leaves it no room.
// What Node's pg-boss or the first release sends is seen by the next count.
const alwaysCounted = 1000

func (t tables) CountWaiting(ctx context.Context, name string, maxSize, wanted int) (int, error) {
	waiting, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) (int64, error) {
		switch has, err := hasLaterTables(ctx, tx); {
		case err != nil:
			return 0, err
		case !has || maxSize <= alwaysCounted:
			return tx.CountWaiting(ctx, pggen.CountWaitingParams{Name: name, Enough: int64(maxSize)})
		}
		bound, err := tx.SumIntake(ctx, name)
		if err != nil || bound.Fresh && bound.Jobs+int64(wanted) <= int64(maxSize) {
			return bound.Jobs, err
		}
		return tx.RecountIntake(ctx, pggen.RecountIntakeParams{Name: name, Enough: int64(maxSize)})
	})
	return int(waiting), err
}

func (t tables) CountMoves(ctx context.Context, name string, maxSize int, moves maxsize.Moves) error {
	return t.noteIntake(ctx, name, maxSize, moves.Arrived+moves.Revived)
}

func (t tables) noteIntake(ctx context.Context, name string, maxSize, jobs int) error {
	if maxSize <= alwaysCounted || jobs == 0 {
		return nil
	}
	return t.withLaterTables(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.AddIntake(ctx, pggen.AddIntakeParams{Jobs: int64(jobs), Name: name})
	})
}

func (t tables) TidyCounts(ctx context.Context, name string) error {
	return t.withLaterTables(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.ForgetIntake(ctx, name) })
}
