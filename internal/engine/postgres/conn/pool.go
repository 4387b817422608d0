package conn

// engine (file): database/sql's pool keeps connections to a server that has gone, or is no longer the primary.

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/liteboss/liteboss/internal/engine/pinned"
	"github.com/liteboss/liteboss/internal/errs"
)

// Pools are what a DB runs on.
type Pools struct {
	// Calls runs the queue's own statements, and Transactions those of BeginTx. If they are separate pools,
	// transactional handlers cannot starve their own heartbeats by taking every connection.
	Calls, Transactions *sql.DB
	// Borrowed is set for the caller's pool, which is never closed or configured.
	Borrowed bool
	// behind is the caller's pool of pgx's, which has the connections that the other two hand out.
	behind *pgxpool.Pool
	// transacting, if set, has a slot for each transaction that BeginTx may have open.
	transacting chan struct{}
}

// BorrowPgx returns pools that keep no connection of their own. A pgxpool is small by default, so BeginTx leaves one
// connection for the heartbeats of the handlers that hold the rest.
func BorrowPgx(behind *pgxpool.Pool) Pools {
	front := stdlib.OpenDBFromPool(behind)
	return Pools{Calls: front, Transactions: front, Borrowed: true, behind: behind, transacting: make(chan struct{}, max(behind.Stat().MaxConns()-1, 1))}
}

// idle counts the connections that one of the pools can give without opening any.
func (p Pools) idle(pool *sql.DB) int {
	if p.behind != nil {
		return int(p.behind.Stat().IdleConns())
	}
	return pool.Stats().Idle
}

// OpenPools returns pools that each keep up to size connections.
//
// pg-boss: db.js open
func OpenPools(config *pgx.ConnConfig, size int) Pools {
	return Pools{Calls: openPool(config, size), Transactions: openPool(config, size)}
}

// pg-boss: db.js open
func openPool(config *pgx.ConnConfig, size int) *sql.DB {
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	pool.SetConnMaxIdleTime(time.Minute)
	return pool
}

func (p Pools) close() {
	if !p.Borrowed || p.behind != nil {
		// A pool reports the connections that it could not end politely, which are gone all the same.
		_, _ = p.Calls.Close(), p.Transactions.Close()
	}
}

// connection is one of a pool's, with the driver's, which is valid until it is closed.
type connection struct {
	*sql.Conn
	driven *pgconn.PgConn
	config func() *pgx.ConnConfig
}

func (c connection) exec(ctx context.Context, statement string) error {
	_, err := c.ExecContext(ctx, statement)
	return err
}

// discard closes the connection, where Close would give it back.
func (c connection) discard() {
	_ = c.Raw(func(any) error {
		hangUp(c.driven) // a pgxpool behind the pool would keep it
		return driver.ErrBadConn
	})
}

func hangUp(conn *pgconn.PgConn) {
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	_ = conn.Close(ctx) // closes the socket whatever the server says
}

// connect takes a connection from a pool, passing over those to a server that is no longer the primary.
func (o *open) connect(ctx context.Context, pool *sql.DB) (connection, error) {
	waiting, cancel := context.WithTimeout(ctx, o.source.ConnectTimeout)
	defer cancel()
	for {
		conn, err := take(waiting, pool)
		if deadline, _ := waiting.Deadline(); err != nil && !time.Now().Before(deadline) {
			<-waiting.Done() // A socket can meet the deadline a moment before the context does.
		}
		switch {
		case err != nil && ctx.Err() != nil:
			return conn, ctx.Err()
		case err != nil && waiting.Err() != nil:
			return conn, o.noConnection()
		case err != nil:
			return conn, explainConnecting(err)
		case !o.demoted(waiting, conn.driven):
			return conn, nil
		}
		conn.discard()
	}
}

// awaitRoomForTx returns what to call once the transaction has ended.
func (o *open) awaitRoomForTx(ctx context.Context) (leave func(), _ error) {
	slots := o.pools.transacting
	if slots == nil {
		return func() {}, nil
	}
	select {
	case slots <- struct{}{}:
		return func() { <-slots }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(o.source.ConnectTimeout):
		return nil, o.noConnection()
	}
}

func (o *open) noConnection() error {
	o.retireIdleConnections()
	return errs.Wrap(nil, errs.ErrBusy, codeCannotConnect,
		"no connection to Postgres within %v: the server is out of reach, or every connection of the pool is in use", o.source.ConnectTimeout)
}

func take(ctx context.Context, pool *sql.DB) (conn connection, err error) {
	if conn.Conn, err = pool.Conn(ctx); err != nil {
		return conn, err
	}
	if err = conn.Raw(func(raw any) error {
		if ours, ok := pinned.Unwrapped(raw).(*stdlib.Conn); ok {
			conn.driven, conn.config = ours.Conn().PgConn(), ours.Conn().Config
			return nil
		}
		return errs.New(errs.ErrInvalid, "", "the pool's connections are %T: open it with github.com/jackc/pgx/v5/stdlib", raw)
	}); err != nil {
		conn.Close()
	}
	return conn, err
}

// demoted reports whether a session has turned read-only against its target_session_attrs. From version 14 the server
// announces that with its next answer, so a session that takes writes is asked nothing.
func (o *open) demoted(ctx context.Context, conn *pgconn.PgConn) bool {
	return (conn.ParameterStatus("default_transaction_read_only") == "on" || conn.ParameterStatus("in_hot_standby") == "on") &&
		o.checkTarget(ctx, conn) != nil
}

// checkTarget fails unless a session still meets its target_session_attrs.
func (o *open) checkTarget(ctx context.Context, conn *pgconn.PgConn) error {
	config := o.config.Load()
	if config == nil || config.ValidateConnect == nil {
		return nil
	}
	err := config.ValidateConnect(ctx, conn)
	if _, tolerable := errors.AsType[*pgconn.NotPreferredError](err); tolerable {
		return nil
	}
	return err
}

// aside runs op over a connection of its own, since the pool may have none to spare.
func (o *open) aside(ctx context.Context, op Op) error {
	pool := openPool(o.config.Load(), 1)
	defer pool.Close()
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return op(ctx, o.newTx(conn, NoTransaction))
}

// retireIdleConnections keeps the loss of a server from failing one call for each connection to it.
func (o *open) retireIdleConnections() {
	if !o.pools.Borrowed {
		for _, pool := range []*sql.DB{o.pools.Calls, o.pools.Transactions} {
			pool.SetMaxIdleConns(0)
			pool.SetMaxIdleConns(pool.Stats().MaxOpenConnections)
		}
	} else if o.reviving.CompareAndSwap(false, true) {
		o.background(func() {
			defer o.reviving.Store(false)
			o.revivePool()
		})
	}
}

// revivePool pings the idle connections for calls, so that the pool discards those that are dead.
func (o *open) revivePool() {
	ctx, cancel := context.WithTimeout(o.closing, patience)
	defer cancel()
	var taking, pinging sync.WaitGroup
	idle := o.pools.idle(o.pools.Calls)
	taking.Add(idle)
	for range idle {
		pinging.Go(func() {
			conn, err := o.pools.Calls.Conn(ctx)
			if taking.Done(); err == nil {
				defer conn.Close()
				_ = conn.PingContext(ctx)
				taking.Wait() // so that each takes another
			}
		})
	}
	pinging.Wait()
}
