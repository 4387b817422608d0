package pgdb

import (
	"context"
	"database/sql"
	"math"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/store"
)

// BeginTx starts a transaction for the caller.
func (db *DB) BeginTx(ctx context.Context) (*sql.Tx, error) {
	o, err := db.opened()
	if err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		tx, err := o.pools.Transactions.BeginTx(ctx, nil)
		if err != nil && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		// Each failure rids the pool of a connection that a restart of the server has ended.
		if err = explainConnecting(err); !Lost(err) || attempt > o.pools.Transactions.Stats().Idle+attempts {
			return tx, err
		}
	}
}

// LimitTx implements store.Database. It adds some patience, so that a live process ends the transaction first.
//
// pg-boss: manager.js #applyTransactionTimeout
func (db *DB) LimitTx(ctx context.Context, tx *sql.Tx, limit time.Duration) error {
	return explain(pggen.New(tx).LimitIdleTime(ctx, min((limit+patience).Milliseconds(), math.MaxInt32)))
}

// Holding implements store.Database. No call on Postgres has to wait for the whole of another transaction.
func (db *DB) Holding(ctx context.Context, _ *sql.Tx) (held context.Context, release func()) {
	return ctx, func() {}
}

// callerTx runs operations in a transaction that the caller commits.
type callerTx struct {
	db *DB
	tx *sql.Tx
}

// In returns the Runner that joins tx.
func (db *DB) In(tx *sql.Tx) Runner { return callerTx{db, tx} }

// Run takes a savepoint too, since any failed statement would abort the whole transaction.
func (c callerTx) Run(ctx context.Context, op Op) error { return c.Transact(ctx, op) }

// Transact runs op under a savepoint, so that its failure leaves the rest of the transaction alone.
func (c callerTx) Transact(ctx context.Context, op Op) error {
	if c.tx == nil {
		return fault.New(fault.ErrInvalid, "", "WithTx was given a nil transaction")
	}
	o, err := c.db.opened()
	if err != nil {
		return err
	}
	if !o.admit() {
		return store.NotOpen()
	}
	defer o.running.Done()
	endTurn, err := takeTurn(ctx, c.tx)
	if err != nil {
		return err
	}
	defer endTurn()

	var pid int64
	if err := c.control(func(ctx context.Context) error {
		return c.tx.QueryRowContext(ctx, "SELECT pg_backend_pid(); SAVEPOINT liteboss", pgx.QueryExecModeSimpleProtocol).Scan(&pid)
	}); err != nil {
		return err
	}
	tx := o.newTx(c.tx, CallersTransaction)
	interrupt := func(ctx context.Context) error { return o.interrupt(ctx, pid) }
	if err := o.guard(ctx, interrupt, func(ctx context.Context) error { return op(ctx, tx) }); err != nil {
		_ = c.exec("ROLLBACK TO liteboss; RELEASE liteboss") // fails only if the transaction is gone
		return err
	}
	if len(tx.changes) > 0 {
		o.hurry() // only a poll can see the commit
	}
	return c.exec("RELEASE liteboss")
}

// control runs a statement that never waits for a lock.
func (callerTx) control(run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), 6*patience)
	defer cancel()
	err := run(ctx)
	if err != nil && ctx.Err() != nil {
		return fault.Wrap(nil, nil, codeConnectionLost, "the connection to Postgres was lost: no answer within %v", 6*patience)
	}
	return explain(err)
}

func (c callerTx) exec(statement string) error {
	return c.control(func(ctx context.Context) error {
		_, err := c.tx.ExecContext(ctx, statement)
		return err
	})
}

// interrupt cancels a server process's statement, over a connection of its own since the pool may have none to spare.
func (o *open) interrupt(ctx context.Context, pid int64) error {
	pool := OpenPool(o.config.Load(), 1)
	defer pool.Close()
	return pggen.New(pool).CancelStatement(ctx, pid)
}

// turns holds a channel for each transaction that a call is using, which is closed when the call ends. It keeps the
// savepoints of goroutines that share a transaction from interleaving.
var turns sync.Map

func takeTurn(ctx context.Context, tx *sql.Tx) (end func(), err error) {
	mine := make(chan struct{})
	for ctx.Err() == nil {
		theirs, taken := turns.LoadOrStore(tx, mine)
		if !taken {
			return func() {
				turns.Delete(tx)
				close(mine)
			}, nil
		}
		select {
		case <-theirs.(chan struct{}):
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}
