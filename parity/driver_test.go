package parity_test

import (
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/parity"
	"github.com/liteboss/liteboss/queue/sqlitedb"
)

// onDriver returns a database on the driver that the environment names.
func onDriver(t *testing.T) parity.Database {
	if enginetest.Driver() != enginetest.Pgx {
		return onSQLite(t, sqlitedb.New(enginetest.OpenWith(t, enginetest.Driver(), enginetest.TempFile(t)), nil))
	}
	database := onPostgres(t).(*parity.Postgres)
	return parity.OnPgx{Postgres: database, Pool: enginetest.OpenPgx(t, "", func(config *pgxpool.Config) { config.ConnConfig = restingConfig(t) })}
}
