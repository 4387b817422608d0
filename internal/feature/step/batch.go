package step

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Steps serves the steps of one Boss.
type Steps struct {
	Boss    core.Opaque
	core    *core.Core
	cipher  Cipher
	running atomic.Int64
}

// New returns the steps of a Boss that has joined no transaction.
func New(boss core.Opaque, cipher Cipher) *Steps {
	return &Steps{Boss: boss, core: core.Of(boss), cipher: cipher}
}

// Batch is the jobs of one call of a handler. It makes a job's Run when that is first asked for, so a plain handler costs nothing.
type Batch struct {
	Steps *Steps
	Jobs  []*store.Job
	// OneJob is set if the handler never gets more than one job, and InTx for a transactional handler.
	OneJob, InTx bool

	mu    sync.Mutex
	runs  map[int]*Run // by their jobs' places
	ended bool
}

// position is what a context tells a step of where it is.
type position struct {
	batch *Batch
	// place is that of its job, or noJob.
	place int
	inTx  bool
}

type positionKey struct{}

const noJob = -1

// Context returns the handler's context.
func (b *Batch) Context(parent context.Context) context.Context {
	at := position{batch: b, place: noJob}
	if b.OneJob {
		at.place = 0
	}
	return context.WithValue(parent, positionKey{}, at)
}

// JobContext returns the context of the job at an index. b may be nil.
func (b *Batch) JobContext(parent context.Context, place int) context.Context {
	if b == nil || b.OneJob {
		return parent
	}
	return context.WithValue(parent, positionKey{}, position{batch: b, place: place})
}

// RunOf returns the run that a context belongs to. what names the caller in an error.
func RunOf(ctx context.Context, what string) (*Run, error) {
	at, inHandler := ctx.Value(positionKey{}).(position)
	switch {
	case !inHandler:
		return nil, errs.New(errs.ErrInvalid, "", "%s was called outside a handler: it needs the handler's context, or job.Context()", what)
	case at.place == noJob:
		return nil, errs.New(errs.ErrInvalid, "", "%s was given the context of a whole batch: it needs job.Context()", what)
	}
	b := at.batch
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.ended {
		return nil, errs.Wrap(errs.ErrClaimLost, errs.ErrInvalid, "", "%s was called after the attempt at job %s had ended", what, b.Jobs[at.place].ID)
	}
	if b.runs == nil {
		b.runs = map[int]*Run{}
	}
	if b.runs[at.place] == nil {
		b.runs[at.place] = &Run{Steps: b.Steps, job: b.Jobs[at.place], inTx: b.InTx}
		b.Steps.running.Add(1)
	}
	return b.runs[at.place], nil
}

func (b *Batch) each(visit func(*Run)) {
	b.mu.Lock()
	runs := make([]*Run, 0, len(b.runs))
	for _, run := range b.runs {
		runs = append(runs, run)
	}
	b.mu.Unlock()
	for _, run := range runs {
		visit(run)
	}
}

// Restart readies the runs for a handler that middleware calls again.
func (b *Batch) Restart() { b.each((*Run).restart) }

func (b *Batch) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.ended && len(b.runs) > 0 {
		b.Steps.running.Add(-int64(len(b.runs)))
	}
	b.ended = true
}

// End refuses further steps, and stores each job's last progress through write.
func (b *Batch) End(write func(func(context.Context) error) error) (err error) {
	b.close()
	b.each(func(run *Run) { err = errors.Join(err, write(run.endProgress)) })
	return err
}

// EndIn is End in a handler's transaction.
func (b *Batch) EndIn(ctx context.Context, tx store.Store) (err error) {
	b.close()
	b.each(func(run *Run) { err = errors.Join(err, run.putProgressIn(ctx, tx)) })
	return err
}

// Waits reports whether a step of the job at an index has returned ErrSuspended.
func (b *Batch) Waits(place int) bool { return len(b.waitsOf(place)) > 0 }

func (b *Batch) waitsOf(place int) []wait {
	b.mu.Lock()
	run := b.runs[place]
	b.mu.Unlock()
	if run == nil {
		return nil
	}
	run.mu.Lock()
	defer run.mu.Unlock()
	return run.waits
}
