package conn

// engine (file): SQLite has one writer, so a process's writes wait in one line.

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

const (
	// batchTime is when a batch takes no more calls, so that its first caller and other processes wait little.
	batchTime = 20 * time.Millisecond
	// maxShares bounds the calls that one run of an operation serves.
	maxShares = 256
	// linger is how long the writer keeps a borrowed connection, and so its statements, with nothing to do.
	linger = 2 * time.Millisecond
)

// call is a write waiting for its commit.
type call struct {
	Share
	answer chan error

	// The writer's mutex guards the rest.
	taken     bool   // in the open transaction, so its caller must wait for the outcome
	quit      error  // why its caller stopped waiting
	alone     bool   // it may have broken a batch, so it gets a transaction to itself
	interrupt func() // ends the batch that took it
}

// writer runs all of a process's writes on one connection. Calls that arrive together share a transaction, and so one
// sync. They get no savepoints: when one fails, the batch is rolled back and run again without it.
type writer struct {
	*open
	arrived  chan struct{}
	nudged   chan struct{}
	fileLost chan struct{}

	mu      sync.Mutex
	waiting []*call
	stopped bool

	// Only the holder of driving touches the rest: the writer's goroutine, or a caller in runSolo.
	driving chan struct{}
	// solitary is set if the last batch had one call.
	solitary bool
	// leftFile is set once the log of a borrowed pool's lost file is saved.
	leftFile  bool
	conn      *conn
	poolWaits int64
	poller    poller
	log       checkpointer
}

func newWriter(o *open) *writer {
	return &writer{
		open: o, arrived: make(chan struct{}, 1), nudged: make(chan struct{}, 1), fileLost: make(chan struct{}, 1),
		driving: make(chan struct{}, 1),
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (o *open) Write(ctx context.Context, op Op) error {
	return o.WriteMerged(ctx, Share{run: func(ctx context.Context, tx *Tx, _ []any) error { return op(ctx, tx) }})
}

func (o *open) WriteMerged(ctx context.Context, share Share) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if o.heldBy(ctx) != nil {
		return errOutsideHeldTx
	}
	c := &call{Share: share, answer: make(chan error, 1)}
	if !o.writer.runSolo(ctx, c) && !o.writer.submit(c) {
		return store.NotOpen()
	}
	timeout := time.NewTimer(o.source.BusyTimeout)
	defer timeout.Stop()
	for ended := ctx.Done(); ; {
		var reason error
		select {
		case err := <-c.answer:
			return o.explain(err)
		case <-ended:
			reason, ended = ctx.Err(), nil
		case <-timeout.C:
			reason = o.timedOut(nil)
		}
		// The busy timeout is for waits, not for work. With cache=shared, a write that has begun may still be waiting.
		if !o.writer.withdraw(c, reason, ctx.Err() != nil || o.fileless) {
			return reason
		}
	}
}

func (w *writer) submit(c *call) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.stopped {
		w.waiting = append(w.waiting, c)
		signal(w.arrived)
	}
	return !w.stopped
}

// withdraw keeps a call from being run, and reports whether it is too late, so that its caller must wait for the
// outcome. An urgent call is then interrupted, unless it soon ends.
func (w *writer) withdraw(c *call, reason error, urgent bool) (taken bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	c.quit = reason
	if c.taken && urgent && c.interrupt != nil {
		time.AfterFunc(overtime, c.interrupt)
	}
	return c.taken
}

// pending drops withdrawn calls from the front of the queue, and reports whether any call is left.
func (w *writer) pending() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.dropWithdrawn()
}

func (w *writer) dropWithdrawn() bool {
	for len(w.waiting) > 0 && w.waiting[0].quit != nil {
		w.waiting[0], w.waiting = nil, w.waiting[1:]
	}
	return len(w.waiting) > 0
}

// take extends batch with the next call that may join it, and with waiting calls that can share its run, up to shares in all.
func (w *writer) take(batch []*call, shares int, interrupt func()) []*call {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.dropWithdrawn() || len(batch) > 0 && (batch[0].alone || w.waiting[0].alone) {
		return batch
	}
	first, limit := w.waiting[0], len(batch)+shares
	w.waiting[0], w.waiting = nil, w.waiting[1:]
	first.taken, first.interrupt = true, interrupt
	batch = append(batch, first)
	if first.key == nil || first.alone {
		return batch
	}
	w.waiting = slices.DeleteFunc(w.waiting, func(c *call) bool {
		if c.taken = len(batch) < limit && c.key == first.key && !c.alone && c.quit == nil; c.taken {
			c.interrupt = interrupt
			batch = append(batch, c)
		}
		return c.taken
	})
	return batch
}

