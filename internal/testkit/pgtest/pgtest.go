// Package pgtest gives tests a real PostgreSQL server: the shared one that the environment names, or one of their own.
package pgtest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	_ "github.com/jackc/pgx/v5/stdlib" // the driver
)

// Variable holds the URL of the shared server's database. `make postgres` sets it.
const Variable = "LITEBOSS_TEST_POSTGRES"

// Available reports whether there is a shared server.
func Available() bool { return os.Getenv(Variable) != "" }

// Require skips a test if there is none.
func Require(t testing.TB) {
	t.Helper()
	if !Available() {
		t.Skip("no Postgres server: run make postgres, or set " + Variable)
	}
}

// Schema returns a name that no schema has, and drops that schema when the test ends.
func Schema(t testing.TB) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text()[:12])
	DropAtEnd(t, name)
	return name
}

// DropAtEnd drops a schema, named as in the catalog, when the test ends.
func DropAtEnd(t testing.TB, name string) {
	t.Helper()
	Require(t)
	t.Cleanup(func() { exec(t, "DROP SCHEMA IF EXISTS "+pgx.Identifier{name}.Sanitize()+" CASCADE") })
}

// URL returns the shared server's URL, with a search path of one new schema for the application's own tables.
func URL(t testing.TB) string {
	t.Helper()
	name := Schema(t)
	exec(t, "CREATE SCHEMA "+name)
	address, err := url.Parse(os.Getenv(Variable))
	if err != nil {
		t.Fatalf("%s: %v", Variable, err)
	}
	query := address.Query()
	query.Set("search_path", name)
	address.RawQuery = query.Encode()
	return address.String()
}

// Open returns a pool, which it closes when the test ends.
func Open(t testing.TB, url string) *sql.DB {
	t.Helper()
	pool, err := sql.Open("pgx/v5", url)
	if err != nil {
		t.Fatal(err)
	}
	pool.SetMaxOpenConns(16)
	pool.SetMaxIdleConns(16)
	t.Cleanup(func() { pool.Close() })
	return pool
}

func exec(t testing.TB, statement string) {
	t.Helper()
	ctx := context.WithoutCancel(t.Context())
	conn, err := pgx.Connect(ctx, os.Getenv(Variable))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "SET lock_timeout = '30s'; "+statement); err != nil {
		t.Fatal(err)
	}
}
