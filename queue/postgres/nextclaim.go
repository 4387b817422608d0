package postgres

// engine (file): a worker's next claim shares the commit that settles its last jobs, for speed.

import (
	"context"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// maxClaiming is the most settlements that share a transaction with their next claims. Above it, running the two on separate
// connections is quicker.
const maxClaiming = 128

// nextClaims returns the claims that can follow merged settlements as one. A lone call gets none: it has no time limit,
// and a claim that waits for a lock must not hold it up.
func nextClaims(calls [][]store.Target) (nexts []*store.NextClaim) {
	if len(calls) == 1 || len(calls) > maxClaiming {
		return nil
	}
	var key store.ClaimKey
	for _, targets := range calls {
		next := store.NextOf(targets)
		if next == nil || next.Wanted.Err() != nil || !next.Request.Mergeable() || next.Request.Limit > maxMergedFetch {
			continue
		}
		if own := next.Request.Key(); nexts == nil || own == key {
			key, nexts = own, append(nexts, next)
		}
	}
	return nexts
}

// settleAndClaim makes the claims in the transaction that settles targets. If that is refused, it settles alone.
func (t tables) settleAndClaim(ctx context.Context, targets []store.Target, settle settler, nexts []*store.NextClaim) ([]string, error) {
	if nexts == nil {
		return settle(ctx, t, targets)
	}
	requests := column.Mapped(nexts, func(next *store.NextClaim) *store.FetchRequest { return next.Request })
	var claimed store.Fetched
	ids, err := transact(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		ids, err := settle(ctx, t.in(tx), targets)
		if err == nil {
			claimed, err = t.in(tx).claim(ctx, store.Together(requests))
		}
		return ids, err
	})
	if conn.Lost(err) {
		return nil, err
	} else if err != nil {
		return settle(ctx, t, targets)
	}
	for i, share := range t.deal(ctx, claimed, requests) {
		nexts[i].Committed(share)
	}
	return ids, nil
}
