package enginetest

import (
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

func onPostgres() []Factory {
	return []Factory{
		{"postgres", func(t testing.TB) Database {
			url, options := pgtest.URL(t), &postgres.Options{Schema: pgtest.Schema(t)}
			return Database{Engine: func() queue.Engine { return postgres.URL(url, options) }}
		}},
		{"postgres-borrowed", func(t testing.TB) Database {
			options := &postgres.Options{Schema: pgtest.Schema(t)}
			pool := pgtest.Open(t, pgtest.URL(t))
			return Database{Engine: func() queue.Engine { return postgres.DB(pool, options) }}
		}},
	}
}
