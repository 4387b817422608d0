package parity

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

// Postgres is a [Database] in a schema on a server.
type Postgres struct {
	pool    *sql.DB
	options postgres.Options
}

// NewPostgres returns the database in the schema that options name, which needs no quotes.
func NewPostgres(pool *sql.DB, options postgres.Options) *Postgres { return &Postgres{pool, options} }

// Engine implements [Database].
func (d *Postgres) Engine() queue.Engine { return postgres.DB(d.pool, &d.options) }

// Postpone implements [Database].
func (d *Postgres) Postpone(ctx context.Context, name, id string, start time.Time) error {
	_, err := d.pool.ExecContext(ctx, `UPDATE `+d.options.Schema+`.job SET start_after = $3,
		keep_until = $3::timestamptz + extract(epoch FROM keep_until - start_after) * interval '1 second'
		WHERE name = $1 AND id = $2`, name, id, start)
	return err
}

// Crash implements [Database].
func (d *Postgres) Crash(ctx context.Context, pid *int) error {
	_, err := d.pool.ExecContext(ctx, fmt.Sprintf(`UPDATE %[1]s.instance SET stopped_on = NULL, pid = COALESCE($1, pid)
		WHERE started_on = (SELECT max(started_on) FROM %[1]s.instance)`, d.options.Schema), pid)
	return err
}

// Rows implements [Database].
func (d *Postgres) Rows(ctx context.Context) (map[string][]Row, error) {
	all := map[string][]Row{}
	var installed bool
	err := d.pool.QueryRowContext(ctx, "SELECT to_regnamespace($1) IS NOT NULL", d.options.Schema).Scan(&installed)
	if !installed {
		return all, err
	}
	var members []string
	for table := range primaryKeys {
		members = append(members, fmt.Sprintf("'%s', (SELECT json_agg(t) FROM %s.%[1]s t)", table, d.options.Schema))
	}
	slices.Sort(members) // so that the driver keeps one statement
	var text []byte
	if err := d.pool.QueryRowContext(ctx, "SELECT json_build_object("+strings.Join(members, ", ")+")").Scan(&text); err != nil {
		return nil, err
	}
	return all, json.Unmarshal(text, &all)
}
