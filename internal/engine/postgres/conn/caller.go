package conn

// engine (file): a call in the caller's transaction takes a savepoint and a turn, so that it can fail or be cancelled alone.

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/pinned"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// BeginTx starts a transaction for the caller, at the session's own isolation level.
//
// pg-boss: db.js beginTransaction
func (db *DB) BeginTx(ctx context.Context) (*sql.Tx, error) {
	o, err := db.opened()
	if err != nil {
		return nil, err
	}
	// Each failure rids the pool of a connection that the server has ended, or that no longer leads to the primary.
	for left := o.pools.idle(o.pools.Transactions) + attempts; ; left-- {
		tx, err := o.beginTx(ctx)
		switch {
		case err == nil:
			return tx, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case o.closing.Err() != nil:
			return nil, store.NotOpen()
		case left == 0 || !Lost(err) && !errors.Is(err, errDemoted):
			return nil, err
		}
	}
}

var errDemoted = errs.New(nil, errs.CodeReadOnly, "the server has turned read-only")

// pg-boss: db.js beginTransaction
func (o *open) beginTx(ctx context.Context) (*sql.Tx, error) {
	// The transaction lasts as long as life, which Close and the timeout end only until it has begun.
	life, end := context.WithCancel(ctx)
	defer context.AfterFunc(o.closing, end)()
	leave, err := o.awaitRoomForTx(life)
	if err != nil {
		end()
		return nil, err
	}
	conn, err := o.connect(life, o.pools.Transactions)
	if err != nil {
		end()
		leave()
		return nil, err
	}
	timeout := time.AfterFunc(max(o.source.ConnectTimeout, patience), end)
	tx, afterEnd, err := pinned.Begin(life, conn.Conn, patience)
	if err == nil {
		pinned.Use(conn.Conn, func() {
			_ = conn.Raw(func(any) error { // keeps out the rollback that the end of life starts
				if o.demoted(life, conn.driven) {
					err = errDemoted
				}
				return nil
			})
		})
	}
	if !timeout.Stop() {
		err = o.noConnection()
	}
	if err != nil {
		end()
		pinned.Use(conn.Conn, conn.discard)
		leave()
		return nil, explain(err)
	}
	afterEnd(func() {
		defer leave()
		defer end()
		conn.Close() // waits for the commit or the rollback
	})
	return tx, nil
}

const (
	// promptly is how long a statement may take that never waits for a lock.
	promptly = 30 * time.Second
	// limitMargin is added to a transaction's limit, so that a live process ends the transaction first.
	limitMargin = 5 * time.Second
	idleLimit   = "idle_in_transaction_session_timeout"
	// readCommitted lets a handler's transaction settle a job whose row a heartbeat has changed meanwhile.
	readCommitted = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED"
)

// LimitTx implements store.Database, and makes the transaction read committed. A tighter limit of the session's stands.
// It runs no SELECT, after which the handler could no longer choose another isolation level.
//
// pg-boss: manager.js #applyTransactionTimeout
func (db *DB) LimitTx(ctx context.Context, tx *sql.Tx, limit time.Duration) error {
	limit = min(limit+limitMargin, math.MaxInt32*time.Millisecond)
	set := func(limit time.Duration) string {
		return fmt.Sprintf("SET LOCAL %s = %d", idleLimit, limit.Milliseconds())
	}
	return withinPromptly(ctx, func(ctx context.Context) error {
		var shown string
		err := tx.QueryRowContext(ctx, "SHOW "+idleLimit+"; "+set(limit)+"; "+readCommitted, pgx.QueryExecModeSimpleProtocol).Scan(&shown)
		if before := parseSetting(shown); err == nil && before > 0 && before < limit {
			_, err = tx.ExecContext(ctx, set(before))
		}
		return err
	})
}

// parseSetting reads a span as SHOW prints it, such as 0, 500ms, 5min or 1d.
//
// pg-boss: manager.js #applyTransactionTimeout
func parseSetting(shown string) time.Duration {
	span, _ := time.ParseDuration(strings.NewReplacer("min", "m", "d", "h").Replace(shown))
	if strings.HasSuffix(shown, "d") {
		span *= 24
	}
	return span
}

func withinPromptly(ctx context.Context, run func(context.Context) error) error {
	bounded, cancel := context.WithTimeout(ctx, promptly)
	defer cancel()
	err := run(bounded)
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		return errs.Wrap(nil, nil, codeConnectionLost, "the connection to Postgres was lost: no answer within %v", promptly)
	}
	return explain(err)
}

