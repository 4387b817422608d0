package pgdb

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// grace is how long a statement may run on after its context ends, and then the time between interruptions.
	grace = 100 * time.Millisecond
	// patience is how long a server may leave an interruption, a rollback or a ping unanswered.
	patience = 5 * time.Second
	// attempts is how often an operation runs that Postgres undid for no fault of its own.
	attempts = 5
)

// begin has pg-boss's two limits, so that neither a lock nor a process that froze holds up the others for good.
const begin = "BEGIN ISOLATION LEVEL READ COMMITTED; " +
	"SET LOCAL lock_timeout = '30s'; SET LOCAL idle_in_transaction_session_timeout = '30s'"

func (o *open) Run(ctx context.Context, op Op) error { return o.run(ctx, NoTransaction, op) }

func (o *open) Transact(ctx context.Context, op Op) error { return o.run(ctx, OwnTransaction, op) }

func (o *open) run(ctx context.Context, scope Scope, op Op) error {
	if !o.admit() {
		return store.NotOpen()
	}
	defer o.running.Done()
	for attempt := 1; ; attempt++ {
		err := o.attempt(ctx, scope, op)
		if Lost(err) {
			o.dropIdleConnections()
		}
		if attempt == attempts || !undone(err) {
			return err
		}
		time.Sleep(rand.N(time.Duration(attempt) * 5 * time.Millisecond))
	}
}

// undone reports whether an operation had no effect, and may well work if it runs again.
func undone(err error) bool {
	code := fault.Code(err)
	return code == codeDeadlock || code == codeSerialization || errors.Is(err, driver.ErrBadConn)
}

// dropIdleConnections keeps a restart of the server from failing one call for each connection that it ended.
func (o *open) dropIdleConnections() {
	if pool := o.pools.Calls; !o.pools.Borrowed {
		pool.SetMaxIdleConns(0)
		pool.SetMaxIdleConns(pool.Stats().MaxOpenConnections)
	}
}

func (o *open) attempt(ctx context.Context, scope Scope, op Op) error {
	conn, driven, err := o.connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	tx, unfinished := o.newTx(conn, scope), scope == OwnTransaction
	defer func() {
		if unfinished {
			rollBack(conn)
		}
	}()
	err = o.guard(ctx, driven.PgConn().CancelRequest, func(ctx context.Context) error {
		if scope == NoTransaction {
			return op(ctx, tx)
		}
		if _, err := conn.ExecContext(ctx, begin); err != nil {
			return err
		}
		if err := op(ctx, tx); err != nil {
			return err
		}
		_, err := conn.ExecContext(ctx, "COMMIT")
		unfinished = err != nil
		return err
	})
	if err == nil {
		o.watches.announce(o.env, tx.changes)
		if tx.Now.Valid {
			o.awaitEchoes(tx.changes)
		}
	}
	return err
}

// rollBack ends a transaction, or else its connection.
func rollBack(conn *sql.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if _, err := conn.ExecContext(ctx, "ROLLBACK"); err != nil {
		_ = conn.Raw(func(any) error { return driver.ErrBadConn })
	}
}

// guard runs statements, and explains their error. The driver would answer the end of ctx by dropping the connection,
// which leaves it unknown whether a write happened. So guard has the server interrupt them and awaits its answer. Only
// a server that gives none loses the connection.
func (o *open) guard(ctx context.Context, interrupt func(context.Context) error, run func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	lasting, drop := context.WithCancel(context.WithoutCancel(ctx))
	defer drop()
	done := make(chan struct{})
	var alarm sync.Once
	insist := func() { alarm.Do(func() { keepInterrupting(done, interrupt, drop) }) }
	defer context.AfterFunc(ctx, insist)()
	defer context.AfterFunc(o.abandoning, insist)()
	defer alarm.Do(func() {}) // waits for an interruption on its way, which could otherwise hit the next statement
	defer close(done)

	err := explain(run(lasting))
	switch {
	case err == nil:
		return nil
	case lasting.Err() != nil:
		return fault.Wrap(ctx.Err(), nil, codeOutcomeUnknown,
			"Postgres did not answer within %v of the call being cancelled, so it is unknown whether the call took effect", patience)
	case fault.Code(err) != codeInterrupted:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case o.abandoning.Err() != nil:
		return store.NotOpen()
	}
	return err
}

// keepInterrupting repeats itself since Postgres ignores an interruption that comes between two statements.
func keepInterrupting(done <-chan struct{}, interrupt func(context.Context) error, giveUp func()) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for {
		select {
		case <-done:
			return
		case <-ctx.Done():
			giveUp()
			return
		case <-time.After(grace):
			_ = interrupt(ctx) // the next round tries again
		}
	}
}
