package sqlitestore

import (
	"context"

	"github.com/liteboss/liteboss/internal/store"
)

// BamStatus finds nothing, since Start builds every index itself. Like any call, it fails on a closed database.
//
// pg-boss: index.js getBamStatus
func (d *database) BamStatus(ctx context.Context) ([]store.BamStatusSummary, error) {
	_, err := d.IsInstalled(ctx)
	return nil, err
}
