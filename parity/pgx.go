package parity

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

// OnPgx is a [Postgres] on which the queue has a pool and transactions of pgx's own.
type OnPgx struct {
	*Postgres
	Pool *pgxpool.Pool
}

// Engine implements [Database].
func (d OnPgx) Engine() queue.Engine { return postgres.Pool(d.Pool, &d.options) }

func (d OnPgx) begin(ctx context.Context) (*transaction, error) {
	tx, err := d.Pool.Begin(ctx)
	if err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	return &transaction{
		join:     func(boss *queue.Boss) *queue.Boss { return postgres.WithTx(boss, tx) },
		exec:     func(statement string) error { _, err := tx.Exec(ctx, statement); return err },
		commit:   func() error { return tx.Commit(ctx) },
		rollback: func() error { return tx.Rollback(ctx) },
	}, nil
}
