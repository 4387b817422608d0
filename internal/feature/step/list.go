package step

import (
	"cmp"
	"context"
	"encoding/json"
	"math"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// NumberOf returns the number of a job's step.
func NumberOf(ctx context.Context, db store.Store, job *store.Job, name string) (int, error) {
	step, err := getRecord(ctx, db, job.Name, Key{job.ID, OfStep, name})
	if step == nil {
		return 0, cmp.Or(err, error(errs.New(errs.ErrInvalid, "", "getSteps: after names %q, which is no step of job %s", name, job.ID)))
	}
	return step.Number, nil
}

// List returns a job's steps after a number, with their outputs decrypted. A gather's is its counts.
func (s *Steps) List(ctx context.Context, db store.Store, job *store.Job, after, limit int) ([]*Record, error) {
	steps, err := tablesOf(db).ListSteps(ctx, store.JobRef{Name: job.Name, ID: job.ID}, after, limit, math.MaxInt32)
	for i := 0; i < len(steps) && err == nil; i++ {
		if step := steps[i]; step.Kind == KindGather {
			step.Output, err = json.Marshal(step.Counts)
		} else {
			step.Output, err = step.value(s.cipher, job)
		}
	}
	if err != nil {
		return nil, err
	}
	return steps, nil
}

// outlinePage is how many steps Outline reads at a time.
const outlinePage = 5000

// Outline visits all of a job's steps in order, without their outputs.
func Outline(ctx context.Context, db store.Store, job store.JobRef, visit func(*Record)) error {
	for after := 0; ; {
		steps, err := tablesOf(db).ListSteps(ctx, job, after, outlinePage, 0)
		for _, step := range steps {
			visit(step)
			after = step.Number
		}
		if len(steps) < outlinePage {
			return err
		}
	}
}

// SuspendedAmong returns the set of those of a queue's jobs that are suspended.
func SuspendedAmong(ctx context.Context, db store.Store, name string, ids []string) (map[string]bool, error) {
	records, err := tablesOf(db).GetRecords(ctx, name, column.Mapped(ids, func(id string) Key { return Key{ID: id, Scope: OfSuspension} }))
	suspended := make(map[string]bool, len(records))
	for key := range records {
		suspended[key.ID] = true
	}
	return suspended, err
}
