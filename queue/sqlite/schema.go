package sqlite

import (
	"context"
	"database/sql"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/engine/sqlite/schema"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// pg-boss: contractor.js start, check
func (d *database) Open(ctx context.Context) error {
	err := d.DB.Open(ctx, d.prepare)
	switch {
	case conn.Code(err)&0xff != sqlite3.SQLITE_CANTOPEN:
		return err
	case d.env.AsFound:
		return errs.Wrap(err, nil, errs.CodeIO, "%s does not exist, or cannot be opened", d.label)
	case d.env.NoMigrate:
		return errs.Wrap(err, nil, "", "%v", store.NotInstalled())
	}
	return err
}

// prepare takes the write lock only if there is something to repair.
//
// engine: SQLite's tables are rebuilt to a declaration, in place of migrations.
func (d *database) prepare(ctx context.Context, db conn.Opening) error {
	if d.env.AsFound {
		return nil
	}
	status, err := read(ctx, d.on(db), schema.Inspect)
	switch {
	case err != nil || status.Drift.OK:
		return err
	case !d.env.NoMigrate:
		return db.Alter(ctx, schema.Repair)
	case lacksOnlyLaterTables(*status.Drift):
		return nil
	case status.Installed:
		return errs.New(nil, "", "pg-boss database requires migrations")
	}
	return store.NotInstalled()
}

// pg-boss: contractor.js isInstalled
func (d *database) IsInstalled(ctx context.Context) (bool, error) {
	status, err := read(ctx, d.tables, schema.Inspect)
	return status.Installed, err
}

// addition: Health
func (d *database) Health(ctx context.Context) error {
	if err := store.Ping(ctx, d); err != nil {
		return err
	}
	return d.DB.Health(ctx)
}

// pg-boss: contractor.js detectDrift
func (d *database) DetectDrift(ctx context.Context) (*store.SchemaDriftReport, error) {
	status, err := read(ctx, d.tables, schema.Inspect)
	return status.Drift, err
}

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

// StoredVersion is constant, since Start brings the tables to their declaration.
//
// pg-boss: contractor.js Contractor.schemaVersion
func (*database) StoredVersion(context.Context) (int, error) { return store.SchemaVersion, nil }
