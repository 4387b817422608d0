package postgres

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/pgdb"
	"github.com/liteboss/liteboss/internal/pgvalue"
	"github.com/liteboss/liteboss/internal/store"
)

// fetchKey is a fetch that no policy or group limits, less its batch size.
type fetchKey struct {
	name                     string
	ignoreStartAfter         bool
	minPriority, maxPriority int64
}

func isLimited(r *store.FetchRequest) bool {
	return r.Policy == store.Singleton || r.Policy == store.Stately || r.Policy == store.KeyStrictFIFO ||
		r.Groups.Default > 0 || len(r.IgnoreGroups) > 0 || len(r.Labels) > 0 || !r.OverdueBy.IsZero() || !r.At.IsZero()
}

func (t tables) ClaimJobs(ctx context.Context, r *store.FetchRequest) (fetched store.Fetched, err error) {
	if isLimited(r) {
		fetched, err = t.claimLimited(ctx, r)
	} else {
		var merger *pgdb.Merger[fetchKey, int, store.Fetched]
		if t.merge != nil && r.Limit <= maxMergedFetch {
			merger = &t.merge.fetches
		}
		key := fetchKey{r.Name, r.IgnoreStartAfter, r.MinPriority, r.MaxPriority}
		fetched, err = merger.Do(ctx, key, r.Limit, func(ctx context.Context, limits []int) ([]store.Fetched, error) {
			return t.claimFor(ctx, key, limits)
		})
	}
	if errors.Is(err, fault.ErrConflict) && !t.controlled {
		return store.Fetched{}, nil
	}
	return fetched, err
}

// claimFor claims the jobs of several fetches at once, and deals them out in order.
func (t tables) claimFor(ctx context.Context, key fetchKey, limits []int) ([]store.Fetched, error) {
	params := pggen.ClaimJobsParams{
		Name: key.name, IgnoreStartAfter: key.ignoreStartAfter, MinPriority: key.minPriority, MaxPriority: key.maxPriority,
	}
	for _, limit := range limits {
		params.MaxRows += int64(limit)
	}
	all, err := t.claim(ctx, key.name, func(ctx context.Context, tx *pgdb.Tx, stamp *string) ([]*pggen.PgbossJob, error) {
		params.Now, params.Stamp = tx.Now, stamp
		return tx.ClaimJobs(ctx, params)
	})
	return column.Mapped(limits, func(limit int) store.Fetched {
		share := min(limit, len(all.Jobs))
		fetched := store.Fetched{Jobs: all.Jobs[:share:share], NextDue: all.NextDue}
		all.Jobs = all.Jobs[share:]
		return fetched
	}), err
}

func (t tables) claimLimited(ctx context.Context, r *store.FetchRequest) (store.Fetched, error) {
	return t.claim(ctx, r.Name, func(ctx context.Context, tx *pgdb.Tx, stamp *string) ([]*pggen.PgbossJob, error) {
		tx.Limited(r.Name)
		params := pggen.ClaimLimitedJobsParams{
			Name: r.Name, Policy: string(r.Policy), MaxRows: int64(r.Limit), IgnoreStartAfter: r.IgnoreStartAfter,
			MinPriority: r.MinPriority, MaxPriority: r.MaxPriority, Now: cmp.Or(pgvalue.AtOrNull(r.At), tx.Now),
			IgnoreGroups: new(pgvalue.List(r.IgnoreGroups)), GroupLimit: int64(r.Groups.Default), Tiers: jsonOf(r.Groups.Tiers),
			Stamp: stamp, OverdueBy: pgvalue.AtOrNull(r.OverdueBy), Every: true, Ids: pgvalue.List(nil),
		}
		if len(r.Labels) > 0 {
			return claimLabelled(ctx, tx, r.Labels, params)
		}
		return tx.ClaimLimitedJobs(ctx, params)
	})
}

func (t tables) claim(
	ctx context.Context, name string, query func(ctx context.Context, tx *pgdb.Tx, stamp *string) ([]*pggen.PgbossJob, error),
) (store.Fetched, error) {
	return run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) (fetched store.Fetched, err error) {
		var rows []*pggen.PgbossJob
		if err := t.unlessControlled(ctx, tx, name, func(stamp *string) (_ bool, err error) {
			rows, err = query(ctx, tx, stamp)
			return len(rows) > 0, err
		}); err != nil {
			return fetched, err
		}
		// RETURNING has no order.
		slices.SortFunc(rows, func(a, b *pggen.PgbossJob) int {
			return cmp.Or(cmp.Compare(b.Priority, a.Priority), a.CreatedOn.Compare(b.CreatedOn.Time),
				a.StartAfter.Compare(b.StartAfter.Time), strings.Compare(a.ID, b.ID))
		})
		fetched.Jobs = column.Mapped(rows, toJob)
		fetched.NextDue, err = tx.Fetched(ctx, name, len(rows) > 0)
		return fetched, err
	})
}

func (t tables) ActiveGroupCounts(ctx context.Context, name string, groupIDs []string) (map[string]int, error) {
	return run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) (map[string]int, error) {
		rows, err := tx.ActiveGroupCounts(ctx, name, new(pgvalue.List(groupIDs)))
		counts := make(map[string]int, len(rows))
		for _, row := range rows {
			counts[row.GroupID] = int(row.Active)
		}
		return counts, err
	})
}

// RestoreJobs wakes no worker: the next one would only claim the same jobs and give them back too.
func (t tables) RestoreJobs(ctx context.Context, name string, claims []store.Target) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *pgdb.Tx) error {
		return tx.RestoreJobs(ctx, name, listOf(claims), attemptsOf(claims))
	})
}

func (t tables) ReturnJobs(ctx context.Context, name string, claims []store.Target, otherState bool) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *pgdb.Tx) error {
		tx.Wake(name)
		return tx.ReturnJobs(ctx, pggen.ReturnJobsParams{Name: name, Ids: listOf(claims), Attempts: attemptsOf(claims), OtherState: otherState})
	})
}
