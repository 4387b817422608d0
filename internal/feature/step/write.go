package step

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Write is one call's records, and the jobs that it suspends.
type Write struct {
	puts     []Put
	sleepers []sleeper
	// unmarked has the write make sure of its queue's mark.
	unmarked bool
	// Company is set if other handlers' runs are under way, whose writes may come at any moment.
	Company bool

	// Stored is set if all the records were stored, and Suspended has the jobs that were still under their claims.
	Stored    bool
	Suspended []string
}

// WriteKey is what writes must share to be stored together.
type WriteKey struct {
	name     string
	suspends bool
}

// Size estimates the bytes that the write takes in a statement.
func (w *Write) Size() (bytes int) {
	for i := range w.puts {
		bytes += 300 + len(w.puts[i].Output)
	}
	return bytes
}

func (w *Write) submit(ctx context.Context, db store.Store, name string) error {
	return tablesOf(db).MergeWrites(ctx, WriteKey{name, w.sleepers != nil}, w, func(ctx context.Context, db store.Store, writes []*Write) error {
		return storeWrites(ctx, db, name, writes)
	})
}

func storeWrites(ctx context.Context, db store.Store, name string, writes []*Write) error {
	unmarked := slices.ContainsFunc(writes, func(w *Write) bool { return w.unmarked })
	if !unmarked && writes[0].sleepers == nil {
		return putRecords(ctx, db, name, writes)
	}
	return db.InStep(ctx, name, func(ctx context.Context, step *store.Step) error {
		if err := putRecords(ctx, step.Tx, name, writes); err != nil {
			return err
		}
		if err := step.Mark(ctx, stepped); err != nil || writes[0].sleepers == nil {
			return err
		}
		return suspend(ctx, step, writes)
	})
}

func putRecords(ctx context.Context, db store.Store, name string, writes []*Write) error {
	var puts []Put
	for _, w := range writes {
		puts = append(puts, w.puts...)
	}
	stored, err := tablesOf(db).PutRecords(ctx, name, puts)
	if err != nil {
		return err
	}
	for _, w := range writes {
		w.Stored, stored = !slices.Contains(stored[:len(w.puts)], false), stored[len(w.puts):]
	}
	return nil
}

// suspend postpones jobs that the transaction has locked.
func suspend(ctx context.Context, step *store.Step, writes []*Write) error {
	var keys []Key
	for _, w := range writes {
		for _, job := range w.sleepers {
			for _, wait := range job.waits {
				keys = append(keys, wait.awaited())
			}
		}
	}
	records, err := tablesOf(step.Tx).GetRecords(ctx, step.Name, keys)
	if err != nil {
		return err
	}
	now, err := step.Now(ctx)
	if err != nil {
		return err
	}
	var targets []store.Target
	writeOf := map[string]*Write{}
	for _, w := range writes {
		w.Suspended = nil
		for _, job := range w.sleepers {
			// A job that is here twice has been claimed again, and only one of its writes has passed the fence.
			if writeOf[job.claim.ID] == nil || w.Stored {
				job.claim.Delay, writeOf[job.claim.ID] = cmp.Or(job.claim.Delay, new(job.delay(records, now))), w
				targets = append(targets, job.claim)
			}
		}
	}
	ids, err := step.Tx.PostponeJobs(ctx, step.Name, targets, store.Suspension)
	for _, id := range ids {
		writeOf[id].Suspended = append(writeOf[id].Suspended, id)
	}
	return err
}

func (r *Run) writeOf(records []*Record) *Write {
	// A result is found with or without the mark, so for that it is enough that the queue had it at the claim.
	w := &Write{unmarked: !r.marked.Load() && (records[0].Kind != KindRun || !r.job.Stepless), Company: r.running.Load() > 1}
	for _, record := range records {
		w.puts = append(w.puts, Put{*record, r.job.Claim(nil)})
	}
	return w
}

// put stores records under the run's claim.
func (r *Run) put(ctx context.Context, records ...*Record) error {
	w := r.writeOf(records)
	if err := w.submit(ctx, r.core.DB, r.job.Name); err != nil {
		return err
	} else if !w.Stored {
		return errs.ErrClaimLost
	}
	if w.unmarked {
		r.marked.Store(true)
	}
	return nil
}

// putIn is put in a transaction, which its error has to undo.
func (r *Run) putIn(ctx context.Context, tx store.Store, records ...*Record) error {
	w := r.writeOf(records)
	err := storeWrites(ctx, tx, r.job.Name, []*Write{w})
	if err == nil && !w.Stored {
		return errs.ErrClaimLost
	}
	return err
}

// Suspend postpones the batch's jobs that are in claims, each for its Delay or else until the first of its waits ends.
// It returns the ids of those that were still under their claims.
func (b *Batch) Suspend(ctx context.Context, claims []store.Target) ([]string, error) {
	w, c := &Write{}, b.Steps.core
	for place, job := range b.Jobs {
		if len(claims) == 0 || claims[0].Fetched != job {
			continue
		}
		next := sleeper{job.Claim(nil), b.waitsOf(place)}
		next.claim.Delay = claims[0].Delay
		w.sleepers, claims = append(w.sleepers, next), claims[1:]
		w.puts = append(w.puts, Put{Record{Key: Key{ID: job.ID, Scope: OfSuspension}, StartedOn: c.DatabaseNow()}, next.claim})
		for _, wait := range next.waits {
			if !wait.stored {
				w.puts = append(w.puts, Put{*wait.Record, next.claim})
			}
		}
	}
	err := w.submit(ctx, c.DB, b.Jobs[0].Name)
	if errors.Is(err, errs.ErrConflict) {
		// Another transaction was taking a stately key's room for a retry. It has ended by now, and so will be seen.
		err = w.submit(ctx, c.DB, b.Jobs[0].Name)
	}
	if err != nil {
		return nil, err
	}
	return w.Suspended, nil
}
