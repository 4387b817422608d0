package store

// engine (file): both engines compose several queries where pg-boss has one statement.

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"

	"github.com/liteboss/liteboss/internal/engine/column"
)

// This file holds the steps that every engine takes alike around its generated queries.

// Returning runs op through an engine's run function, and returns op's result only if the run succeeds.
func Returning[T, Tx any, Op ~func(context.Context, Tx) error](
	ctx context.Context, run func(context.Context, Op) error, op func(context.Context, Tx) (T, error),
) (result T, err error) {
	err = run(ctx, func(ctx context.Context, tx Tx) (err error) {
		result, err = op(ctx, tx)
		return err
	})
	if err != nil {
		var zero T
		return zero, err
	}
	return result, nil
}

// InOrder runs queries that take the same argument, until one fails.
func InOrder[Arg any](ctx context.Context, arg Arg, queries ...func(context.Context, Arg) error) error {
	for _, query := range queries {
		if err := query(ctx, arg); err != nil {
			return err
		}
	}
	return nil
}

// BatchEdge takes the last id of a full batch, if there was one, and returns the next cursor and the batch's bound.
//
// pg-boss: plans.js deleteJobsBatch
func BatchEdge(last string, err error) (cursor, edge string, _ error) {
	_, err = column.Found(err)
	return last, cmp.Or(last, MaxID), err
}

// FindReferrer asks for a queue that names a dead letter queue and, failing that, for one with a job that does.
//
// pg-boss: plans.js getDeadLetterReferrer
func FindReferrer(ctx context.Context, name string, byQueue, byJob func(context.Context, string) (string, error)) (*Referrer, error) {
	referrer, err := byQueue(ctx, name)
	noQueue := errors.Is(err, sql.ErrNoRows)
	if noQueue {
		referrer, err = byJob(ctx, name)
	}
	if ok, err := column.Found(err); !ok {
		return nil, err
	}
	return &Referrer{Name: referrer, ByJob: noQueue}, nil
}

// Refs reads the result of a query for jobs' queues and ids.
func Refs[Row ~struct{ Name, ID string }](rows []*Row, err error) ([]JobRef, error) {
	return column.Mapped(rows, func(row *Row) JobRef { return JobRef(*row) }), err
}

// EachQueue calls visit with each queue's jobs, in the order of the queues' names.
func EachQueue(jobs []JobRef, visit func(name string, ids []string) error) error {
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

// TargetsOf names jobs in any attempt, with one output for all.
func TargetsOf(ids []string, output []byte) []Target {
	return column.Mapped(ids, func(id string) Target { return Target{ID: id, Output: output} })
}

// GaugesOf reads the six counts of a queue or of a snapshot.
func GaugesOf(deferred, queued, ready, active, failed, total int64) Gauges {
	return Gauges{
		Deferred: int(deferred), Queued: int(queued), Ready: int(ready), Active: int(active), Failed: int(failed), Total: int(total),
	}
}

// ScanPage is how many rows a search reads at a time when Go filters them by their data.
const ScanPage = 256

// FilterInGo runs a search on find, which is not given its data filter.
//
// pg-boss: plans.js findJobs
func FilterInGo(search JobSearch, find func(JobSearch) ([]*Job, error)) (matches []*Job, _ error) {
	if search.Data == nil {
		return find(search)
	}
	next := search
	next.Data, next.Limit = nil, ScanPage
	for {
		page, err := find(next)
		if err != nil {
			return nil, err
		}
		for _, job := range page {
			if job.Unreadable != nil {
				return nil, job.Unreadable
			}
			if job.Data != nil && search.Data.Matches(job.Data) {
				if matches = append(matches, job); len(matches) == search.Limit {
					return matches, nil
				}
			}
		}
		if len(page) < ScanPage {
			return matches, nil
		}
		next.After = page[len(page)-1]
	}
}
