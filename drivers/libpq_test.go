package drivers

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"testing"

	_ "github.com/lib/pq"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

func TestALibPqTransactionIsRefusedAndLeftIntact(t *testing.T) {
	url, ctx := pgtest.URL(t), t.Context()
	succeed := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	boss, err := queue.New(postgres.URL(url, &postgres.Options{Schema: pgtest.Schema(t)}), nil)
	succeed(err)
	defer func() { succeed(boss.Stop(context.Background(), nil)) }()
	succeed(errors.Join(boss.Start(ctx, nil), boss.CreateQueue(ctx, "q", nil)))
	pool, err := sql.Open("postgres", url)
	succeed(err)
	defer pool.Close()
	tx, err := pool.Begin()
	succeed(err)
	defer func() { _ = tx.Rollback() }()
	_, err = tx.Exec("CREATE TABLE orders AS SELECT 7 AS id")
	succeed(err)

	_, err = boss.WithTx(tx).Send(ctx, "q", nil, nil)
	if !errors.Is(err, queue.ErrInvalid) || !strings.Contains(err.Error(), "pgx/v5/stdlib") {
		t.Errorf("the send gave %v, want a refusal that names the driver to use", err)
	}
	succeed(tx.Commit())
	var id int
	succeed(pool.QueryRow("SELECT id FROM orders").Scan(&id))
}
