package sqlitestore

// engine (file): a worker's next claim shares the commit that settles its last jobs, for speed.

import (
	"context"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// nextClaim is a claim that shares the commit of a completion or a failure.
type nextClaim struct {
	claim
	key    store.ClaimKey
	wanted context.Context
	tried  bool
}

func (d *database) CompleteJobs(ctx context.Context, name string, targets []store.Target, includeQueued bool) ([]string, error) {
	if includeQueued || len(targets) == 0 {
		return d.tables.CompleteJobs(ctx, name, targets, includeQueued)
	}
	return d.settleAndClaim(targets, func(next *nextClaim) ([]string, error) { return d.complete(ctx, name, targets, next) })
}

func (d *database) FailJobs(ctx context.Context, name string, targets []store.Target, terminal bool) ([]string, error) {
	return d.settleAndClaim(targets, func(next *nextClaim) ([]string, error) { return d.submitFailure(ctx, name, targets, terminal, next) })
}

// settleAndClaim runs settle with the targets' next claim, unless that needs a reader. If they fail together, it settles alone.
func (d *database) settleAndClaim(targets []store.Target, settle func(*nextClaim) ([]string, error)) ([]string, error) {
	given := store.NextOf(targets)
	if given == nil || !mergeable(given.Request) || d.inBulk(given.Request) || d.crowds.before(given.Request, d.env.Strategy) != nil {
		return settle(nil)
	}
	next := &nextClaim{claim: claim{request: given.Request, take: finder(d.find).take}, key: given.Request.Key(), wanted: given.Wanted}
	ids, err := settle(next)
	if err == nil {
		given.Committed(next.result())
	} else if next.tried && errs.Code(err) != errs.CodeOutcomeUnknown {
		return settle(nil)
	}
	return ids, err
}

// claimNext makes those of the claims that are not nil, and are still wanted.
func (t tables) claimNext(ctx context.Context, tx *conn.Tx, nexts []*nextClaim) error {
	var wanted []*nextClaim
	for _, next := range nexts {
		if next == nil {
			continue
		}
		if next.rows, next.Fetched = nil, (store.Fetched{}); next.wanted.Err() == nil { // an earlier run was rolled back
			next.tried, wanted = true, append(wanted, next)
		}
	}
	for run := range runs(wanted, func(a, b *nextClaim) bool { return a.key == b.key }) {
		if err := t.claimTogether(ctx, tx, column.Mapped(run, func(next *nextClaim) *claim { return &next.claim })); err != nil {
			return err
		}
	}
	return nil
}
