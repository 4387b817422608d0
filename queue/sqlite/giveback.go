package sqlite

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
		_, err := t.changeEach(ctx, tx, name, store.GiveBack, claims, func(ctx context.Context, tx *conn.Tx, job store.Target) (int64, error) {
			return tx.RestoreJob(ctx, sqlitegen.RestoreJobParams{Name: name, ID: job.ID, Attempt: *job.Attempt, ClaimedOn: claimedOn(job)})
		})
		return violation(ctx, tx, name, err)
	})
}

func (t tables) ReturnJobs(ctx context.Context, name string, claims []store.Target, otherState bool) error {
	_, err := t.settle(ctx, name, store.GiveBack, claims, func(ctx context.Context, tx *conn.Tx, job store.Target) (int64, error) {
		return tx.ReturnJob(ctx, sqlitegen.ReturnJobParams{Name: name, ID: job.ID, Attempt: *job.Attempt, ClaimedOn: claimedOn(job), OtherState: otherState})
	})
	return err
}

func (t tables) RestampClaim(ctx context.Context, name string, claim store.Target, startedOn time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.RestampClaim(ctx, sqlitegen.RestampClaimParams{Name: name, ID: claim.ID, ClaimedOn: claimedOn(claim), StartedOn: startedOn.UnixMicro()})
	})
}
