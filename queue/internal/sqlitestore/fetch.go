package sqlitestore

// pg-boss (file): plans.js fetchNextJob

import (
	"context"
	"errors"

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

// claim is one call of ClaimJobs.
type claim struct {
	request *store.FetchRequest
	take    taker

	store.Fetched
	// rows stand for the jobs of a plain queue, which their caller converts so that the writer need not.
	rows candidates
	// short is set if too few were left of the jobs that a search past a crowd saw.
	short bool
}

func (c *claim) result() store.Fetched {
	if len(c.rows) == 0 {
		return c.Fetched
	}
	return store.Fetched{Jobs: toJobs(c.rows), NextDue: c.NextDue, WithinLimits: c.WithinLimits}
}

// ClaimJobs outside a transaction can make use of a reader.
func (d *database) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	if crowd := d.crowds.before(request, d.env.Strategy); crowd != nil {
		return d.claimInCrowd(ctx, request, crowd)
	}
	if d.inBulk(request) {
		return d.claimInBulk(ctx, request)
	}
	return d.claimWith(ctx, request, d.find)
}

// find returns the jobs that a request may take. It times a restricted search, to notice a crowded queue. A feature may have
// added the restriction.
func (d *database) find(ctx context.Context, tx *conn.Tx, request *store.FetchRequest) (candidates, error) {
	if request.Restricted() {
		return d.crowds.search(ctx, tx, request, nil)
	}
	return findNext(ctx, tx, request)
}

func (t tables) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	return t.claimWith(ctx, request, findNext)
}

func (t tables) claimWith(ctx context.Context, request *store.FetchRequest, find finder) (store.Fetched, error) {
	if !mergeable(request) {
		return t.claimAlone(ctx, request, find.take)
	}
	c := &claim{request: request, take: find.take}
	return t.claim(ctx, c, conn.NewShare(request.Key(), c, t.claimTogether), request.Limit >= mergedBelow)
}

// mergeable leaves out a restricted claim that takes deferred jobs too, since one walk cannot count places in two runs of the index.
//
// engine: concurrent fetches share a statement, for speed.
func mergeable(request *store.FetchRequest) bool {
	return request.Mergeable() && (!request.IgnoreStartAfter || !request.Restricted())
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
		case len(c.rows) > 0 || !c.Again:
			return c.result(), nil
		}
	}
}

// claimTogether claims the jobs of all the claims at once, and deals them out in order.
//
// engine: concurrent fetches share a statement, for speed.
func (t tables) claimTogether(ctx context.Context, tx *conn.Tx, claims []*claim) error {
	request := store.Together(column.Mapped(claims, func(c *claim) *store.FetchRequest { return c.request }))
	all := claim{request: request, take: claims[0].take}
	err := t.admitAndTake(ctx, tx, &all)
	all.WithinLimits = withinLimits(request)
	for _, c := range claims {
		share := min(len(all.rows), c.request.Limit)
		c.rows, all.rows, c.Fetched = all.rows[:share], all.rows[share:], all.Deal(c.request.Limit)
	}
	return violation(ctx, tx, request.Name, err)
}

func (t tables) admitAndTake(ctx context.Context, tx *conn.Tx, c *claim) error {
	featured, err := t.promoteDueJobs(ctx, tx, c)
	if err != nil {
		return err
	}
	if !featured {
		if c.rows, c.Again, err = c.take(ctx, tx, nil, c.request); err != nil {
			return err
		}
		return t.logClaim(ctx, tx, c.request, c.rows)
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
	if !request.Fill {
		if rows, err = narrowBatch(ctx, tx, request, rows); err != nil {
			return nil, err
		}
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
	return rows, tx.ClaimJobs(ctx, sqlitegen.ClaimJobsParams{Now: now, Seqs: seqsOf(rows)})
}

func seqsOf(rows candidates) string {
	return jsonList(column.Mapped(rows, func(row *sqlitegen.NextJobsRow) int64 { return row.LitebossJob.Seq }))
}

func (t tables) ActiveGroupCounts(ctx context.Context, name string, groupIDs []string) (map[string]int, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]int, error) {
		rows, err := tx.ActiveGroupCounts(ctx, sqlitegen.ActiveGroupCountsParams{Name: name, GroupIds: jsonList(groupIDs)})
		counts := make(map[string]int, len(rows))
		for _, row := range rows {
			counts[row.GroupID] = int(row.Active)
		}
		return counts, err
	})
}
