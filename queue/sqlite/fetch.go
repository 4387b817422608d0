package sqlite

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// mergedBelow is the batch size from which a claim is large enough to run by itself.
const mergedBelow = 32

type candidates = []*sqlitegen.NextJobsRow

func asCandidates[Row ~jobRow](rows []*Row) candidates {
	return column.Mapped(rows, func(row *Row) *sqlitegen.NextJobsRow { return new(sqlitegen.NextJobsRow(*row)) })
}

// finder returns the jobs that a request may take, at most its Limit.
type finder func(context.Context, *conn.Tx, *store.FetchRequest) (candidates, error)

// taker claims the jobs of a request that a step has admitted, or asks to be run again in a new transaction.
type taker func(context.Context, *conn.Tx, *store.Step, *store.FetchRequest) (_ candidates, again bool, _ error)

// take is the usual taker.
func (find finder) take(ctx context.Context, tx *conn.Tx, _ *store.Step, request *store.FetchRequest) (rows candidates, again bool, err error) {
	if request.OverdueBy.IsZero() {
		rows, err = find(ctx, tx, request)
	} else {
		rows, again, err = find.inTime(ctx, tx, *request)
	}
	if err == nil && len(rows) > 0 {
		rows, err = claimJobs(ctx, tx, request, rows)
	}
	return rows, again, err
}

func findNext(ctx context.Context, tx *conn.Tx, request *store.FetchRequest) (candidates, error) {
	return nextJobs(ctx, tx, request, nil)
}

// claim is one call of ClaimJobs.
type claim struct {
	request *store.FetchRequest
	take    taker

	store.Fetched
	// rows stand for the jobs of a plain queue, which their caller converts so that the writer need not.
	rows candidates
}

// ClaimJobs outside a transaction can make use of a reader.
func (d *database) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	if searching := d.crowds.searching(request, d.env.Strategy); searching != nil {
		return d.claimInCrowd(ctx, request, searching)
	}
	switch {
	case d.inBulk(request):
		return d.claimInBulk(ctx, request)
	case !request.Restricted():
		return d.tables.ClaimJobs(ctx, request)
	}
	return d.claimAlone(ctx, request, finder(func(ctx context.Context, tx *conn.Tx, admitted *store.FetchRequest) (candidates, error) {
		return d.crowds.search(ctx, tx, admitted, nil)
	}).take)
}

func (t tables) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	if request.Restricted() {
		return t.claimAlone(ctx, request, finder(findNext).take)
	}
	c := &claim{request: request, take: finder(findNext).take}
	return t.claim(ctx, c, conn.NewShare(request.Key(), c, t.claimTogether), request.Limit >= mergedBelow)
}

func (t tables) claimAlone(ctx context.Context, request *store.FetchRequest, take taker) (store.Fetched, error) {
	c := &claim{request: request, take: take}
	return t.claim(ctx, c, conn.NewShare(c, c, t.claimTogether), true)
}

func (t tables) claim(ctx context.Context, c *claim, share conn.Share, large bool) (store.Fetched, error) {
	for {
		switch err := t.merge(ctx, share, large); {
		case errors.Is(err, errs.ErrConflict):
			return store.Fetched{}, nil
		case err != nil:
			return store.Fetched{}, err
		case len(c.rows) > 0:
			return store.Fetched{Jobs: toJobs(c.rows), NextDue: c.NextDue}, nil
		case !c.Again:
			return c.Fetched, nil
		}
	}
}

// claimTogether claims the jobs of all the claims at once, and deals them out in order.
func (t tables) claimTogether(ctx context.Context, tx *conn.Tx, claims []*claim) error {
	request := *claims[0].request
	for _, c := range claims[1:] {
		request.Limit += c.request.Limit
	}
	all := claim{request: &request, take: claims[0].take}
	err := t.admitAndTake(ctx, tx, &all)
	for _, c := range claims {
		share := min(len(all.rows), c.request.Limit)
		c.rows, all.rows, c.Fetched = all.rows[:share], all.rows[share:], all.Deal(c.request.Limit)
	}
	return violation(ctx, tx, request.Name, err)
}

func (t tables) admitAndTake(ctx context.Context, tx *conn.Tx, c *claim) error {
	featured, err := c.promoteDueJobs(ctx, tx)
	if err != nil || c.Again {
		return err
	}
	if !featured {
		c.rows, c.Again, err = c.take(ctx, tx, nil, c.request)
		return err
	}
	step, err := t.open(ctx, tx, c.request.Name)
	if err != nil {
		return err
	}
	nextDue := c.NextDue
	c.Fetched, err = step.Claim(ctx, c.request, func(admitted *store.FetchRequest) (store.Fetched, error) {
		rows, again, err := c.take(ctx, tx, step, admitted)
		return store.Fetched{Jobs: toJobs(rows), NextDue: nextDue, Again: again}, err
	})
	return err
}

// claimJobs claims, and returns, those of rows that their keys and groups have room for together.
func claimJobs(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, rows candidates) (_ candidates, err error) {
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
func dueBy(tx *conn.Tx, request *store.FetchRequest) int64 {
	if request.IgnoreStartAfter {
		return math.MaxInt64
	}
	return tx.Now
}

func nextJobs(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, ignoreKeys []string) (candidates, error) {
	params := sqlitegen.NextJobsParams{
		Name: request.Name, Policy: string(request.Policy), Due: dueBy(tx, request), MaxRows: int64(request.Limit),
		MinPriority: request.MinPriority, MaxPriority: request.MaxPriority, IgnoreKeys: jsonList(ignoreKeys),
		IgnoreGroups: jsonList(request.IgnoreGroups), GroupLimit: int64(request.Groups.Default), Tiers: tiersOf(request),
		LocalTiers: jsonList(request.FullTiers.Tiers), FullTiers: jsonList(request.FullTiers.Full), SkipPrefixes: jsonList(request.SkipPrefixes),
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
	picked, err := pick(seqsOf(rows))
	slices.Sort(picked)
	return slices.DeleteFunc(rows, func(row *sqlitegen.NextJobsRow) bool {
		_, ok := slices.BinarySearch(picked, row.LitebossJob.Seq)
		return !ok
	}), err
}

func (t tables) ActiveGroupCounts(ctx context.Context, name string, groupIDs []string) (map[string]int, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]int, error) {
		rows, err := tx.ActiveGroupCounts(ctx, name, jsonList(groupIDs))
		counts := make(map[string]int, len(rows))
		for _, row := range rows {
			counts[row.GroupID] = int(row.Active)
		}
		return counts, err
	})
}
