package conn

// engine (file): each commit costs a sync, so waiting calls share one.

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// commitBatch runs the first waiting operation in the open transaction, and more until span has passed. With a span of 0 it
// runs only one call, for a caller that commits on its own goroutine.
func (w *writer) commitBatch(span time.Duration) {
	stop, interrupt := context.WithCancel(w.life)
	defer interrupt()
	tx, began, shares := w.conn.begin(0), time.Now(), maxShares
	if span == 0 {
		shares = 1
	}
	defer w.fairness.held(began)

	var batch, running []*call
	err := errGoexit
	// Deferred, so that the transaction ends even if this goroutine does.
	defer func() { w.finish(batch, running, tx, err, stop.Err() != nil) }()
	err = w.conn.runUntil(stop, func() error {
		for len(batch) == 0 || time.Since(began) < span {
			done := len(batch)
			if batch = w.take(batch, shares, interrupt); len(batch) == done {
				break
			}
			running = batch[done:]
			items := make([]any, len(running))
			for i, c := range running {
				items[i] = c.item
			}
			tx.Now = w.now()
			if err := running[0].run(context.Background(), tx, items); err != nil {
				return err
			}
		}
		return nil
	})
}

// finish commits a batch unless its last operation failed, and answers its calls or has them run again.
func (w *writer) finish(batch, suspects []*call, tx *Tx, err error, interrupted bool) {
	if err == nil && !interrupted {
		suspects = batch
		if err = w.conn.exec("COMMIT"); err == nil {
			w.guard.Unlocked()
			w.acknowledge(batch, tx)
			return
		}
		err = CommitFailed(w.source.Label, err)
	}
	if !w.conn.rollback() {
		w.conn = nil
	}
	w.guard.Unlocked()
	switch {
	case len(batch) == 0:
	case errs.Code(err) == errs.CodeOutcomeUnknown:
		answer(batch, err) // a second run might store them twice, or fail though the first is stored
	case interrupted:
		w.putBack(batch, suspects)
	default:
		// Only a call that was alone in the batch is known to be the cause.
		if again := w.reopenIfReadOnly(err) && !batch[0].alone; len(batch) == 1 && !again {
			answer(batch, err)
		} else {
			w.putBack(batch, suspects)
		}
	}
}

// acknowledge answers a batch that has committed, with an error if the file went meanwhile.
func (w *writer) acknowledge(batch []*call, tx *Tx) {
	err := w.guard.Confirm()
	if err == nil {
		w.solitary = len(batch) == 1
		w.watches.announce(w.env, tx.changes)
	} else {
		w.leaveLostFile()
	}
	answer(batch, err)
}

func answer(batch []*call, err error) {
	for _, c := range batch {
		c.answer <- err
	}
}
