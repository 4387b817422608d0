package sqlite

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
)

// promotionBatch bounds how many due jobs one transaction promotes, so that a million falling due together
// do not hold up the senders.
const promotionBatch = 2000

type candidates = []*sqlitegen.NextJobsRow

func (t tables) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	for {
		var unpromoted bool
		fetched, err := write(ctx, t, func(ctx context.Context, tx *litedb.Tx) (fetched store.Fetched, err error) {
			if unpromoted, err = promoteDueJobs(ctx, tx, request.Name, &fetched); err != nil || unpromoted {
				return fetched, err
			}
			fetched.Jobs, err = claimJobs(ctx, tx, request)
			return fetched, violation(ctx, tx, request.Name, err)
		})
		if errors.Is(err, fault.ErrConflict) {
			return store.Fetched{}, nil
		}
		if err != nil || !unpromoted {
			return fetched, err
		}
	}
}

// promoteDueJobs sets fetched.NextDue, and reports whether due jobs are left to promote.
func promoteDueJobs(ctx context.Context, tx *litedb.Tx, name string, fetched *store.Fetched) (bool, error) {
	for {
		nextDue, err := tx.NextDue(ctx, name)
		if ok, err := found(err); !ok {
			return false, err
		}
		if nextDue > tx.Now {
			fetched.NextDue = instant(nextDue)
			return false, nil
		}
		if promoted, err := tx.PromoteDueJobs(ctx, name, tx.Now, promotionBatch); err != nil || promoted == promotionBatch {
			return true, err
		}
	}
}

func claimJobs(ctx context.Context, tx *litedb.Tx, request *store.FetchRequest) ([]*store.Job, error) {
	rows, err := nextJobs(ctx, tx, request)
	if err == nil && len(rows) > 1 && (request.Policy == store.Singleton || request.Policy == store.Stately) {
		rows, err = narrow(rows, func(seqs string) ([]int64, error) { return tx.FirstJobOfEachKey(ctx, seqs) })
	}
	if err == nil && len(rows) > 1 && request.Groups.Default > 0 {
		rows, err = narrow(rows, func(seqs string) ([]int64, error) {
			return tx.JobsWithinGroupLimits(ctx, seqs, tiersOf(request), int64(request.Groups.Default))
		})
	}
	if err != nil {
		return nil, err
	}
	now := tx.Now
	for _, row := range rows {
		job := &row.LitebossJob
		if err := tx.ClaimJob(ctx, now, job.Seq); err != nil {
			return nil, err
		}
		// Repeating the update here is cheaper than RETURNING.
		if job.StartedOn != nil {
			job.RetryCount++
		}
		job.State, job.StartedOn, job.HeartbeatOn = stateActive, &now, &now
	}
	return toJobs(rows), nil
}

func nextJobs(ctx context.Context, tx *litedb.Tx, request *store.FetchRequest) (candidates, error) {
	params := sqlitegen.NextJobsParams{
		Name: request.Name, Policy: string(request.Policy), Due: tx.Now, MaxRows: int64(request.Limit),
		MinPriority: request.MinPriority, MaxPriority: request.MaxPriority,
		IgnoreGroups: jsonList(request.IgnoreGroups), GroupLimit: int64(request.Groups.Default), Tiers: tiersOf(request),
	}
	if !request.IgnoreStartAfter {
		return tx.NextJobs(ctx, params)
	}
	// Due and deferred jobs are two runs of the index, each in order.
	params.Due = math.MaxInt64
	due, err := tx.NextJobs(ctx, params)
	if err != nil {
		return nil, err
	}
	params.Deferred = true
	deferred, err := tx.NextJobs(ctx, params)
	rows := slices.Concat(due, deferred)
	slices.SortStableFunc(rows, func(a, b *sqlitegen.NextJobsRow) int {
		return cmp.Or(
			cmp.Compare(b.LitebossJob.Priority, a.LitebossJob.Priority),
			cmp.Compare(a.LitebossJob.CreatedOn, b.LitebossJob.CreatedOn))
	})
	return rows[:min(len(rows), request.Limit)], err
}

func tiersOf(request *store.FetchRequest) string {
	if len(request.Groups.Tiers) == 0 {
		return "{}"
	}
	text, _ := json.Marshal(request.Groups.Tiers)
	return string(text)
}

// narrow keeps, in order, the rows whose seqs a query picks.
func narrow(rows candidates, pick func(seqs string) ([]int64, error)) (candidates, error) {
	picked, err := pick(jsonList(mapped(rows, func(row *sqlitegen.NextJobsRow) int64 { return row.LitebossJob.Seq })))
	slices.Sort(picked)
	return slices.DeleteFunc(rows, func(row *sqlitegen.NextJobsRow) bool {
		_, ok := slices.BinarySearch(picked, row.LitebossJob.Seq)
		return !ok
	}), err
}

func (t tables) ActiveGroupCounts(ctx context.Context, name string, groupIDs []string) (map[string]int, error) {
	return read(ctx, t, func(ctx context.Context, tx *litedb.Tx) (map[string]int, error) {
		rows, err := tx.ActiveGroupCounts(ctx, name, jsonList(groupIDs))
		counts := make(map[string]int, len(rows))
		for _, row := range rows {
			counts[row.GroupID] = int(row.Active)
		}
		return counts, err
	})
}

// RestoreJobs wakes no worker: the next one would only claim the same jobs and give them back too.
func (t tables) RestoreJobs(ctx context.Context, name string, ids []string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *litedb.Tx) error {
		for _, id := range ids {
			if _, err := tx.RestoreJob(ctx, name, id); err != nil {
				return violation(ctx, tx, name, err)
			}
		}
		return nil
	})
}