// putBack returns a rolled back batch to the front of the queue, with the suspects set to run alone.
func (w *writer) putBack(batch, suspects []*call) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, c := range suspects {
		c.alone = true
	}
	for _, c := range batch {
		if c.taken = false; c.quit != nil {
			c.answer <- c.quit
		}
	}
	w.waiting = slices.Concat(batch, w.waiting)
}

// refuseWaiting answers every waiting call with err.
func (w *writer) refuseWaiting(err error) {
	for refused := w.take(nil, maxShares, nil); refused != nil; refused = w.take(nil, maxShares, nil) {
		answer(refused, err)
	}
}

func (w *writer) run() {
	w.driving <- struct{}{} // and kept once it has stopped
	w.poller.start()
	w.serve()
}

// serve is the writer's loop. It runs a batch only while it holds the driving token. If an operation ends its goroutine, the
// loop goes on in a new one.
func (w *writer) serve() {
	defer func() {
		if !w.stopped {
			w.running.Go(w.serve)
		}
	}()
	for {
		var lingered <-chan time.Time
		if w.pending() {
			signal(w.arrived)
		} else if w.source.Borrowed && w.conn != nil {
			lingered = time.After(linger)
		}
		<-w.driving
		var next func()
		select {
		case <-w.arrived:
			next = w.runBatch
		case <-w.poller.timer.C:
			next = w.poll
		case <-w.nudged:
			next = w.poller.hurry
		case <-w.fileLost:
			next = w.leaveLostFile
		case <-lingered:
			next = w.yieldConn
		case <-w.closing:
		}
		if w.driving <- struct{}{}; next == nil {
			w.stop()
			return
		}
		next()
		// Polls may come too often for the connection ever to linger, so each step looks for someone who is waiting for it.
		if w.source.Borrowed && w.pool.Stats().WaitCount != w.poolWaits {
			w.yieldConn()
		}
	}
}

func (w *writer) stop() {
	w.poller.timer.Stop()
	w.mu.Lock()
	w.stopped = true
	w.mu.Unlock()
	w.refuseWaiting(store.NotOpen())
	w.conn.close()
}

func (w *writer) connected() (err error) {
	if w.conn == nil {
		// Counted first, so that no one who starts to wait for this connection is missed.
		w.poolWaits = w.pool.Stats().WaitCount
		w.conn, err = w.connect(w.life)
	}
	return err
}

// yieldConn gives a borrowed connection back to the pool.
func (w *writer) yieldConn() {
	if w.source.Borrowed {
		w.conn.close()
		w.conn = nil
	}
}

func (w *writer) runBatch() {
	w.fairness.pay()
	wait := w.newWait(context.Background())
	defer wait.end()
	for reopened := false; w.pending(); {
		err := w.queueForTurn(wait)
		if err == nil {
			err = w.lockAndCommit(wait)
		}
		if !reopened && w.reopenIfReadOnly(err) {
			reopened = true
			continue
		}
		if isBusy(err) {
			w.yieldConn()
			if err = wait.pause(); err == nil {
				continue
			}
		}
		if err != nil {
			w.leaveLostFile()
			w.refuseWaiting(err)
		}
		break
	}
}

// queueForTurn waits with no timeout, since each call has its own.
func (w *writer) queueForTurn(wait *wait) error {
	if wait.hasTurn {
		return nil
	}
	select {
	case w.turn <- struct{}{}:
	default:
		// Whoever has the turn may need our connection.
		w.yieldConn()
		select {
		case w.turn <- struct{}{}:
		case <-w.closing:
			return store.NotOpen()
		}
	}
	wait.hasTurn = true
	return nil
}

// lockAndCommit returns an error only if it could not get the lock; a call's error goes to that call.
func (w *writer) lockAndCommit(wait *wait) error {
	if !w.wal {
		// Readers first, and then the connection, in the order that they take them.
		select {
		case reader := <-w.readers:
			defer func() { w.readers <- reader }()
		default:
			w.yieldConn()
			select {
			case reader := <-w.readers:
				defer func() { w.readers <- reader }()
			case <-w.closing:
				return store.NotOpen()
			}
		}
	}
	if err := w.connected(); err != nil {
		return err
	}
	if err := w.lockFile(w.conn); err != nil {
		return err
	}
	wait.acquired()
	w.commitBatch(batchTime)
	// A borrowed pool's checkpoints are its owner's to set.
	if w.wal && !w.source.Borrowed && w.conn != nil && w.guard.Lost() == nil {
		w.log.tend(w.conn, w.source.BusyTimeout)
	}
	return nil
}
