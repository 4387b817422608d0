package sqlitestore

// addition (file): MaxActive

import (
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/maxactive"
)

var _ maxactive.Tables = tables{}

func (t tables) CountRunning(ctx context.Context, name string, parked bool) (int, error) {
	running, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) (int64, error) {
		return tx.CountRunning(ctx, sqlitegen.CountRunningParams{Name: name, Parked: parked})
	})
	return int(running), err
}
