// Package maxwait is QueueOptions.MaxWait: a job that has been due for too long, and has never started, is failed.
package maxwait

// addition (package): MaxWait

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries.
type Tables interface {
	// OverdueJobs lists, oldest first, jobs that were due by a time and can be failed. With ids, it looks among those and locks them.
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

const (
	// batchSize bounds the jobs that one transaction fails, since on SQLite it holds up every other write.
	batchSize = 1000
	// searchSize bounds the jobs that one search lists. Each passes over the whole queue.
	searchSize = 100_000
)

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
	for more := true; more && err == nil; {
		var suspects []Overdue
		suspects, err = store.TablesOf[Tables](db).OverdueJobs(ctx, name, dueBy, nil, searchSize)
		more = false
		for some := range slices.Chunk(firstOfEachKey(suspects), batchSize) {
			failed, err := failStillOverdue(ctx, db, name, dueBy, some, output)
			if err != nil {
				return err
			}
			more = more || len(failed) > 0 && len(suspects) == searchSize
		}
	}
	return err
}

func failStillOverdue(ctx context.Context, db store.Store, name string, dueBy time.Time, ids []string, output []byte) (failed []string, _ error) {
	err := db.Atomic(ctx, func(ctx context.Context, tx store.Store) error {
		overdue, err := store.TablesOf[Tables](tx).OverdueJobs(ctx, name, dueBy, ids, len(ids))
		if failed = nil; len(overdue) > 0 {
			failed, err = tx.FailJobs(ctx, name, store.TargetsOf(firstOfEachKey(overdue), output), true)
		}
		return err
	})
	return failed, err
}

func firstOfEachKey(jobs []Overdue) (ids []string) {
	taken := map[string]bool{}
	for _, job := range jobs {
		if job.FifoKey == "" || !taken[job.FifoKey] {
			taken[job.FifoKey], ids = true, append(ids, job.ID)
		}
	}
	return ids
}
