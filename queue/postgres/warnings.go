package postgres

import (
	"context"
	"encoding/json"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) InsertWarning(ctx context.Context, warning store.Warning) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.InsertWarning(ctx, pggen.InsertWarningParams{
			ID: store.NewID(), Type: warning.Type, Message: warning.Message, Data: column.TextOf(warning.Data), Now: tx.Now,
		})
	})
}

func (t tables) GetWarnings(ctx context.Context, kind, after string, limit int) ([]store.Warning, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.PgbossWarning, error) {
		return tx.GetWarnings(ctx, pggen.GetWarningsParams{Type: column.OrNull(kind), After: column.OrNull(after), MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *pggen.PgbossWarning) store.Warning {
		return store.Warning{ID: row.ID, Type: row.Type, Message: row.Message, Data: json.RawMessage(row.Data), CreatedOn: row.CreatedOn.Time}
	}), err
}

func (t tables) WarningExists(ctx context.Context, id string) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) { return tx.WarningExists(ctx, id) })
}

func (t tables) DeleteOldWarnings(ctx context.Context, days int) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.DeleteOldWarnings(ctx, pggen.DeleteOldWarningsParams{Now: tx.Now, Days: int64(days)})
	})
}
