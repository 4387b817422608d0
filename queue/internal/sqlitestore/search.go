package sqlitestore

// pg-boss (file): plans.js fetchNextJob

import (
	"cmp"
	"context"
	"math"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// dueBy returns the latest start time that a fetch takes.
func dueBy(tx *conn.Tx, request *store.FetchRequest) int64 {
	if request.IgnoreStartAfter {
		return math.MaxInt64
	}
	return tx.Now
}

func findNext(ctx context.Context, tx *conn.Tx, request *store.FetchRequest) (candidates, error) {
	return nextJobs(ctx, tx, request, nil)
}

func nextJobs(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, ignoreKeys []string) (candidates, error) {
	due, err := nextInLane(ctx, tx, request, ignoreKeys, false)
	if err != nil || !request.IgnoreStartAfter {
		return due, err
	}
	// Due and deferred jobs are two runs of the index, each in order.
	deferred, err := nextInLane(ctx, tx, request, ignoreKeys, true)
	rows := slices.Concat(due, deferred)
	slices.SortStableFunc(rows, func(a, b *sqlitegen.NextJobsRow) int {
		return cmp.Or(
			cmp.Compare(b.LitebossJob.Priority, a.LitebossJob.Priority),
			cmp.Compare(a.LitebossJob.CreatedOn, b.LitebossJob.CreatedOn))
	})
	if err == nil && request.Quota != nil { // which each run has had to itself
		return newPlaces(tx, &store.FetchRequest{Limit: request.Limit, Quota: request.Quota}).admitted(ctx, rows)
	}
	return rows[:min(len(rows), request.Limit)], err
}

func nextInLane(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, ignoreKeys []string, deferred bool) (candidates, error) {
	if !passesOver(request) {
		return tx.NextJobs(ctx, sqlitegen.NextJobsParams{
			Name: request.Name, Deferred: deferred, Due: dueBy(tx, request),
			MinPriority: request.MinPriority, MaxPriority: request.MaxPriority, MaxRows: int64(request.Limit),
		})
	}
	seqs, err := newWalk(tx, request, ignoreKeys, deferred).run(ctx)
	if err != nil || len(seqs) == 0 {
		return nil, err
	}
	rows, err := tx.JobsBySeq(ctx, jsonList(seqs))
	return asCandidates(rows), err
}

// passesOver reports whether a request may not want the jobs at the front of the queue.
func passesOver(request *store.FetchRequest) bool {
	return request.Restricted() || len(request.Labels) > 0 || len(request.SkipPrefixes) > 0
}
