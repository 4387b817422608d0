package supervisor

// addition (file): QueueFailures

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// mostReported bounds the failures that the error of one pass spells out.
	mostReported = 10
	// probePatience is how long a pass waits to learn whether the database as a whole still takes writes.
	probePatience = time.Second
)

// failures gathers the errors of a pass, so that one queue's keep no other from its upkeep. The pass halts only at an
// error that every queue would meet, after which its steps do nothing.
type failures struct {
	ctx    context.Context
	db     store.Store
	errs   []error
	halted bool
}

// run runs a step that concerns no queue.
func (f *failures) run(step func() error) {
	if !f.halted {
		f.note(step())
	}
}

// one runs a step for a queue, and reports whether it succeeded.
func (f *failures) one(name string, step func() error) bool {
	if f.halted {
		return false
	}
	err := step()
	if err != nil {
		f.note(errs.Wrap(err, nil, errs.Code(err), "%v (Queue: %s)", err, name))
	}
	return err == nil
}

// together runs a step for several queues at once and, if that fails, for each by itself.
func (f *failures) together(names []string, step func(names []string) error) {
	if f.halted {
		return
	}
	if len(names) > 1 {
		err := step(names)
		if err == nil {
			return
		}
		if f.halted = f.concernsAll(err); f.halted {
			f.errs = append(f.errs, err)
		}
	}
	for _, name := range names {
		f.one(name, func() error { return step([]string{name}) })
	}
}

func (f *failures) note(err error) {
	if err != nil {
		f.errs, f.halted = append(f.errs, err), f.concernsAll(err)
	}
}

// concernsAll tells a lock or a connection that is one queue's trouble from one that is the whole database's.
func (f *failures) concernsAll(err error) bool {
	if f.ctx.Err() != nil || errors.Is(err, errs.ErrStopped) {
		return true
	}
	if !errs.Transient(err) {
		return false
	}
	ctx, cancel := context.WithTimeout(f.ctx, probePatience)
	defer cancel()
	return f.db.Atomic(ctx, func(context.Context, store.Store) error { return nil }) != nil
}

func (f *failures) err() error {
	switch more := len(f.errs) - mostReported; {
	case len(f.errs) == 1:
		return f.errs[0]
	case more > 0:
		return errors.Join(append(f.errs[:mostReported], fmt.Errorf("and %d more", more))...)
	}
	return errors.Join(f.errs...)
}
