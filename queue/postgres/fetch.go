package postgres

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

func (t tables) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	var merger *conn.Merger[store.ClaimKey, *store.FetchRequest, store.Fetched]
	if !request.Restricted() && t.merges(request.Limit <= maxMergedFetch) {
		merger = &t.merge.fetches
	}
	fetched, err := merger.Do(ctx, request.Key(), request, t.claimTogether)
	if errors.Is(err, errs.ErrConflict) {
		return store.Fetched{}, nil
	}
	return fetched, err
}

// claimTogether claims the jobs of several fetches at once, and deals them out in order.
func (t tables) claimTogether(ctx context.Context, requests []*store.FetchRequest) (_ []store.Fetched, err error) {
	request := *requests[0]
	for _, other := range requests[1:] {
		request.Limit += other.Limit
	}
	found := func(fetched store.Fetched) bool { return len(fetched.Jobs) > 0 }
	all := store.Fetched{Again: true}
	for all.Again && err == nil {
		all, err = guarded(ctx, t, request.Name, t.env.Seams.LikelyPlain(request.Name), found,
			func(ctx context.Context, tx *conn.Tx, step *store.Step) (store.Fetched, error) {
				return step.Claim(ctx, &request, func(admitted *store.FetchRequest) (store.Fetched, error) { return take(ctx, tx, step, admitted) })
			})
	}
	return column.Mapped(requests, func(r *store.FetchRequest) store.Fetched { return all.Deal(r.Limit) }), err
}

func take(ctx context.Context, tx *conn.Tx, step *store.Step, r *store.FetchRequest) (fetched store.Fetched, _ error) {
	rows, err := claimRows(ctx, tx, step, r)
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

func claimRows(ctx context.Context, tx *conn.Tx, step *store.Step, r *store.FetchRequest) ([]*pggen.PgbossJob, error) {
	now, stamp := cmp.Or(value.AtOrNull(r.At), tx.Now), stampFor(tx, step)
	if !r.Restricted() && len(r.Labels) == 0 && len(r.SkipPrefixes) == 0 && r.OverdueBy.IsZero() {
		return tx.ClaimJobs(ctx, pggen.ClaimJobsParams{
			Name: r.Name, MaxRows: int64(r.Limit), IgnoreStartAfter: r.IgnoreStartAfter,
			MinPriority: r.MinPriority, MaxPriority: r.MaxPriority, Now: now, Stamp: stamp,
		})
	}
	tx.Limited(r.Name)
	params := pggen.ClaimLimitedJobsParams{
		Name: r.Name, Policy: string(r.Policy), MaxRows: int64(r.Limit), IgnoreStartAfter: r.IgnoreStartAfter,
		MinPriority: r.MinPriority, MaxPriority: r.MaxPriority, Now: now, Stamp: stamp,
		IgnoreGroups: new(value.List(r.IgnoreGroups)), GroupLimit: int64(r.Groups.Default), Tiers: jsonOf(r.Groups.Tiers),
		LocalTiers: value.List(r.FullTiers.Tiers), FullTiers: value.List(r.FullTiers.Full), SkipPrefixes: value.List(r.SkipPrefixes),
		OverdueBy: value.AtOrNull(r.OverdueBy), Every: true, Ids: value.List(nil),
	}
	switch {
	case len(r.Labels) == 0:
		return tx.ClaimLimitedJobs(ctx, params)
	case step == nil || !step.Labelled:
		return nil, nil
	}
	return claimLabelled(ctx, tx, r.Labels, params)
}

func (t tables) ActiveGroupCounts(ctx context.Context, name string, groupIDs []string) (map[string]int, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]int, error) {
		rows, err := tx.ActiveGroupCounts(ctx, name, new(value.List(groupIDs)))
		counts := make(map[string]int, len(rows))
		for _, row := range rows {
			counts[row.GroupID] = int(row.Active)
		}
		return counts, err
	})
}
