package sqlite

// addition (file): GroupRateLimit

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/grouprate"
)

var _ grouprate.Tables = tables{}

func (t tables) GetGroupStarts(ctx context.Context, name string, from int64) ([]grouprate.Entry, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetGroupStartsRow, error) {
		return tx.GetGroupStarts(ctx, sqlitegen.GetGroupStartsParams{Name: name, Number: from})
	})
	return column.Mapped(rows, func(row *sqlitegen.GetGroupStartsRow) grouprate.Entry {
		return grouprate.Entry{Number: row.Number, Token: row.Token, StartedOn: instant(row.StartedOn), ByGroup: row.ByGroup}
	}), err
}

func (t tables) AddGroupStarts(ctx context.Context, name string, entry grouprate.Entry, since time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.AddGroupStarts(ctx, sqlitegen.AddGroupStartsParams{
			Name: name, Token: entry.Token, Now: entry.StartedOn.UnixMicro(), ByGroup: entry.ByGroup,
		}); err != nil {
			return err
		}
		return tx.ForgetGroupStarts(ctx, sqlitegen.ForgetGroupStartsParams{Name: name, Since: since.UnixMicro()})
	})
}

func (t tables) RewindGroupStarts(ctx context.Context, name string, now time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.RewindGroupStarts(ctx, sqlitegen.RewindGroupStartsParams{Now: now.UnixMicro(), Name: name})
	})
}
