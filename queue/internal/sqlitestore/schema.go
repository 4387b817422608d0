package sqlitestore

import (
	"context"

	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/engine/sqlite/result"
	"github.com/liteboss/liteboss/internal/engine/sqlite/schema"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// pg-boss: contractor.js start, check
func (d *database) Open(ctx context.Context) error {
	err := d.DB.Open(ctx, d.prepare)
	switch {
	case result.Of(err).Primary() != result.CannotOpen:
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

// StoredVersion is constant, since Start brings the tables to their declaration.
//
// pg-boss: contractor.js Contractor.schemaVersion
func (*database) StoredVersion(context.Context) (int, error) { return store.SchemaVersion, nil }
