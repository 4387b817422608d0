package sqlite

// addition (file): Compact

import (
	"context"

	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/internal/sqlitestore"
)

// Compact gives the space of deleted jobs back to the disk. Without it SQLite reuses that space, but the file and its
// backups stay as large as they ever were. It needs no Start, and a crash or a cancellation leaves the database whole.
//
// It rewrites the whole database, the application's tables included, and needs free space of twice the size that the
// file will have. Reads go on meanwhile. Writes wait, and fail with [queue.ErrBusy] if it outlasts their BusyTimeout.
// Compact itself returns ErrBusy if a long read keeps the file from shrinking; the file then shrinks once that read has
// ended.
func Compact(ctx context.Context, engine queue.Engine) error {
	return sqlitestore.AsFound(ctx, store.Engine(engine), func(db *conn.DB, _ string) error { return db.Vacuum(ctx) })
}
