package postgres

import (
	"context"
	"maps"
	"slices"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/pgdb"
	"github.com/liteboss/liteboss/internal/pgvalue"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) FailJobs(ctx context.Context, name string, targets []store.Target, terminal bool) ([]string, error) {
	return run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) ([]string, error) {
		return failJobs(ctx, tx, name, targets, terminal)
	})
}

func failJobs(ctx context.Context, tx *pgdb.Tx, name string, targets []store.Target, terminal bool) ([]string, error) {
	letterOf := newIDs(idsOf(targets))
	params := pggen.FailJobsParams{
		Name: name, Ids: listOf(targets), Attempts: attemptsOf(targets), LetterIds: jsonOf(letterOf),
		Terminal: terminal, Now: tx.Now,
	}
	params.Output, params.Outputs = outputsOf(targets)
	rows, err := tx.FailJobs(ctx, params)
	tx.Wake(name)
	var letters []store.Heir
	ids := column.Mapped(rows, func(row *pggen.FailJobsRow) string {
		if row.DeadLetter != nil && row.State == pggen.PgbossJobStateFailed {
			tx.Wake(*row.DeadLetter)
			letters = append(letters, store.Heir{JobRef: store.JobRef{Name: *row.DeadLetter, ID: letterOf[row.ID]}, SourceID: row.ID})
		}
		return row.ID
	})
	// Package addition opens a transaction for every queue whose letters have something to inherit.
	if err == nil && tx.Scope != pgdb.NoTransaction {
		err = store.Inherit(ctx, controlledIn(tx), name, letters)
	}
	return ids, err
}

func (t tables) ExpireJobs(ctx context.Context, names []string, reason store.Expiry, output []byte, limit int) (int, error) {
	return transact(ctx, t, func(ctx context.Context, tx *pgdb.Tx) (int, error) {
		expired, err := lockExpiredJobs(ctx, tx, names, reason, int64(limit))
		if err != nil {
			return 0, err
		}
		return len(expired), eachQueue(expired, func(name string, ids []string) error {
			targets := column.Mapped(ids, func(id string) store.Target { return store.Target{ID: id, Output: output} })
			_, err := failJobs(ctx, tx, name, targets, false)
			return err
		})
	})
}

func lockExpiredJobs(ctx context.Context, tx *pgdb.Tx, names []string, reason store.Expiry, limit int64) ([]store.JobRef, error) {
	if reason == store.TimedOut {
		if err := lockTables(ctx, tx, "failJobsByTimeout", names...); err != nil {
			return nil, err
		}
		return refs(tx.TimedOutJobs(ctx, pgvalue.List(names), tx.Now, limit))
	}
	if err := lockTables(ctx, tx, "failJobsByHeartbeat", names...); err != nil {
		return nil, err
	}
	return refs(tx.SilentJobs(ctx, pgvalue.List(names), tx.Now, limit))
}

func refs[Row ~struct{ Name, ID string }](rows []*Row, err error) ([]store.JobRef, error) {
	return column.Mapped(rows, func(row *Row) store.JobRef { return store.JobRef(*row) }), err
}

// eachQueue calls visit with each queue's jobs, in the order of the queues' names.
func eachQueue(jobs []store.JobRef, visit func(name string, ids []string) error) error {
	byQueue := map[string][]string{}
	for _, job := range jobs {
		byQueue[job.Name] = append(byQueue[job.Name], job.ID)
	}
	for _, name := range slices.Sorted(maps.Keys(byQueue)) {
		if err := visit(name, byQueue[name]); err != nil {
			return err
		}
	}
	return nil
}
