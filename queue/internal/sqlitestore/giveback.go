package sqlitestore

// addition (file): Claims

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// RestoreJobs wakes no worker: the next one would only claim the same jobs and give them back too.
func (t tables) RestoreJobs(ctx context.Context, name string, claims []store.Target) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		_, err := t.changeEach(ctx, tx, name, store.GiveBack, claims, func(ctx context.Context, tx *conn.Tx, jobs batch) ([]string, error) {
			return tx.RestoreJobs(ctx, sqlitegen.RestoreJobsParams{Name: name, Ids: jobs.ids, Attempt: *jobs.Attempt, ClaimedOn: claimedOn(jobs.Target)})
		})
		return violation(ctx, tx, name, err)
	})
}

func (t tables) ReturnJobs(ctx context.Context, name string, claims []store.Target, otherState bool) error {
	_, err := t.settle(ctx, name, store.GiveBack, claims, func(ctx context.Context, tx *conn.Tx, jobs batch) ([]string, error) {
		return tx.ReturnJobs(ctx, sqlitegen.ReturnJobsParams{Name: name, Ids: jobs.ids, Attempt: *jobs.Attempt, ClaimedOn: claimedOn(jobs.Target), OtherState: otherState})
	})
	return err
}

func (t tables) RestampClaim(ctx context.Context, name string, claim store.Target, startedOn time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.RestampClaim(ctx, sqlitegen.RestampClaimParams{Name: name, ID: claim.ID, ClaimedOn: claimedOn(claim), StartedOn: startedOn.UnixMicro()})
	})
}
