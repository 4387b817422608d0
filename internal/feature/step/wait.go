package step

import (
	"cmp"
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// ErrSuspended is the error of a step that has to wait. It has a code, so that it can be recognised in the copy that is
// made of a handler's error.
var ErrSuspended error = errs.New(nil, errs.CodeSuspended, "the job is suspended until a wait of its steps ends")

// wait is a step that has returned ErrSuspended. One that is not yet stored is stored by the suspension.
type wait struct {
	*Record
	stored bool
}

func (r *Run) await(step *Record, stored bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waits = append(r.waits, wait{step, stored})
	return ErrSuspended
}

// isDue reports whether a step's time has come, by this process's clock or by the claim's start time, since the database's
// clock may be ahead.
func (r *Run) isDue(step *Record) bool {
	return !step.DueOn.IsZero() && (!step.DueOn.After(r.now()) || !step.DueOn.After(r.job.StartedOn))
}

// Sleep returns nil once d has passed since a run first came here.
func (r *Run) Sleep(ctx context.Context, name string, d time.Duration) error {
	step, stored, err := r.begin(ctx, name, KindSleep)
	if err != nil || step.ended() {
		return err
	}
	if !stored {
		step.DueOn = step.StartedOn.Add(d).Truncate(time.Microsecond)
	}
	if !r.isDue(step) {
		return r.await(step, stored)
	}
	return r.finish(ctx, step, nil)
}

// WaitFor returns the data of the signal with the step's name, unless that came after the timeout.
func (r *Run) WaitFor(ctx context.Context, name string, timeout time.Duration) (json []byte, _ error) {
	step, stored, err := r.begin(ctx, name, KindWait)
	switch {
	case err != nil:
	case step.ended():
		json, err = r.result(ctx, step)
	default:
		if !stored && timeout != 0 {
			step.DueOn = step.StartedOn.Add(max(timeout, 0)).Truncate(time.Microsecond)
		}
		json, err = r.receive(ctx, step, stored)
	}
	if json == nil && err == nil {
		return nil, errs.New(errs.ErrWaitTimeout, errs.CodeTimeout, "no signal %q came to job %s within %v", name, r.job.ID, step.DueOn.Sub(step.StartedOn))
	}
	return json, err
}

// receive ends a wait if it can: with its signal's data or, after its timeout, with nil.
func (r *Run) receive(ctx context.Context, step *Record, stored bool) (json []byte, _ error) {
	due := r.isDue(step)
	signal, err := getRecord(ctx, r.core.DB, r.job.Name, signalOf(step))
	switch {
	case err != nil:
		return nil, err
	case signal != nil && (!stored || !due || !signal.EndedOn.After(step.DueOn)):
		if json, err = signal.value(r.cipher, r.job); err != nil {
			return nil, err
		}
	case !due:
		return nil, r.await(step, stored)
	}
	return json, r.finish(ctx, step, json)
}

func signalOf(step *Record) Key { return Key{step.ID, OfSignal, step.Step} }

// forever is how long a job is postponed if none of its waits has a deadline.
const forever = 100 * 365 * 24 * time.Hour

// sleeper is a job to suspend.
type sleeper struct {
	claim store.Target
	waits []wait
}

// awaited returns the key of the record whose end ends a wait.
func (w wait) awaited() Key {
	if w.Kind == KindWait {
		return signalOf(w.Record)
	}
	return w.Key
}

// delay returns the time until the first of the job's waits ends.
func (s sleeper) delay(records map[Key]*Record, now time.Time) time.Duration {
	delay := forever
	for _, w := range s.waits {
		if record := records[w.awaited()]; record != nil && record.ended() {
			return 0
		}
		delay = min(delay, cmp.Or(w.DueOn, now.Add(forever)).Sub(now))
	}
	return max(delay, 0)
}
