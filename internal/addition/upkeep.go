package addition

import (
	"context"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/store"
)

// Supervise is the additions' part of a supervise pass: it releases the windows that have closed, so that it takes no
// fetch to do so, and fails the jobs that have waited too long. It needs no key.
func Supervise(ctx context.Context, db store.Store, names []string) error {
	controls, err := db.GetControls(ctx, names)
	for _, name := range names {
		if err == nil && controls[name].Enforced {
			err = releaseAll(ctx, db, name)
		}
		if maxWait := controls[name].MaxWait; err == nil && maxWait > 0 {
			err = failOverdue(ctx, db, name, maxWait)
		}
	}
	return err
}

func releaseAll(ctx context.Context, db store.Store, name string) (err error) {
	for more := true; more && err == nil; {
		err = db.Control(ctx, name, func(ctx context.Context, tx store.Controlled, _ store.Controls) error {
			now, err := tx.Now(ctx)
			if err == nil {
				_, more, err = step{name: name, tx: tx}.release(ctx, now)
			}
			return err
		})
	}
	return err
}

// failOverdue searches outside the transaction, which then looks only at what was found.
func failOverdue(ctx context.Context, db store.Store, name string, maxWait time.Duration) error {
	now, err := db.Now(ctx)
	dueBy := now.Add(-maxWait)
	output := fmt.Appendf(nil, `{"message":"job waited %gs or longer without starting (maxWaitSeconds)","reason":"max_wait"}`, maxWait.Seconds())
	for err == nil {
		var suspects []store.Overdue
		if suspects, err = db.OverdueJobs(ctx, name, dueBy, nil, batchSize); len(suspects) == 0 {
			break
		}
		var failed []string
		err = db.Control(ctx, name, func(ctx context.Context, tx store.Controlled, _ store.Controls) error {
			ids := column.Mapped(suspects, func(job store.Overdue) string { return job.ID })
			overdue, err := tx.OverdueJobs(ctx, name, dueBy, ids, batchSize)
			if failed = nil; len(overdue) > 0 {
				failed, err = tx.FailJobs(ctx, name, firstOfEachKey(overdue, output), true)
			}
			return err
		})
		if len(suspects) < batchSize || len(failed) == 0 {
			break
		}
	}
	return err
}

func firstOfEachKey(jobs []store.Overdue, output []byte) (targets []store.Target) {
	taken := map[string]bool{}
	for _, job := range jobs {
		if job.FIFOKey == "" || !taken[job.FIFOKey] {
			taken[job.FIFOKey], targets = true, append(targets, store.Target{ID: job.ID, Output: output})
		}
	}
	return targets
}
