package step

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// MaxSteps is the most steps of a job.
	MaxSteps = 100_000
	maxName  = 512
	// loadedBytes is the largest result that is read with the list of a job's steps.
	loadedBytes = 1024
)

// Run is one run of a handler on one job.
type Run struct {
	*Steps
	job  *store.Job
	inTx bool
	// marked is set once the run has stored a record along with the queue's mark, which that record then keeps.
	marked   atomic.Bool
	progress progress

	mu sync.Mutex
	// stored has what earlier runs left, and is nil until that is read. begun has the names that this one has used.
	stored map[string]*Record
	begun  map[string]bool
	// count is the number of the job's steps, and last the highest Number among them.
	count, last int
	waits       []wait
	// transactions has the goroutines that are inside a StepTx.
	transactions map[usercode.Goroutine]bool
}

func (r *Run) ref() store.JobRef { return store.JobRef{Name: r.job.Name, ID: r.job.ID} }

func (r *Run) now() time.Time { return r.core.DatabaseNow().Truncate(time.Microsecond) }

func (r *Run) restart() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stored, r.waits = nil, nil
}

func checkName(what, name string) error {
	if name == "" || len(name) > maxName {
		return errs.New(errs.ErrInvalid, "", "the name of a %s must have 1 to %d bytes, and this one has %d", what, maxName, len(name))
	}
	return attorney.Text(name)
}

// begin returns a step as an earlier run stored it, or else a new one.
func (r *Run) begin(ctx context.Context, name string, kind Kind) (_ *Record, stored bool, _ error) {
	if err := checkName("step", name); err != nil {
		return nil, false, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if at, _ := ctx.Value(positionKey{}).(position); r.inTx || at.inTx || len(r.transactions) > 0 && r.transactions[usercode.CurrentGoroutine()] {
		return nil, false, errs.New(errs.ErrInvalid, "", "step %q is inside HandleTx or StepTx, and would wait for that transaction's lock", name)
	}
	if err := r.load(ctx); err != nil {
		return nil, false, err
	}
	step := r.stored[name]
	switch {
	case r.begun[name]:
		return nil, false, errs.New(errs.ErrInvalid, "", "the name %q is used twice in one run of job %s: each step needs its own", name, r.job.ID)
	case step != nil && step.Kind != kind:
		return nil, false, errs.New(errs.ErrInvalid, "", "step %q of job %s is stored as a %s, and is now a %s", name, r.job.ID, step.Kind, kind)
	case step == nil && r.count >= MaxSteps:
		return nil, false, errs.SQLState(errs.CodeLimitExceeded, "job %s has reached the limit of %d steps", r.job.ID, MaxSteps)
	case step == nil && ctx.Err() != nil:
		return nil, false, context.Cause(ctx)
	}
	if r.begun[name] = true; step != nil {
		delete(r.stored, name)
		return step, true, nil
	}
	r.count, r.last = r.count+1, r.last+1
	return &Record{Key: Key{r.job.ID, OfStep, name}, Number: r.last, Kind: kind, StartedOn: r.now()}, false, nil
}

func (r *Run) load(ctx context.Context) (err error) {
	if r.stored != nil {
		return nil
	}
	var steps []*Record
	if !r.job.Stepless || r.begun != nil {
		if steps, err = tablesOf(r.core.DB).ListSteps(ctx, r.ref(), 0, store.NoLimit, loadedBytes); err != nil {
			return err
		}
	}
	r.stored, r.begun, r.count = make(map[string]*Record, len(steps)), map[string]bool{}, len(steps)
	for _, step := range steps {
		r.stored[step.Step], r.last = step, max(r.last, step.Number)
	}
	return nil
}

// result returns the value of a step that has ended.
func (r *Run) result(ctx context.Context, step *Record) (_ []byte, err error) {
	if step.Cut {
		if step, err = r.read(ctx, step.Key); err != nil {
			return nil, err
		}
	}
	return step.value(r.cipher, r.job)
}

func (r *Run) end(step *Record, json []byte) error {
	step.EndedOn = r.now()
	return step.setOutput(r.cipher, r.job, json)
}

// finish ends a step with a value, and stores it.
func (r *Run) finish(ctx context.Context, step *Record, json []byte) error {
	if err := r.end(step, json); err != nil {
		return err
	}
	return r.persist(ctx, func(ctx context.Context) error { return r.put(ctx, step) })
}

// persist stores what has happened even if ctx has ended, and until then outlasts a locked database.
func (r *Run) persist(ctx context.Context, write func(context.Context) error) error {
	for {
		if err := write(r.core.Life()); !errors.Is(err, errs.ErrBusy) || ctx.Err() != nil {
			return err
		}
	}
}

// Step returns the stored result of a step, or else stores and returns what fn does.
func (r *Run) Step(ctx context.Context, name string, fn func(context.Context) ([]byte, error)) ([]byte, error) {
	step, stored, err := r.begin(ctx, name, KindRun)
	switch {
	case err != nil:
		return nil, err
	case stored:
		return r.result(ctx, step)
	}
	json, err := fn(ctx)
	if err == nil {
		err = r.finish(ctx, step, json)
	}
	return json, err
}

// StepTx is Step, with fn and the storing of its result in one transaction.
func (r *Run) StepTx(ctx context.Context, name string, fn func(context.Context, *sql.Tx) ([]byte, error)) ([]byte, error) {
	step, stored, err := r.begin(ctx, name, KindRun)
	switch {
	case err != nil:
		return nil, err
	case stored:
		return r.result(ctx, step)
	}
	db := r.core.DB
	tx, err := db.BeginTx(ctx)
	for errors.Is(err, errs.ErrBusy) && ctx.Err() == nil {
		tx, err = db.BeginTx(ctx)
	}
	if err != nil {
		return nil, err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only once the transaction has ended
	if err := db.LimitTx(ctx, tx, max(r.job.ExpireIn, time.Second)); err != nil {
		return nil, err
	}
	held, release := db.Holding(ctx, tx)
	defer release()
	held, leave := r.enterTx(held)
	defer leave()
	json, err := fn(held, tx)
	if err == nil {
		err = r.end(step, json)
	}
	if err == nil {
		err = r.putIn(ctx, db.WithTx(tx).Bare(), step)
	}
	if err == nil {
		err = tx.Commit()
	}
	return json, err
}

// enterTx has steps refused on the context that it returns, and on this goroutine, until leave.
func (r *Run) enterTx(ctx context.Context) (_ context.Context, leave func()) {
	self := usercode.CurrentGoroutine()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.transactions == nil {
		r.transactions = map[usercode.Goroutine]bool{}
	}
	r.transactions[self] = true
	at, _ := ctx.Value(positionKey{}).(position)
	at.inTx = true
	return context.WithValue(ctx, positionKey{}, at), func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.transactions, self)
	}
}
