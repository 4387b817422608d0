package step

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// progressDelay is the real time for which progress may go unstored.
	progressDelay = 500 * time.Millisecond
	// maxProgress bounds the bytes that progress adds to each read of its job.
	maxProgress = 64 << 10
)

// progress is what a handler has last set.
type progress struct {
	// writing keeps the writes in order.
	writing sync.Mutex

	mu sync.Mutex
	// unstored is nil once it is stored. timer is set while a write is due.
	unstored    *Record
	timer       *time.Timer
	lost, ended bool
}

func (s *Steps) progressOf(job *store.Job, json []byte) (*Record, error) {
	if len(json) > maxProgress {
		return nil, errs.SQLState(errs.CodeLimitExceeded, "progress of %d bytes exceeds the limit of %d bytes", len(json), maxProgress)
	}
	record := &Record{Key: Key{ID: job.ID, Scope: OfProgress}, StartedOn: s.core.DatabaseNow()}
	return record, record.setOutput(s.cipher, job, json)
}

// SetProgress stores a value soon, without waiting for the database.
func (r *Run) SetProgress(json []byte) error {
	record, err := r.progressOf(r.job, json)
	p := &r.progress
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case err != nil:
		return err
	case p.lost:
		return errs.ErrClaimLost
	}
	p.unstored = record
	r.flushSoon()
	return nil
}

// flushSoon schedules a write of the progress. The caller holds the progress's mutex.
func (r *Run) flushSoon() {
	p := &r.progress
	if p.timer != nil || p.ended || r.inTx {
		return
	}
	p.timer = time.AfterFunc(progressDelay, func() {
		if r.flushProgress(r.core.Life()) != nil {
			p.mu.Lock()
			defer p.mu.Unlock()
			r.flushSoon()
		}
	})
}

// endProgress writes the progress for the last time.
func (r *Run) endProgress(ctx context.Context) error {
	r.progress.mu.Lock()
	r.progress.ended = true
	r.progress.mu.Unlock()
	return r.flushProgress(ctx)
}

// flushProgress writes the progress, if it has changed. A lost claim is not an error.
func (r *Run) flushProgress(ctx context.Context) error {
	p := &r.progress
	p.writing.Lock()
	defer p.writing.Unlock()
	record := p.take()
	if record == nil {
		return nil
	}
	err := r.put(ctx, record)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lost = errors.Is(err, errs.ErrClaimLost); err != nil && !p.lost {
		return err
	}
	if p.unstored == record {
		p.unstored = nil
	}
	return nil
}

// take returns what is to be stored, and calls off the write that is due.
func (p *progress) take() *Record {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
	return p.unstored
}

// putProgressIn leaves the value unstored, since the transaction may roll back. Its handler may have settled the job itself.
func (r *Run) putProgressIn(ctx context.Context, tx store.Store) error {
	if record := r.progress.take(); record != nil {
		return storeWrites(ctx, tx.Bare(), r.job.Name, []*Write{r.writeOf([]*Record{record})})
	}
	return nil
}

// SetProgress stores the progress of active jobs at once, and returns their ids.
func (s *Steps) SetProgress(ctx context.Context, db store.Store, name string, targets []store.Target, json []byte) (ids []string, _ error) {
	for _, target := range targets {
		job, err := withSecrecy(ctx, db, name, target.ID)
		if err != nil {
			return nil, err
		} else if job == nil {
			continue
		}
		record, err := s.progressOf(job, json)
		if err != nil {
			return nil, err
		}
		target.Attempt = cmp.Or(target.Attempt, new(int64(job.RetryCount)))
		w := &Write{puts: []Put{{*record, target}}, unmarked: true}
		if err := w.submit(ctx, db, name); err != nil {
			return nil, err
		} else if w.Stored {
			ids = append(ids, job.ID)
		}
	}
	return ids, nil
}

// attachProgress gives jobs of one queue theirs. Progress that this process cannot decrypt counts as none.
func attachProgress(ctx context.Context, cipher Cipher, db store.Store, jobs []*store.Job) error {
	if len(jobs) == 0 {
		return nil
	}
	keys := column.Mapped(jobs, func(job *store.Job) Key { return Key{ID: job.ID, Scope: OfProgress} })
	records, err := tablesOf(db).GetRecords(ctx, jobs[0].Name, keys)
	for i, job := range jobs {
		if record := records[keys[i]]; record != nil {
			job.Progress, _ = record.value(cipher, job)
		}
	}
	return err
}
