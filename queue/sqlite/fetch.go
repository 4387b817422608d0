package sqlite

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
)

// promotionBatch bounds how many due jobs one transaction promotes, so that a million falling due together
// do not hold up the senders.
const promotionBatch = 2000

// mergedBelow is the batch size from which a claim is large enough to run by itself.
const mergedBelow = 32

type candidates = []*sqlitegen.NextJobsRow

func asCandidates[Row ~jobRow](rows []*Row) candidates {
	return column.Mapped(rows, func(row *Row) *sqlitegen.NextJobsRow { return new(sqlitegen.NextJobsRow(*row)) })
}

// claim is one call of ClaimJobs.
type claim struct {
	request *store.FetchRequest
	// find returns the jobs that the claim may take, at most limit.
	find func(ctx context.Context, tx *litedb.Tx, limit int) (candidates, error)

	rows    candidates
	nextDue time.Time
	// again is set if the claim has to be made again, since it was still busy with jobs that have fallen due or overdue.
	again      bool
	controlled bool
}

// claimKey is what unrestricted claims must have in common to be merged.
type claimKey struct {
	name                     string
	minPriority, maxPriority int64
	ignoreStartAfter         bool
}

// restricted reports whether a fetch may have to pass over jobs for their key or group.
func restricted(request *store.FetchRequest) bool {
	return limitsKeys(request.Policy) || request.Groups.Default > 0 || len(request.IgnoreGroups) > 0
}

func limitsKeys(policy store.Policy) bool {
	return policy == store.Singleton || policy == store.Stately || policy == store.KeyStrictFIFO
}

// ClaimJobs outside a transaction can make use of a reader.
func (d *database) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	if inBulk(request) {
		return d.claimInBulk(ctx, request)
	}
	if !restricted(request) {
		return d.tables.ClaimJobs(ctx, request)
	}
	searching := d.crowds.searching(request.Name)
	if searching == nil {
		return d.claim(ctx, &claim{request: request, find: func(ctx context.Context, tx *litedb.Tx, _ int) (candidates, error) {
			return d.crowds.search(ctx, tx, request, nil)
		}})
	}
	return d.claimInCrowd(ctx, request, searching)
}

func (t tables) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	return t.claim(ctx, &claim{request: request, find: func(ctx context.Context, tx *litedb.Tx, limit int) (candidates, error) {
		return nextJobs(ctx, tx, request, nil, limit)
	}})
}

func (t tables) claim(ctx context.Context, c *claim) (store.Fetched, error) {
	request := c.request
	c.controlled = t.controlled
	share := litedb.NewShare(claimKey{request.Name, request.MinPriority, request.MaxPriority, request.IgnoreStartAfter}, c, claimTogether)
	if restricted(request) || request.Limit >= mergedBelow {
		share = share.Unshared()
	}
	for {
		err := t.run.WriteMerged(ctx, share)
		switch {
		case errors.Is(err, fault.ErrConflict) && !t.controlled:
			return store.Fetched{}, nil
		case err != nil:
			return store.Fetched{}, err
		case !c.again || t.controlled:
			return store.Fetched{Jobs: toJobs(c.rows), NextDue: c.nextDue, Again: c.again}, nil
		}
	}
}

// claimTogether claims the jobs of all the claims at once, and deals them out in order.
func claimTogether(ctx context.Context, tx *litedb.Tx, claims []*claim) error {
	first, limit := claims[0], 0
	for _, c := range claims {
		limit += c.request.Limit
	}
	rows, err := first.take(ctx, tx, limit)
	for _, c := range claims {
		share := min(len(rows), c.request.Limit)
		c.rows, rows, c.nextDue, c.again = rows[:share], rows[share:], first.nextDue, first.again
	}
	return violation(ctx, tx, first.request.Name, err)
}

func (c *claim) take(ctx context.Context, tx *litedb.Tx, limit int) (rows candidates, err error) {
	if err := c.promoteDueJobs(ctx, tx); err != nil || c.again {
		return nil, err
	}
	if c.request.OverdueBy.IsZero() {
		rows, err = c.find(ctx, tx, limit)
	} else {
		rows, err = c.findInTime(ctx, tx, limit)
	}
	if err == nil && len(rows) > 0 {
		rows, err = claimJobs(ctx, tx, c.request, rows)
	}
	if err == nil && len(rows) > 0 && c.controlled {
		err = leaveQueue(ctx, tx, c.request.Name, rows)
	}
	return rows, err
}

