package sqlitestore

import (
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) InsertWarning(ctx context.Context, warning store.Warning) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.InsertWarning(ctx, sqlitegen.InsertWarningParams{
			ID: store.NewID(), Type: warning.Type, Message: warning.Message, Data: column.TextOf(warning.Data), Now: tx.Now,
		})
	})
}

func (t tables) GetWarnings(ctx context.Context, kind, after string, limit int) ([]store.Warning, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.LitebossWarning, error) {
		return tx.GetWarnings(ctx, sqlitegen.GetWarningsParams{Type: column.OrNull(kind), After: column.OrNull(after), MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *sqlitegen.LitebossWarning) store.Warning {
		return store.Warning{ID: row.ID, Type: row.Type, Message: row.Message, Data: bytesOf(row.Data), CreatedOn: instant(row.CreatedOn)}
	}), err
}

func (t tables) WarningExists(ctx context.Context, id string) (bool, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) { return tx.WarningExists(ctx, id) })
}

func (t tables) DeleteOldWarnings(ctx context.Context, days int) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.DeleteOldWarnings(ctx, sqlitegen.DeleteOldWarningsParams{Now: tx.Now, Days: int64(days)})
	})
}
