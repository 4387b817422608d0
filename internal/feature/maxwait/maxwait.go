// Package maxwait is QueueOptions.MaxWait: a job that has been due for too long, and has never started, is failed.
package maxwait

import (
	"context"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries.
type Tables interface {
	// OverdueJobs lists jobs that were due by a time and can be failed. With ids, it looks among those and locks them.
	OverdueJobs(ctx context.Context, name string, dueBy time.Time, ids []string, limit int) ([]Overdue, error)
}

// Overdue is a job that has waited too long.
type Overdue struct {
	ID string
	// FifoKey is its key, if its policy has room for only one failed job of a key.
	FifoKey string
}

// OverdueOf reads the result of OverdueJobs.
func OverdueOf[Row ~struct{ ID, FifoKey string }](rows []*Row, err error) ([]Overdue, error) {
	return column.Mapped(rows, func(row *Row) Overdue { return Overdue(*row) }), err
}

// batchSize bounds the jobs that one transaction fails, since on SQLite it holds up every other write.
const batchSize = 1000

// Feature returns the feature.
func Feature() store.Feature {
	return store.Feature{Applies: func(c store.Controls) bool { return c.MaxWait > 0 }, AdmitClaim: admit, Upkeep: failOverdue}
}

func admit(ctx context.Context, step *store.Step, claim *store.Claim) error {
	now, err := step.Now(ctx)
	claim.OverdueBy = now.Add(-step.MaxWait)
	return err
}

// failOverdue searches outside the transaction, which then looks only at what was found.
func failOverdue(ctx context.Context, db store.Store, name string, c store.Controls) error {
	if c.MaxWait == 0 {
		return nil
	}
	now, err := db.Now(ctx)
	dueBy := now.Add(-c.MaxWait)
	output := fmt.Appendf(nil, `{"message":"job waited %gs or longer without starting (maxWaitSeconds)","reason":"max_wait"}`, c.MaxWait.Seconds())
	for err == nil {
		var suspects []Overdue
		if suspects, err = store.TablesOf[Tables](db).OverdueJobs(ctx, name, dueBy, nil, batchSize); len(suspects) == 0 {
			break
		}
		var failed []string
		err = db.Atomic(ctx, func(ctx context.Context, tx store.Store) error {
			ids := column.Mapped(suspects, func(job Overdue) string { return job.ID })
			overdue, err := store.TablesOf[Tables](tx).OverdueJobs(ctx, name, dueBy, ids, batchSize)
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

func firstOfEachKey(jobs []Overdue, output []byte) (targets []store.Target) {
	taken := map[string]bool{}
	for _, job := range jobs {
		if job.FifoKey == "" || !taken[job.FifoKey] {
			taken[job.FifoKey], targets = true, append(targets, store.Target{ID: job.ID, Output: output})
		}
	}
	return targets
}
