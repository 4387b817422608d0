package conn

// engine (file): an operation of several statements runs on one connection, and again if Postgres undid it.

import (
	"context"
	"database/sql/driver"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// attempts is how often an operation runs that Postgres undid for no fault of its own.
const attempts = 5

// lockTimeout equals the lock_timeout that begin sets.
const lockTimeout = 30 * time.Second

const (
	// The queries are written for read committed, whatever the session's default.
	beginStatement = "BEGIN ISOLATION LEVEL READ COMMITTED"
	// begin has pg-boss's two limits, so that neither a lock nor a process that froze holds up the others for good.
	begin = beginStatement + "; SET LOCAL lock_timeout = '30s'; SET LOCAL idle_in_transaction_session_timeout = '30s'"
)

func (o *open) Run(ctx context.Context, op Op) error { return o.run(ctx, NoTransaction, op) }

func (o *open) Transact(ctx context.Context, op Op) error { return o.run(ctx, OwnTransaction, op) }

func (o *open) run(ctx context.Context, scope Scope, op Op) error {
	if !o.admit() {
		return store.NotOpen()
	}
	defer o.running.Done()
	return o.inTurn(ctx, func(ctx context.Context) error { return o.persist(ctx, scope, op) })
}

func (o *open) persist(ctx context.Context, scope Scope, op Op) error {
	// Each connection that is read-only is discarded, until a new one has said so too.
	for attempt, lastReadOnly := 1, 0; ; attempt++ {
		err := o.attempt(ctx, scope, op)
		outdated := o.learnFrom(err)
		if errs.Code(err) == errs.CodeReadOnly {
			if lastReadOnly == 0 {
				lastReadOnly = attempt + o.pools.idle(o.pools.Calls) + 1
			}
			if attempt < lastReadOnly {
				continue
			}
		}
		if attempt >= attempts || !outdated && !undone(err) {
			return err
		}
		time.Sleep(rand.N(time.Duration(attempt) * 5 * time.Millisecond))
	}
}

// learnFrom notes what an error tells of the server, and reports whether the call went by rights that the role has lost.
func (o *open) learnFrom(err error) (outdated bool) {
	switch code := errs.Code(err); {
	case Lost(err):
		o.retireIdleConnections()
	case code == codeSerialization:
		o.strict.Store(true)
	case code == CodeNoPrivilege:
		return o.additions.rights.Swap(nil) != nil
	}
	return false
}

// undone reports whether an operation had no effect, and may well work if it runs again.
//
// pg-boss: manager.js SERIALIZATION_FAILURE, UPSERT_ATTEMPTS
func undone(err error) bool {
	code := errs.Code(err)
	return code == codeDeadlock || code == codeSerialization || errors.Is(err, driver.ErrBadConn)
}

func (o *open) attempt(ctx context.Context, scope Scope, op Op) error {
	g, end := o.guard(ctx)
	defer end()
	conn, err := o.connect(g.wanted, o.pools.Calls)
	if err != nil {
		if g.wanted.Err() != nil {
			return g.whyUnwanted()
		}
		return err
	}
	defer conn.Close()
	defer g.watch(int64(conn.driven.PID()))()
	tx := o.newTx(conn, scope)
	if err := g.explain(g.perform(conn, tx, op)); err != nil {
		if errs.Code(err) == errs.CodeReadOnly {
			conn.discard()
		}
		return err
	}
	o.watches.announce(o.env, tx.changes)
	if tx.Now.Valid {
		o.awaitEchoes(g.wanted, tx.changes)
	}
	return nil
}

// perform runs op, and leaves no transaction open.
//
// pg-boss: plans.js transaction
func (g *guard) perform(conn connection, tx *Tx, op Op) error {
	var opening string
	if tx.Scope == OwnTransaction {
		opening = begin
	} else if g.strict.Load() {
		opening = beginStatement
	}
	unfinished := false
	defer func() {
		if unfinished && conn.exec(g.lasting, "ROLLBACK") != nil {
			conn.discard()
		}
	}()
	err := g.interruptibly(conn.driven.CancelRequest, func(ctx context.Context) error {
		tx.open.discardStalePlans(ctx, conn)
		if unfinished = opening != ""; !unfinished {
			return op(ctx, tx)
		}
		if err := conn.exec(ctx, opening); err != nil {
			return err
		}
		if err := op(ctx, tx); err != nil {
			return err
		}
		err := conn.exec(ctx, "COMMIT")
		unfinished = err != nil
		return err
	})
	if err != nil || !g.interrupted {
		return err
	}
	return g.awaitReplicas(tx)
}

// awaitReplicas waits until the synchronous replicas have caught up, after a call that succeeded though it was interrupted.
// Postgres reports success for a commit whose wait for a replica is interrupted, and a failover would lose that commit.
func (g *guard) awaitReplicas(tx *Tx) error {
	for {
		switch err := explain(tx.AwaitReplicas(g.lasting)); {
		case err == nil, errs.Code(err) == CodeNoPrivilege:
			return nil
		case errs.Code(err) != codeInterrupted || !sleep(g.lasting, grace):
			return errs.Wrap(nil, nil, errs.CodeOutcomeUnknown, "it is unknown whether the call has reached a synchronous replica: %v", err)
		}
	}
}
