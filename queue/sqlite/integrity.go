package sqlite

import (
	"context"
	"database/sql"
	"strings"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/queue"
)

// CheckIntegrity runs SQLite's integrity check on an engine's whole database, which may be in use. It needs no Start,
// and creates and repairs nothing. Damage is a [*queue.Error] with the code XX001 that lists the first ten faults.
func CheckIntegrity(ctx context.Context, engine queue.Engine) error {
	// addition: Backup
	return withSnapshot(ctx, engine, func(label string, conn *sql.Conn) error {
		var faults string
		err := conn.QueryRowContext(ctx,
			"SELECT group_concat(integrity_check, '; ') FROM (SELECT * FROM pragma_integrity_check LIMIT 10)").Scan(&faults)
		if err != nil || faults == "ok" {
			return err
		}
		return errs.New(nil, errs.CodeCorrupt, "%s is damaged: restore a backup (%s)", label, strings.ReplaceAll(faults, "\n", " "))
	})
}
