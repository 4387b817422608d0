package postgres

// engine (file): a batch that nothing can refuse takes a simpler insert, for speed.

import (
	"context"
	"slices"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// fewestFresh is the batch size from which InsertFreshJobs is worth trying.
	fewestFresh = 16
	// maxFreshBytes keeps the payloads, which become one jsonb value, far below its limit.
	maxFreshBytes = 4 << 20
)

// areFresh reports whether a batch suits InsertFreshJobs. A policy that could refuse a job is left to that query to see.
func areFresh(jobs []store.NewJob) bool {
	first := &jobs[0]
	return len(jobs) >= fewestFresh && first.SingletonSlot == 0 && !first.UpsertByKey && weighJobs(jobs) <= maxFreshBytes &&
		!slices.ContainsFunc(jobs, func(job store.NewJob) bool { return job.NamedID || !job.SameOptions(first) })
}

// insertFresh stores all the jobs or none.
func insertFresh(ctx context.Context, tx *conn.Tx, key sendKey, jobs []store.NewJob, stamp *string) ([]string, error) {
	options, err := recordOf(tx, &jobs[0])
	if err != nil {
		return nil, err
	}
	payloads := make([]byte, 0, weighJobs(jobs))
	for i := range jobs {
		if payloads = append(append(payloads, ','), jobs[i].Data...); jobs[i].Data == nil {
			payloads = append(payloads, "null"...)
		}
	}
	payloads[0] = '['
	ids := column.Mapped(jobs, func(job store.NewJob) string { return job.ID })
	notified, err := tx.Kept().InsertFreshJobs(ctx, pggen.InsertFreshJobsParams{
		Name: key.name, Options: jsonOf(options), Ids: value.List(ids), Payloads: string(append(payloads, ']')),
		Notify: key.notify, Channel: tx.Channel(), Now: tx.Now, Stamp: stamp,
	})
	if stored, err := column.Found(err); !stored {
		return nil, err
	}
	return ids, afterInsert(ctx, tx, key.name, jobs, ids, notified > 0)
}
