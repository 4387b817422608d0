package postgres

// addition (file): MaxActive

import (
	"context"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/feature/maxactive"
)

var _ maxactive.Tables = tables{}

func (t tables) CountRunning(ctx context.Context, name string, parked bool) (int, error) {
	running, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) (int64, error) {
		tx.Limited(name)
		return tx.CountRunning(ctx, pggen.CountRunningParams{Name: name, Parked: parked})
	})
	return int(running), err
}