// Holding implements store.Database, and makes a handler's transaction read committed even if it has no limit. No call on
// Postgres has to wait for the whole of another transaction.
func (db *DB) Holding(ctx context.Context, tx *sql.Tx) (held context.Context, release func()) {
	if o := db.current.Load(); o != nil && o.strict.Load() {
		// A failure ends the transaction, as its next statement reports.
		_ = withinPromptly(ctx, func(ctx context.Context) error {
			_, err := tx.ExecContext(ctx, readCommitted)
			return err
		})
	}
	return ctx, func() {}
}

// callerTx runs operations in a transaction that the caller commits.
type callerTx struct {
	db *DB
	// turn is a pointer that stands for the transaction's session.
	turn any
	// open returns what runs one operation's statements.
	open func() (_ pggen.DBTX, done func())
}

var errNilTx = errs.New(errs.ErrInvalid, "", "WithTx was given a nil transaction")

// In returns the Runner that joins tx.
func (db *DB) In(tx *sql.Tx) Runner {
	if tx == nil {
		return Refusing{errNilTx}
	}
	return callerTx{db: db, turn: tx, open: func() (pggen.DBTX, func()) { return tx, func() {} }}
}

// Refusing is a Runner that runs nothing.
type Refusing struct{ Err error }

// Run implements Runner.
func (r Refusing) Run(context.Context, Op) error { return r.Err }

// Transact implements Runner.
func (r Refusing) Transact(context.Context, Op) error { return r.Err }

// Run takes a savepoint too, since any failed statement would abort the whole transaction.
func (c callerTx) Run(ctx context.Context, op Op) error { return c.Transact(ctx, op) }

// Transact runs op under a savepoint, so that its failure leaves the rest of the transaction alone.
func (c callerTx) Transact(ctx context.Context, op Op) error {
	o, err := c.db.opened()
	if err != nil {
		return err
	}
	if !o.admit() {
		return store.NotOpen()
	}
	defer o.running.Done()
	g, end := o.guard(ctx)
	defer end()
	endTurn, err := takeTurn(g.wanted, c.turn)
	if err != nil {
		return g.whyUnwanted()
	}
	defer endTurn()
	on, done := c.open()
	defer done()
	err = g.explain(g.underSavepoint(on, op))
	if errs.Code(err) == CodeNoPrivilege {
		o.additions.rights.Store(nil)
	}
	return err
}

func (g *guard) underSavepoint(on pggen.DBTX, op Op) error {
	pid, err := savepoint(g.lasting, on)
	if err != nil {
		return err
	}
	defer g.watch(pid)()
	tx := g.newTx(on, CallersTransaction)
	interrupt := func(ctx context.Context) error {
		return g.aside(ctx, func(ctx context.Context, tx *Tx) error { return tx.CancelStatement(ctx, pid) })
	}
	if err := g.interruptibly(interrupt, func(ctx context.Context) error { return op(ctx, tx) }); err != nil {
		_, _ = on.ExecContext(g.lasting, "ROLLBACK TO liteboss; RELEASE liteboss") // fails only if the transaction is gone
		return err
	}
	if len(tx.changes) > 0 {
		g.hurry() // only a poll can see the commit
	}
	_, err = on.ExecContext(g.lasting, "RELEASE liteboss")
	return err
}

// savepoint takes one, and returns the id of the transaction's server process.
func savepoint(ctx context.Context, on pggen.DBTX) (pid int64, err error) {
	err = withinPromptly(ctx, func(ctx context.Context) error {
		return on.QueryRowContext(ctx, "SELECT pg_backend_pid(); SAVEPOINT liteboss", onlyPgx{}, pgx.QueryExecModeSimpleProtocol).Scan(&pid)
	})
	if errors.Is(err, errOtherDriver) {
		err = errOtherDriver
	}
	return pid, err
}

var errOtherDriver = errs.New(errs.ErrInvalid, "", "WithTx was given a transaction of another driver, such as lib/pq, and left it as it was: "+
	"begin it with Boss.BeginTx, or on a pool of github.com/jackc/pgx/v5/stdlib")

// onlyPgx is an argument that pgx takes for an option. Any other driver asks for its value, and so fails before it has
// sent a statement that would abort the transaction.
type onlyPgx struct{}

func (onlyPgx) RewriteQuery(_ context.Context, _ *pgx.Conn, query string, args []any) (string, []any, error) {
	return query, args, nil
}

func (onlyPgx) Value() (driver.Value, error) { return nil, errOtherDriver }

// turns holds a channel for each transaction that a call is using, which is closed when the call ends. It keeps the
// savepoints of goroutines that share a transaction from interleaving.
var turns sync.Map

func takeTurn(ctx context.Context, tx any) (end func(), err error) {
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