// promoteDueJobs sets when the next deferred job falls due or, if due ones are left to promote, again.
func (c *claim) promoteDueJobs(ctx context.Context, tx *litedb.Tx) error {
	for c.nextDue, c.again = (time.Time{}), false; !c.again; {
		first, err := tx.BeforeClaim(ctx, c.request.Name)
		switch {
		case err != nil:
			return err
		case first.Enforced && !c.controlled:
			return store.ErrControlled
		case first.NextDue == math.MaxInt64:
			return nil
		case first.NextDue > tx.Now:
			c.nextDue = instant(first.NextDue)
			return nil
		}
		promoted, err := tx.PromoteDueJobs(ctx, c.request.Name, tx.Now, promotionBatch)
		if c.again = promoted == promotionBatch; err != nil {
			return err
		}
	}
	return nil
}

// claimJobs claims, and returns, those of rows that their keys and groups have room for together.
func claimJobs(ctx context.Context, tx *litedb.Tx, request *store.FetchRequest, rows candidates) (_ candidates, err error) {
	if len(rows) > 1 && (request.Policy == store.Singleton || request.Policy == store.Stately) {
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
	// Repeating the update here is cheaper than RETURNING.
	now := tx.Now
	for _, row := range rows {
		job := &row.LitebossJob
		if job.StartedOn != nil {
			job.RetryCount++
		}
		job.State, job.StartedOn, job.HeartbeatOn = stateActive, &now, &now
	}
	return rows, tx.ClaimJobs(ctx, now, seqsOf(rows))
}

func seqsOf(rows candidates) string {
	return jsonList(column.Mapped(rows, func(row *sqlitegen.NextJobsRow) int64 { return row.LitebossJob.Seq }))
}

// dueBy returns the latest start time that a fetch takes.
func dueBy(tx *litedb.Tx, request *store.FetchRequest) int64 {
	if request.IgnoreStartAfter {
		return math.MaxInt64
	}
	return tx.Now
}

func nextJobs(ctx context.Context, tx *litedb.Tx, request *store.FetchRequest, ignoreKeys []string, limit int) (candidates, error) {
	params := sqlitegen.NextJobsParams{
		Name: request.Name, Policy: string(request.Policy), Due: dueBy(tx, request), MaxRows: int64(limit),
		MinPriority: request.MinPriority, MaxPriority: request.MaxPriority, IgnoreKeys: jsonList(ignoreKeys),
		IgnoreGroups: jsonList(request.IgnoreGroups), GroupLimit: int64(request.Groups.Default), Tiers: tiersOf(request),
		FirstIgnoredGroup: "\x00", // which no group can be
	}
	if len(request.IgnoreGroups) > 0 {
		params.FirstIgnoredGroup = request.IgnoreGroups[0]
	}
	next := func() (candidates, error) {
		if len(request.Labels) > 0 {
			return nextLabelledJobs(ctx, tx, request.Labels, params)
		}
		return tx.NextJobs(ctx, params)
	}
	if !request.IgnoreStartAfter {
		return next()
	}
	// Due and deferred jobs are two runs of the index, each in order.
	due, err := next()
	if err != nil {
		return nil, err
	}
	params.Deferred = true
	deferred, err := next()
	rows := slices.Concat(due, deferred)
	slices.SortStableFunc(rows, func(a, b *sqlitegen.NextJobsRow) int {
		return cmp.Or(
			cmp.Compare(b.LitebossJob.Priority, a.LitebossJob.Priority),
			cmp.Compare(a.LitebossJob.CreatedOn, b.LitebossJob.CreatedOn))
	})
	return rows[:min(len(rows), limit)], err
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
	picked, err := pick(seqsOf(rows))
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
func (t tables) RestoreJobs(ctx context.Context, name string, claims []store.Target) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *litedb.Tx) error {
		for _, claim := range claims {
			if _, err := tx.RestoreJob(ctx, name, claim.ID, *claim.Attempt); err != nil {
				return violation(ctx, tx, name, err)
			}
		}
		return nil
	})
}

func (t tables) ReturnJobs(ctx context.Context, name string, claims []store.Target, otherState bool) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *litedb.Tx) (err error) {
		tx.Wake(name)
		for i := 0; i < len(claims) && err == nil; i++ {
			err = tx.ReturnJob(ctx, sqlitegen.ReturnJobParams{Name: name, ID: claims[i].ID, Attempt: *claims[i].Attempt, OtherState: otherState})
		}
		return violation(ctx, tx, name, err)
	})
}
