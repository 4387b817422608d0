package queue

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// BamStatusSummary counts the background migration commands that have one status.
type BamStatusSummary struct {
	// Status is "pending", "in_progress", "completed" or "failed".
	Status        string
	Count         int
	LastCreatedOn time.Time
}

// GetBamStatus counts, by status, the index builds that the migrations of Node's pg-boss have left to run in the
// background. Only pg-boss runs them. There are none on SQLite.
//
// pg-boss: index.js getBamStatus
func (b *Boss) GetBamStatus(ctx context.Context) ([]BamStatusSummary, error) {
	summaries, err := b.core.DB.BamStatus(ctx)
	return column.Mapped(summaries, func(s store.BamStatusSummary) BamStatusSummary { return BamStatusSummary(s) }), err
}
