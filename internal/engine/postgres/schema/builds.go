package schema

import (
	"context"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// BamStatus counts the commands that pg-boss's migrations have left to run in the background.
//
// pg-boss: plans.js getBamStatus
func BamStatus(ctx context.Context, tx *conn.Tx) ([]store.BamStatusSummary, error) {
	rows, err := tx.GetBamStatus(ctx)
	return column.Mapped(rows, func(row *pggen.GetBamStatusRow) store.BamStatusSummary {
		return store.BamStatusSummary{Status: row.Status, Count: int(row.Commands), LastCreatedOn: row.LastCreatedOn.Time}
	}), err
}
