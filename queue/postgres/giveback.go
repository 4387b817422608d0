package postgres

// addition (file): Claims

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// RestoreJobs wakes no worker: the next one would only claim the same jobs and give them back too.
func (t tables) RestoreJobs(ctx context.Context, name string, claims []store.Target) error {
	_, err := t.settle(ctx, name, store.GiveBack, claims, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return tx.RestoreJobs(ctx, pggen.RestoreJobsParams{Name: name, Ids: listOf(claims), Attempts: attemptsOf(claims), Claims: claimsOf(claims)})
	})
	return err
}

func (t tables) ReturnJobs(ctx context.Context, name string, claims []store.Target, otherState bool) error {
	_, err := t.settle(ctx, name, store.GiveBack, claims, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		tx.Wake(name)
		return tx.ReturnJobs(ctx, pggen.ReturnJobsParams{
			Name: name, Ids: listOf(claims), Attempts: attemptsOf(claims), Claims: claimsOf(claims), OtherState: otherState,
		})
	})
	return err
}

func (t tables) RestampClaim(ctx context.Context, name string, claim store.Target, startedOn time.Time) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.RestampClaim(ctx, pggen.RestampClaimParams{Name: name, ID: claim.ID, ClaimedOn: value.At(claim.ClaimedOn), StartedOn: value.At(startedOn)})
	})
}
