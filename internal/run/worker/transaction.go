package worker

// pg-boss (file): manager.js #processJobs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// TxClaims are the jobs of a transactional handler, which it may settle itself through its transaction.
// All methods work on nil, which stands for any other transaction.
type TxClaims struct {
	attempts map[string]store.Target

	mu      sync.Mutex
	settled map[string]bool
}

// TxClaims returns the claims that go with tx, or nil.
func (m *Manager) TxClaims(tx *sql.Tx) *TxClaims {
	found, _ := m.txClaims.Load(tx)
	claims, _ := found.(*TxClaims)
	return claims
}

// Fence limits targets that are bare ids to the handler's own attempts, if they are all its jobs.
//
// pg-boss: manager.js #handlerAttempts
func (c *TxClaims) Fence(targets []store.Target) {
	if c == nil || slices.ContainsFunc(targets, func(target store.Target) bool {
		_, claimed := c.attempts[target.ID]
		return !claimed || target.Attempt != nil
	}) {
		return
	}
	for i := range targets {
		claim := c.attempts[targets[i].ID]
		targets[i].Attempt, targets[i].ClaimedOn = claim.Attempt, claim.ClaimedOn
	}
}

// Settled records jobs that were settled in the transaction.
//
// pg-boss: manager.js #trackHandlerSettle
func (c *TxClaims) Settled(ids []string) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range ids {
		c.settled[id] = true
	}
}

// pg-boss: manager.js #assertClaimHeld, #takeHandlerSettles
func (c *TxClaims) checkAllSettled() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	lost := 0
	for id := range c.attempts {
		if !c.settled[id] {
			lost++
		}
	}
	if lost == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d job(s) were no longer claimed by this worker when the handler returned, so the "+
		"transaction was rolled back. Either something took the claim away (expireInSeconds, a heartbeat the database "+
		"stopped seeing, an operator's cancel() or fail(), another instance's supervisor), or the handler settled the "+
		"job with SQL of its own instead of complete(), fail(), cancel() or deleteJob() on { db: tx }", lost, len(c.attempts))
}

// codeAborted is the SQLSTATE of any statement after one that failed in the same transaction.
const codeAborted = "25P02"

// runInTx commits the handler's writes and its jobs' results together, or neither and then fails the jobs.
func (b *batch) runInTx() (failed int, err error) {
	results, landed, err := b.transact()
	if errs.Code(err) == codeAborted {
		err = errs.Wrap(err, nil, codeAborted, "%v (the handler left its transaction aborted: let a SQL error raised "+
			"through tx propagate out of the handler, or isolate the statement with a SAVEPOINT)", err)
	}
	if err != nil {
		for i := range results {
			if results[i].Verdict == Complete {
				results[i] = Result{}
			}
		}
		return b.settle(results, err)
	}
	b.core.Ended(b.queue, landed)
	b.sawSettled(results, landed)
	b.announceSettled(results, landed, true)
	return countFailures(results), nil
}

func (b *batch) transact() (results []Result, landed []string, err error) {
	options, db := &b.pool.Options, b.core.DB
	if err := options.CheckExpiry(b.expireIn); err != nil {
		return nil, nil, err
	}
	life, end := context.WithCancelCause(b.aborting)
	defer end(nil)
	tx, err := b.begin(life)
	if err != nil {
		return nil, nil, err
	}
	committed := false
	defer func() {
		if !committed {
			rollBack(tx)
		}
	}()
	limit := b.expireIn
	if options.TransactionTimeout.Given {
		limit = options.TransactionTimeout.Duration()
	}
	if limit > 0 {
		if err := db.LimitTx(life, tx, limit); err != nil {
			return nil, nil, b.whyEnded(life, err)
		}
	}
	if options.TransactionTimeout.Given && limit > 0 {
		timedOut := fmt.Errorf("the handler's transaction was open for longer than its timeout of %v", limit)
		defer time.AfterFunc(limit, func() { end(timedOut) }).Stop()
	}

	claims := &TxClaims{attempts: map[string]store.Target{}, settled: map[string]bool{}}
	for _, job := range b.jobs {
		claims.attempts[job.ID] = job.Claim(nil)
	}
	b.pool.manager.txClaims.Store(tx, claims)
	defer b.pool.manager.txClaims.Delete(tx)
	ctx, release := db.Holding(b.ctx, tx)
	b.leaveTx = sync.OnceFunc(release)
	defer b.leaveTx()

	b.call.Tx = tx
	if results, err = b.runHandler(ctx); err != nil {
		if b.interruption().Release && !hasDirective(err) {
			return nil, nil, errShutDown // the handler may have noticed the rollback first
		}
		return results, nil, err
	}
	patience := max(b.expireIn, commitPatience)
	unanswered := fmt.Errorf("the database did not finish the handler's transaction within %v", patience)
	defer time.AfterFunc(patience, func() { end(unanswered) }).Stop()
	if err := b.steps.EndIn(life, db.WithTx(tx)); err != nil {
		return results, nil, b.whyEnded(life, err)
	}
	landed, err = b.record(db.WithTx(tx), results, func(write func(context.Context) error) error { return write(life) })
	if claims.Settled(landed); err == nil {
		err = claims.checkAllSettled()
	}
	if err == nil {
		err = tx.Commit()
		committed = err == nil
	}
	return results, landed, b.whyEnded(life, err)
}

// commitPatience is the least time that a worker gives the database to store a handler's results and commit.
const commitPatience = time.Minute

// rollbackPatience is how long a worker waits for a rollback, which cannot begin while a statement of an abandoned
// handler is still running.
const rollbackPatience = 2 * time.Second

// pg-boss: db.js TRANSACTION_ROLLBACK_TIMEOUT_MS
func rollBack(tx *sql.Tx) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = tx.Rollback() // fails only if the transaction has ended
	}()
	select {
	case <-done:
	case <-time.After(rollbackPatience):
	}
}

// begin waits for the write lock for as long as it takes: the jobs are claimed, and other handlers may be in line.
func (b *batch) begin(life context.Context) (*sql.Tx, error) {
	for {
		tx, err := b.core.DB.BeginTx(life)
		if err != nil && b.aborting.Err() != nil {
			return nil, errShutDownEarly
		}
		if !errors.Is(err, errs.ErrBusy) {
			return tx, err
		}
	}
}

// whyEnded explains an error that comes of the transaction having ended before the worker was done with it.
func (b *batch) whyEnded(life context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case b.aborting.Err() != nil:
		return errShutDown
	case life.Err() != nil:
		return context.Cause(life)
	case errors.Is(err, sql.ErrTxDone):
		return fmt.Errorf("the handler committed or rolled back its transaction, which only the worker may do: %w", err)
	}
	return err
}
