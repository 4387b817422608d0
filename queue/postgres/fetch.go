package postgres

// pg-boss (file): plans.js fetchNextJob

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) ClaimJobs(ctx context.Context, request *store.FetchRequest) (fetched store.Fetched, err error) {
	var merger *conn.Merger[store.ClaimKey, *store.FetchRequest, store.Fetched]
	if request.Mergeable() && t.merges(request.Limit <= maxMergedFetch) {
		merger = &t.merge.fetches
	}
	for fetched.Again = true; fetched.Again && err == nil; {
		fetched, err = merger.Do(ctx, request.Key(), request, t.claimTogether)
	}
	if errors.Is(err, errs.ErrConflict) {
		return store.Fetched{}, nil
	}
	return fetched, err
}

// claimTogether claims the jobs of several fetches at once.
//
// engine: concurrent fetches share a statement, for speed.
func (t tables) claimTogether(ctx context.Context, requests []*store.FetchRequest) ([]store.Fetched, error) {
	all, err := t.claim(ctx, store.Together(requests))
	return t.deal(ctx, all, requests), err
}

func found(fetched store.Fetched) bool { return len(fetched.Jobs) > 0 }

func (t tables) claim(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	if request.Claimant.Instance == "" {
		return t.admitAndTake(ctx, request)
	}
	// The jobs and their entry in the claim log commit together.
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Fetched, error) {
		return t.in(tx).admitAndTake(ctx, request)
	})
}

func (t tables) admitAndTake(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	return guarded(ctx, t, guard{name: request.Name}, t.env.Seams.LikelyPlain(request.Name), found,
		func(ctx context.Context, tx *conn.Tx, step *store.Step) (store.Fetched, error) {
			fetched, err := step.Claim(ctx, request, func(admitted *store.FetchRequest) (store.Fetched, error) { return t.take(ctx, tx, step, admitted) })
			if err == nil && step == nil {
				err = request.Claimant.Log(ctx, t.in(tx), fetched.Jobs)
			} else if err == nil {
				err = step.Recheck(ctx, fetched.Jobs)
			}
			return fetched, err
		})
}

// deal shares out, in order, what has been committed for several fetches. Where jobs that share a key or a group may have
// left it short, the fetches that got none are to claim again.
//
// engine: concurrent fetches share a statement, for speed.
func (t tables) deal(ctx context.Context, all store.Fetched, requests []*store.FetchRequest) []store.Fetched {
	request := store.Together(requests)
	short := request.Fill && found(all)
	// Checked here, the groups' counts do not yet include this process's next claim.
	all.WithinLimits = request.Restricted() && requests[0].Limit == 1 && found(all) && store.WithinLimits(ctx, t, request, all.Jobs)
	return column.Mapped(requests, func(r *store.FetchRequest) store.Fetched {
		share := all.Deal(r.Limit)
		share.Again = share.Again || short && !found(share)
		return share
	})
}

func (t tables) take(ctx context.Context, tx *conn.Tx, step *store.Step, r *store.FetchRequest) (fetched store.Fetched, _ error) {
	rows, err := t.claimRows(ctx, tx, step, r)
	if err != nil {
		return fetched, err
	}
	// RETURNING has no order.
	slices.SortFunc(rows, func(a, b *pggen.PgbossJob) int {
		return cmp.Or(cmp.Compare(b.Priority, a.Priority), a.CreatedOn.Compare(b.CreatedOn.Time),
			a.StartAfter.Compare(b.StartAfter.Time), strings.Compare(a.ID, b.ID))
	})
	fetched.Jobs = column.Mapped(rows, toJob)
	fetched.NextDue, err = tx.Fetched(ctx, r.Name, len(rows) > 0)
	return fetched, err
}

// claimer runs one of the two statements that claim.
type claimer func(context.Context, pggen.ClaimLimitedJobsParams) ([]*pggen.PgbossJob, error)

// unlimited is the one that tests no key or group.
func unlimited(tx *conn.Tx) claimer {
	return func(ctx context.Context, p pggen.ClaimLimitedJobsParams) ([]*pggen.PgbossJob, error) {
		return tx.ClaimJobs(ctx, pggen.ClaimJobsParams{
			Name: p.Name, MaxRows: p.MaxRows, IgnoreStartAfter: p.IgnoreStartAfter,
			MinPriority: p.MinPriority, MaxPriority: p.MaxPriority, Now: p.Now, Stamp: p.Stamp, Every: p.Every, Ids: p.Ids,
		})
	}
}

func (t tables) claimRows(ctx context.Context, tx *conn.Tx, step *store.Step, r *store.FetchRequest) ([]*pggen.PgbossJob, error) {
	params := pggen.ClaimLimitedJobsParams{
		Name: r.Name, Policy: string(r.Policy), MaxRows: int64(r.Limit), IgnoreStartAfter: r.IgnoreStartAfter,
		MinPriority: r.MinPriority, MaxPriority: r.MaxPriority, Now: cmp.Or(value.AtOrNull(r.At), tx.Now), Stamp: stampFor(tx, step),
		IgnoreGroups: new(value.List(r.IgnoreGroups)), GroupLimit: int64(r.Groups.Default), Tiers: value.JSON(jsonOf(r.Groups.Tiers)),
		LocalTiers: value.List(r.FullTiers.Tiers), FullTiers: value.List(r.FullTiers.Full), SkipPrefixes: value.List(r.SkipPrefixes),
		IgnoreKeys: value.List(r.IgnoreKeys), OverdueBy: value.AtOrNull(r.OverdueBy), Every: true, Ids: value.List(nil),
	}
	claim := tx.ClaimLimitedJobs
	if r.Restricted() || len(r.SkipPrefixes) > 0 || !r.OverdueBy.IsZero() {
		tx.Limited(r.Name)
	} else {
		claim = unlimited(tx)
	}
	switch {
	case r.Quota != nil:
		return t.claimWithinQuotas(ctx, tx, r, params)
	case r.Fill && onlyRoomMatters(r):
		return t.claimPastRuns(ctx, tx, params)
	case len(r.Labels) == 0:
		return claim(ctx, params)
	case step == nil || !step.Labelled:
		return nil, nil
	}
	return claimLabelled(ctx, tx, r.Labels, params, claim)
}

func (t tables) ActiveGroupCounts(ctx context.Context, name string, groupIDs []string) (map[string]int, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]int, error) {
		rows, err := tx.ActiveGroupCounts(ctx, pggen.ActiveGroupCountsParams{Name: name, GroupIds: new(value.List(groupIDs))})
		counts := make(map[string]int, len(rows))
		for _, row := range rows {
			counts[row.GroupID] = int(row.Active)
		}
		return counts, err
	})
}
