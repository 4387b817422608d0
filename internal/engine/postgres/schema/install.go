// Package schema installs pg-boss's schema on Postgres, and compares a database with it.
package schema

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
	pgqueries "github.com/liteboss/liteboss/queries/postgres"
)

// pg-boss: plans.js create
func read(file string) string {
	text, _ := pgqueries.Schema.ReadFile(file) // the files are fixed
	return string(text)
}

// declaration returns the statement that creates the schema, and those that fill it with what pg-boss has.
//
// pg-boss: plans.js create
func declaration() (create, contents string) {
	files, _ := fs.Glob(pgqueries.Schema, "schema/*.sql") // so is the pattern
	texts := column.Mapped(slices.DeleteFunc(files, func(file string) bool { return file >= pgqueries.AdditionsFile }), read)
	return texts[0], strings.Join(texts[1:], "\n")
}

// IsInstalled reports whether the schema holds an installation of any version.
//
// pg-boss: contractor.js isInstalled
// pg-boss: plans.js versionTableExists
func IsInstalled(ctx context.Context, tx *conn.Tx) (bool, error) {
	found, err := tx.DescribeDatabase(ctx, tx.Schema().Name())
	return found.Installed, err
}

// Install creates the schema's objects, in a transaction, unless another process has got there first.
//
// pg-boss: contractor.js create
func Install(ctx context.Context, tx *conn.Tx) error {
	if err := tx.Lock(ctx, ""); err != nil {
		return err
	}
	found, err := tx.DescribeDatabase(ctx, tx.Schema().Name())
	if err != nil || found.Installed {
		return err
	}
	create, statements := declaration()
	if !found.HasSchema {
		statements = strings.Replace(create, "SCHEMA "+string(conn.DefaultSchema), `SCHEMA "`+tx.Schema().Name()+`"`, 1) + statements
	}
	if err := tx.Exec(ctx, statements); err != nil {
		return err
	}
	now, err := tx.Time(ctx)
	if err == nil {
		err = AddHistoryDays(ctx, tx, now.Time)
	}
	if err != nil {
		return err
	}
	return tx.InsertVersion(ctx, store.SchemaVersion)
}

// CheckVersion refuses an installation that is not at the version which the queries are written for. With allowNewer
// it accepts a later one that has all that they use.
//
// pg-boss: contractor.js check
// pg-boss: plans.js getVersion
func CheckVersion(ctx context.Context, tx *conn.Tx, allowNewer bool) error {
	version, err := tx.GetVersion(ctx)
	switch recorded, err := column.Found(err); {
	case err != nil:
		return err
	case !recorded:
		return errs.New(nil, "", "schema %s has a version table with no row, so it is not a whole pg-boss installation: "+
			"restore it, or choose another Options.Schema", tx.Schema())
	case version < store.SchemaVersion:
		return errs.New(nil, "", "pg-boss database requires migrations: schema %s is at version %d, and liteboss needs %d. "+
			"Run `npx pg-boss@%s migrate --schema %s --connection-string URL`, which also builds the indexes",
			tx.Schema(), version, store.SchemaVersion, store.PgBossVersion, shellWord(tx.Schema()))
	case version > store.SchemaVersion && allowNewer:
		return checkUsable(ctx, tx, version)
	case version > store.SchemaVersion:
		return errs.New(nil, "", "schema %s is at version %d, and this liteboss knows only %d, that of pg-boss %s. "+
			"Upgrade liteboss, roll the schema back with the pg-boss that migrated it, or set AllowNewerSchema (--allow-newer-schema)",
			tx.Schema(), version, store.SchemaVersion, store.PgBossVersion)
	}
	return nil
}

// engine: liteboss does not migrate, so its refusal spells out the command that does.
func shellWord(schema conn.Schema) string {
	if strings.HasPrefix(string(schema), `"`) {
		return "'" + string(schema) + "'"
	}
	return string(schema)
}

// CheckCase refuses to install beside an installation whose schema differs only in case, as after a missing or stray
// pair of quotes.
//
// pg-boss: contractor.js assertNoSchemaCaseVariant
// pg-boss: plans.js getSchemaCaseVariants
func CheckCase(ctx context.Context, tx *conn.Tx) error {
	variants, err := tx.GetCaseVariants(ctx, tx.Schema().Name())
	if err != nil || len(variants) == 0 {
		return err
	}
	spellings := column.Mapped(variants, func(name string) string { return "'" + string(conn.Spell(name)) + "'" })
	return errs.New(errs.ErrInvalid, "", `pg-boss is not installed in schema %s, but is installed in "%s", which differs only in case. `+
		"PostgreSQL folds unquoted names to lower case and stores quoted names verbatim, so these are different schemas. "+
		"To use the existing installation, set schema: %s. To install a new schema beside it anyway, set allowSchemaCaseVariant: true.",
		tx.Schema(), strings.Join(variants, `", "`), strings.Join(spellings, " or "))
}

// A day's partition of the history is named by a prefix and the day.
const (
	historyPrefix = "queue_stats_"
	historyDay    = "20060102"
	day           = 24 * time.Hour
)

// AddHistoryDays gives the history its partitions for the day of now and the next, in UTC.
//
// pg-boss: plans.js ensureQueueStatsPartitions
// pg-boss: boss.js #ensureQueueStatsPartitions
func AddHistoryDays(ctx context.Context, tx *conn.Tx, now time.Time) error {
	existing, err := tx.GetHistoryPartitions(ctx)
	for _, start := range []time.Time{now.UTC().Truncate(day), now.UTC().Truncate(day).Add(day)} {
		if name := historyPrefix + start.Format(historyDay); err == nil && !slices.Contains(existing, name) {
			err = tx.Exec(ctx, "CREATE TABLE IF NOT EXISTS pgboss."+name+" PARTITION OF pgboss.queue_stats "+
				"FOR VALUES FROM ('"+start.Format(time.RFC3339)+"') TO ('"+start.Add(day).Format(time.RFC3339)+"')")
		}
	}
	return err
}

// DropHistoryDays drops the partitions of the days before that of oldest, in UTC.
//
// pg-boss: plans.js dropOldQueueStatsPartitions
func DropHistoryDays(ctx context.Context, tx *conn.Tx, oldest time.Time) error {
	existing, err := tx.GetHistoryPartitions(ctx)
	for _, name := range existing {
		digits, ours := strings.CutPrefix(name, historyPrefix)
		start, malformed := time.Parse(historyDay, digits)
		if err == nil && ours && malformed == nil && start.Before(oldest.UTC().Truncate(day)) {
			err = tx.Exec(ctx, "DROP TABLE IF EXISTS pgboss."+name)
		}
	}
	return err
}
